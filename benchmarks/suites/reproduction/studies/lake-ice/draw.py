start, slope = rng.uniform(150, 175), rng.uniform(-0.5, -0.15)
days = lambda i: "" if rng.random() < 0.05 else round(start + slope * i + rng.gauss(0, 11))
table("data/ice_cover.csv", "winter,days", [[1931 + i, days(i)] for i in range(90)])
