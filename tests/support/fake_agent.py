"""Stands in for the `claude` and `codex` commands, by the name that it is run under.

It passes each request to the loopback model at FAKE_AGENT_URL, or prints FAKE_AGENT_OUTPUT, and logs each
run to FAKE_AGENT_RUNS. `make real-agents` runs the real commands.
"""

import json
import os
import sys
from pathlib import Path
from urllib.request import Request, urlopen


def after(option):
    return sys.argv[sys.argv.index(option) + 1]


def main():
    if sys.argv[-1] == "status":
        return int("FAKE_AGENT_SIGNED_OUT" in os.environ)
    prompt, is_claude = sys.stdin.read(), sys.argv[0].endswith("claude")
    with Path(os.environ["FAKE_AGENT_RUNS"]).open("a") as runs:
        run = {"arguments": sys.argv[1:], "variables": dict(os.environ), "folder": str(Path.cwd())}
        runs.write(json.dumps(run) + "\n")
    if (output := os.environ.get("FAKE_AGENT_OUTPUT")) is not None:
        sys.stdout.write(output)
        return 1
    schema = json.loads(after("--json-schema") if is_claude else Path(after("--output-schema")).read_text())
    body = {
        "model": "any",
        "max_tokens": 10_000,
        "messages": [{"role": "system", "content": "Answer."}, {"role": "user", "content": prompt}],
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "a", "strict": True, "schema": schema},
        },
    }
    url = os.environ["FAKE_AGENT_URL"] + "/v1/chat/completions"
    answer = json.load(urlopen(Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})))
    text = answer["choices"][0]["message"]["content"]
    events = (
        [{"is_error": False, "subtype": "success", "structured_output": json.loads(text)}]
        if is_claude
        else [
            {"type": "item.completed", "item": {"type": "agent_message", "text": text}},
            {"type": "turn.completed", "usage": {"input_tokens": 9, "output_tokens": 3}},
        ]
    )
    sys.stdout.writelines(json.dumps(event) + "\n" for event in events)
    return 0


sys.exit(main())
