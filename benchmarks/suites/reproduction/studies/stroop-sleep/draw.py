effect, rows = rng.uniform(50, 110), []
for person in range(24):
    base = rng.gauss(620, 60)
    for condition, extra in [("congruent", 0), ("incongruent", rng.gauss(effect, 30))] * 8:
        rows.append([f"p{person}", condition, round(rng.gauss(base + extra, 90)), int(rng.random() < 0.95)])
table("data/trials.csv", "participant,condition,rt,correct", rows)
