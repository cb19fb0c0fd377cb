import json

import pytest
from license_expression import Licensing

from command import shell
from conftest import ROOT

PERMISSIVE = {"MIT", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "ISC", "NCSA", "Zlib", "BSL-1.0", "Unicode-3.0"}
PERMISSIVE |= {"0BSD", "MIT-0", "Unlicense", "CC0-1.0", "Apache-2.0 WITH LLVM-exception"}


def is_permissive(expression):
    def holds(term):
        if term.isliteral:
            return str(term) in PERMISSIVE
        return (any if term.operator.strip() == "OR" else all)(map(holds, term.args))

    return bool(expression) and holds(Licensing().parse(expression.replace("/", " OR ")))


@pytest.mark.parametrize("expression", [None, "GPL-3.0-only", "MIT AND (LGPL-2.1-only OR MPL-2.0)"])
def test_other_licences_are_noticed(expression):
    assert not is_permissive(expression)


def test_every_dependency_is_permissive():
    # The first folder on the PATH has a stand-in for cargo.
    listing = shell(f'cd "{ROOT}"; PATH=${{PATH#*:}} cargo metadata --format-version 1 --locked --all-features')
    packages = {package["name"]: package["license"] for package in json.loads(listing)["packages"]}
    assert "clap" in packages
    assert {name: licence for name, licence in packages.items() if not is_permissive(licence)} == {}


def test_the_command_carries_the_notices():
    notices = shell("graphgames licences")
    assert (ROOT / "crates/graphgames-scene/src/DejaVuSans-LICENSE.txt").read_text().strip() in notices
    assert "Natural Earth" in notices
