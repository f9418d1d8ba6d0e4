"""With no model: an instruction that had to be repeated becomes a rule, in the person's own words."""

import re
from collections.abc import Iterator, Sequence

from coach.lessons.finding import Finding
from coach.lessons.guides import stems
from coach.lookup import Logs
from coach.results import make_id
from coach.signals import phrases, prose
from coach.signals.occasion import Occasion
from coach.signals.repeated_instruction import MAX_PROMPT_LENGTH, MIN_LIKENESS
from coach_prompts.texts import Catalogue
from transcripts.session import Session

_LEAD = re.compile(
    r"(?:(?:no|again|and|also|please|remember|ok|okay)\s*[,:]|and|also|please|to|[\s,:;-])+\s", re.I
)
_NO_RULE = re.compile(r"^(?:that|this|it)(?:'s| is| was)\b|\b(?:yet|for now|this time|right now|today)\b")
_WISH_THEMES = {
    "look_only": "changes_when_asked",
    "simple": "too_complex",
    "distinct_tests": "duplicate_tests",
    "distinct_code": "duplicate_code",
}


def find(occasions: Sequence[Occasion], logs: Logs, catalogue: Catalogue) -> Iterator[Finding]:
    for occasion in occasions:
        if occasion.kind != "repeated_instruction":
            continue
        # A common wish is said in passing, so none of the sentences would do as a rule.
        wish = _wish_in(occasion.subject)
        if rule := catalogue.text(f"lesson-wish-{wish}") if wish else _rule_in(occasion, logs):
            yield Finding(
                id=make_id(*(piece.key + piece.quote for piece in occasion.evidence)),
                source="session",
                title=catalogue.text("lesson-repeated-title", times=occasion.times),
                what=catalogue.text("lesson-repeated-what"),
                rule=rule,
                evidence=occasion.evidence,
                repeats=occasion.times,
                theme=_WISH_THEMES.get(wish, ""),
            )


def is_said_in(name: str, rule: str, session: Session) -> bool:
    """Whether a prompt gives the instruction of the theme with this name and rule."""
    if name in _WISH_THEMES.values():
        prompts = (prompt.text for prompt in session.prompts if len(prompt.text) <= MAX_PROMPT_LENGTH)
        return any(_WISH_THEMES.get(_wish_in(text)) == name for text in prompts)
    wanted = stems(rule)
    return any(
        _overlap(wanted, sentence) >= MIN_LIKENESS
        for prompt in session.prompts
        if len(prompt.text) <= MAX_PROMPT_LENGTH
        for sentence in _instructions(prompt.text)
    )


def _wish_in(text: str) -> str:
    words = prose.own_words(text)
    known = phrases.find("look_only", words) or phrases.find("preference", words)
    wish = (known.lastgroup or "look_only") if known else ""
    return wish if wish in _WISH_THEMES else ""


def _rule_in(occasion: Occasion, logs: Logs) -> str:
    """Returns the sentence that the prompts have in common, in its calmest wording."""
    said = [list(_instructions(logs.text_of(piece))) for piece in occasion.evidence]
    quoted = [
        sentence
        for piece, sentences in zip(occasion.evidence, said, strict=True)
        for sentence in sentences
        if _overlap(stems(sentence), piece.quote) >= MIN_LIKENESS
    ]

    def merit(sentence: str) -> tuple[int, bool]:
        own = stems(sentence)
        shared = sum(any(_overlap(own, other) >= MIN_LIKENESS for other in sentences) for sentences in said)
        return shared, not phrases.find("rebuke", phrases.fold(sentence))

    return next(filter(None, map(_as_rule, sorted(quoted, key=merit, reverse=True))), "")


def _as_rule(sentence: str) -> str:
    """Rewrites a sentence as a rule. Returns "" for a complaint, or for what holds only for the moment."""
    if rebuke := phrases.find("rebuke", phrases.fold(sentence)):
        # "I told you to use pnpm" holds a rule. "Stop adding comments" is one already.
        is_rule = phrases.opens("rule", rebuke[0])
        sentence = sentence if is_rule else sentence[rebuke.end() :]
    lead = _LEAD.match(sentence)
    rule = sentence[lead.end() if lead else 0 :].strip(" ,:").rstrip(".!")
    folded = phrases.fold(rule)
    if not phrases.find("rule", folded) or _NO_RULE.search(folded):
        return ""
    return rule[0].upper() + rule[1:] + ("" if rule.endswith("。") else ".")


def _instructions(text: str) -> Iterator[str]:
    for sentence in prose.sentences(prose.own_words(text)):
        folded = sentence[0]
        if not folded.endswith("?") and (phrases.find("rule", folded) or phrases.find("rebuke", folded)):
            yield text[sentence.start() : sentence.end()].strip()


def _overlap(wanted: frozenset[str], text: str) -> float:
    shared = wanted & stems(text)
    return len(shared) / len(wanted) if len(shared) >= 2 else 0.0
