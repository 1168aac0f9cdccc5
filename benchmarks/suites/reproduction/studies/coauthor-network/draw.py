edges = set()
for _ in range(rng.randint(50, 80)):
    group = rng.randrange(0, 60, 10)
    team = sorted(rng.sample(range(group, group + 16), rng.randint(2, 4)))
    edges |= {(f"a{a}", f"a{b}") for a in team for b in team if a < b}
table("edges.csv", "source,target", sorted(edges))
