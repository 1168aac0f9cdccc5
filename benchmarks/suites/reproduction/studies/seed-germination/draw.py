rows = []
for species in ["Erica", "Protea", "Restio"]:
    for treatment, p in [("water", rng.uniform(0.2, 0.4)), ("smoke", rng.uniform(0.45, 0.75))]:
        for _ in range(12):
            sown = rng.randint(20, 30)
            rows.append([species, treatment, sown, sum(rng.random() < p for _ in range(sown))])
table("data/dishes.csv", "species,treatment,sown,germinated", rows)
