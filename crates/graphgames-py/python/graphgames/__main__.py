"""The `graphgames` command."""

import contextlib
import signal
import sys
import warnings

from . import _native
from ._calls import pool


def main() -> None:
    # The command sets its own handler where it has something to save.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    warnings.formatwarning = lambda message, *_, **__: f"note: {message}\n"
    with contextlib.ExitStack() as cleanup:
        code = _native.main(sys.argv, lambda address: cleanup.enter_context(pool(address)))
    sys.exit(code)


if __name__ == "__main__":
    main()
