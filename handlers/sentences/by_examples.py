"""Makes commands of a sentence with no model: the classifier gives the action, and `values.py` its words."""

import math
import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from handlers.core import wording
from handlers.core.context import Context
from handlers.core.entry import Entry
from handlers.core.wording import listed, words_in
from handlers.retro import remarks
from handlers.sentences import values
from handlers.sentences.guesses import Guess, ranked
from handlers.sentences.points import names_a_point, split_by_point

_LAST_PART = re.compile(r"(.+[.!?,;])\s+(.+)", re.DOTALL)
_ANSWERS_ITS_QUESTION = re.compile(r"\d:")
# Scores, from the lowest at which the bot acts. Under that it asks.
_LEAST, _LIKELY, _PLAIN, _CERTAIN = -0.65, -0.45, -0.1, 0.3
# By whether it is in a retro, and has the form of a question or a request.
_FOR_NO_REQUEST = {(True, False): 0.15, (False, True): -0.3}
_WORTH_A_BUTTON = -0.85
_NAMES_ITS_POINT = 0.3
_MAX_WORDS_IF_SHORT = 4
_STEER_A_RETRO = {"snooze", "skip", "undo", "priority", "directness", "instructor"}
# "Don't ping me" asks for one of these, where "don't publish" asks for nothing.
_ASKED_FOR_BY_A_NO = {
    *("pause", "skip", "snooze", "mute", "directness", "private", "decline", "wrong", "devices revoke"),
    *("cohort leave", "team leave", "instructor", "dispute"),
}


async def commands_in(
    ctx: Context, text: str, entries: Collection[Entry], *, in_retro: bool, points: Sequence[int] = ()
) -> list[str]:
    """Returns the commands that the text asks for. Only what answers a point gives more than one."""
    if in_retro and len(remarks.parts_of(text)) > 1:  # a list of answers to the coach's questions
        return []
    # "1: moved it on Monday" is about that point, whatever else it names.
    possible = _verbs(entries) if in_retro and remarks.number_in(text) else entries
    found = (
        _answers_to_points(text, entries)
        or _answer_and_request(text, entries)
        or [(_best(text, possible, in_retro=in_retro), text)]
    )
    return [
        f"{guess.entry.name} {guess.words or await values.fill(ctx, guess.entry, part, points)}".strip()
        for guess, part in found
        if guess and guess.entry
    ]


def likeliest(text: str, entries: Collection[Entry]) -> list[Entry]:
    """Returns the entries to offer for a text that was not understood."""
    return [one.entry for one in ranked(text, entries) if one.entry and one.score >= _WORTH_A_BUTTON]


def asks_for_nothing(text: str, entries: Collection[Entry]) -> bool:
    best = ranked(text, entries)[0]
    return (best.entry is None and best.score >= _LEAST) or wording.is_an_account(text)


def _verbs(entries: Collection[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.takes_point]


def _answers_to_points(text: str, entries: Collection[Entry]) -> list[tuple[Guess | None, str]]:
    """Returns the parts of "1 yes, 2 no", if each says something of its point."""
    parts = split_by_point(text)
    found = [(_best(part, _verbs(entries), in_retro=True), part) for part in parts if len(parts) > 1]
    return found if all(guess for guess, _ in found) else []


def _answer_and_request(text: str, entries: Collection[Entry]) -> list[tuple[Guess | None, str]]:
    """Returns the parts of "1 is fair. Is this free?"."""
    if not ((parts := _LAST_PART.fullmatch(text)) and names_a_point(parts[1])):
        return []
    answer = _best(parts[1], _verbs(entries), in_retro=True)
    also = _best(parts[2], entries, in_retro=True) if answer and wording.asks(parts[2]) else None
    if not (also and also.entry) or also.score < _PLAIN or also.entry.takes_point or also.entry.is_small_talk:
        return []
    if also.entry.name == "language":  # "Say it in plain English" is about the point
        return [(answer, parts[1])]
    return [(answer, parts[1]), (also, parts[2])]


def _best(text: str, entries: Collection[Entry], *, in_retro: bool) -> Guess | None:
    """Returns the action that the text asks for, if the classifier is sure enough of one."""
    has_point, asks = names_a_point(text), wording.asks(text)
    if not (has_point or in_retro):
        entries = [entry for entry in entries if not entry.takes_point]
    if wording.is_an_account(text):  # "My friend has left the course" changes nothing
        entries = [entry for entry in entries if entry.lasting == "never" or entry.takes_point]

    def score(guess: Guess) -> float:
        if guess.entry is None:
            return guess.score + _FOR_NO_REQUEST.get((in_retro, asks), 0)
        return guess.score + _NAMES_ITS_POINT * (in_retro and has_point and guess.entry.takes_point)

    best = max(ranked(text, entries), key=score)
    if not best.entry or score(best) < (_least_in_a_retro(best.entry, text) if in_retro else _LEAST):
        return None
    if _is_forbidden(best.entry, text, entries):
        return next((Guess(best.score, entry) for entry in entries if entry.name == "cancel"), None)
    return best


def _least_in_a_retro(entry: Entry, text: str) -> float:
    """Returns the score from which the text is taken as this action, and not as an answer to the coach."""
    length = len(text.split())
    is_short = length <= _MAX_WORDS_IF_SHORT
    if entry.takes_point and entry.name != "show" and not (is_short or names_a_point(text)):
        return math.inf  # "Yes, that happens when I am tired" says more than "Which one?" would keep
    if entry.name == "right" and wording.has_word(text, "not"):  # nothing confirms it, so it must be plain
        return _PLAIN + _NAMES_ITS_POINT
    if _ANSWERS_ITS_QUESTION.match(text) and not is_short:
        return _CERTAIN + _NAMES_ITS_POINT
    if wording.asks(text):
        return _LEAST if "?" in text or wording.is_question(text) else _LIKELY
    if entry.is_small_talk:  # "Thanks, but I did run them" is for the coach
        return _LIKELY if is_short and entry.name != "unrelated" else _PLAIN
    if entry.in_retro or entry.name in _STEER_A_RETRO:
        return _LIKELY
    return _CERTAIN if length > 1 else math.inf


def _is_forbidden(entry: Entry, text: str, entries: Collection[Entry]) -> bool:
    """Says whether a clause that starts with "don't" names this action. That holds whatever the scores."""
    if entry.is_answer or entry.is_small_talk or "?" in text:
        return False
    # "Don't touch the rest" only sets a limit.
    clauses = [one for one in wording.clauses_in(text) if _forbids(one) and not wording.has_word(one, "rest")]
    if entry.name in _ASKED_FOR_BY_A_NO:
        return any(entry.name in words_in(clause) for clause in clauses)
    actions = [one for one in entries if not one.is_small_talk]
    return any(next(one.entry for one in ranked(clause, actions) if one.entry) == entry for clause in clauses)


def _forbids(clause: str) -> bool:
    words = wording.without_openers(words_in(clause))
    endings = tuple(listed("imperative-endings"))
    # An object may come first, as in "итоги не публикуй". English has no such order.
    pairs = [pair for place, pair in enumerate(pairwise(words)) if place == 0 or not pair[0].isascii()]
    if any(word in listed("not") and verb.endswith(endings) for word, verb in pairs):
        return True
    return wording.starts_with(words, "do-not") and not wording.starts_with(words, "cannot")
