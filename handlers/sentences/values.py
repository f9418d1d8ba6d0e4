"""Takes from a sentence the values that a command needs: a day, a name, a point's number and so on."""

import asyncio
import math
import re
from datetime import datetime, time, timedelta

from coach.pull_request.values import parse_address
from coach_prompts.prompts import CRITERIA
from handlers.account.schedule import zone_in
from handlers.core import when
from handlers.core.context import Context
from handlers.core.wording import listed, words_in
from handlers.retro.cohort_actions import WHOLE_REVIEW
from handlers.sentences.keywords import Match

_END_OF_DAY = time(23, 59)
_MIN_WORDS_OF_A_REASON = 7
_ORDINALS = ("first", "second", "third")


async def fill(ctx: Context, match: Match, text: str) -> str:
    """Returns the match's words with each <placeholder> as its value, which may be empty."""
    moment, now = None, ctx.now.astimezone(ctx.phrases.zone)
    before_deadline, deadline = _split_at(text, "due")
    if "<date>" in match.args or "<length>" in match.args:
        moment = await asyncio.to_thread(when.moment_in, deadline or text, now)
    weekday, at = when.weekday_in(text), when.time_in(text)
    found = {
        "weekday": "" if weekday is None else when.DAYS[weekday],
        "time": f"{at:%H:%M}" if at else "",
        "zone": ("<zone>" in match.args and zone_in(text)) or "",
        "date": f"{moment:%Y-%m-%d} {at or _END_OF_DAY:%H:%M}" if moment else "",
        "length": _length(moment, now) if moment else "",
        "number": next(iter(re.findall(r"\b\d{1,3}\b", text)), ""),
        "point": " and ".join(points_in(text)),
        "disputed": next(iter(points_in(text)), WHOLE_REVIEW),
        "pr": pull_request_in(text),
        "mentions": " ".join(re.findall(r"(?<!\w)@\w+", text)),
        "person": person_in(text),
        "criterion": next((one for one in CRITERIA if _has_stem(text, one.replace("_", "-"))), ""),
        "name": _name_in(before_deadline, match),
        "text": text,
        "reason": f": {text}" if len(text.split()) >= _MIN_WORDS_OF_A_REASON else "",
    }
    if "<name> <date>" in match.args:
        found["name"] = found["date"] and (found["name"] or f"{moment:%d.%m}")
    return re.sub(
        r"( ?)<(\w+)>", lambda slot: found[slot[2]] and slot[1] + found[slot[2]], match.args
    ).strip()


def points_in(text: str) -> list[str]:
    """Returns the numbers of the points that the text names, as "2" or "the second one" does.

    What follows tells them from a number that counts, as in "3 attempts" or "the first time".
    """
    found = []
    for clause in re.split(r"[,;!?\n)]|[.:](?!\d)| - ", text):
        words = words_in(clause)
        for word, after in zip(words, [*words[1:], ""], strict=False):
            number = next((str(n) for n, name in enumerate(_ORDINALS, 1) if word in listed(name)), "")
            if number and (not after or after in listed("after-point") or after.isdigit()):
                found.append(number)
    return list(dict.fromkeys(found))


def pull_request_in(text: str) -> str:
    return next((word for word in re.findall(r"\S*[\w/]", text) if parse_address(word)), "")


def person_in(text: str) -> str:
    """Returns a mention, or the first word inside the sentence that is capitalised as a name is."""
    names = re.findall(r"<?@[\w.|-]+>?|(?<=\w )[^\W\d_]{3,}", text)
    return next(
        (
            name
            for name in names
            if (name.istitle() or "@" in name)
            and name.lower() not in listed("no-name")
            and when.weekday_of(name.lower()) is None
        ),
        "",
    )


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
    if quoted := re.search(r"[\"“«](.+?)[\"”»]", text):
        return quoted[1]
    if called := _split_at(text, "called")[1]:
        return called.strip(" ,.:!?")
    words = text.split()[min(match.places, default=0) + 1 :]
    while words and set(words_in(words[0])) <= listed("before-name"):
        words.pop(0)
    while words and set(words_in(words[-1])) <= listed("before-name") | listed("polite"):
        words.pop()
    return " ".join(words).strip(" ,.:!?")
