now, lines, mean = 0, [], rng.uniform(170, 200)
for _ in range(397):
    now += round(rng.expovariate(1 / 60))
    lines.append(f"{now} {1 + round(rng.expovariate(1 / mean))}")
write("calls.dat", lines)
