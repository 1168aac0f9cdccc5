users, films = [rng.gauss(0, 0.5) for _ in range(25)], [rng.gauss(0, 0.7) for _ in range(20)]
rows = [
    [f"u{u}", f"f{f}", min(5, max(1, round(3.3 + a + b + rng.gauss(0, 0.6))))]
    for u, a in enumerate(users)
    for f, b in enumerate(films)
    if rng.random() < 0.7
]
table("data/ratings.csv", "user,film,rating", rows)
