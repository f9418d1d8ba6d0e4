"""Makes commands of a sentence with no model: the classifier gives the action, and `values.py` its words."""

import math
import re
from dataclasses import replace
from itertools import pairwise

from handlers.core import wording
from handlers.core.context import Context
from handlers.core.entry import Entry
from handlers.core.wording import listed, words_in
from handlers.groups import names
from handlers.groups.commands import group_led
from handlers.retro import remarks
from handlers.sentences import values
from handlers.sentences.guesses import Guess, ranked
from handlers.sentences.intent import Intent
from handlers.sentences.points import names_a_point, split_by_point
from handlers.sentences.situation import Situation

_LAST_PART = re.compile(r"(.+[.!?,;])\s+(.+)", re.DOTALL)
_ANSWERS_ITS_QUESTION = re.compile(r"\d:")
# Scores, from the lowest at which the bot acts. Under that it asks.
_LEAST, _LIKELY, _PLAIN, _CERTAIN = -0.7, -0.45, -0.1, 0.3
# By whether it may be talk, and has the form of a question or a request.
_FOR_NO_REQUEST = {(True, False): 0.15, (False, True): -0.3}
_WORTH_A_BUTTON = -0.85
_CLOSE = 0.35  # an action this near to the best guess gets a button
_AS_GOOD = 0.2  # an item of the FAQ this near is given too, as a text costs the reader more
_MAX_ITEMS = 2
_NAMES_ITS_POINT = 0.3
_MAX_WORDS_IF_SHORT, _MAX_WORDS_OF_A_REQUEST = 4, 14
_ABOUT_ANOTHERS_DATA = {"offboarding", "whose-retro", "no-submitting-for-others"}
_NEED_NO_NUMBER = {"show", "accept", "decline"}  # their subject tells which is meant
_STEER_A_RETRO = {"snooze", "skip", "take-back-words", "priority", "directness", "instructor"}
# "Don't ping me" asks for one of these, where "don't publish" asks for nothing.
_ASKED_FOR_BY_A_NO = {
    *("pause", "skip", "snooze", "mute", "directness", "private", "decline", "wrong", "devices revoke"),
    *("cohort leave", "team leave", "instructor", "dispute"),
}


async def intent_of(ctx: Context, text: str, situation: Situation) -> Intent:
    """Returns what the text asks for. Only what answers a point gives more than one command."""
    if situation.in_retro and len(remarks.parts_of(text)) > 1:  # a list of answers to the coach's questions
        return Intent()
    if "reviewer" in situation.roles:
        text = await _with_names_capitalised(ctx, text)
    found, close = _answers_to_points(text, situation) or _answer_and_request(text, situation), []
    # "1: moved it on Monday" is about that point, whatever else it names.
    possible = _verbs(situation) if situation.in_retro and remarks.number_in(text) else situation
    if not found and (guesses := _guesses(text, possible)):
        found, least = [(guesses[0], text)], max(guesses[0].score - _CLOSE, _WORTH_A_BUTTON)
        close = [one for one in guesses[1:] if one.score >= least and _is_worth_adding(one, guesses[0], text)]
    meant = [guess for guess, _ in found]
    if "reviewer" not in situation.roles and await _is_for_anothers_data(ctx, meant, text):
        return Intent(items=["no-ranking"])
    items = [guess.item for guess in (*meant, *close) if guess.item]
    return Intent(
        [await _command(ctx, guess, part, situation) for guess, part in found if not guess.item],
        items[: _MAX_ITEMS if all(guess.item for guess in meant) else 1],
        [guess.entry for guess in close if guess.entry and not (guess.item or guess.entry.is_small_talk)],
        any(guess.score < _PLAIN for guess in meant),
    )


def _is_worth_adding(other: Guess, best: Guess, text: str) -> bool:
    if not other.item:
        return True
    if not best.item and not wording.asks(text):  # "ok, I'm in" wants no lecture
        return False
    return other.score >= best.score - _AS_GOOD or text.count("?") > 1


async def _is_for_anothers_data(ctx: Context, guesses: list[Guess], text: str) -> bool:
    """Says whether the text asks for "Mark's retro". The classifier is not told whose a thing is."""
    if any(one.item in _ABOUT_ANOTHERS_DATA or (one.entry and one.entry.takes_point) for one in guesses):
        return False
    if not (wording.asks(text) and names.owns_something(text, "own-data")):
        return False
    team = await group_led(ctx, "team")  # "Platform's scores" are its totals
    return not (team and names.person_in(text) in team.group.name.split())


async def _command(ctx: Context, guess: Guess, text: str, situation: Situation) -> str:
    assert guess.entry
    words = guess.words or await values.fill(ctx, guess.entry, text, situation.points)
    return f"{guess.entry.name} {words}".strip()


def likeliest(text: str, situation: Situation) -> list[Entry]:
    """Returns the entries to offer for a text that was not understood."""
    likely = (one for one in ranked(text, situation) if one.score >= _WORTH_A_BUTTON and not one.item)
    return [one.entry for one in likely if one.entry]


def asks_for_nothing(text: str, situation: Situation) -> bool:
    best = ranked(text, situation)[0]
    return (best.entry is None and best.score >= _LEAST) or wording.is_an_account(text)


async def _with_names_capitalised(ctx: Context, text: str) -> str:
    """Returns the text with their students' names as the classifier knows a name: "give Dina a day"."""
    group_ctx = await group_led(ctx, "cohort")
    named = names.words_for(await names.roster(group_ctx), text) if group_ctx else []
    return re.sub(r"\w+", lambda word: word[0].capitalize() if word[0] in named else word[0], text)


def _verbs(situation: Situation) -> Situation:
    return replace(situation, entries=[one for one in situation.entries if one.takes_point], in_retro=True)


def _answers_to_points(text: str, situation: Situation) -> list[tuple[Guess, str]]:
    """Returns the parts of "1 yes, 2 no", if each says something of its point."""
    parts = split_by_point(text)
    found = [(guess, part) for part in parts if len(parts) > 1 and (guess := _best(part, _verbs(situation)))]
    return found if len(found) == len(parts) else []


def _answer_and_request(text: str, situation: Situation) -> list[tuple[Guess, str]]:
    """Returns the parts of "1 is fair. Is this free?"."""
    if not ((parts := _LAST_PART.fullmatch(text)) and names_a_point(parts[1])):
        return []
    if not ((answer := _best(parts[1], _verbs(situation))) and wording.asks(parts[2])):
        return []
    also = _best(parts[2], replace(situation, in_retro=True))
    if not (also and also.entry) or also.score < _PLAIN or also.entry.takes_point or also.entry.is_small_talk:
        return []
    if also.entry.name == "language":  # "Say it in plain English" is about the point
        return [(answer, parts[1])]
    return [(answer, parts[1]), (also, parts[2])]


def _best(text: str, situation: Situation) -> Guess | None:
    return next(iter(_guesses(text, situation)), None)


def _guesses(text: str, situation: Situation) -> list[Guess]:
    """Returns what the text may ask for, the likeliest first, or nothing if the classifier is unsure."""
    has_point, asks, in_retro = names_a_point(text), wording.asks(text), situation.in_retro
    may_be_talk = in_retro or situation.in_discussion
    entries = [
        entry
        for entry in situation.entries
        if has_point or in_retro or not entry.takes_point or entry.name == "decline"
    ]
    if wording.is_an_account(text):  # "My friend has left the course" changes nothing
        entries = [entry for entry in entries if entry.lasting == "never" or entry.takes_point]
    situation = situation.with_only(entries)

    def adjusted(guess: Guess) -> Guess:
        if guess.entry is None:
            return replace(guess, score=guess.score + _FOR_NO_REQUEST.get((may_be_talk, asks), 0))
        names_its_point = in_retro and has_point and guess.entry.takes_point
        return replace(guess, score=guess.score + _NAMES_ITS_POINT * names_its_point)

    best, *others = sorted(map(adjusted, ranked(text, situation)), key=lambda guess: -guess.score)
    if not best.entry:
        return []
    if best.entry.name == "ok":  # what has no known word at all is most like it
        least = _PLAIN
    elif may_be_talk:
        least = _least_in_talk(best, text)
    else:
        least = _LEAST if asks or best.entry.lasting == "never" else _LIKELY
    if best.score < least:
        return []
    if best.entry.name == "cancel" or _is_forbidden(best.entry, text, situation):
        cancel = [Guess(best.score, entry) for entry in entries if entry.name == "cancel"]
        return _guesses_for_the_rest(text, situation, but=best.entry) or cancel
    return [best, *others]


def _guesses_for_the_rest(text: str, situation: Situation, *, but: Entry) -> list[Guess]:
    """Returns what is asked for beside a "don't", as in "don't send it yet, just tell me if it came"."""
    clauses = wording.clauses_in(text)
    rest = " ".join(clause for clause in clauses if not _forbids(clause))
    if not (any(map(_forbids, clauses)) and wording.asks(rest)):
        return []
    # Only what changes nothing, so that no reading of the rest can go against the "don't".
    harmless = (one for one in situation.entries if one.lasting == "never" and one != but)
    return _guesses(rest, situation.with_only(one for one in harmless if not one.is_small_talk))


def _least_in_talk(guess: Guess, text: str) -> float:
    """Returns the score from which the text is taken as this action, and not as an answer to the coach."""
    entry, length = guess.entry, len(text.split())
    assert entry
    is_short = length <= _MAX_WORDS_IF_SHORT
    if entry.takes_point and entry.name not in _NEED_NO_NUMBER and not names_a_point(text):
        # "Yes, that happens when I am tired" says more than "Which one?" would keep.
        return _CERTAIN if is_short else math.inf
    # Nothing confirms an agreement. "1 no, 2 yes" is only half of one, and "say I agree to 2?" is none.
    if entry.name == "right" and (len(split_by_point(text)) > 1 or "?" in text):
        return math.inf
    if entry.name == "right" and wording.has_word(text, "not"):
        return _PLAIN + _NAMES_ITS_POINT
    if _ANSWERS_ITS_QUESTION.match(text) and not is_short:
        return _CERTAIN + _NAMES_ITS_POINT
    if "?" in text or wording.is_question(text):
        return _LEAST
    if length > _MAX_WORDS_OF_A_REQUEST:  # it tells the coach something, which a wrong guess would lose
        return _CERTAIN
    if wording.asks(text):
        return _LIKELY
    if entry.is_small_talk:  # "Thanks, but I did run them" is for the coach
        return _LIKELY if is_short else _PLAIN
    if entry.name == "show" and not (is_short or names_a_point(text)):
        return _PLAIN
    if entry.in_retro or (guess.item or entry.name) in _STEER_A_RETRO:
        return _LIKELY
    return _CERTAIN if length > 1 else math.inf


def _is_forbidden(entry: Entry, text: str, situation: Situation) -> bool:
    """Says whether a clause that starts with "don't" names this action. That holds whatever the scores."""
    if entry.is_answer or entry.is_small_talk or "?" in text:
        return False
    # "Don't touch the rest" only sets a limit.
    clauses = [one for one in wording.clauses_in(text) if _forbids(one) and not wording.has_word(one, "rest")]
    if entry.name in _ASKED_FOR_BY_A_NO:
        return any(entry.name in words_in(clause) for clause in clauses)
    actions = situation.with_only(
        one for one in situation.entries if not (one.is_small_talk or one.is_answer)
    )
    return any(next(one.entry for one in ranked(clause, actions) if one.entry) == entry for clause in clauses)


def _forbids(clause: str) -> bool:
    words = wording.without_openers(words_in(clause))
    endings = tuple(listed("imperative-endings"))
    # An object may come first, as in "итоги не публикуй". English has no such order.
    pairs = [pair for place, pair in enumerate(pairwise(words)) if place == 0 or not pair[0].isascii()]
    if any(word in listed("not") and verb.endswith(endings) for word, verb in pairs):
        return True
    return wording.starts_with(words, "do-not") and not wording.starts_with(words, "cannot")
