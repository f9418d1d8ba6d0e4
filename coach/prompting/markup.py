"""Puts logs and other data into a prompt so that nothing inside them can pass for our own tags."""

import re
from collections.abc import Iterable
from datetime import datetime, tzinfo

import msgspec

from coach.evidence import Evidence, short_id
from coach.lookup import Logs, excerpt
from transcripts.session import Session, Turn

_TAGS = (
    "logs|session|turn|facts|memory|moments|rubric|point|recommendations|review|discussion|message"
    "|index|lookup|rejected|actions|quoted|endings|work|totals|prompts"
)
_OUR_TAG = re.compile(rf"<(?=\s*/?\s*(?:{_TAGS})\b)", re.IGNORECASE)


def defuse(text: str) -> str:
    """Replaces the `<` of anything that looks like one of our tags."""
    return _OUR_TAG.sub("‹", text)


def wrap(tag: str, inner: str, **attributes: object) -> str:
    """Puts a tag around `inner`, which must already be defused."""
    pairs = "".join(f" {name}={_json(value)}" for name, value in attributes.items() if value is not None)
    return f"<{tag}{pairs}>{inner}</{tag}>\n"


def data(tag: str, value: object, **attributes: object) -> str:
    """Returns a value as defused JSON inside a tag."""
    return wrap(tag, _json(value), **attributes)


def line(value: object) -> str:
    return _json(value) + "\n"


def turn(shown: Turn, text: str, zone: tzinfo, *, earlier: bool = False) -> str:
    return wrap(
        "turn",
        defuse(text),
        n=shown.n,
        role=shown.role,
        at=when(shown.at, zone) if shown.role == "human" else None,
        event=shown.action if shown.action in ("escape", "outside_edit") else None,
        outcome=shown.outcome if shown.outcome != "ok" else None,
        earlier=earlier or None,
    )


def session(shown: Session, turns: Iterable[str]) -> str:
    return wrap("session", "\n" + "".join(turns), id=short_id(shown.id), project=shown.project)


def surroundings(
    logs: Logs, session_id: str, n: int, focus: str, *, spoken: int, size: int, tools: int = 4
) -> str:
    """Renders a turn among its neighbours. Skipped numbers and ellipses show what is left out."""
    for found, middle in logs.turns_at(session_id, n):
        near = logs.around(found, middle, spoken=spoken, tools=tools)
        sizes = {"human": size, "agent": size, "tool": size // 3}
        return session(
            found,
            (
                turn(
                    t,
                    excerpt(t.text, focus, size * 3) if t is middle else ends(t.text, sizes[t.role]),
                    logs.zone,
                )
                for t in near
            ),
        )
    return ""


def quotes(evidence: Iterable[Evidence]) -> list[dict[str, object]]:
    return [
        {"session": short_id(e.session), "turn": e.turn, "role": e.role, "quote": e.quote} for e in evidence
    ]


def when(at: datetime | None, zone: tzinfo) -> str | None:
    """Returns a time as every model sees it: local, with its weekday."""
    return at.astimezone(zone).strftime("%a %Y-%m-%d %H:%M") if at else None


def size(text: str) -> int:
    return len(text.encode())


def pack(texts: Iterable[str], max_bytes: int) -> list[list[str]]:
    """Splits the texts, in order, into as few groups of at most `max_bytes` as that allows."""
    groups: list[list[str]] = []
    used = 0
    for text in texts:
        if not groups or used + size(text) > max_bytes:
            groups.append([])
            used = 0
        groups[-1].append(text)
        used += size(text)
    return groups


def ends(text: str, length: int) -> str:
    """Shortens a text to its two ends: an agent's claim is at the start, and its question at the end."""
    return text if len(text) <= length else f"{text[: length // 2]} … {text[-length // 2 :]}"


def _json(value: object) -> str:
    return defuse(msgspec.json.encode(value).decode())
