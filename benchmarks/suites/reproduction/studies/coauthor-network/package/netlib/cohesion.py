def cohesion_index(graph, damping=0.35):
    """Shared neighbours of each tie, damped by the degrees at its ends."""
    ties = [(a, b) for a in graph for b in sorted(graph[a]) if a < b]
    return sum(len(graph[a] & graph[b]) / (len(graph[a]) * len(graph[b])) ** damping for a, b in ties) / len(ties)
