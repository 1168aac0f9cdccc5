species = "WREN ROBI DUNN BLAB CHAF YELL WHIT LINN GOLD BLUT GRET SKYL SONG BULL CHIF".split()
rows = []
for habitat in ["hedgerow", "margin", "woodland"]:
    weights = [rng.expovariate(1) for _ in species]
    rows += [[habitat, code, rng.randint(1, 4)] for code in rng.choices(species, weights, k=60)]
table("data/point_counts.csv", "habitat,species,individuals", rows)
