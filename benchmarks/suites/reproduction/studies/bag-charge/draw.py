cut = rng.uniform(0.5, 0.8)
beaches = [[f"B{i}", rng.randrange(200, 900, 50), i % 2] for i in range(20)]
rows = [
    [beach, year, round(metres * rng.lognormvariate(-2.5, 0.25) * (cut if adopter and year >= 2016 else 1))]
    for beach, metres, adopter in beaches
    for year in range(2012, 2020)
]
table("raw/beaches.csv", "beach,metres,adopter", beaches)
table("raw/cleans.csv", "beach,year,bags", rows)
