"""Takes from a sentence the values that a command needs: a day, a name, a point's number and so on."""

import asyncio
import math
import re
from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta
from functools import cache
from itertools import dropwhile, pairwise, takewhile
from zoneinfo import ZoneInfo

from coach.pull_request.values import parse_address
from coach_prompts.prompts import CRITERIA
from coach_prompts.texts import languages
from handlers.account.schedule import zone_in
from handlers.core import when
from handlers.core.context import Context
from handlers.core.entry import Entry
from handlers.core.wording import clauses_in, listed, words_in
from handlers.groups.names import person_in
from handlers.groups.periods import zone_of_deadlines
from handlers.retro.cohort_actions import WHOLE_REVIEW
from storage.groups import groups
from storage.groups.groups import CODE_LETTERS
from storage.records.group import Group

_QUOTED = re.compile(r"[\"“«](.+?)[\"”»]")
_END_OF_DAY = time(23, 59)
_MIN_WORDS_OF_A_REASON = 7
_MAX_WORDS_OF_A_NAME = 4
_ORDINALS = ("first", "second", "third")
# The words that follow each action's name. An action that is not listed takes none from a sentence.
_FORMS = {
    "retro": "<days>",
    "snooze": "<length>",
    "schedule": "<weekday> <time> <zone>",
    "language": "<language>",
    **dict.fromkeys(("mute", "unmute", "tips"), "<criterion>"),
    **dict.fromkeys(("show", "accept", "decline"), "<points>"),
    **dict.fromkeys(("right", "wrong", "deliberate"), "<points><reason>"),
    "dispute": "<disputed> <text>",
    "instructor": "<text>",
    "priority": "<priority>",
    "pr": "<pr>",
    "join": "<code>",
    **dict.fromkeys(("devices revoke", "memory delete", "team sprint"), "<number>"),
    **dict.fromkeys(("cohort new", "team new"), "<name>"),
    **dict.fromkeys(("invite", "team invite"), "<mentions>"),
    **dict.fromkeys(("cohort queue", "cohort remove"), "<person>"),
    "cohort period": "<deadline>",
    "cohort extend": "<person> <due>",
}


async def fill(ctx: Context, entry: Entry, text: str, points: Sequence[int]) -> str:
    """Returns the words for the entry's command. A value that the text does not give is left out."""
    form, now = _FORMS.get(entry.name, ""), ctx.now.astimezone(ctx.phrases.zone)
    moment = await _moment_in(text, now) if re.search("<due>|<length>", form) else None
    weekday, at, zone = when.weekday_in(text), when.time_in(text), "<zone>" in form and zone_in(text)
    named = " and ".join(_points_meant(text, points))
    found = {
        "weekday": "" if weekday is None else when.DAYS[weekday],
        # In "you wrote at 3am, I am in Singapore" the time is the complaint.
        "time": f"{at:%H:%M}" if at and not (zone and weekday is None and _has_word(text, "you")) else "",
        "zone": zone or "",
        "deadline": await _deadline_in(ctx, text) if "<deadline>" in form else "",
        "due": _due(text, moment, now) if moment else "",
        "length": _length(moment, now) if moment else "",
        "days": next(
            (n for n, unit in pairwise(words_in(text)) if n.isdigit() and unit in listed("days")), ""
        ),
        "number": _number_in(text),
        "points": named,
        "reason": f": {text}" if named and len(text.split()) >= _MIN_WORDS_OF_A_REASON else "",
        "disputed": next(iter(points_in(text)), WHOLE_REVIEW),
        "pr": pull_request_in(text),
        "person": person_in(text),
        "mentions": " ".join(mentions_in(text)),
        "code": code_in(text),
        "criterion": next((one for one in CRITERIA if _has_stem(text, one.replace("_", "-"))), ""),
        "language": _language_in(text),
        "name": _name_in(text),
        "priority": _priority_in(text),
        "text": text,
    }
    return re.sub(r"( ?)<(\w+)>", lambda slot: found[slot[2]] and slot[1] + found[slot[2]], form).strip()


def spelt_out(words: Sequence[str]) -> list[str]:
    """Returns the words with each short or colloquial form, such as "tmrw", in full."""
    full = dict(pair.split("=") for pair in listed("spelled"))
    return [full.get(word, word) for word in words]


def points_in(text: str) -> list[str]:
    """Returns the numbers of the points that the text names, as "2" or "the second one" does."""
    return list(dict.fromkeys(number for number, _ in _points(text)))


def names_a_point(text: str) -> bool:
    return bool(_points_meant(text, [1]))


def _points_meant(text: str, points: Sequence[int]) -> list[str]:
    """Returns those that the text names by number, as "the last one", or as "both" or "all"."""
    if numbered := points_in(text):
        return numbered
    words = words_in(text)
    pairs = list(pairwise([*words, ""]))
    if any(word in listed("last") and (not after or after in listed("after-point")) for word, after in pairs):
        return list(map(str, points[-1:]))
    if _has_word(text, "both"):
        return list(map(str, points[:2]))
    return list(map(str, points)) if any("_".join(pair) in listed("all") for pair in pairs) else []


def split_by_point(text: str) -> list[str]:
    """Splits an answer such as "1 yes 2 no" before each further point. "1 and 2" stays together."""
    named = [start for _, start in _points(text)]
    # "Agree with 1, not with 2" gives each verdict ahead of its number, so there the comma divides.
    cuts = [
        max(text.rfind(mark, before, start) for mark in (",", ";", ".", " but ", " но ", " а ")) + 1 or start
        for before, start in pairwise(named)
        if not set(words_in(text[before:start])[1:]) <= listed("between-points")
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
        if before in listed("before-point") and (not after or after in listed("after-point")):
            number = number or _spelt_numbers().get(word, "")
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
    return _open_in(await _own_group(ctx))


def _open_in(group: Group | None) -> dict[str, datetime]:
    return {one.name: one.deadline for one in (group.periods if group else ()) if one.stage != "published"}


async def _own_group(ctx: Context) -> Group | None:
    database = ctx.services.database
    own = await groups.members(database, person_id=ctx.vault.person, role="reviewer")
    current = [member for member in own if member.group == ctx.profile.group] or own[:1]
    return await groups.record_of(database, current[0].group) if current else None


async def _moment_in(text: str, now: datetime) -> datetime | None:
    deadline = _split_at(text, "due")[1]
    dated = _module_pattern().sub("", deadline if when.names_a_day(deadline) else text)
    moment = await asyncio.to_thread(when.moment_in, " ".join(spelt_out(dated.lower().split())), now)
    units = dict(pair.split("=") for pair in listed("lengths"))  # "на неделю" has no number
    return moment or next(
        (now + timedelta(int(units[word])) for word in words_in(dated) if word in units), None
    )


def _date(text: str, moment: datetime) -> str:
    return f"{moment:%Y-%m-%d} {when.time_in(text) or _END_OF_DAY:%H:%M}"


def _due(text: str, moment: datetime, now: datetime) -> str:
    """Returns a date, or for "three more days" a length, which counts from the deadline and not from now."""
    return _date(text, moment) if when.names_a_day(text) else f"{max(abs(moment - now).days, 1)}d"


async def _deadline_in(ctx: Context, text: str) -> str:
    """Returns a module and its new deadline. "By two days" counts from the old one, and keeps its hour."""
    group = await _own_group(ctx)
    zone = ZoneInfo(zone_of_deadlines(ctx, group)) if group else ctx.phrases.zone
    now = ctx.now.astimezone(zone)
    if not (moment := await _moment_in(text, now)):
        return ""
    module = _module_in(ctx, text, group)
    old = _open_in(group).get(module)
    if not old or when.names_a_day(text) or _has_word(text, "from-now"):
        return f"{module} {_date(text, moment)}"
    if at := when.time_in(text):
        return f"{module} {old.astimezone(zone):%Y-%m-%d} {at:%H:%M}"
    shift = abs(moment - now) * (-1 if _has_word(text, "earlier") else 1)
    return f"{module} {old.astimezone(zone) + shift:%Y-%m-%d %H:%M}"


@cache
def _module_pattern() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(listed('module'))}) ?#?(\d{{1,2}})\b(?![.:]\d)", re.IGNORECASE)


def _module_in(ctx: Context, text: str, group: Group | None) -> str:
    """Returns the period that the text names, or else the open one, unless it asks for a new one."""
    known, named = list(_open_in(group)), _module_pattern().search(text)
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
    periods = group.periods if group else []
    numbers = [int(number) for period in periods for number in re.findall(r"\d+", period.name)]
    return ctx.text("module-name", number=max(numbers, default=len(periods)) + 1)


def _numbered(names: Sequence[str], number: str) -> str:
    return next((name for name in names if re.findall(r"\d+", name) == [number]), "")


def pull_request_in(text: str) -> str:
    return next((word for word in re.findall(r"\S*[\w/]", text) if parse_address(word)), "")


def _length(until: datetime, now: datetime) -> str:
    hours = math.ceil((until - now) / timedelta(hours=1))
    return f"{math.ceil(hours / 24)}d" if hours >= 24 else f"{max(hours, 1)}h"


def _has_word(text: str, kind: str) -> bool:
    return not listed(kind).isdisjoint(words_in(text))


def _has_stem(text: str, kind: str) -> bool:
    return any(word.startswith(tuple(listed(kind))) for word in words_in(text))


def _split_at(text: str, kind: str) -> tuple[str, str]:
    """Splits the text at the last word of this list, or else returns it whole."""
    words = "|".join(sorted(listed(kind), key=len, reverse=True)).replace("_", " ")
    found = re.fullmatch(rf"(.*)\b(?:{words})\b(.*)", text, re.IGNORECASE | re.DOTALL)
    return (found[1], found[2]) if found else (text, "")


@cache
def _spelt_numbers() -> dict[str, str]:
    return dict(pair.split("=") for pair in listed("numbers"))


def _number_in(text: str) -> str:
    numbers = (word if word.isdigit() else _spelt_numbers().get(word) for word in words_in(text))
    return next(filter(None, numbers), "")


def _language_in(text: str) -> str:
    """Returns the language that is wanted, where the text may also name the unwanted one."""
    named = [
        (listed("not").isdisjoint(words), before not in listed("instead"), code)
        for words in map(words_in, clauses_in(text))
        for before, word in pairwise(["", *words])
        for code in languages()
        if word in listed(code)
    ]
    is_affirmed, is_wanted, code = max(named, key=lambda one: one[:2], default=(False, False, ""))
    return code if is_affirmed and is_wanted else ""


def _name_in(text: str) -> str:
    """Returns a new group's name: what is in quotes, or follows "called", or else the word for a group."""
    if quoted := _QUOTED.search(text):
        return quoted[1]
    text = _split_at(text, "due")[0]
    called = _split_at(text, "called")[1]
    nouns = "|".join(listed("group"))
    rest = called or "".join(re.split(rf"\b(?:{nouns})\b", text, maxsplit=1, flags=re.IGNORECASE)[1:])
    words = re.split(r"[,;!?]|\. ", rest.lstrip(" ,:—-"))[0].split()
    kept = words if called else dropwhile(lambda word: _is_among(word, "before-name"), words)
    words = list(takewhile(lambda word: word not in listed("after-own-name"), kept))
    return " ".join(words).strip(" .:") if called or len(words) <= _MAX_WORDS_OF_A_NAME else ""


def _priority_in(text: str) -> str:
    """Returns the priority without the words that only say that it is one, as "my goal is to" does."""
    words = list(dropwhile(lambda word: _is_among(word, "before-priority"), text.split()))
    stated, comma, last = " ".join(words).rpartition(", ")
    return (stated if comma and _is_among(last, "before-priority") else stated + comma + last).strip(" .!")


def _is_among(text: str, kind: str) -> bool:
    return set(words_in(text)) <= listed(kind)
