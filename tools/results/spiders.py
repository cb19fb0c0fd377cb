#!/usr/bin/env python3
"""Proves and verifies the period of every spider in docs/results.md, with the `graphgames` on the path."""

import json
import subprocess
import sys
import tempfile

from check import PAGE, PERIOD, listed_spiders


def graphgames(*words: str) -> str:
    return subprocess.run(["graphgames", *words, "--json"], check=True, stdout=subprocess.PIPE, text=True).stdout


if __name__ == "__main__":
    terms, listed = listed_spiders(PAGE.read_text())
    with tempfile.TemporaryDirectory() as folder:
        for (a, b), start in listed.items():
            family, proof = f"spider:{a},{b},{{n}}", f"{folder}/spider.ggproof"
            graphgames("sequence", "arc-kayles", family, "--range", f"1..{terms}", "--certificate", proof)
            claim = json.loads(graphgames("verify", proof, "--graph", family))
            if (claim["period"], claim["from"]) != (PERIOD, start):
                sys.exit(f"{family} has the period {claim['period']} from n = {claim['from']}")
    print(f"{len(listed)} periods are proved and verified.")
