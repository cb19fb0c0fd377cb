#!/usr/bin/env python3
"""Proves and verifies the period of every spider in docs/results.md, with the `graphgames` on the path."""

from check import PAGE, PERIOD, listed_spiders
from theorems import certify, lean_option

if __name__ == "__main__":
    lean, (_, listed) = lean_option(__doc__), listed_spiders(PAGE.read_text())
    for (a, b), start in listed.items():
        certify("arc-kayles", f"spider:{a},{b},{{n}}", PERIOD, {"n": start}, lean)
    print(f"{len(listed)} periods are proved and verified.")
