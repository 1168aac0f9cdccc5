import csv
import itertools
import math
import os
import statistics

BASE = "/Users/aino/Documents/lake-ice"

with open(os.path.join(BASE, "data", "ice_cover.csv")) as f:
    series = [(int(r["winter"]), float(r["days"])) for r in csv.DictReader(f) if r["days"]]

slopes = [(b[1] - a[1]) / (b[0] - a[0]) for a, b in itertools.combinations(series, 2)]
s = sum((x > 0) - (x < 0) for x in slopes)
n = len(series)
z = (s - math.copysign(1, s)) / math.sqrt(n * (n - 1) * (2 * n + 5) / 18)

with open(os.path.join(BASE, "results", "trend.txt"), "w") as out:
    print(f"Trend in days per decade: {10 * statistics.median(slopes):.4f}", file=out)
    print(f"Mann-Kendall z: {z:.4f}", file=out)
    print(f"Mean days of cover: {statistics.mean(d for _, d in series):.3f}", file=out)
