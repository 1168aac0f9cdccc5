import csv

HORIZON_MONTHS = 60


def kaplan_meier(patients):
    survival, area, last = 1.0, 0.0, 0.0
    for t in sorted({t for t, failed in patients if failed and t <= HORIZON_MONTHS}):
        area += survival * (t - last)
        at_risk = sum(u >= t for u, _ in patients)
        survival *= 1 - sum(u == t and failed for u, failed in patients) / at_risk
        last = t
    return survival, area + survival * (horizon - last)


arms = defaultdict(list)
for row in csv.DictReader(open("data/cohort.csv")):
    arms[row["donor"]].append((float(row["months"]), row["failed"] == "1"))

with open("results/survival.csv", "w") as out:
    out.write("donor,survival,rmst\n")
    for donor in sorted(arms):
        out.write("%s,%.4f,%.3f\n" % (donor, *kaplan_meier(arms[donor])))
