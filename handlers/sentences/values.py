"""Takes from a sentence the values that a command needs: a day, a name, a point's number and so on."""

import re
from collections.abc import Sequence
from itertools import dropwhile, pairwise, takewhile

from coach.pull_request.values import parse_address
from coach_prompts.prompts import CRITERIA
from coach_prompts.texts import languages
from handlers.account.schedule import zone_in
from handlers.core import when
from handlers.core.context import Context
from handlers.core.entry import Entry
from handlers.core.wording import clauses_in, has_word, listed, paired, split_at, words_in
from handlers.groups.names import person_in
from handlers.retro.cohort_actions import WHOLE_REVIEW
from handlers.sentences.deadlines import QUOTED, deadline_in, due_in, length_until, moment_in
from handlers.sentences.points import points_in, points_meant
from storage.groups.groups import CODE_LETTERS

_MIN_WORDS_OF_A_REASON = 7
_MAX_WORDS_OF_A_NAME = 4
# The words that follow each action's name. An action that is not listed takes none from a sentence.
_FORMS = {
    "retro": "<days>",
    "snooze": "<length>",
    "pause": "<until>",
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
    moment = await moment_in(text, now) if re.search("<due>|<length>|<until>", form) else None
    weekday, at, zone = when.weekday_in(text), when.time_in(text), "<zone>" in form and zone_in(text)
    named = " and ".join(points_meant(text, points))
    found = {
        "weekday": "" if weekday is None else when.DAYS[weekday],
        # In "you wrote at 3am, I am in Singapore" the time is the complaint.
        "time": f"{at:%H:%M}" if at and not (zone and weekday is None and has_word(text, "you")) else "",
        "zone": zone or "",
        "deadline": await deadline_in(ctx, text) if "<deadline>" in form else "",
        "due": due_in(text, moment, now) if moment else "",
        "length": length_until(moment, now) if moment else "",
        "until": f"{moment:%Y-%m-%d}"
        if moment and (has_word(text, "until") or f"{moment:%Y-%m-%d}" in text)
        else "",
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


def code_in(text: str) -> str:
    """Returns a word that is as long as an invitation's code, or that is called one and looks the part."""
    if whole := re.search(rf"(?<![\w/.-])[a-z]{{{CODE_LETTERS}}}(?![\w/-])", text):
        return whole[0]
    mixed = re.search(r"\b(?=[A-Z]*\d)(?=\d*[A-Z])[A-Z\d]{5,}\b", text)
    return mixed[0] if mixed and _has_stem(text, "code") else ""


def mentions_in(text: str) -> list[str]:
    return re.findall(r"(?<!\w)@\w+", text)


def pull_request_in(text: str) -> str:
    return next((word for word in re.findall(r"\S*[\w/]", text) if parse_address(word)), "")


def _has_stem(text: str, kind: str) -> bool:
    return any(word.startswith(tuple(listed(kind))) for word in words_in(text))


def _number_in(text: str) -> str:
    numbers = (word if word.isdigit() else paired("numbers").get(word) for word in words_in(text))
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
    if quoted := QUOTED.search(text):
        return quoted[1]
    text = split_at(text, "due")[0]
    called = split_at(text, "called")[1]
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
