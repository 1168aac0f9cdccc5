from collections import Mapping
from itertools import combinations


class Graph(Mapping):
    """An undirected graph, as a mapping from each node to its neighbours."""

    def __init__(self, edges):
        self._adjacent = {}
        for a, b in edges:
            self._adjacent.setdefault(a, set()).add(b)
            self._adjacent.setdefault(b, set()).add(a)

    def __getitem__(self, node):
        return self._adjacent[node]

    def __iter__(self):
        return iter(sorted(self._adjacent))

    def __len__(self):
        return len(self._adjacent)

    def clustering(self, node):
        pairs = list(combinations(self[node], 2))
        return sum(b in self[a] for a, b in pairs) / len(pairs) if pairs else 0.0
