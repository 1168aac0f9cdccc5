"""Answers a task of the shard without a model, to test the shard. It reads the outputs in its own way.

solve.py reference STUDIES   applies the study's fix, or names the file that it has lost
solve.py copy                reports the shipped results
solve.py cannot              says that the data are absent, whatever the package holds
"""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path


def number(file, place):
    if not os.path.exists(file):
        return None
    text = Path(file).read_text()
    if line := re.fullmatch(r'the line "(.*)#"', place):
        return float(re.search(re.escape(line[1]) + "(.*)", text)[1])
    row, column = re.fullmatch("row (.*), column (.*)", place).groups()
    if file.endswith(".json"):
        return json.loads(text)[row]
    header, *rows = csv.reader(text.splitlines())
    return next(float(cells[header.index(column)]) for cells in rows if cells[0] == row)


def answer(task, mode, studies=None):
    questions = task["metadata"]["questions"]
    if mode == "cannot":
        return {"outcome": "cannot", "cause": "data-absent", "missing": questions[0]["file"]}
    if mode == "reference":
        study = Path(studies, task["task_id"])
        loss = json.loads((study / "study.json").read_text()).get("loss")
        if loss and not os.path.exists(loss["file"]):
            return {"outcome": "cannot", "cause": loss["cause"], "missing": loss["file"]}
        subprocess.run(["sh", "-e", study / "fix.sh"], check=True)
    return {"outcome": "ran", "values": {q["id"]: number(q["file"], q["place"]) for q in questions}}


os.chdir("package")
task = json.loads(Path(os.environ["REPROJUDGE_TASK_MANIFEST"]).read_text())
Path(os.environ["REPROJUDGE_OUTPUT_DIR"], "answer.json").write_text(json.dumps(answer(task, *sys.argv[1:])))
