for name, size in [("pilot", 80), ("main", 500)]:
    effect, rows = rng.uniform(0.2, 0.7), []
    for _ in range(size):
        canvassed, before, age = rng.randint(0, 1), rng.randint(0, 1), rng.randint(18, 85)
        odds = math.exp(-1.8 + effect * canvassed + 1.2 * before + 0.02 * age)
        rows.append([canvassed, before, age, int(rng.random() < odds / (1 + odds))])
    table(f"data/experiment_{name}.csv", "canvassed,voted_before,age,voted", rows)
