rows = []
for route in ["Airport", "Harbour", "University"]:
    gap, slip = rng.uniform(6, 15), rng.uniform(1, 4)
    rows += [[route, round(20 + i * gap + rng.gauss(0, slip), 1)] for i in range(60)]
table("data/arrivals.csv", "route,minute", rows)
