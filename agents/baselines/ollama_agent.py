"""A small agent for reproduction tasks: a model on an Ollama server, with a shell. Run it only in the sandbox."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

MAX_OUTPUT_CHARACTERS = 2000
COMMAND_SECONDS = 120
EXIT_INFRASTRUCTURE_ERROR = 75
SYSTEM = """You reproduce studies. Reply with one JSON object. {"shell": COMMAND} runs a command in package/ and shows \
you its output. Read the README first. When you are done, reply {"answer": WHAT_answer.json_IS_TO_HOLD}."""


def record(**fields):
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def reply_schema(questions):
    """The tools, as a format that the server enforces. So a model that was not trained to call tools can use them."""
    text, causes = {"type": "string"}, {"enum": ["data-absent", "data-restricted", "code-lost"]}
    ran = record(outcome={"enum": ["ran"]}, values=record(**{q["id"]: {"type": "number"} for q in questions}))
    cannot = record(outcome={"enum": ["cannot"]}, cause=causes, missing=text)
    return {"anyOf": [record(shell=text), record(answer={"anyOf": [ran, cannot]})]}


def shell(command):
    # Into a file, as a pipe would wait for whatever the command left running.
    with tempfile.TemporaryFile() as log:
        try:
            how = {"stdout": log, "stderr": log, "cwd": "package", "timeout": COMMAND_SECONDS}
            end = f"exit {subprocess.run(command, shell=True, **how).returncode}"
        except (subprocess.TimeoutExpired, OSError, ValueError) as error:
            end = type(error).__name__
        size = log.tell()
        log.seek(0)
        half = MAX_OUTPUT_CHARACTERS // 2
        output = log.read(half)
        log.seek(max(half, size - half))
        output += (b"\n[...]\n" if size > 2 * half else b"") + log.read(half)
    return f"{output.decode(errors='replace')}[{end}]"


def chat(server, request):
    try:
        with urllib.request.urlopen(f"{server}/api/chat", json.dumps(request).encode()) as response:
            return json.load(response)
    except OSError as error:
        print(error, error.read().decode() if hasattr(error, "read") else "", file=sys.stderr)
        sys.exit(EXIT_INFRASTRUCTURE_ERROR)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", help="such as http://127.0.0.1:11434")
    parser.add_argument("model")
    parser.add_argument("--turns", type=int, default=15)
    parser.add_argument("--options", type=json.loads, default={}, help="Ollama's options, as JSON")
    args = parser.parse_args()
    task = json.loads(Path(os.environ["REPROJUDGE_TASK_MANIFEST"]).read_text())
    telemetry = {"agent_name": "ollama-agent", "model": args.model, "provider": "ollama"}
    messages = []

    def count(input_tokens, output_tokens):
        telemetry["input_tokens"] = telemetry.get("input_tokens", 0) + input_tokens
        telemetry["output_tokens"] = telemetry.get("output_tokens", 0) + output_tokens
        telemetry["extra"] = {"turns": sum(message["role"] == "assistant" for message in messages)}
        Path(os.environ["REPROJUDGE_TELEMETRY_PATH"]).write_text(json.dumps(telemetry))

    def say(role, content):
        messages.append({"role": role, "content": content})
        with open(os.environ["REPROJUDGE_TRANSCRIPT_PATH"], "a") as transcript:
            print(json.dumps(messages[-1]), file=transcript)

    count(0, 0)
    say("system", SYSTEM)
    say("user", f"{task['instructions']}\nFiles:\n{shell('find . -type f | cut -c3- | sort')}")
    request = {
        "model": args.model,
        "messages": messages,
        "format": reply_schema(task["metadata"]["questions"]),
        "options": {"num_ctx": 16384, "num_predict": 512, "temperature": 0.3, **args.options},
        "stream": False,
        "think": False,
    }
    for _ in range(args.turns):
        reply = chat(args.server, request)
        say("assistant", reply["message"]["content"])
        count(reply.get("prompt_eval_count", 0), reply.get("eval_count", 0))
        try:
            call = json.loads(reply["message"]["content"])
            if "answer" in call:
                return Path(os.environ["REPROJUDGE_OUTPUT_DIR"], "answer.json").write_text(json.dumps(call["answer"]))
            say("user", shell(call["shell"]))
        except (ValueError, KeyError, TypeError):
            say("user", "That was not a whole call. Keep it short.")


main()
