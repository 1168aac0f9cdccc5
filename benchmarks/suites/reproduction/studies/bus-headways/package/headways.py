import csv
import statistics

times = {}
for row in csv.DictReader(open("data/arrivals.csv")):
    times.setdefault(row["route"], []).append(float(row["minute"]))

with open("output/waits.csv", "w", newline="") as f:
    writer = csv.writer(f)
    writer.writerow(["route", "expected_wait", "cv"])
    for route, arrivals in sorted(times.items()):
        arrivals.sort()
        gaps = [b - a for a, b in zip(arrivals, arrivals[1:])]
        # A passenger who comes at random is more likely to fall in a long gap.
        wait = sum(g * g for g in gaps) / (2 * sum(gaps))
        writer.writerow([route, "%.3f" % wait, "%.4f" % (statistics.stdev(gaps) / statistics.mean(gaps))])
