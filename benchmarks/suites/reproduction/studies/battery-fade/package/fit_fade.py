import csv
from itertools import groupby

rows = csv.DictReader(open("processed/retention.csv"))
with open("results/fade.csv", "w") as out:
    out.write("chamber,k_percent,cycles_to_80\n")
    for chamber, group in groupby(rows, lambda row: row["chamber"]):
        points = [(int(r["cycle"]) ** 0.5, 1 - float(r["retention"])) for r in group]
        k = sum(x * y for x, y in points) / sum(x * x for x, _ in points)  # loss = k sqrt(n)
        out.write(f"{chamber},{100 * k:.4f},{(0.2 / k) ** 2:.1f}\n")
