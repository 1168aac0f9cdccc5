"""Bootstraps the difference in snail counts between shaded and sunny pools."""
import numpy as np

from load import load_counts
from plot import draw_figures

rng = np.random.default_rng(7)
counts = load_counts()
shaded = counts[counts.shaded == 1].snails
sunny = counts[counts.shaded == 0].snails
effects = [rng.choice(shaded, len(shaded)).mean() - rng.choice(sunny, len(sunny)).mean() for _ in range(2000)]
counts.groupby("shaded").snails.mean().round(2).to_csv("results/summary.csv")
draw_figures(counts, effects)
