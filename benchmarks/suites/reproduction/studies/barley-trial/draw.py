rows, gain = [], rng.uniform(0.3, 0.6)
for block in ["I", "II", "III", "IV", "V"]:
    soil = rng.gauss(0, 0.4)
    for step, nitrogen in list(enumerate(["none", "low", "medium", "high"])) * 3:
        moisture = rng.uniform(14, 22)
        rows.append([block, nitrogen, round(moisture, 1), round(3 + soil + gain * step + 0.1 * moisture + rng.gauss(0, 0.3), 2)])
table("plots.csv", "block,nitrogen,moisture,yield", rows)
