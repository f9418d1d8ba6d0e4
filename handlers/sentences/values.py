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
from handlers.core.wording import (
    any_of,
    clauses_in,
    has_stem,
    has_word,
    listed,
    paired,
    split_at,
    starts_with,
    words_in,
)
from handlers.groups import names
from handlers.groups.commands import group_led
from handlers.retro.cohort_actions import WHOLE_REVIEW
from handlers.sentences.deadlines import (
    QUOTED,
    deadline_in,
    due_in,
    end_of_absence,
    length_until,
    module_named,
    moment_in,
)
from handlers.sentences.points import gives_a_reason, points_in, points_meant
from storage.groups.groups import CODE_LETTERS, Member

_MAX_WORDS_OF_A_NAME = 5
# The words that follow each action's name. An action that is not listed takes none from a sentence.
_FORMS = {
    "retro": "<days>",
    "snooze": "<length>",
    "pause": "<until>",
    "schedule": "<schedule>",
    "language": "<language>",
    **dict.fromkeys(("mute", "unmute", "tips"), "<criterion>"),
    **dict.fromkeys(("show", "accept", "decline"), "<points>"),
    **dict.fromkeys(("right", "wrong", "deliberate"), "<points><reason>"),
    "dispute": "<disputed> <text>",
    "instructor": "<message>",
    "priority": "<priority>",
    "pr": "<pr>",
    "join": "<code>",
    **dict.fromkeys(("devices revoke", "memory delete"), "<number>"),
    "team sprint": "<sprint>",
    **dict.fromkeys(("cohort new", "team new"), "<name>"),
    **dict.fromkeys(("invite", "team invite"), "<mentions>"),
    "cohort queue": "<person>",
    "cohort remove": "<person_by_number>",
    **dict.fromkeys(("cohort missing", "cohort remind"), "<person_or_module>"),
    "cohort period": "<deadline>",
    "cohort extend": "<person> <due>",
}


async def fill(ctx: Context, entry: Entry, text: str, points: Sequence[int]) -> str:
    """Returns the words for the entry's command. A value that the text does not give is left out."""
    form, now = _FORMS.get(entry.name, ""), ctx.now.astimezone(ctx.phrases.zone)
    moment = await moment_in(text, now) if "<length>" in form else None
    back = await end_of_absence(text, now) if "<until>" in form else None
    cohort = await group_led(ctx, "cohort") if "<person" in form else None
    everyone = await names.roster(cohort) if cohort else {}
    person, students = _students_in(everyone, text), list(names.among(everyone, text))
    named = " and ".join(points_meant(text, points))
    found = {
        "schedule": _schedule_in(ctx, text) if "<schedule>" in form else "",
        "deadline": await deadline_in(ctx, text) if "<deadline>" in form else "",
        "due": await due_in(cohort, text, now) if "<due>" in form else "",
        "length": length_until(moment, now) if moment else "",
        "until": f"{back:%Y-%m-%d}" if back else "",
        "days": next(
            (n for n, unit in pairwise(words_in(text)) if n.isdigit() and unit in listed("days")), ""
        ),
        "number": _number_in(text),
        "points": named,
        "reason": f": {text}" if named and gives_a_reason(text) else "",
        "disputed": next(iter(points_in(text)), WHOLE_REVIEW),
        "pr": pull_request_in(text),
        "person": person,
        "person_by_number": str(students[0].number) if len(students) == 1 else person,
        "person_or_module": ("" if has_word(text, "except") else person)
        or (module_named(cohort.group, text) if cohort else ""),
        "sprint": _number_in(text) or next(filter(None, map(paired("sprints").get, words_in(text))), ""),
        "mentions": " ".join(mentions_in(text)),
        "code": code_in(text),
        "criterion": next((one for one in CRITERIA if has_stem(text, one.replace("_", "-"))), ""),
        "language": _language_in(text),
        "name": _name_in(text),
        "priority": _priority_in(text),
        "text": text,
        "message": _message_in(text),
    }
    return re.sub(r"( ?)<(\w+)>", lambda slot: found[slot[2]] and slot[1] + found[slot[2]], form).strip()


def code_in(text: str) -> str:
    """Returns a word that is as long as an invitation's code, or that is called one and looks the part."""
    if whole := re.search(rf"(?<![\w/.-])[a-z]{{{CODE_LETTERS}}}(?![\w/-])", text):
        return whole[0]
    mixed = re.search(r"\b(?=[A-Z]*\d)(?=\d*[A-Z])[A-Z\d]{5,}\b", text)
    return mixed[0] if mixed and has_stem(text, "code") else ""


def mentions_in(text: str) -> list[str]:
    return re.findall(r"(?<!\w)@\w+", text)


def pull_request_in(text: str) -> str:
    return next((word for word in re.findall(r"\S*[\w/]", text) if parse_address(word)), "")


def _students_in(everyone: dict[Member, str], text: str) -> str:
    """Returns the words that name the cohort's students, however they are spelt, or else any name."""
    unknown = names.person_in(text)
    return " ".join(names.words_for(everyone, text)) or ("" if has_word(unknown, "nobody") else unknown)


def _schedule_in(ctx: Context, text: str) -> str:
    """Returns the day, time and zone, unless they are the present ones: "Fridays are bad" names no other."""
    wanted, schedule = when.about_the_wanted_day(text), ctx.profile.schedule
    weekday, at = when.weekday_in(wanted), when.time_in(wanted)
    # In "I moved from Berlin to Toronto" the first city is the unwanted one.
    zone = zone_in(re.sub(rf"(?i)\b(?:{any_of('from')}) \w+", "", text)) or zone_in(text)
    if zone and weekday is None and has_word(text, "you"):
        at = None  # in "you wrote at 3am, I am in Singapore" the time is the complaint
    if not (zone or schedule.paused) and weekday == schedule.weekday and at in (None, schedule.at):
        return ""
    words = ["" if weekday is None else when.DAYS[weekday], f"{at:%H:%M}" if at else "", zone or ""]
    return " ".join(filter(None, words))


def _message_in(text: str) -> str:
    """Returns what is for the instructor: not "tell the instructor that", nor "how do I write to them?"."""
    clauses = [clause for clause in clauses_in(text) if has_stem(clause, "instructor")]
    empty = listed("common") | listed("opener") | listed("about-writing")
    says_nothing = [
        clause
        for clause in clauses
        if all(word in empty or has_stem(word, "instructor") for word in words_in(clause))
    ]
    if any(starts_with(words_in(one), "how") or one.strip() == text.strip() for one in says_nothing):
        return ""
    tell, teacher, that = (any_of(kind) for kind in ("tell", "instructor", "that"))
    lead_in = rf"(?:\w+,? ){{0,2}}(?:{tell}),? (?:\w+,? )?(?:{teacher})\w*[,:]? (?:(?:{that}) |(?!to ))"
    return re.sub(f"^{lead_in}", "", text, flags=re.IGNORECASE)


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
    nouns = any_of("group")
    before, *after = re.split(rf"\b(?:{nouns})\b", text, maxsplit=1, flags=re.IGNORECASE)
    words = re.split(r"[,;!?]|\. ", (called or "".join(after)).lstrip(" ,:—-"))[0].split()
    words = words[: next((n for n in range(len(words)) if _ends_a_name(words, n)), len(words))]
    if not called and _needs_its_noun(words):
        noun = text[len(before) :].split()[0].lower()
        words = [paired("first-case").get(noun, noun).capitalize(), *words]
    elif not called:
        words = list(dropwhile(lambda word: _is_among(word, "before-name"), words))
    if not (called or words) and after:  # "a Level 2 cohort"
        own = takewhile(lambda word: word[0].isupper() or word.isdigit(), reversed(before.split()[1:]))
        words = list(own)[::-1]
    is_name = called or (len(words) <= _MAX_WORDS_OF_A_NAME and not has_word(" ".join(words), "no-title"))
    return " ".join(words).strip(" .:") if is_name else ""


def _ends_a_name(words: list[str], place: int) -> bool:
    """A "for" ends "Level 2 for the interns", and neither "for the interns" nor "Agents for Analysts"."""
    word, after = words[place], "".join(words[place + 1 : place + 2])
    goes_on = word in listed("for-whom") and (place == 0 or after.istitle())
    return word in listed("after-own-name") and not goes_on


def _needs_its_noun(words: list[str]) -> bool:
    """Says whether the words are no name without "course" or "team" before them, as "для джунов" is not."""
    if _is_among(" ".join(words), "before-name"):
        return False
    is_declined = words[0].islower() and words[0].endswith(tuple(listed("genitive-endings")))
    return is_declined or words[0] in listed("for-whom")


def states_no_priority(text: str) -> bool:
    """Says whether the text only asks about a priority, or calls it off."""
    return starts_with(words_in(text), "no-priority") and not has_word(text, "new-priority")


def _priority_in(text: str) -> str:
    """Returns the priority without the words that only say that it is one, as "my goal is to" does."""
    if states_no_priority(text):
        return ""
    words = list(dropwhile(lambda word: _is_among(word, "before-priority"), text.split()))
    stated, comma, last = " ".join(words).rpartition(", ")
    return (stated if comma and _is_among(last, "before-priority") else stated + comma + last).strip(" .!")


def _is_among(text: str, kind: str) -> bool:
    return set(words_in(text)) <= listed(kind)
