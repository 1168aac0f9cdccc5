lines = []
for project in ["compiler", "webapp"]:
    power = rng.uniform(0.3, 0.6)
    for _ in range(110):
        size = 1 + round(rng.lognormvariate(4, 1.2))
        hours = round(0.1 + size**power * rng.lognormvariate(0, 0.8), 1)
        lines.append(json.dumps({"project": project, "lines": size, "hours": hours, "bot": rng.random() < 0.1}))
write("dataset/PullRequests.jsonl", lines)
