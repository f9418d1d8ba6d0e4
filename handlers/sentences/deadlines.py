"""Finds in a sentence a length of time, a deadline, and the module that it is for."""

import asyncio
import math
import re
from collections.abc import Collection, Sequence
from datetime import datetime, time, timedelta
from functools import cache
from itertools import pairwise
from zoneinfo import ZoneInfo

from handlers.account.schedule import zone_in
from handlers.core import when
from handlers.core.context import Context
from handlers.core.wording import (
    any_of,
    has_phrase,
    has_stem,
    has_word,
    listed,
    paired,
    spelt_out,
    split_at,
    words_in,
)
from handlers.groups.commands import group_led
from handlers.groups.context import GroupContext
from handlers.groups.overview import current_period
from handlers.groups.periods import zone_of_deadlines
from handlers.sentences.points import ORDINALS
from storage.records.group import Group

QUOTED = re.compile(r"[\"“«](.+?)[\"”»]")
_END_OF_DAY = time(23, 59)
_TYPED = "%Y-%m-%d %H:%M"


async def moment_in(text: str, now: datetime) -> datetime | None:
    deadline = split_at(text, "due")[1]
    dated = _module_pattern().sub("", deadline if when.names_a_day(deadline) else text)
    dated = re.sub(rf"(?i)\b\d-?[^\W\d]+ (?:{any_of('module')})\b", "", dated)  # "the 1st module"
    plain = _plain(dated)
    length = _length_pattern().search(plain)
    start = length and re.match(rf" (?:{any_of('counted-from')}) ([^,;]+)", plain[length.end() :])
    if length and start and when.names_a_day(start[1]):  # "three weeks from today"
        return (await asyncio.to_thread(when.moment_in, start[1], now) or now) + _length_of(length)
    moment = await asyncio.to_thread(when.moment_in, plain, now)
    units = paired("lengths")  # "на неделю" has no number
    return moment or next(
        (now + timedelta(int(units[word])) for word in words_in(dated) if word in units), None
    )


def _plain(text: str) -> str:
    """Returns the text in the forms that dateparser knows: "часа через два" becomes "через два часа"."""
    words = [paired("approximate").get(word, word) for word in spelt_out(text.lower().split())]
    units, after = any_of("after-number"), "|".join(listed("from-now"))
    numbers = any_of("numbers")
    return re.sub(rf"\b({units}) ({after}) (\d+|{numbers})\b", r"\2 \3 \1", " ".join(words))


def length_until(until: datetime, now: datetime) -> str:
    hours = math.ceil((until - now) / timedelta(hours=1))
    return f"{math.ceil(hours / 24)}d" if hours >= 24 else f"{max(hours, 1)}h"


async def end_of_absence(text: str, now: datetime) -> datetime | None:
    """Returns when they are back: "until June 9", or after "two weeks", which may be "from Monday"."""
    plain = _plain(text)
    length = _length_pattern().search(plain)
    if length and not when.names_a_day(split_at(text, "due")[1]):
        # Here "from Monday" is the start, and not a day that they do not want.
        rest = " ".join(w for w in plain.replace(length[0], "").split() if w not in listed("instead"))
        start = (when.names_a_day(rest) and await moment_in(rest, now)) or now
        return start + _length_of(length)
    moment = await moment_in(text, now)
    return moment if moment and (has_word(text, "until") or f"{moment:%Y-%m-%d}" in text) else None


def _length_of(found: re.Match[str]) -> timedelta:
    number = found["number"] or found["about"]
    return timedelta(int(_numbers().get(number, number)) * int(paired("units")[found["unit"]]))


def _numbers() -> dict[str, str]:
    return paired("numbers") | paired("more-numbers")


@cache
def _length_pattern() -> re.Pattern[str]:
    """Finds "two weeks", and "дней на десять"."""
    number, unit = "|".join([r"\d{1,3}", *_numbers()]), any_of("units")
    to = any_of("to")
    return re.compile(
        rf"\b(?:(?P<number>{number}) )?(?P<unit>{unit})(?(number)| (?:{to}) (?P<about>{number}))\b"
    )


async def due_in(group_ctx: GroupContext | None, text: str, now: datetime) -> str:
    """Returns the end of an extension: a date, or a length, which counts from the deadline."""
    period = current_period(group_ctx) if group_ctx else None
    now = now.astimezone(ZoneInfo(group_ctx.group.time_zone)) if group_ctx else now
    if not (moment := await moment_in(text, now)):
        return ""
    if not when.names_a_day(text):
        return f"{max(abs(moment - now).days, 1)}d"
    return f"{await _day_after(period.deadline if period else None, text, moment):{_TYPED}}"


async def deadline_in(ctx: Context, text: str) -> str:
    """Returns a module and its new deadline. "By two days" counts from the old one, and keeps its hour."""
    group = await _own_group(ctx)
    zone = ZoneInfo(zone_of_deadlines(ctx, group)) if group else ctx.phrases.zone
    now = ctx.now.astimezone(zone)
    before, after = split_at(text, "after")
    is_relative = not when.names_a_day(text) and (has_word(after, "module") or has_word(after, "previous"))
    text = before if is_relative else text
    if not (moment := await moment_in(text, now)):
        return ""
    module = _module_in(ctx, text, group)
    deadlines = {one.name: one.deadline.astimezone(zone) for one in (group.periods if group else ())}
    old, last = deadlines.get(module), max(deadlines.values(), default=None)
    first = _numbered(list(deadlines), _number_in(after, {"", *listed("module"), *listed("previous")}))
    if is_relative and (start := deadlines.get(first) or old or last):
        day = (start + abs(moment - now)).date()
        due = _at(datetime.combine(day, start.timetz()), text, start.time())
    elif not old or when.names_a_day(text) or has_phrase(text, "from-now"):
        # A new module follows the last, and one that is put off follows its old deadline.
        is_put_off = has_stem(text, "later") and not has_word(text, "earlier")
        due = await _day_after(last if not old else old if is_put_off else None, text, moment)
    elif when.time_in(text):
        due = _at(old, text)
    else:
        due = old + abs(moment - now) * (-1 if has_word(text, "earlier") else 1)
    return f"{module} {due:{_TYPED}}"


async def _day_after(deadline: datetime | None, text: str, moment: datetime) -> datetime:
    """Returns the moment. If that is a "Monday" or a "20th" before the deadline, it is the one after it."""
    if deadline and when.recurs(text) and _at(moment, text) <= deadline:
        moment = await moment_in(text, deadline.astimezone(moment.tzinfo)) or moment
    return _at(moment, text)


def _at(day: datetime, text: str, otherwise: time = _END_OF_DAY) -> datetime:
    """Returns that day at the text's hour, which may be another zone's, as in "18:00 Moscow time"."""
    at = when.time_in(text)
    zone = ZoneInfo(named) if at and (named := zone_in(text)) else day.tzinfo
    return datetime.combine(day, at or otherwise, zone).astimezone(day.tzinfo)


async def open_modules(ctx: Context) -> dict[str, datetime]:
    """Returns the deadlines that the person could move, by their periods' names, the latest last."""
    return _open_in(await _own_group(ctx))


def _open_in(group: Group | None) -> dict[str, datetime]:
    return {one.name: one.deadline for one in (group.periods if group else ()) if one.stage != "published"}


async def _own_group(ctx: Context) -> Group | None:
    group_ctx = await group_led(ctx, "cohort")
    return group_ctx.group if group_ctx else None


@cache
def _module_pattern() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{any_of('module')}) ?#?(\d{{1,2}})\b(?![.:]\d)", re.IGNORECASE)


def module_named(group: Group, text: str) -> str:
    """Returns the cohort's period that the text names by its number, if it has one."""
    names = [period.name for period in group.periods]
    return _numbered(names, _number_in(text, listed("module")))


def _module_in(ctx: Context, text: str, group: Group | None) -> str:
    """Returns the period that the text names, or else the open one, unless it asks for a new one."""
    known, named, quoted = list(_open_in(group)), _module_pattern().search(text), QUOTED.search(text)
    number = _number_in(text, listed("module"))
    if name := _numbered(known, number):
        return name
    if named:
        return named[0].capitalize() + (f": {quoted[1]}" if quoted else "")
    if quoted:
        return quoted[1]
    if number:
        return ctx.text("module-name", number=int(number))
    new, module = any_of("new"), any_of("module")
    if known and not re.search(rf"\b(?:{new})\w* (?:{module})", text, re.IGNORECASE):
        return known[-1]
    periods = group.periods if group else []
    numbers = [int(number) for period in periods for number in re.findall(r"\d+", period.name)]
    return ctx.text("module-name", number=max(numbers, default=len(periods)) + 1)


def _number_in(text: str, nouns: Collection[str]) -> str:
    """Returns the 2 of "Module 2", or of "the second" before one of these nouns."""
    if named := _module_pattern().search(text):
        return named[1]
    for word, after in pairwise([*words_in(text), ""]):
        for number, ordinal in enumerate(ORDINALS, 1):
            if word in listed(ordinal) and after in nouns:
                return str(number)
    return ""


def _numbered(names: Sequence[str], number: str) -> str:
    return next((name for name in names if re.findall(r"\d+", name)[:1] == [number]), "")
