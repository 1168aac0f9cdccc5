words = """down outage crash login slow invoice password reset printer licence backup error urgent please update access
server mail phone screen vpn disk quota report meeting install broken locked refund network""".split()
weights = {label: [rng.random() ** 2 for _ in words] for label in ["urgent", "routine"]}
labels = rng.choices(["urgent", "routine"], [1, 2], k=160)
rows = [[label, " ".join(rng.choices(words, weights[label], k=rng.randint(2, 6)))] for label in labels]
table("data/tickets.tsv", "label\ttext", rows, "\t")
