"""A game of your own in Python. It needs NetworkX."""

from collections.abc import Iterator

import networkx as nx

import graphgames


def pruning(graph: nx.Graph) -> Iterator[set[int]]:
    """A move removes a leaf, alone or with its neighbour."""
    for leaf in graph:
        if graph.degree(leaf) == 1:
            yield {leaf}
            yield {leaf, *graph[leaf]}


print(graphgames.solve(pruning, "spider:3,4,5"))
print(graphgames.solve(pruning, "spider:3,4,5", misere=True))
print("Paths:", graphgames.sequence(pruning, "path:{n}", range(1, 13)).values)
print("Trees on 7 vertices:", [row.grundy for row in graphgames.batch(pruning, nx.nonisomorphic_trees(7))])
