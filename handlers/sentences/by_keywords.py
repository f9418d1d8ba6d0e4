"""Makes commands of a sentence with no model: its keywords give the action, and `values.py` the words."""

import re
from collections.abc import Collection, Sequence

from handlers.account.schedule import zone_in
from handlers.core import when, wording
from handlers.core.context import Context
from handlers.core.entry import Entry
from handlers.core.wording import listed, words_in
from handlers.groups.names import person_in
from handlers.retro import remarks
from handlers.sentences import values
from handlers.sentences.keywords import Match, Sentence

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_MAX_WORDS_OF_A_BARE_REQUEST = 4
_MAX_WORDS_IF_SHORT = 3
_MIN_SCORE_OF_A_GUESS, _MIN_LEAD = 1.1, 1.3
_ROLE_BONUS = 0.5  # to a student, "the deadline" is more likely their course's than anything else


def sentence_of(text: str) -> Sentence:
    marks = {
        "<question>": lambda: "?" in text or any(map(wording.is_question, wording.clauses_in(text))),
        "<question-mark>": lambda: "?" in text,
        "<weekday>": lambda: when.weekday_in(text) is not None,
        "<time>": lambda: when.time_in(text),
        "<date>": lambda: when.names_a_day(text),
        "<zone>": lambda: zone_in(text),
        "<pr>": lambda: values.pull_request_in(text),
        "<point>": lambda: values.points_in(text),
        "<person>": lambda: person_in(text),
        "<mention>": lambda: values.mentions_in(text),
        "<channel>": lambda: re.search(r"#[^\W\d]", text),
        "<code>": lambda: values.code_in(text),
        "<short>": lambda: len(wording.without_openers(words_in(text))) <= _MAX_WORDS_IF_SHORT,
    }
    return Sentence(values.spelt_out(words_in(text)), marks)


async def commands_in(
    ctx: Context, text: str, entries: Collection[Entry], *, in_retro: bool, points: Sequence[int] = ()
) -> list[str]:
    """Returns the commands that the text asks for. Only what answers a point gives more than one."""
    if in_retro and len(remarks.parts_of(text)) > 1:  # a list of answers to the coach's questions
        return []
    verbs = [entry for entry in entries if entry.takes_point]
    parts = values.split_by_point(text)
    found = [(_best(part, verbs, in_retro=True), part) for part in parts]
    if len(parts) < 2 or not all(match for match, _ in found):
        first, *rest = _SENTENCE_END.split(text, maxsplit=1)
        answer = _best(first, verbs, in_retro=True) if rest and values.points_in(first) else None
        others = [entry for entry in entries if not (entry.in_retro or entry.is_small_talk)]
        if answer and (also := _best(rest[0], others, in_retro=True)):
            found = [(answer, first), (also, rest[0])]
        else:
            # "1: moved it on Monday" is about that point, whatever else it names.
            possible = verbs if in_retro and remarks.number_in(text) else entries
            found = [(_best(text, possible, in_retro=in_retro), text)]
    return [
        f"{match.entry.name} {await values.fill(ctx, match, part, points)}".strip()
        for match, part in found
        if match
    ]


def _best(text: str, entries: Collection[Entry], *, in_retro: bool) -> Match | None:
    sentence = sentence_of(text)
    matches = sentence.matches(entries)
    if all(match.entry.is_small_talk for match in matches):
        matches = sentence.respelled(entries).matches(entries)
    if in_retro and sentence.has("<point>"):  # "What's this first one about?" is not about the bot
        matches = [match for match in matches if match.entry.name != "start"]
    clauses = _places_by_clause(text)
    if not (matches or in_retro or wording.is_an_account(text, "account")):
        matches = _clear_lead(sentence.likeliest([entry for entry in entries if not entry.takes_point]))
    if wording.is_an_account(text, "account"):  # "My friend has left the course" changes nothing
        matches = [match for match in matches if match.entry.lasting == "never" or match.entry.takes_point]
    asked = [match for match in matches if _is_asked_for(match, sentence, clauses, in_retro=in_retro)]
    # "Don't delete anything, just say how long you keep it" asks for the second thing only.
    wanted = [match for match in asked if not _is_negated(match, sentence, clauses)]
    if asked and not wanted:
        return next((Match(entry, 0, frozenset(), "") for entry in entries if entry.name == "cancel"), None)

    def rank(match: Match) -> tuple[bool, float]:
        is_courtesy = match.entry.is_small_talk and match.entry.name != "unrelated"
        return not is_courtesy, match.score + _ROLE_BONUS * ("anyone" not in match.entry.who)

    return max(wanted, key=rank, default=None)


def _clear_lead(likely: list[Match]) -> list[Match]:
    """Returns the likeliest match, if it is good and well ahead of the next."""
    scores = [*(match.score for match in likely), 0.0, 0.0]
    return likely[:1] if scores[0] >= max(_MIN_SCORE_OF_A_GUESS, scores[1] * _MIN_LEAD) else []


def _places_by_clause(text: str) -> list[range]:
    found, start = [], 0
    for clause in wording.clauses_in(text):
        found.append(range(start, start := start + len(words_in(clause))))
    return found


def _is_negated(match: Match, sentence: Sentence, clauses: list[range]) -> bool:
    """Says whether a "not" that is no part of the phrase comes just before a change that it names."""
    if match.entry.takes_point or match.entry.is_small_talk or sentence.has("<question-mark>"):
        return False
    if match.entry.free_text and "<text>" in match.args:  # the "not" may be part of their message
        return False
    if any(sentence.words[place] in listed("not") for place in match.places):
        return False
    first = min(match.places, default=0)
    if any("_".join(sentence.words[start:first]) in listed("do-not") for start in (0, 1)):
        return True
    # "I don't see my scores" still asks for them.
    return match.entry.lasting != "never" and any(
        sentence.words[place] in listed("not")
        for clause in clauses
        if first in clause
        for place in range(max(clause.start, first - 3), first)
    )


def _is_asked_for(match: Match, sentence: Sentence, clauses: list[range], *, in_retro: bool) -> bool:
    """Says whether the words are a request, and not part of an account such as "I had to delete it all"."""
    if sentence.has("<question>") or (match.entry.takes_point and sentence.has("<point>")):
        return True
    if not match.places:  # a mark alone, such as a link or a day
        return not in_retro or sentence.has("<pr>") or sentence.has("<short>")
    for clause in clauses:
        words = [sentence.words[place] for place in clause]
        core, own = (
            wording.without_openers(words),
            {sentence.words[at] for at in match.places if at in clause},
        )
        if own and (wording.starts_with(words, "request") or listed("please").intersection(words)):
            return True
        if not own or (in_retro and not listed("narration").isdisjoint(set(words) - own)):
            continue
        is_whole = len(sentence.words) <= _MAX_WORDS_OF_A_BARE_REQUEST or len(own) * 2 >= len(core)
        if not in_retro or is_whole or core[0] in own:
            return True
    return False
