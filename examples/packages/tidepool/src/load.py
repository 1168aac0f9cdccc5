"""Reads the survey counts and drops visits without a temperature."""
import pandas as pd


def load_counts():
    counts = pd.read_csv("/home/me/tidepool/data/counts.csv")
    return counts.dropna(subset=["water_c"])
