words = ["".join(rng.choice("ptkmnslw") + rng.choice("aeiou") for _ in range(rng.randint(1, 3))) for _ in range(300)]
for register in ["spoken", "written"]:
    power = rng.uniform(0.8, 1.3)
    weights = [(rank + 1) ** -power for rank in range(300)]
    write(f"corpus/{register}.txt", [" ".join(rng.choices(words, weights, k=12)) for _ in range(150)])
