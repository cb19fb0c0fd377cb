"""The page's analysis in Chromium: WebAssembly on the static site beside the native server, each on one thread."""

import json
import subprocess

from harness import ROOT, agree, graphgames, header, row, times

CASES = [("arc-kayles", "grid:5x7"), ("shannon", "bridgit:100")]
MEASURE = """set -e
(source scripts/rust-targets wasm32-unknown-unknown && scripts/build-site >&2)
source scripts/node-env
export GRAPHGAMES=$1 GRAPHGAMES_SITE=target/site CHROMIUM=${CHROMIUM:-$(command -v chromium)}
node bench/browser.js "$2"
"""


def main() -> None:
    command = ["bash", "-c", MEASURE, "bash", str(graphgames()), json.dumps(CASES)]
    results = json.loads(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout)
    header("Game", "Board", "Native (s)", "Site (s)", "Slower by", "Site, first time (s)", "Slower by")
    for case, (native, site) in zip(CASES, results, strict=True):
        agree(" on ".join(case), site["lines"], native["lines"])
        best = native["best"]
        row([*case, best, site["best"], times(site["best"] / best), site["first"], times(site["first"] / best)])
