"""Writes Table 1: the share of held-out plots that the classifier gets right, by cover."""
import numpy as np

from prepare import BANDS, load_plots

weights = np.load("models/classifier.npz")
_, plots = load_plots()
hidden = np.tanh(plots[BANDS].values @ weights["0.weight"].T + weights["0.bias"])
predicted = (hidden @ weights["2.weight"].T + weights["2.bias"])[:, 0] > 0
plots.assign(accuracy=predicted == plots["moss"]).groupby("moss").accuracy.mean().round(3).to_csv("results/table1.csv")
