"""Finds a weekday, a time of day, a date or a length of time in a sentence."""

import re
from datetime import datetime, time, timedelta
from functools import cache
from itertools import count, pairwise

from coach_prompts.texts import languages
from handlers.core.wording import any_of, clauses_in, has_stem, has_word, listed, paired, words_in

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SHORT_LENGTH = re.compile(r"\b(\d{1,3}) ?([hd])\b", re.IGNORECASE)
# dateparser reads these as Wednesday, a month and a unit.
_NO_DATES = re.compile(r"\b(?:we|second|(?<!\d )may(?! \d))\b")
_NUMERIC_DATE = re.compile(r"\b\d\d?[./-]\d\d\b")
_FIRST_WORKING_HOUR = 8  # "at 4" is in the afternoon


def weekday_of(word: str) -> int | None:
    return next((number for number, day in enumerate(DAYS) if word in listed(day)), None)


def weekday_in(text: str) -> int | None:
    """Returns the weekday that is wanted, with Monday as 0, where the text may also name the unwanted one."""
    named: list[tuple[bool, bool, bool, int, int]] = []
    for clause in clauses_in(text):
        words = words_in(clause)
        for before, word in zip(["", *words], words, strict=False):
            if (day := weekday_of(word)) is not None and before not in listed("instead"):
                is_affirmed = listed("not").isdisjoint(words)
                named.append((is_affirmed, before in listed("to"), bool(_times_in(clause)), len(named), day))
    return max(named)[-1] if named else None


def about_the_wanted_day(text: str) -> str:
    """Returns the text without the clauses that deny a weekday, or that name another than the wanted one."""
    wanted = weekday_in(text)
    return " ".join(
        clause
        for clause in clauses_in(text)
        if (day := weekday_in(clause)) is None or (day == wanted and not _is_denied(clause))
    )


def _is_denied(clause: str) -> bool:
    """In "Thursday not Friday" and "why not Friday?", one day is still wanted."""
    words = words_in(clause)
    days = {weekday_of(word) for word in words} - {None}
    return len(days) == 1 and "?" not in clause and not listed("not").isdisjoint(words)


def names_a_day(text: str) -> bool:
    """A quick test of whether `moment_in` would find a day."""
    return _is_dated(text) or recurs(text)


def recurs(text: str) -> bool:
    """Says whether the text's day is one that comes round again: a weekday, or "the 20th" with no month."""
    return not _is_dated(text) and (weekday_in(text) is not None or bool(_ordinal_pattern().search(text)))


def _is_dated(text: str) -> bool:
    words = [word for word in words_in(text) if word != "of"]
    # "May" and "dec" are months only beside a number.
    beside_a_number = {word for pair in pairwise(words) if any(w[0].isdigit() for w in pair) for word in pair}
    return has_stem(text, "day") or bool(
        beside_a_number & listed("short-months") or _NUMERIC_DATE.search(text)
    )


@cache
def _ordinal_pattern() -> re.Pattern[str]:
    """Finds "the 20th" and "20-го", and not "the 2nd module"."""
    endings, counted = any_of("ordinal-endings"), "|".join(listed("module") | listed("counted"))
    return re.compile(rf"\b(0?[1-9]|[12]\d|3[01])[ -]?(?:{endings})\b(?! (?:{counted})\b)", re.IGNORECASE)


@cache
def _spelt_hour_pattern() -> re.Pattern[str]:
    return re.compile(
        rf"\b(?:(?P<at>{any_of('at')}) )?(?P<hour>{any_of('hours')})"
        rf"(?:[ -](?P<minute>{any_of('minutes')}))?(?P<clock> (?:{any_of('oclock')}|o['’]clock))?\b",
        re.IGNORECASE,
    )


def _with_hours_in_digits(text: str) -> str:
    """Returns the text with "at five" as "at 5:00". "At one point" and "in two hours" stay as they are."""

    def in_digits(found: re.Match[str]) -> str:
        following = [*words_in(re.split(r"[,.;!?]", text[found.end() :])[0]), "", ""]
        has_half = following[0] in listed("am") | listed("pm") and following[1] != "i"  # "which one am I"
        stands_alone = following[0] in {"", *listed("after-hour")} or weekday_of(following[0]) is not None
        hour, _, minute = paired("hours")[_as_listed(found["hour"])].partition(":")
        if not (has_half or minute or (found["at"] and (found["clock"] or stands_alone))):
            return found[0]
        minute = paired("minutes").get(_as_listed(found["minute"] or ""), minute)
        return f"{found['at'] or ''} {hour}:{minute or '00'}".strip()

    return _spelt_hour_pattern().sub(in_digits, text.replace("ё", "е"))


def _as_listed(phrase: str) -> str:
    return "_".join(words_in(phrase))


@cache
def _time_pattern() -> re.Pattern[str]:
    at, half = any_of("at"), f"{any_of('am')}|{any_of('pm')}"
    return re.compile(
        rf"(?:\b(?P<at>{at}) )?(?<![\w:.-])(?P<hour>[01]?\d|2[0-3])(?:(?::|(?(at)\.|:))(?P<minute>[0-5]\d))?"
        rf"(?: ?(?P<half>{half}))?(?:ish)?\b(?![:.-]\d)",
        re.IGNORECASE,
    )


def _times_in(text: str) -> list[re.Match[str]]:
    """Takes a text whose hours are in digits."""
    return [found for found in _time_pattern().finditer(text) if any(found.group("at", "minute", "half"))]


def time_in(text: str) -> time | None:
    """Returns the last time of day that the text names, by the clock or as a part of the day."""
    words = set(words_in(text))
    if not (times := _times_in(_with_hours_in_digits(text))):
        parts = {"morning": 9, "noon": 12, "afternoon": 15, "evening": 18}
        return next((time(hour) for part, hour in parts.items() if words & listed(part)), None)
    found = times[-1]
    hour, half = int(found["hour"]), (found["half"] or "").lower()
    is_evening = any(found[0] in one and has_word(one, "evening") for one in clauses_in(found.string))
    first_meant_as_am = 12 if is_evening else _FIRST_WORKING_HOUR
    if half:
        hour = hour % 12 + (12 if half in listed("pm") else 0)
    elif 0 < hour < first_meant_as_am and found["hour"][0] != "0" and not words & listed("morning"):
        hour += 12
    return time(hour, int(found["minute"] or 0))


def moment_in(text: str, now: datetime) -> datetime | None:
    """Returns the future moment that the text names, as in "by Monday", "20 November" or "in two hours".

    It has the time zone of `now`. The time of day is that of `time_in`, if the text has one.
    """
    from dateparser.search import search_dates  # type: ignore[import-untyped]  # slow to import

    at, rest = time_in(text), _with_hours_in_digits(text)
    for found in reversed(_times_in(rest)):
        rest = rest[: found.start()] + rest[found.end() :]
    if recurs(rest) and (numbers := _ordinal_pattern().findall(rest)):
        days = (now.date() + timedelta(days=ahead) for ahead in count(1))
        return datetime.combine(next(d for d in days if d.day == int(numbers[-1])), at or time(), now.tzinfo)
    rest = _ordinal_pattern().sub(lambda found: found[0] if found[0].isascii() else found[1], rest)
    rest = _SHORT_LENGTH.sub(lambda found: f"{found[1]} {'hours' if found[2] in 'hH' else 'days'}", rest)
    words = [word for word in _NO_DATES.sub("", rest.lower()).split() if word not in listed("vague")]
    rest, local = " ".join(words), now.replace(tzinfo=None)
    dates = [
        moment
        for language in languages()
        for _, moment in search_dates(
            rest, [language], {"RELATIVE_BASE": local, "PREFER_DATES_FROM": "future"}
        )
        or ()
        if moment != local
    ]
    if not dates and (weekday := weekday_in(text)) is not None:  # it knows few of their Russian forms
        dates = [datetime.combine(local + timedelta(days=(weekday - local.weekday() - 1) % 7 + 1), time())]
    moment = dates[-1] if dates else local if at else None
    return moment and datetime.combine(moment, at or moment.time(), now.tzinfo)
