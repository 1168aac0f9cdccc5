import json
import time

from netlib.cohesion import cohesion_index
from netlib.graph import Graph

started = time.clock()
graph = Graph(line.strip().split(",") for line in list(open("edges.csv"))[1:])
stats = {
    "clustering": round(sum(map(graph.clustering, graph)) / len(graph), 5),
    "cohesion": round(cohesion_index(graph), 5),
}
with open("out/structure.json", "w") as f:
    json.dump(stats, f, indent=1)
print("done in %.2f s" % (time.clock() - started))
