"""Takes from a sentence the values that a command needs: a day, a name, a point's number and so on."""

import asyncio
import math
import re
from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta
from functools import cache
from itertools import pairwise

from coach.pull_request.values import parse_address
from coach_prompts.prompts import CRITERIA
from handlers.account.schedule import zone_in
from handlers.core import when
from handlers.core.context import Context
from handlers.core.wording import listed, words_in
from handlers.groups.names import person_in
from handlers.retro.cohort_actions import WHOLE_REVIEW
from handlers.sentences.keywords import Match
from storage.groups import groups
from storage.groups.groups import CODE_LETTERS
from storage.records.group import Period

_QUOTED = re.compile(r"[\"“«](.+?)[\"”»]")
_CALL_IT = re.compile(r"\b(?:call|name) it\b", re.IGNORECASE)
_END_OF_DAY = time(23, 59)
_MIN_WORDS_OF_A_REASON = 7
_ORDINALS = ("first", "second", "third")


async def fill(ctx: Context, match: Match, text: str, points: Sequence[int]) -> str:
    """Returns the match's words with each <placeholder> as its value, which may be empty."""
    moment, now = None, ctx.now.astimezone(ctx.phrases.zone)
    before_deadline, deadline = _split_at(text, "due")
    if re.search("<date>|<due>|<length>", match.args):
        dated = _module_pattern().sub("", deadline if when.names_a_day(deadline) else text)
        dated = " ".join(spelt_out(dated.lower().split()))
        moment = await asyncio.to_thread(when.moment_in, dated, now)
    weekday, at = when.weekday_in(text), when.time_in(text)
    date = f"{moment:%Y-%m-%d} {at or _END_OF_DAY:%H:%M}" if moment else ""
    found = {
        "weekday": "" if weekday is None else when.DAYS[weekday],
        "time": f"{at:%H:%M}" if at else "",
        "zone": ("<zone>" in match.args and zone_in(text)) or "",
        "date": date,
        # "Three more days" counts from the deadline, and not from now.
        "due": date if not moment or when.names_a_day(text) else f"{max((moment - now).days, 1)}d",
        "length": _length(moment, now) if moment else "",
        "number": next(iter(re.findall(r"\b\d{1,3}\b", text)), ""),
        "point": " and ".join(points_in(text)),
        "all": " and ".join(map(str, points[:2] if _has_stem(text, "both") else points)),
        "disputed": next(iter(points_in(text)), WHOLE_REVIEW),
        "pr": pull_request_in(text),
        "person": person_in(text),
        "mentions": " ".join(mentions_in(text)),
        "code": code_in(text),
        "criterion": next((one for one in CRITERIA if _has_stem(text, one.replace("_", "-"))), ""),
        "name": _name_in(before_deadline, match),
        "module": await _module_in(ctx, text) if date and "<module>" in match.args else "",
        "text": text,
        "reason": f": {text}" if len(text.split()) >= _MIN_WORDS_OF_A_REASON else "",
    }
    if match.entry.takes_point and "<all>" not in match.args:
        return found["point"] and found["point"] + found["reason"] * ("<reason>" in match.args)
    return re.sub(
        r"( ?)<(\w+)>", lambda slot: found[slot[2]] and slot[1] + found[slot[2]], match.args
    ).strip()


def spelt_out(words: Sequence[str]) -> list[str]:
    """Returns the words with each short or colloquial form, such as "tmrw", in full."""
    full = dict(pair.split("=") for pair in listed("spelled"))
    return [full.get(word, word) for word in words]


def points_in(text: str) -> list[str]:
    """Returns the numbers of the points that the text names, as "2" or "the second one" does."""
    return list(dict.fromkeys(number for number, _ in _points(text)))


def split_by_point(text: str) -> list[str]:
    """Splits an answer such as "1 yes 2 no" before each further point."""
    named = [start for _, start in _points(text)]
    # "Agree with 1, not with 2" gives each verdict ahead of its number, so there the comma divides.
    cuts = [
        max(text.rfind(mark, before, start) for mark in (",", ";", ".", " but ", " но ", " а ")) + 1 or start
        for before, start in pairwise(named)
    ]
    return [text[start:end].strip(" ,;.") for start, end in pairwise([0, *cuts, len(text)])]


def _points(text: str) -> Iterator[tuple[str, int]]:
    """Yields each point's number and where it is named.

    The words around tell it from a number that counts, as in "3 attempts" or "the first time".
    """
    tokens = list(re.finditer(r"\d+(?:[.:/]\d+)+|[\w'’]+|[,;!?\n).:]| - ", text))
    words = ["", *("".join(words_in(token[0])) for token in tokens), ""]
    for token, before, word, after in zip(tokens, words, words[1:], words[2:], strict=False):
        number = next((str(n) for n, name in enumerate(_ORDINALS, 1) if word in listed(name)), "")
        if not number or before in listed("before-number") or after in listed("after-number"):
            continue
        opens_clause = not (before or word.isdigit()) or before in listed("opener")
        if (
            opens_clause
            or not after
            or after.isdigit()
            or after in listed("after-point")
            or before in listed("before-point")
        ):
            yield number, token.start()


def code_in(text: str) -> str:
    """Returns a word that is as long as an invitation's code, or that is called one and looks the part."""
    if whole := re.search(rf"(?<![\w/.-])[a-z]{{{CODE_LETTERS}}}(?![\w/-])", text):
        return whole[0]
    mixed = re.search(r"\b(?=[A-Z]*\d)(?=\d*[A-Z])[A-Z\d]{5,}\b", text)
    return mixed[0] if mixed and _has_stem(text, "code") else ""


def mentions_in(text: str) -> list[str]:
    return re.findall(r"(?<!\w)@\w+", text)


async def open_modules(ctx: Context) -> dict[str, datetime]:
    """Returns the deadlines that the person could move, by their periods' names, the latest last."""
    return {period.name: period.deadline for period in await _periods(ctx) if period.stage != "published"}


async def _periods(ctx: Context) -> list[Period]:
    database = ctx.services.database
    own = await groups.members(database, person_id=ctx.vault.person, role="reviewer")
    current = [member for member in own if member.group == ctx.profile.group] or own[:1]
    group = await groups.record_of(database, current[0].group) if current else None
    return group.periods if group else []


@cache
def _module_pattern() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(listed('module'))}) ?#?(\d{{1,2}})\b(?![.:]\d)", re.IGNORECASE)


async def _module_in(ctx: Context, text: str) -> str:
    """Returns the period that the text names, or else the open one, unless it asks for a new one."""
    known, named = list(await open_modules(ctx)), _module_pattern().search(text)
    if named:
        return _numbered(known, named[1]) or named[0].capitalize()
    if quoted := _QUOTED.search(text):
        return quoted[1]
    for word, after in pairwise(words_in(text)):  # "the second module"
        for number, ordinal in enumerate(_ORDINALS, 1):
            if word in listed(ordinal) and after in listed("module"):
                return _numbered(known, str(number)) or ctx.text("module-name", number=number)
    if known and not re.search(rf"\b(?:{'|'.join(listed('new'))})\w* (?:{'|'.join(listed('module'))})", text):
        return known[-1]
    periods = await _periods(ctx)
    numbers = [int(number) for period in periods for number in re.findall(r"\d+", period.name)]
    return ctx.text("module-name", number=max(numbers, default=len(periods)) + 1)


def _numbered(names: Sequence[str], number: str) -> str:
    return next((name for name in names if re.findall(r"\d+", name) == [number]), "")


def pull_request_in(text: str) -> str:
    return next((word for word in re.findall(r"\S*[\w/]", text) if parse_address(word)), "")


def _length(until: datetime, now: datetime) -> str:
    hours = math.ceil((until - now) / timedelta(hours=1))
    return f"{math.ceil(hours / 24)}d" if hours >= 24 else f"{max(hours, 1)}h"


def _has_stem(text: str, kind: str) -> bool:
    return any(word.startswith(tuple(listed(kind))) for word in words_in(text))


def _split_at(text: str, kind: str) -> tuple[str, str]:
    """Splits the text at the last word of this list, or else returns it whole."""
    found = re.fullmatch(rf"(.*)\b(?:{'|'.join(listed(kind))})\b(.*)", text, re.IGNORECASE | re.DOTALL)
    return (found[1], found[2]) if found else (text, "")


def _name_in(text: str, match: Match) -> str:
    """Returns what is in quotes, or follows "called", or else follows the phrase's first word."""
    if quoted := _QUOTED.search(text):
        return quoted[1]
    if called := _split_at(_CALL_IT.sub("called", text), "called")[1]:
        return called.strip(" ,.:!?")
    words = text.split()[min(match.places, default=0) + 1 :]
    while words and set(words_in(words[0])) <= listed("before-name"):
        words.pop(0)
    while words and set(words_in(words[-1])) <= listed("before-name") | listed("polite"):
        words.pop()
    return " ".join(words).strip(" ,.:!?")
