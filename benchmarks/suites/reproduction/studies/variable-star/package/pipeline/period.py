import cmath
import math

from extinction import correct

rows = [[float(x) for x in line.split()] for line in open("photometry/lightcurve_V.dat") if line[0] != "#"]
times = [t for t, _, _ in rows]
mags = [correct(m, airmass) for _, m, airmass in rows]
mean = sum(mags) / len(mags)


def amplitude(frequency):
    return 2 * abs(sum((m - mean) * cmath.exp(2j * math.pi * frequency * t) for t, m in zip(times, mags))) / len(mags)


best = max((1.2 + i / 400 for i in range(600)), key=amplitude)
with open("products/period.txt", "w") as out:
    out.write(f"Period (hours): {24 / best:.4f}\nAmplitude (mag): {amplitude(best):.4f}\nMean V (mag): {mean:.4f}\n")
