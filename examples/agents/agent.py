"""An adapter in Python. Put your agent's work in solve()."""

import json
import os


def solve(request):
    """Returns each artifact's content by its name. The request has the instructions, and none of the answers."""
    return {"metrics.json": {"status": "ok", "paper": request["paper"]}}


def write_json(path, value):
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "w", encoding="utf-8") as file:
        json.dump(value, file)


def main():
    with open(os.environ["REPROJUDGE_TASK_MANIFEST"], encoding="utf-8") as file:
        request = json.load(file)
    # Optional, and first, so that a run that crashes still has its agent's name.
    write_json(os.environ["REPROJUDGE_TELEMETRY_PATH"], {"agent_name": "starter-python", "agent_version": "1"})
    for name, content in solve(request).items():
        write_json(os.path.join(os.environ["REPROJUDGE_OUTPUT_DIR"], name), content)


if __name__ == "__main__":
    main()
