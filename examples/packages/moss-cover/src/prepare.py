"""Drops plots without a near-infrared reading, standardises the bands, and holds out every third plot."""
import pandas as pd

BANDS = ["red", "green", "infrared"]


def load_plots():
    plots = pd.read_csv("data/plots.csv").dropna(subset=["infrared"])
    plots[BANDS] = (plots[BANDS] - plots[BANDS].mean()) / plots[BANDS].std()
    held_out = plots["plot"] % 3 == 0
    return plots[~held_out], plots[held_out]
