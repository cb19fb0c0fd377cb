"""Adjacency maps, under the rules that hold for the same maps in JSON."""

from __future__ import annotations

import numbers
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from ._errors import InputError

_COLUMNS = (("source", "target"), ("from", "to"), ("src", "dst"))


def edges_of_map(source: Mapping[Any, Any]) -> list[tuple[Any, Any]]:
    """An edge may be given from one end or from both, and a neighbour named twice is two parallel edges."""
    lists = _neighbours(source)
    _check_keys(source, lists)
    edges = []
    unmatched: Counter[tuple[Any, Any]] = Counter()
    for a, others in lists.items():
        for b in others:
            if a != b and unmatched.get((b, a)):
                unmatched[b, a] -= 1
            else:
                unmatched[a, b] += 1
                edges.append((a, b))
    return edges


def _neighbours(source: Mapping[Any, Any]) -> dict[Any, list[Any]]:
    rows = source.values()
    if all(isinstance(row, Mapping) for row in rows):
        values = [value for row in rows for value in row.values()]
        # A multigraph has the attributes of each parallel edge under its key.
        if all(_is_keyed(value) for value in values):
            return {a: [b for b, keys in row.items() for _ in keys] for a, row in source.items()}
        # Where every pair has an entry, as in a frame from pandas, the entry says whether there is an edge.
        entries = all(isinstance(value, numbers.Real) for value in values)
        bits = entries and len(source) > 2 and set(values) <= {0, 1}
        if entries and all(b in row or (a == b and bits) for a, row in source.items() for b in source):
            return {a: [b for b, value in row.items() if abs(value) > 0] for a, row in source.items()}
    for a, others in source.items():
        if not isinstance(others, Iterable):
            raise TypeError(f"expected the neighbours of {a!r}, as in an adjacency map, not {others!r}")
    return {a: [others] if isinstance(others, str) else list(others) for a, others in source.items()}


def _is_keyed(value: Any) -> bool:
    return isinstance(value, Mapping) and len(value) > 0 and all(isinstance(data, Mapping) for data in value.values())


def _check_keys(source: Mapping[Any, Any], lists: dict[Any, list[Any]]) -> None:
    """Vertices may have the names of columns or fields, but then some are joined to other keys."""
    names = {key.lower(): key for key in source if isinstance(key, str)}
    fields = any(name in names for name in ("edges", "links")) and ("nodes" in names or len(source) == 1)
    pairs = [(names[a], names[b]) for a, b in _COLUMNS if a in names and b in names]
    cells = {
        key: list(source[key].values()) if isinstance(source[key], Mapping) else lists[key] for key in chain(*pairs)
    }
    columns = any(len(cells[a]) == len(cells[b]) and cells[a] != cells[b] for a, b in pairs)
    if (fields or columns) and not any(isinstance(b, str) and b in source for row in lists.values() for b in row):
        raise InputError(f"the keys {list(source)[:4]} look like columns or fields; pass the edges as a list of pairs")
