"""The person has to say the same thing again. An occasion is one instruction, however often it was given."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from coach.evidence import Evidence
from coach.signals import phrases, prose
from coach.signals.dialogue import Dialogue, Exchange
from coach.signals.occasion import Occasion
from coach.signals.rule import Rule

MIN_LIKENESS = 0.6
MAX_SENTENCE_LENGTH = 200
# A longer prompt is a pasted document or a template, whose lines recur by design.
MAX_PROMPT_LENGTH = 1200
# Each stem leads to its latest few instructions only, which keeps a year of prompts linear.
MAX_CANDIDATES_PER_STEM = 12

_CLAUSE_BREAK = re.compile(r"[,;:(]| - | (?:and|but|so|also|just|then) ")
# A clause that opens so describes something: "it never returns", "the tests don't run".
_DESCRIBES = re.compile(r"(?:i|it|its|this|that|these|those|they|there|he|she|the|an?|my|our|when|if)\b")
# Verbs that mean the same in an instruction, by the stem that stands for them.
_SYNONYMS = {
    stem: verbs[0]
    for verbs in (("chang", "edit", "modif", "touch", "alter"), ("add", "write", "put", "inser", "inclu"))
    for stem in verbs
}


class Mention(NamedTuple):
    topic: frozenset[str]
    evidence: Evidence
    exasperated: bool
    words: str = ""  # those that give the instruction, where the sentence is about more


@dataclass(eq=False)
class Instruction:
    mentions: list[Mention]


def find(dialogues: Sequence[Dialogue]) -> Iterator[Occasion]:
    mentions = [mention for dialogue in dialogues for mention in _mentions(dialogue)]
    if all(mention.evidence.at for mention in mentions):
        mentions.sort(key=lambda mention: mention.evidence.at.timestamp() if mention.evidence.at else 0)
    reported: set[tuple[tuple[str, int], ...]] = set()
    for instruction in _group(mentions):
        said = instruction.mentions
        places = tuple((mention.evidence.session, mention.evidence.turn) for mention in said)
        if len(said) == 1:
            yield Occasion("repeated_instruction", False, [said[0].evidence], said[0].evidence.quote, 1, 0.1)
        elif places not in reported:  # two sentences repeated together are one repetition
            reported.add(places)
            weight = 0.3 + 0.1 * min(len(said), 5) + 0.12 * any(s.exasperated for s in said)
            evidence = [mention.evidence for mention in (said[0], *said[1:][-2:])]
            subject = said[-1].words or said[0].evidence.quote
            yield Occasion(
                "repeated_instruction", True, evidence, subject, len(said), round(min(weight, 0.85), 2)
            )


def _mentions(dialogue: Dialogue) -> Iterator[Mention]:
    sent: set[str] = set()
    for exchange, following in dialogue.with_next():
        prompt = exchange.spoken
        if prompt is None or len(prompt.text) > MAX_PROMPT_LENGTH or _is_sent_again(exchange, following):
            continue
        if exchange.carried:
            continue  # the "must" and "never" of a pasted text are not the person's
        if known := phrases.find("look_only", exchange.words) or phrases.find("preference", exchange.claims):
            topic = frozenset({f"<{known.lastgroup or 'look_only'}>"})
            words = prompt.text[known.start() : known.end()]
            yield Mention(topic, dialogue.quote(prompt, known.start()), exasperated=False, words=words)
            continue
        sentences = list(prose.sentences(exchange.words))
        rules = [sentence for sentence in sentences if _is_instruction(sentence[0])]
        # A whole task, word for word again, is a rewind or a retry; its conditions come along.
        if prompt.text in sent and len(rules) < len(sentences):
            continue
        sent.add(prompt.text)
        for rule in rules:
            stems = prose.topic(phrases.blank("rebuke", rule[0]))
            topic = frozenset(_SYNONYMS.get(stem, stem) for stem in stems)
            exasperated = bool(phrases.find("rebuke", rule[0]))
            if len(topic) >= 2:
                yield Mention(topic, dialogue.quote(prompt, rule.start()), exasperated)


def _is_instruction(sentence: str) -> bool:
    if len(sentence) > MAX_SENTENCE_LENGTH or sentence.endswith("?"):
        return False
    if phrases.find("rebuke", sentence):
        return True
    if not phrases.find("rule", sentence) or phrases.find("failure", sentence):
        return False
    clauses = (clause.strip() for clause in _CLAUSE_BREAK.split(sentence))
    orders = [clause for clause in clauses if not _DESCRIBES.match(clause) or " must " in clause]
    return bool(phrases.find("rule", ", ".join(orders)))


def _is_sent_again(exchange: Exchange, following: Exchange) -> bool:
    """Whether the prompt was stopped or taken back and then sent again. Only the second one counts."""
    if exchange.agent_acted and not exchange.stopped:
        return False
    if phrases.find("rebuke", following.words):
        return False
    return prose.likeness(prose.topic(exchange.words), prose.topic(following.words)) >= MIN_LIKENESS


def _group(mentions: list[Mention]) -> list[Instruction]:
    instructions: list[Instruction] = []
    by_stem: defaultdict[str, list[Instruction]] = defaultdict(list)
    for mention in mentions:
        stems = sorted(mention.topic)
        near = dict.fromkeys(known for stem in stems for known in by_stem[stem][-MAX_CANDIDATES_PER_STEM:])
        same = next((known for known in near if _same(known.mentions[0], mention)), None)
        if same is None:
            instructions.append(Instruction([mention]))
            for stem in stems:
                by_stem[stem].append(instructions[-1])
        elif not _same_prompt(same.mentions[-1].evidence, mention.evidence):
            same.mentions.append(mention)
    return instructions


def _same(first: Mention, later: Mention) -> bool:
    if later.exasperated:  # "I told you" vouches for a looser match
        shared = len(first.topic & later.topic)
        return shared >= 2 and shared / min(len(first.topic), len(later.topic)) >= MIN_LIKENESS
    return prose.likeness(first.topic, later.topic) >= MIN_LIKENESS


def _same_prompt(one: Evidence, other: Evidence) -> bool:
    return (one.session, one.turn) == (other.session, other.turn) or (bool(one.key) and one.key == other.key)


RULE = Rule(find, criterion="context_management", section="friction")
