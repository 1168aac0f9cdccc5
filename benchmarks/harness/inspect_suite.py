"""Runs the overhead benchmark's tasks and agent in Inspect AI, as lightly as it allows: no sandbox, model or display.

Usage: inspect_suite.py TASKS OUTPUT JOBS AGENT...
"""

import json
import sys
from pathlib import Path

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.scorer import CORRECT, INCORRECT, Score, accuracy, scorer
from inspect_ai.solver import solver
from inspect_ai.util import subprocess

tasks, output, jobs, *agent = sys.argv[1:]


@solver
def run_agent():
    async def solve(state, generate):
        folder = Path(output, state.sample_id)
        folder.mkdir(parents=True)
        await subprocess(agent, env={"REPROJUDGE_OUTPUT_DIR": str(folder)}, timeout=30)
        return state

    return solve


@scorer(metrics=[accuracy()])
def json_equals():
    async def score(state, target):
        answer = json.loads(Path(output, state.sample_id, "answer.json").read_text())
        return Score(value=CORRECT if answer["status"] == target.text else INCORRECT)

    return score


files = [json.loads(path.read_text()) for path in sorted(Path(tasks).glob("*.json"))]
samples = [Sample(id=task["task_id"], input=task["paper"], target=task["checks"][0]["expected"]) for task in files]
(log,) = eval(
    Task(dataset=samples, solver=run_agent(), scorer=json_equals()),
    model=None,
    display="none",
    log_dir=str(Path(output, "logs")),
    log_realtime=False,
    max_subprocesses=int(jobs),
)
passed = log.results.completed_samples == len(samples) and log.results.scores[0].metrics["accuracy"].value == 1
sys.exit(0 if passed else 1)
