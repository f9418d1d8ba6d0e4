"""Puts a counted week into a prompt: its figures, and the last turns of each work item."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from coach.lookup import Logs
from coach.prompting import markup
from coach.week.values import Day, Week, WorkItem
from transcripts.session import Session, Tokens, Turn

MAX_ITEMS = 15
MAX_DAYS = 14
MAX_ENDING_BYTES = 11_000
_ENDING_LENGTHS = {"human": 200, "agent": 420, "tool": 140}


def describe(week: Week, all_prompts: int = 0, max_items: int = MAX_ITEMS) -> dict[str, object]:
    """Returns the week's figures. Shares are of `all_prompts`, if the week is a part of more."""
    days = week.days
    described = _totals(week, days, max_items, all_prompts or week.prompts)
    parts: dict[date, list[tuple[str, int]]] = defaultdict(list)
    for item in week.work:
        for part in item.days:
            parts[part.date].append((item.name, part.prompts))
    described["days"] = [_day(day, parts[day.date], max_items // 4) for day in days[-MAX_DAYS:]]
    if previous := week.previous:
        described["week_before"] = _totals(previous, previous.days, max_items // 3, previous.prompts)
    return described


def day_name(day: date) -> str:
    return f"{day:%a %Y-%m-%d}"


def total_tokens(tokens: Tokens) -> int:
    return tokens.input + tokens.output + tokens.cache_read + tokens.cache_write


def _totals(week: Week, days: list[Day], max_items: int, all_prompts: int) -> dict[str, object]:
    tokens = week.tokens
    totals = _amounts(week, tokens, all_prompts)
    if days:
        totals |= {"from": day_name(days[0].date), "to": day_name(days[-1].date), "active_days": len(days)}
    if tokens:
        totals |= {"output_tokens": tokens.output, "cache_read_tokens": tokens.cache_read}
    work = [
        {"name": item.name, "project": item.project, **_amounts(item, item.tokens, all_prompts)}
        | {"sessions": len(item.sessions), "active_days": len(item.days), "state": item.state}
        | {"last_seen": item.ending}
        for item in week.work[:max_items]
    ]
    return totals | {"work_items": len(week.work), "work": work}


def _amounts(counted: Week | WorkItem, tokens: Tokens | None, all_prompts: int) -> dict[str, object]:
    percent = round(100 * counted.prompts / max(all_prompts, 1))
    amounts: dict[str, object] = {"prompts": counted.prompts, "percent": percent, "minutes": counted.minutes}
    amounts["tokens"] = total_tokens(tokens) if tokens else None
    return amounts | ({"tokens_incomplete": True} if counted.tokens_incomplete else {})


def _day(day: Day, parts: list[tuple[str, int]], max_items: int) -> dict[str, object]:
    largest = sorted(parts, key=lambda part: -part[1])[:max_items]
    mostly = [{"name": name, "prompts": prompts} for name, prompts in largest if prompts]
    return {"day": day_name(day.date), "prompts": day.prompts, "minutes": day.minutes, "mostly": mostly}


def endings(week: Week | None, logs: Logs, room: int) -> str:
    """Returns the last turns of the work items that fit in a part of `room`, the unfinished ones first."""
    if week is None:
        return ""
    items = sorted(week.work, key=lambda item: item.state not in ("open", "left"))
    rendered = (_ending(item, logs) for item in items[: 2 * MAX_ITEMS])
    shown = next(iter(markup.pack(rendered, min(room // 8, MAX_ENDING_BYTES))), [])
    return markup.wrap("endings", "\n" + "".join(shown), not_shown=len(items) - len(shown) or None)


def _ending(item: WorkItem, logs: Logs) -> str:
    sessions = [session for session in logs.sessions if session.id in item.sessions]
    turns = [*_last_exchange(item, sessions)]
    turns += [hit for piece in item.evidence for hit in logs.turns_at(piece.session, piece.turn)]
    shown: dict[str, dict[int, str]] = {}
    for session, turn in turns:
        text = markup.ends(turn.text, _ENDING_LENGTHS[turn.role])
        shown.setdefault(session.id, {})[turn.n] = markup.turn(turn, text, logs.zone)
    by_id = {session.id: session for session, _ in turns}
    inner = "".join(markup.session(by_id[id], (own[n] for n in sorted(own))) for id, own in shown.items())
    return markup.wrap("work", markup.wrap("logs", inner), name=item.name, last_seen=item.ending)


def _last_exchange(item: WorkItem, sessions: Sequence[Session]) -> Iterator[tuple[Session, Turn]]:
    """Yields the item's last prompt, and the agent's last reply to it."""
    for session in sessions if item.keys else ():
        keys = [turn.key for turn in session.turns]
        if set(item.keys[-2:]) <= set(keys):
            first, *rest = session.turns[keys.index(item.keys[-2]) : keys.index(item.keys[-1]) + 1]
            replies = [turn for turn in rest if turn.role == "agent"]
            yield from ((session, turn) for turn in (first, *replies[-1:]))
            return
