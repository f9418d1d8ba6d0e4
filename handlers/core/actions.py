"""Parses the actions of a retro. A button, its typed form and what the model hears all become an `Action`."""

import re
from dataclasses import dataclass

from coach_prompts.texts import Catalogue

DEFAULT_DAYS = 14
MAX_DAYS = 3650

_BARE = {
    "agree": "agree|соглашаюсь",
    "notes": r"notes|(?:please )?(?:write|give me|make) (?:up )?(?:the |my )?notes(?: up| now)?"
    r"|write (?:it|them) up",
    # `right` is not among them: by itself it is an ordinary answer.
    **{verb: verb for verb in ("wrong", "deliberate", "show", "accept", "decline")},
    "skip": "skip|пропустить",
    "retry": "retry|повторить",
    "scores": "scores|оценки",
    "advice": "advice|recommendations|советы",
    "story": "(?:show (?:me )?)?(?:the )?story|показать цитаты",
    "more": "(?:show )?more|ещ[её]",
    "same": "same work|та же работа",
    "other": "other work|другая работа",
    "here": "remember here|запомнить здесь",
    "everywhere": "remember everywhere|запомнить везде",
    "once": "just this once|только в этот раз",
}
_NUMBERED = re.compile(
    r"(?P<verb>right|wrong|deliberate|show|reword|decline|accept|dispute|offer|done)(?: me)?\s+#?"
    r"(?P<first>[vs]?\d{1,3}|all(?=\W*$))"
    # More numbers count only where no reason runs on from them, as it does in "wrong 1, 2 tests ran".
    r"(?P<more>(?:(?:[\s,]+|\s+and\s+)v?\d)+(?=\s*(?:$|[:.!–—-]))|(?:(?:,\s*v?\d)*\s+and\s+v?\d)\b)?"
    r"(?:[\s:,.;!–—-]+(?P<text>.*))?",
    re.IGNORECASE | re.DOTALL,
)
# In "wrong 2 times in a row" the number counts something, and names no point.
_COUNTS = re.compile(
    r"\D+ \d+(?:(?:[-–./]| (?:or|to) )\d+)?\s*"
    r"(?:x|times?|more|out of|of (?:\d+|the|them|these|those|my)|in a row|percent"
    r"|seconds|(?:minute|hour|day|week|month|year)s?"
    r"|раза?|из|подряд|дн(?:я|ей)|недел[ьи]|час(?:а|ов)?)\b|\D+ \d+ ?%",
    re.IGNORECASE,
)
CONDITION = re.compile(r"(?:but|only|except|if|when|unless)\b", re.IGNORECASE)
_REASON = re.compile(r"(?:because|as|since|and|i|we|it|that|this|thanks|please|too)\b", re.IGNORECASE)
# The buttons' Russian labels, so that nobody has to switch keyboards.
_IN_RUSSIAN = {
    "верно": "right",
    "неверно": "wrong",
    "так задумано": "deliberate",
    "намеренно": "deliberate",
    "переформулировать": "reword",
    "предложить": "offer",
    "показать": "show",
    "принять": "accept",
    "отклонить": "decline",
    "оспорить": "dispute",
    "сделано": "done",
    "заметки": "notes",
    "составить заметки": "notes",
}
_RUSSIAN_VERB = re.compile(rf"^(?:{'|'.join(_IN_RUSSIAN)})(?=\s+[vs]?\d|(?<=заметки)[.!]?$)", re.IGNORECASE)
_PRIORITY = re.compile(
    r"(?:priority|приоритет)(?:\s*:\s*|\s+(?!is\b)(?!.*(?:\bwas\b|\bwere\b|\bбыл|\?)))(.+)", re.I | re.DOTALL
)


@dataclass(frozen=True)
class Action:
    verb: str
    target: str = ""  # a number as the person sees it, or from a button an id
    text: str = ""
    heard: bool = False  # the model took it from a sentence


def parse(said: str) -> list[Action]:
    """Returns the actions that the text names, or none if it is conversation."""
    said = said.strip()
    if said.startswith("`") and said.endswith("`"):
        said = said.strip("`")
    said = _RUSSIAN_VERB.sub(lambda found: _IN_RUSSIAN[found[0].lower()], said)
    for verb, pattern in _BARE.items():
        if re.fullmatch(rf"(?:ok(?:ay)?,? )?(?:{pattern})(?:,? please)?[.!]?", said, re.IGNORECASE):
            return [Action(verb)]
    if (found := _NUMBERED.fullmatch(said)) and not _is_a_sentence(found):
        targets = [found["first"], *re.findall(r"v?\d", found["more"] or "", re.IGNORECASE)]
        return [
            Action(found["verb"].lower(), target.lower(), (found["text"] or "").strip()) for target in targets
        ]
    if found := _PRIORITY.fullmatch(said):
        return [Action("priority", text=found[1].strip())]
    return []


def _is_a_sentence(found: re.Match[str]) -> bool:
    """Says whether the number counts something, as in "accept 2 PRs a day", and so names no point."""
    verb, text = found["verb"].lower(), found["text"] or ""
    runs_on = bool(text) and found.string[: found.start("text")].rstrip()[-1].isdigit()
    if verb == "done":  # it ends a reminder, so any qualification makes it conversation
        return bool(text)
    if verb in ("accept", "decline") and runs_on and len(text.split()) > 2:
        return not (CONDITION.match(text) or _REASON.match(text))
    return verb not in ("reword", "dispute") and bool(_COUNTS.match(found.string))


def as_typed(verb: str, catalogue: Catalogue) -> str:
    """Returns the word that is typed for an action in the catalogue's language."""
    return catalogue.text(f"typed-{verb}", number="").split()[0] if catalogue.has(f"typed-{verb}") else verb


def as_command(action: Action) -> str:
    """Returns the words that `parse` reads as this action."""
    named = f"{action.verb} {action.target}".strip()
    return f"{named}: {action.text}" if action.text else named


def button_value(retro: str, action: Action) -> str:
    return f"{retro} {action.verb} {action.target}".strip()


def from_button(value: str) -> tuple[str, Action]:
    retro, verb, target, *_ = [*value.split(), "", "", ""]
    return retro, Action(verb, target)


def days_asked_for(args: str) -> int | None:
    """Returns the number of days, if these words after the command ask for a retro."""
    found = re.fullmatch(r"\s*(?:([0-9]{1,4})\s*(?:d|days?)?)?\s*", args, re.IGNORECASE)
    days = int(found[1] or DEFAULT_DAYS) if found else 0
    return days if 1 <= days <= MAX_DAYS else None
