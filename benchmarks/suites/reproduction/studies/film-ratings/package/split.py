import os

rows = open("data/ratings.csv").readlines()[1:]
os.makedirs("splits", exist_ok=True)
open("splits/test.csv", "w").writelines(rows[::5])
open("splits/train.csv", "w").writelines(row for i, row in enumerate(rows) if i % 5)
