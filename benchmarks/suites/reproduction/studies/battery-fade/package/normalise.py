import csv

FORMATION_CYCLES = 20

first = {}
with open("raw/cycles.csv") as source, open("processed/retention.csv", "w") as out:
    out.write("chamber,cycle,retention\n")
    for row in csv.DictReader(source):
        cycle = int(row["cycle"]) - FORMATION_CYCLES
        if cycle >= 0:
            capacity = float(row["capacity_mah"])
            out.write(f"{row['chamber']},{cycle},{capacity / first.setdefault(row['chamber'], capacity):.5f}\n")
