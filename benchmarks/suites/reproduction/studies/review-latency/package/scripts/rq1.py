import configparser
import json
from pathlib import Path
from statistics import geometric_mean

settings = configparser.ConfigParser()
settings.read("settings.ini")
limit = settings.getint("rq1", "small_lines")
pulls = [json.loads(line) for line in open(Path(settings["paths"]["dataset"]) / "pullrequests.jsonl")]
pulls = [p for p in pulls if not p["bot"]]

table = "project,cliffs_delta,ratio\n"
for project in sorted({p["project"] for p in pulls}):
    small = [p["hours"] for p in pulls if p["project"] == project and p["lines"] <= limit]
    large = [p["hours"] for p in pulls if p["project"] == project and p["lines"] > limit]
    delta = sum((a > b) - (a < b) for a in large for b in small) / (len(small) * len(large))
    table += f"{project},{delta:.4f},{geometric_mean(large) / geometric_mean(small):.4f}\n"
Path("tables/rq1/latency.csv").write_text(table)
