import csv
import math
from collections import defaultdict

counts = defaultdict(lambda: [0, 0])
with open("data/dishes.csv") as f:
    for dish in csv.DictReader(f):
        cell = counts[dish["species"], dish["treatment"]]
        cell[0] += int(dish["germinated"])
        cell[1] += int(dish["sown"]) - int(dish["germinated"])

with open("results/germination.csv", "w") as out:
    out.write("species,odds_ratio,se_log\n")
    for species in sorted({s for s, _ in counts}):
        (a, b), (c, d) = counts[species, "smoke"], counts[species, "water"]
        out.write(f"{species},{a * d / (b * c):.4f},{math.sqrt(1/a + 1/b + 1/c + 1/d):.4f}\n")
