rate, rows = rng.uniform(0.05, 0.11), []
for _ in range(300):
    age, school, female = rng.randint(20, 65), rng.randint(8, 18), rng.randint(0, 1)
    rows.append([age, school, female, round(math.exp(1.5 + rate * school + 0.012 * age - 0.15 * female + rng.gauss(0, 0.3)), 2)])
table("data/workers.csv", "age,schooling,female,wage", rows)
