mean, rows = rng.uniform(0.2, 0.5), []
for study in range(55):
    se = rng.uniform(0.08, 0.3)
    rows.append([f"S{study}", round(rng.gauss(mean, math.hypot(se, 0.15)), 2), round(se, 2), rng.choice(["low", "unclear", "high"])])
table("effects.csv", "study,g,se,risk", rows)
