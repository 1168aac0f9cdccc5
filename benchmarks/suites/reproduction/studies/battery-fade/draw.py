rows = []
for chamber, k in [("cold", 0.003), ("room", 0.004), ("hot", 0.007)]:
    k *= rng.uniform(0.8, 1.3)
    rows += [[chamber, n, round(2500 * (1 - k * n**0.5) + rng.gauss(0, 3), 1)] for n in range(0, 500, 20)]
table("raw/cycles.csv", "chamber,cycle,capacity_mah", rows)
