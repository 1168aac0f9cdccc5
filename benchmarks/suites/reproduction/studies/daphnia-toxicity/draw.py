rows = []
for compound in ["azoxystrobin", "tebuconazole"]:
    middle = rng.uniform(60, 200)
    for hours, ec50 in [(24, 1.8 * middle), (48, middle)]:
        for dose in [12, 25, 50, 100, 200, 400, 800] * 2:
            rows.append([compound, hours, dose, 20, sum(rng.random() < 1 / (1 + (ec50 / dose) ** 1.7) for _ in range(20))])
table("bioassay.csv", "compound,hours,nominal,exposed,immobile", rows)
