period, size, mean = rng.uniform(0.45, 0.75), rng.uniform(0.25, 0.5), rng.uniform(12, 15)
lines = ["# day mag airmass"]
for t in sorted(rng.uniform(0, 20) for _ in range(70)):
    airmass = rng.uniform(1, 2.2)
    magnitude = mean + size * math.sin(2 * math.pi * t / period) + 0.2 * airmass + rng.gauss(0, 0.03)
    lines.append(f"{t:.4f} {magnitude:.3f} {airmass:.2f}")
write("photometry/lightcurve-V.txt", lines)
