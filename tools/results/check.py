#!/usr/bin/env python3
"""Checks the tables of docs/results.md by routes that share no code with graphgames.

It needs NetworkX and NumPy.
"""

import functools
import pathlib
import re
import sys
from collections.abc import Callable, Iterable

import networkx
import numpy
from numpy.typing import NDArray

PAGE = pathlib.Path(__file__).resolve().parents[2] / "docs" / "results.md"
PERIOD = 34

Row = NDArray[numpy.uint64]


def mex(values: Iterable[int]) -> int:
    seen = set(values)
    return next(value for value in range(len(seen) + 1) if value not in seen)


def game_tree(edges: list[tuple[int, int]]) -> int:
    """Plays out every game, with no reduction and no splitting into components."""
    moves = [1 << a | 1 << b for a, b in edges]

    @functools.cache
    def value(gone: int) -> int:
        return mex(value(gone | move) for move in moves if not gone & move)

    return value(0)


@functools.cache
def path_value(order: int) -> int:
    return mex(path_value(left) ^ path_value(order - 2 - left) for left in range(order // 2))


def lengthen(options: Row, beyond: Callable[[int], Row]) -> Row:
    """The values as a leg grows. `options` has the other moves as bits, and `beyond` a value beside each path."""
    values, terms = numpy.zeros_like(options), len(options)
    for n in range(terms):
        bits = int(options[n])
        values[n] = value = (~bits & (bits + 1)).bit_length() - 1
        options[n + 2 :] |= beyond(value)[: max(terms - n - 2, 0)]
    if values.max() >= 64:
        sys.exit("a value does not fit the bits of a word")
    return values


def spiders(shortest: int, longest: int, terms: int) -> dict[tuple[int, int], Row]:
    """A move takes the hub, which leaves three paths, or shortens a leg and leaves a path beyond it."""
    path = numpy.array([path_value(order) for order in range(terms)], numpy.uint64)
    beyond = functools.cache(lambda value: 1 << (path ^ value))
    values: dict[tuple[int, int], Row] = {}
    for a, b in ((x, y) for x in range(shortest + 1) for y in range(x, longest + 1)):
        options = numpy.zeros_like(path)
        options[1:] = 1 << (path[:-1] ^ path[a] ^ path[b])
        for leg, other in ((a, b), (b, a)):
            if leg:
                options |= 1 << (path ^ path[leg - 1] ^ path[other])
            for kept in range(leg - 1):
                options |= 1 << (values[min(kept, other), max(kept, other)] ^ path[leg - 2 - kept])
        values[a, b] = lengthen(options, beyond)
    return values


def settled(values: Row, period: int) -> int:
    """The least n from which the values repeat."""
    return int(numpy.flatnonzero(values[:-period] != values[period:]).max(initial=-1)) + 1


def check_trees(text: str) -> int:
    rows = re.findall(r"^\| (\d+) \| (\d+) \| [\d,]+ \| ``(:.*?) ?`` \|$", text, re.MULTILINE)
    for value, order, line in rows:
        tree = networkx.from_sparse6_bytes(line.replace("\\|", "|").encode())
        if not networkx.is_tree(tree) or (game_tree(list(tree.edges())), len(tree)) != (int(value), int(order)):
            sys.exit(f"{line} is not a tree on {order} vertices with the value {value}")
    return len(rows)


def listed_spiders(text: str) -> tuple[int, dict[tuple[int, int], int]]:
    """How many terms prove the periods, and where each starts."""
    (terms,) = map(int, re.findall(r"--range n=1\.\.(\d+)", text))
    rows = re.findall(r"^\| (\d+)((?: \| \d*){8}) \|$", text, re.MULTILINE)
    cells = ((a, int(b), cell.strip()) for b, row in rows for a, cell in enumerate(row.split("|")))
    return terms, {(a, b): int(cell) for a, b, cell in cells if cell}


def check_spiders(text: str) -> int:
    terms, listed = listed_spiders(text)
    values = spiders(max(a for a, _ in listed), max(b for _, b in listed), terms)
    # Guy and Smith's bound, for every spider that a move can leave. The paths are the spider with no other legs.
    if 2 * (max(settled(row, PERIOD) for row in values.values()) + PERIOD) + 4 > terms:
        sys.exit(f"{terms} terms do not prove the period {PERIOD}")
    for (a, b), start in listed.items():
        is_least = all(settled(values[a, b], period) > terms // 2 for period in (2, 17))
        if settled(values[a, b], PERIOD) != start or not is_least:
            sys.exit(f"spider:{a},{b},n does not have the period {PERIOD} from n = {start}")
    return len(listed)


if __name__ == "__main__":
    page = PAGE.read_text()
    trees, families = check_trees(page), check_spiders(page)
    if not trees or not families:
        sys.exit(f"{PAGE}: a table is missing")
    print(f"{trees} trees and {families} families of spiders agree.")
