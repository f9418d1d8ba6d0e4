"""history.jsonl, the list of prompts that Claude Code and Codex keep. It outlives the sessions' own logs."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Raw

from transcripts.draft import Draft, moment
from transcripts.log import Log
from transcripts.readers import loose
from transcripts.session import HISTORY

_LINE = msgspec.json.Decoder(dict[str, Any])
_PASTE = re.compile(r"\[Pasted text #(\d+)[^\]\n]{0,30}\]")
_BARE_COMMAND = re.compile(r"/[\w:-]+")


def recognises(record: Mapping[str, Raw]) -> bool:
    return record.keys() >= {"display", "timestamp", "project"} or record.keys() >= {
        "session_id",
        "ts",
        "text",
    }


def read(log: Log) -> list[Draft]:
    sessions: dict[str, list[dict[str, Any]]] = {}
    for line in log.records(_LINE):
        sessions.setdefault(loose.text(line, "sessionId") or loose.text(line, "session_id"), []).append(line)
    # Early lines name no session, so nothing tells whether its log was read.
    passed_over = _sessions_with_logs(log) | {""}
    drafts = [
        _draft(id, lines)
        for id, lines in sessions.items()
        if id not in passed_over and not (log.since and (last := _time(lines[-1])) and last < log.since)
    ]
    log.unselected += len(sessions) - len(drafts)
    # Starting the agent only to type /resume or /exit is no session.
    return [one for one in drafts if not all(_BARE_COMMAND.fullmatch(step.text) for step in one.steps)]


def _draft(id: str, lines: list[dict[str, Any]]) -> Draft:
    agent = "codex" if "session_id" in lines[0] else "claude-code"
    draft = Draft(agent, id, loose.text(lines[0], "project"), via=HISTORY)
    for line in lines:
        text, at = _text(line), _time(line)
        record = f"{id} {HISTORY} {at} {len(draft.steps)}"
        if text.startswith("!"):
            draft.escape(text[1:], at, record)
        else:
            draft.human(text, at, record)
    return draft


def _time(line: dict[str, Any]) -> datetime | None:
    return moment(line.get("timestamp") or line.get("ts"))


def _text(line: dict[str, Any]) -> str:
    def pasted(placeholder: re.Match[str]) -> str:
        return loose.text(line, "pastedContents", placeholder[1], "content") or placeholder[0]

    return _PASTE.sub(pasted, loose.text(line, "display") or loose.text(line, "text"))


def _sessions_with_logs(log: Log) -> set[str]:
    """Returns the ids of the sessions whose own logs lie beside the list.

    Only its own log can show that a session is to be left out, so the list must not stand in for it.
    """
    if not log.path:
        return set()
    root = log.path.parent
    claude = {path.stem for path in root.glob("projects/*/*.jsonl")}
    return claude | {path.name.partition(".")[0][-36:] for path in root.glob("*sessions/**/rollout-*")}
