"""Draws the paper's two figures."""
import matplotlib.pyplot as plt
import seaborn as sns


def draw_figures(counts, effects):
    sns.scatterplot(counts, x="water_c", y="snails", hue="shaded")
    plt.savefig("results/figure1.png")
    plt.clf()
    sns.histplot(effects)
    plt.savefig("results/figure2.png")
