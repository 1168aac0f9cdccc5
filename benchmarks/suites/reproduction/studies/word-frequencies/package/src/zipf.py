from collections import Counter
from math import log, log2

lines = ["register,exponent,entropy"]
for register in ("spoken", "written"):
    words = open(f"../corpus/{register}.txt").read().lower().split()
    freq = [n for _, n in Counter(words).most_common() if n > 1]
    xs, ys = [log(r + 1) for r in range(len(freq))], [log(n) for n in freq]
    mx, my = sum(xs) / len(xs), sum(ys) / len(ys)
    slope = sum((x - mx) * (y - my) for x, y in zip(xs, ys)) / sum((x - mx) ** 2 for x in xs)
    entropy = -sum(n / len(words) * log2(n / len(words)) for n in Counter(words).values())
    lines.append(f"{register},{-slope:.4f},{entropy:.4f}")

open("../tables/zipf.csv", "w").write("\n".join(lines) + "\n")
