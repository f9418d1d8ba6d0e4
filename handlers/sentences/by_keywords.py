"""Makes commands of a sentence with no model: its keywords give the action, and `values.py` the words."""

import re
from collections.abc import Collection

from handlers.account.schedule import zone_in
from handlers.core import when, wording
from handlers.core.context import Context
from handlers.core.entry import Entry
from handlers.core.wording import listed, words_in
from handlers.retro import remarks
from handlers.sentences import values
from handlers.sentences.keywords import Match, Sentence

_CLAUSE_END = re.compile(r"[,;!?\n—–]|[.:](?!\w)| - ")
_MAX_WORDS_OF_A_BARE_REQUEST = 4
_MAX_WORDS_IF_SHORT = 3
_ROLE_BONUS = 0.3  # to a student, "the deadline" is more likely their course's than anything else


def sentence_of(text: str) -> Sentence:
    marks = {
        "<question>": lambda: "?" in text or wording.is_question(text),
        "<weekday>": lambda: when.weekday_in(text) is not None,
        "<time>": lambda: when.time_in(text),
        "<zone>": lambda: zone_in(text),
        "<pr>": lambda: values.pull_request_in(text),
        "<point>": lambda: values.points_in(text),
        "<person>": lambda: values.person_in(text),
        "<short>": lambda: len(wording.without_openers(words_in(text))) <= _MAX_WORDS_IF_SHORT,
    }
    return Sentence(words_in(text), marks)


async def commands_in(ctx: Context, text: str, entries: Collection[Entry], *, in_retro: bool) -> list[str]:
    """Returns the commands that the text asks for. Only an answer to several points gives more than one."""
    clauses = [clause for clause in _CLAUSE_END.split(text) if words_in(clause)]
    if in_retro and len(remarks.parts_of(text)) > 1:  # a list of answers to the coach's questions
        return []
    on_points = [clause for clause in clauses if values.points_in(clause)]
    if in_retro and len(on_points) > 1:
        verbs = [entry for entry in entries if entry.in_retro]
        each = [await commands_in(ctx, clause.strip(), verbs, in_retro=True) for clause in on_points]
        if all(each):
            return [command for found in each for command in found]
    sentence = sentence_of(text)
    matches = sentence.matches(entries) or sentence.respelled(entries).matches(entries)
    asked = [match for match in matches if _is_asked_for(match, sentence, clauses, in_retro=in_retro)]
    if not asked:
        return []
    best = max(asked, key=lambda match: match.score + _ROLE_BONUS * ("anyone" not in match.entry.who))
    if best.entry.lasting == "always" and not best.entry.in_retro and _is_negated(best, sentence, clauses):
        return ["cancel"]
    return [f"{best.entry.name} {await values.fill(ctx, best, text)}".strip()]


def _is_negated(match: Match, sentence: Sentence, clauses: list[str]) -> bool:
    """Says whether a "not" that is no part of the phrase comes just before a word of it, in its clause."""
    matched = {sentence.words[place] for place in match.places}
    return any(
        word in listed("not") - matched and matched.intersection(words[place + 1 : place + 3])
        for words in map(words_in, clauses)
        for place, word in enumerate(words)
    )


def _is_asked_for(match: Match, sentence: Sentence, clauses: list[str], *, in_retro: bool) -> bool:
    """Says whether the words are a request, and not part of an account such as "I had to delete it all"."""
    if (
        sentence.has("<question>")
        or sentence.has("<pr>")
        or (match.entry.in_retro and sentence.has("<point>"))
    ):
        return True
    matched = {sentence.words[place] for place in match.places}
    for words in map(words_in, clauses):
        core = wording.without_openers(words)
        own = matched & set(words)
        if own and wording.starts_with(words, "request"):
            return True
        if not own or any(word in listed("narration") for word in words if word not in matched):
            continue
        if (
            not in_retro
            or wording.starts_with(words, "question")
            or not core
            or core[0] in own
            or len(sentence.words) <= _MAX_WORDS_OF_A_BARE_REQUEST
            or len(own) * 2 >= len(core)
        ):
            return True
    return False
