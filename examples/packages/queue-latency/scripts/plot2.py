import matplotlib.pyplot as plt
import pandas as pd

d = pd.read_csv("results/out.csv", names=["a", "b"])
plt.plot(d.a, d.b)
plt.savefig("results/plot2.png")
