import argparse
import json
import math
from collections import Counter

parser = argparse.ArgumentParser()
parser.add_argument("--data", required=True)
parser.add_argument("--smoothing", type=float, default=1.0, help="additive smoothing")
parser.add_argument("--folds", type=int, default=10)
args = parser.parse_args()

rows = [line.rstrip("\n").split("\t") for line in open(args.data)][1:]
vocabulary = {w for _, text in rows for w in text.split()}
losses, squares = [], []
for fold in range(args.folds):
    words, tickets = {"urgent": Counter(), "routine": Counter()}, Counter()
    for i, (label, text) in enumerate(rows):
        if i % args.folds != fold:
            words[label].update(text.split())
            tickets[label] += 1
    for label, text in rows[fold :: args.folds]:
        score = {}
        for c, seen in words.items():
            total = sum(seen.values()) + args.smoothing * len(vocabulary)
            score[c] = tickets[c] * math.prod((seen[w] + args.smoothing) / total for w in text.split())
        p = score[label] / sum(score.values())
        losses.append(-math.log(p))
        squares.append((1 - p) ** 2)

metrics = {"log_loss": round(sum(losses) / len(rows), 5), "brier": round(sum(squares) / len(rows), 5)}
json.dump(metrics, open("results/metrics.json", "w"), indent=2)
