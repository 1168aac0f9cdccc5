rows = []
for donor, mean in [("living", rng.uniform(180, 260)), ("deceased", rng.uniform(90, 150))]:
    for _ in range(120):
        failure, exit = rng.expovariate(1 / mean), rng.uniform(12, 120)
        rows.append([donor, round(min(failure, exit), 1), int(failure < exit)])
table("data/cohort.csv", "donor,months,failed", rows)
