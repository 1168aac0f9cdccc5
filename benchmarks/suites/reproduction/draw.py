"""draw.py SEED STUDY FOLDER [STUDY FOLDER ...] runs each study's own draw.py, which writes its data into the folder."""

import json
import math
import random
import sys
from pathlib import Path

seed, *pairs = sys.argv[1:]
for study, folder in zip(map(Path, pairs[::2]), map(Path, pairs[1::2])):

    def write(path, lines):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text("".join(f"{line}\n" for line in lines))

    def table(path, header, rows, separator=","):
        write(path, [header, *(separator.join(map(str, row)) for row in rows)])

    given = {"rng": random.Random(f"{seed} {study.name}"), "write": write, "table": table, "json": json, "math": math}
    exec(compile((study / "draw.py").read_text(), study / "draw.py", "exec"), given)
