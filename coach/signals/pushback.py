"""The person corrects the agent. An occasion is a prompt that follows something the agent said or did."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coach.signals import phrases, prose
from coach.signals.dialogue import Dialogue, Exchange, edited
from coach.signals.occasion import Occasion

# Cues add up, and a prompt is pushback from this sum on.
ENOUGH = 1.0

_PASTED_ERROR = re.compile(
    r"Traceback \(most recent|\b[A-Z]\w*(?:Error|Exception)(?::| at )|^\W*(?:[Ee]rror|ERROR|fatal"
    r"|panic)\b[:\[ ]"
    r"|\bFAILED\b|npm ERR!|\berror TS\d|: error\b|\bUncaught \w|Failed to (?:compile|load|fetch|resolve)",
    re.MULTILINE,
)
_ASKS_WITHIN = 400


class Cue(NamedTuple):
    strength: float
    weight: float
    at: int


def find(dialogue: Dialogue) -> Iterator[Occasion]:
    before: Exchange | None = None  # the last exchange in which the agent acted
    has_changed = False
    for exchange, following in dialogue.with_next():
        if exchange.agent_acted:
            before = exchange
            has_changed = has_changed or _changed_something(dialogue, exchange)
        prompt = following.spoken
        if before is None or prompt is None or _is_resent(exchange, following):
            continue
        cues = list(_cues(before, following, _changed_something(dialogue, before), has_changed))
        if sum(cue.strength for cue in cues) < ENOUGH:
            yield Occasion("pushback", False, [dialogue.quote(prompt)], weight=0.1)
            continue
        top = max(cues, key=lambda cue: cue.weight)
        weight = min(top.weight + 0.04 * (len(cues) - 1), 0.8)
        yield Occasion("pushback", True, [dialogue.quote(prompt, top.at)], weight=round(weight, 2))


def _cues(before: Exchange, exchange: Exchange, just_changed: bool, has_changed: bool) -> Iterator[Cue]:
    assert exchange.prompt
    words = phrases.blank("harmless", prose.unquoted(exchange.words))
    opening = prose.trim_start(words)
    start = len(words) - len(opening)
    asked = before.reply is not None and "?" in phrases.fold(before.reply.text[-_ASKS_WITHIN:])
    if match := phrases.find("rebuke", words):
        yield Cue(1.0, 0.68, match.start())
    if match := phrases.find("correction", opening):
        yield Cue(1.0, 0.5, start + match.start())
    if phrases.opens("refusal", opening) and not asked:
        yield Cue(1.0, 0.48, start)
    if match := phrases.find("persists", opening):
        yield Cue(1.0, 0.45, start + match.start())
    # A fault in code that the agent has not touched is a new task.
    blame = 1.0 if just_changed else 0.5 if has_changed else 0.0
    if blame and (match := phrases.find("failure", opening)):
        yield Cue(blame, 0.33, start + match.start())
    if blame and (match := _PASTED_ERROR.search(exchange.prompt.text)):
        yield Cue(blame, 0.3, match.start())
    rest, hints = opening, set[str]()
    while len(hints) < 2 and (match := phrases.find("doubt", rest)):
        if match[0] not in hints:
            yield Cue(0.5, 0.28, start + match.start())
        hints.add(match[0])
        rest = rest.replace(match[0], " " * len(match[0]))
    if before.stopped:
        refused = any(turn.outcome == "rejected" for turn in before.work[-2:])
        carries_on = not prose.topic(phrases.blank("routine", words))
        if not carries_on:
            yield Cue(1.0 if refused else 0.5, 0.3, start)


def _changed_something(dialogue: Dialogue, exchange: Exchange) -> bool:
    if not any(turn.role == "tool" for turn in exchange.work):
        # Some formats record no tool calls; code in the reply is then the only trace of work.
        return any("```" in turn.text for turn in exchange.work)
    return any(edited(turn) or turn.action == "delegate" for turn in exchange.work)


def _is_resent(earlier: Exchange, later: Exchange) -> bool:
    """The same words again, after an interruption or a rewind, are one act."""
    unanswered = earlier.stopped or not earlier.agent_acted
    return unanswered and bool(earlier.words.strip()) and earlier.words.strip() == later.words.strip()
