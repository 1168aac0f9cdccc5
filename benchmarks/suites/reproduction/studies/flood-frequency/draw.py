location, scale = rng.uniform(150, 300), rng.uniform(40, 90)
peak = lambda: -999 if rng.random() < 0.05 else round(location - scale * math.log(rng.expovariate(1)))
table("gauge/annual_maxima.csv", "year,peak", [[year, peak()] for year in range(1950, 2020)])
