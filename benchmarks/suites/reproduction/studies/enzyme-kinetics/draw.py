rows = []
for variant in ["wild type", "mutant"]:
    vmax, km = rng.uniform(2, 9), rng.uniform(40, 160)
    for substrate in [5, 10, 20, 40, 80, 160, 320, 640, 1280] * 3:
        rows.append([variant, substrate, round(vmax * substrate / (km + substrate) * rng.gauss(1, 0.03), 3)])
table("assays.csv", "variant,substrate,rate", rows)
