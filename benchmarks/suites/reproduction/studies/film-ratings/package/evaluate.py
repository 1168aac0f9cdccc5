import json
import os

CACHE = "cache/biases.json"


def load(name):
    return [(u, i, int(r)) for u, i, r in (line.split(",") for line in open(f"splits/{name}.csv"))]


def fit(train, shrinkage=5):
    bias = {"mean": sum(r for _, _, r in train) / len(train)}
    for own, other in [(1, 0), (0, 1)] * 3:
        for key in sorted({row[own] for row in train}):
            rest = [row[2] - bias["mean"] - bias.get(row[other], 0) for row in train if row[own] == key]
            bias[key] = round(sum(rest) / (len(rest) + shrinkage), 6)
    return bias


if not os.path.exists(CACHE):
    fitted = fit(load("train"))
    json.dump(fitted, open(CACHE, "w"))
bias, test = json.load(open(CACHE)), load("test")

with open("results/errors.csv", "w") as out:
    out.write("model,rmse,mae\n")
    for model, weight in [("global mean", 0), ("biases", 1)]:
        errors = [r - bias["mean"] - weight * (bias.get(u, 0) + bias.get(i, 0)) for u, i, r in test]
        rmse = (sum(e * e for e in errors) / len(errors)) ** 0.5
        out.write(f"{model},{rmse:.4f},{sum(map(abs, errors)) / len(errors):.4f}\n")
