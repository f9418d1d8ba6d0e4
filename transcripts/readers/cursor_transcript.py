"""Cursor's agent transcripts: JSONL, and the older plain text. Neither has ids or tool results."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta, timezone
from typing import Any

import msgspec
from msgspec import Raw

from transcripts.draft import Draft, moment
from transcripts.log import Log
from transcripts.readers import editor_text, loose
from transcripts.readers.claude_text import inside

AGENT = "cursor"

_LINE = msgspec.json.Decoder(dict[str, Any])
_CONTEXT = re.compile(r"<(?:[a-z]+_[a-z_]+|timestamp|rules)[ >]|\[Image\]")
_TIME = re.compile(
    r"<timestamp>\w+, (\w{3})\w*( \d+, \d{4}),? (?:at )?(\d+:\d\d)\s([AP]M) \(UTC([-+−][\d:]+)?\)"
)
_SPEAKER = re.compile(r"^(user|assistant|A):[ \t]*$", re.MULTILINE)
_MARK = re.compile(r"^(?=\[(?:Thinking|Tool call|Tool result)\])", re.MULTILINE)
_ARGUMENT = re.compile(r"^  (\w+)(?:: |=)(.*)", re.MULTILINE)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_HOME_SLUG = re.compile(r"(?:[A-Za-z]-+)?(?:Users|home)-[^-]+-?")


def recognises(record: Mapping[str, Raw]) -> bool:
    return "role" in record and "message" in record and "type" not in record


def recognises_text(head: str) -> bool:
    return head.lstrip().startswith("user:\n") and ("<user_query>" in head or "\nassistant:\n" in head)


def read(log: Log) -> list[Draft]:
    draft = Draft(AGENT, via="transcript")
    for line in log.records(_LINE):
        role, content = line.get("role"), loose.at(line, "message", "content")
        if role == "user":
            _add_prompt(draft, "\n".join(loose.texts(content)))
        elif role == "assistant":
            draft.reply("\n".join(loose.texts(content)).replace("[REDACTED]", ""))
            for block in loose.items(content):
                if block.get("type") == "tool_use":
                    arguments = block.get("input")
                    draft.call(loose.text(block, "name"), loose.text(arguments) or loose.fields(arguments))
        elif line.get("type") != "turn_ended":
            log.unknown_records += "message" in line
        elif line.get("status") == "aborted":
            draft.interruption()
    return [_with_path_details(draft, log)]


def read_text(log: Log) -> list[Draft]:
    draft = Draft(AGENT, via="transcript-text")
    _, *pieces = _SPEAKER.split(log.text())
    for speaker, body in zip(pieces[::2], pieces[1::2], strict=True):
        if speaker == "user":
            _add_prompt(draft, body)
            continue
        for part in _MARK.split(body):
            if _MARK.match(part):
                marked, *after = re.split(r"\n(?=\S)", part, maxsplit=1)
                if marked.startswith("[Tool call]"):
                    name = marked.partition("\n")[0].removeprefix("[Tool call]").strip()
                    # The first of each name: later ones are lines of a file being written.
                    draft.call(name, dict(_ARGUMENT.findall(marked)[::-1]))
                # Text that runs on from a call or a thought is part of it; a reply stands apart.
                if marked.endswith("\n") or marked.startswith("[Tool result]"):
                    draft.reply("".join(after))
            else:
                draft.reply(part)
    return [_with_path_details(draft, log)]


def _add_prompt(draft: Draft, text: str) -> None:
    if "<user_query>" in text:
        editor_text.add_prompt(draft, inside("user_query", text), _time(text), by_person=True)
    elif not _CONTEXT.match(text.lstrip()):
        editor_text.add_prompt(draft, text)


def _time(text: str) -> datetime | None:
    match = _TIME.search(text)
    if not match:
        return None
    hours, _, minutes = (match[5] or "+0")[1:].partition(":")
    try:
        offset = timedelta(hours=int(hours), minutes=int(minutes or 0))
        zone = timezone(offset if (match[5] or "+").startswith("+") else -offset)
        at = datetime.strptime(" ".join(match.group(1, 2, 3, 4)), "%b %d, %Y %I:%M %p").replace(tzinfo=zone)
    except (ValueError, OverflowError):
        return None
    return moment(at.isoformat())


def _with_path_details(draft: Draft, log: Log) -> Draft:
    """Fills in the session's id, project and origin, which only the file's path holds."""
    *folders, name = log.location.split("/")
    if uuid := _UUID.match(name):
        draft.id = uuid[0]
    if folders[-1:] == ["subagents"]:
        draft.origin = "subagent"
    if "agent-transcripts" in folders[1:]:
        slug = folders[folders.index("agent-transcripts", 1) - 1]
        if not (folder := _folder_from_slug(slug, draft)):
            folder = draft.slug = _HOME_SLUG.sub("", slug, count=1)
        draft.locate(folder)
    return draft


def _folder_from_slug(slug: str, draft: Draft) -> str:
    """Recovers the project's folder from its slug, which has no slashes, and a path that the agent used."""
    words = re.findall(r"[^\W_]+", slug)
    folder = re.compile(r"[\W_]{0,3}" + r"[\W_]+".join(words) + r"(?=[/\\])", re.IGNORECASE)
    return next((match[0] for step in draft.steps if (match := folder.match(step.target))), "")
