"""Generates the synthetic plots in data/plots.csv."""
import numpy as np
import pandas as pd

rng = np.random.default_rng(11)
moss = rng.integers(0, 2, 60)
plots = pd.DataFrame({
    "plot": np.arange(1, 61),
    "red": rng.normal(0.30 - 0.08 * moss, 0.05),
    "green": rng.normal(0.25 + 0.05 * moss, 0.05),
    "infrared": np.where(rng.random(60) < 0.05, np.nan, rng.normal(0.40 + 0.15 * moss, 0.08)),
    "moss": moss,
})
plots.round(3).to_csv("data/plots.csv", index=False)
