"""Finds in a sentence a length of time, a deadline, and the module that it is for."""

import asyncio
import math
import re
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from functools import cache
from itertools import pairwise
from zoneinfo import ZoneInfo

from handlers.core import when
from handlers.core.context import Context
from handlers.core.wording import has_word, listed, paired, spelt_out, split_at, words_in
from handlers.groups.periods import zone_of_deadlines
from handlers.sentences.points import ORDINALS
from storage.groups import groups
from storage.records.group import Group

QUOTED = re.compile(r"[\"“«](.+?)[\"”»]")
_END_OF_DAY = time(23, 59)


async def moment_in(text: str, now: datetime) -> datetime | None:
    deadline = split_at(text, "due")[1]
    dated = _module_pattern().sub("", deadline if when.names_a_day(deadline) else text)
    moment = await asyncio.to_thread(when.moment_in, _plain(dated), now)
    units = paired("lengths")  # "на неделю" has no number
    return moment or next(
        (now + timedelta(int(units[word])) for word in words_in(dated) if word in units), None
    )


def _plain(text: str) -> str:
    """Returns the text in the forms that dateparser knows: "часа через два" becomes "через два часа"."""
    words = [paired("approximate").get(word, word) for word in spelt_out(text.lower().split())]
    units, after = "|".join(listed("after-number")), "|".join(listed("from-now"))
    numbers = "|".join(paired("numbers"))
    return re.sub(rf"\b({units}) ({after}) (\d+|{numbers})\b", r"\2 \3 \1", " ".join(words))


def length_until(until: datetime, now: datetime) -> str:
    hours = math.ceil((until - now) / timedelta(hours=1))
    return f"{math.ceil(hours / 24)}d" if hours >= 24 else f"{max(hours, 1)}h"


def due_in(text: str, moment: datetime, now: datetime) -> str:
    """Returns a date, or for "three more days" a length, which counts from the deadline and not from now."""
    return _date(text, moment) if when.names_a_day(text) else f"{max(abs(moment - now).days, 1)}d"


async def deadline_in(ctx: Context, text: str) -> str:
    """Returns a module and its new deadline. "By two days" counts from the old one, and keeps its hour."""
    group = await _own_group(ctx)
    zone = ZoneInfo(zone_of_deadlines(ctx, group)) if group else ctx.phrases.zone
    now = ctx.now.astimezone(zone)
    if not (moment := await moment_in(text, now)):
        return ""
    module = _module_in(ctx, text, group)
    old = _open_in(group).get(module)
    if not old or when.names_a_day(text) or has_word(text, "from-now"):
        return f"{module} {_date(text, moment)}"
    if at := when.time_in(text):
        return f"{module} {old.astimezone(zone):%Y-%m-%d} {at:%H:%M}"
    shift = abs(moment - now) * (-1 if has_word(text, "earlier") else 1)
    return f"{module} {old.astimezone(zone) + shift:%Y-%m-%d %H:%M}"


async def open_modules(ctx: Context) -> dict[str, datetime]:
    """Returns the deadlines that the person could move, by their periods' names, the latest last."""
    return _open_in(await _own_group(ctx))


def _date(text: str, moment: datetime) -> str:
    return f"{moment:%Y-%m-%d} {when.time_in(text) or _END_OF_DAY:%H:%M}"


def _open_in(group: Group | None) -> dict[str, datetime]:
    return {one.name: one.deadline for one in (group.periods if group else ()) if one.stage != "published"}


async def _own_group(ctx: Context) -> Group | None:
    database = ctx.services.database
    own = await groups.members(database, person_id=ctx.vault.person, role="reviewer")
    current = [member for member in own if member.group == ctx.profile.group] or own[:1]
    return await groups.record_of(database, current[0].group) if current else None


@cache
def _module_pattern() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(listed('module'))}) ?#?(\d{{1,2}})\b(?![.:]\d)", re.IGNORECASE)


def _module_in(ctx: Context, text: str, group: Group | None) -> str:
    """Returns the period that the text names, or else the open one, unless it asks for a new one."""
    known, named = list(_open_in(group)), _module_pattern().search(text)
    if named:
        return _numbered(known, named[1]) or named[0].capitalize()
    if quoted := QUOTED.search(text):
        return quoted[1]
    for word, after in pairwise(words_in(text)):  # "the second module"
        for number, ordinal in enumerate(ORDINALS, 1):
            if word in listed(ordinal) and after in listed("module"):
                return _numbered(known, str(number)) or ctx.text("module-name", number=number)
    if known and not re.search(rf"\b(?:{'|'.join(listed('new'))})\w* (?:{'|'.join(listed('module'))})", text):
        return known[-1]
    periods = group.periods if group else []
    numbers = [int(number) for period in periods for number in re.findall(r"\d+", period.name)]
    return ctx.text("module-name", number=max(numbers, default=len(periods)) + 1)


def _numbered(names: Sequence[str], number: str) -> str:
    return next((name for name in names if re.findall(r"\d+", name) == [number]), "")
