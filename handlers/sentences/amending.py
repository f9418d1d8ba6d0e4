"""Changes the day or the hour of a command that waits for a yes, as "no, Wednesday is better" asks."""

import re
from datetime import datetime, timedelta

from handlers.core import when
from handlers.core.wording import has_stem, has_word, listed, paired, words_in
from handlers.sentences.deadlines import moment_in

_SCHEDULE = re.compile(r"schedule(?: (?P<day>[a-z]+day))?(?: (?P<at>\d\d:\d\d))?(?P<zone> \S+)?")
_DATED = re.compile(
    r"(?P<head>(?:pause|cohort (?:period|extend))\b.*?) (?P<day>\d{4}-\d\d-\d\d)(?P<at> \d\d:\d\d)?"
)
_IN_DAYS = re.compile(r"(cohort extend .*) \d+d")
_OTHER_WORDS = ("days", "amending", "opener", "polite", "to", "at", "am", "pm", "short-months", "oclock")
_PARTS_OF_A_DAY = ("morning", "noon", "afternoon", "evening")
# "No, Thursday" and "no, the 20th" mean the one that is nearest to the proposed day.
_HALF_A_WEEK, _HALF_A_MONTH = timedelta(days=4), timedelta(days=15)


async def with_other_time(command: str, text: str, now: datetime) -> str:
    """Returns the changed command, or nothing if the text says more than a day or an hour."""
    if not all(map(_is_about_time, words_in(text))):
        return ""
    changed = await _with_moment(command, text, now) or _with_days(command, text)
    return "" if changed == command and has_word(text, "not") else changed  # "not on Thursday" names no other


def _with_days(command: str, text: str) -> str:
    """Takes the "no, three" that answers "two more days"."""
    numbers = [one for word in words_in(text) if (one := paired("hours").get(word, word)).isdigit()]
    if len(numbers) != 1 or when.time_in(text) or when.names_a_day(text):
        return ""
    return f"{old[1]} {numbers[0]}d" if (old := _IN_DAYS.fullmatch(command)) else ""


async def _with_moment(command: str, text: str, now: datetime) -> str:
    weekday, at = when.weekday_in(text), when.time_in(text)
    if not (at or when.names_a_day(text)):
        return ""
    hour = f"{at:%H:%M}" if at else ""
    if old := _SCHEDULE.fullmatch(command):
        if weekday is None and when.names_a_day(text):  # a date is no weekly time
            return ""
        day = old["day"] if weekday is None else when.DAYS[weekday]
        return " ".join(filter(None, ["schedule", day, hour or old["at"]])) + (old["zone"] or "")
    if not (old := _DATED.fullmatch(command)):
        return ""
    due = datetime.fromisoformat(old["day"]).replace(tzinfo=now.tzinfo)
    if when.names_a_day(text):
        near = max(now, due - (_HALF_A_MONTH if weekday is None else _HALF_A_WEEK))
        due = await moment_in(text, near if when.recurs(text) else now) or due
    hour = (hour or old["at"].strip()) if old["at"] else ""  # a pause has none
    return f"{old['head']} {due:%Y-%m-%d} {hour}".strip()


def _is_about_time(word: str) -> bool:
    return (
        word[0].isdigit()
        or word in paired("hours") | paired("minutes")
        or any(word in listed(kind) for kind in (*_OTHER_WORDS, *_PARTS_OF_A_DAY, *when.DAYS))
        or has_stem(word, "day")
    )
