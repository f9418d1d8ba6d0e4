"""history.jsonl, the list of prompts that Claude Code and Codex keep. It outlives the sessions' own logs."""

import re
from collections.abc import Mapping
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
    drafts: dict[str, Draft] = {}
    logged = _sessions_with_logs(log)
    for line in log.records(_LINE):
        # Early lines name no session, so nothing tells whether its log was read.
        session = loose.text(line, "sessionId") or loose.text(line, "session_id")
        if not session or session in logged:
            log.unselected = 1
            continue
        if session not in drafts:
            agent = "claude-code" if "display" in line else "codex"
            drafts[session] = Draft(agent, session, loose.text(line, "project"), via=HISTORY)
        draft, text, at = drafts[session], _text(line), moment(line.get("timestamp") or line.get("ts"))
        record = f"{session} {HISTORY} {at} {len(draft.steps)}"
        if text.startswith("!"):
            draft.escape(text[1:], at, record)
        else:
            draft.human(text, at, record)
    # Starting the agent only to type /resume or /exit is no session.
    return [
        one for one in drafts.values() if not all(_BARE_COMMAND.fullmatch(step.text) for step in one.steps)
    ]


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
