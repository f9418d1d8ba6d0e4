"""The person corrects the agent. An occasion is a prompt that follows something the agent said or did."""

from collections.abc import Iterator
from typing import NamedTuple

from coach.signals import pasted, phrases, prose
from coach.signals.dialogue import Dialogue, Exchange, edited
from coach.signals.occasion import Occasion
from coach.signals.rule import Rule, in_each_session

# Cues add up, and a prompt is pushback from this sum on.
MIN_STRENGTH = 1.0

# Lengths in characters.
_HINTS_WITHIN = 250
_CONCEDES_WITHIN = 100
_OBJECTS_WITHIN = 100
_MAX_REASON_LENGTH = 250
_MIN_QUOTED_LENGTH = 40


class Cue(NamedTuple):
    """One sign of pushback. `strength` counts towards detecting it, and `weight` towards showing it."""

    strength: float
    weight: float
    at: int


def find(dialogue: Dialogue) -> Iterator[Occasion]:
    before: Exchange | None = None  # the last exchange in which the agent acted
    blame = 0.0  # a fault in code that the agent has not touched is a new task
    for exchange, following in dialogue.with_next():
        if exchange.agent_acted:
            before = exchange
            blame = 1.0 if _changed_something(exchange) else min(blame, 0.5)
        prompt = following.spoken
        if before is None or prompt is None or _is_resent(exchange, following):
            continue
        cues = [*_cues_in_words(before, following, blame), *_cues_in_structure(before, following, blame)]
        if sum(cue.strength for cue in cues) < MIN_STRENGTH:
            yield Occasion("pushback", False, [dialogue.quote(prompt)], weight=0.1)
            continue
        top = max(cues, key=lambda cue: cue.weight)
        weight = min(top.weight + 0.04 * (len(cues) - 1), 0.8)
        yield Occasion(
            "pushback",
            True,
            [dialogue.quote(prompt, top.at)],
            dialogue.about(prompt),
            weight=round(weight, 2),
        )


def objects(exchange: Exchange) -> bool:
    """Whether the prompt opens with at least a hint of disagreement."""
    opening = prose.trim_start(exchange.claims)[:_OBJECTS_WITHIN]
    tables: tuple[phrases.Table, ...] = ("rebuke", "correction", "persists", "doubt")
    return bool(phrases.opens("refusal", opening)) or any(phrases.find(table, opening) for table in tables)


def _cues_in_words(before: Exchange, exchange: Exchange, blame: float) -> Iterator[Cue]:
    assert exchange.prompt
    words = exchange.claims
    opening = prose.trim_start(words)
    start = len(words) - len(opening)
    asked = before.reply is not None and prose.ends_asking(before.reply.text)
    if match := phrases.find("rebuke", opening):
        yield Cue(1.0, 0.68, start + match.start())
    if match := phrases.find("correction", opening):
        yield Cue(1.0, 0.5, start + match.start())
    if not asked and phrases.opens("refusal", prose.after_filler(words)):
        yield Cue(1.0, 0.48, start)
    if match := phrases.find("persists", opening):
        yield Cue(1.0, 0.45, start + match.start())
    if blame and (match := phrases.find("failure", opening)):
        yield Cue(blame, 0.33, start + match.start())
    yield from _hints(exchange, _HINTS_WITHIN)


def _hints(exchange: Exchange, within: int) -> Iterator[Cue]:
    """Yields at most two weak signs of doubt from the prompt's first characters."""
    # Measured on all of their words, so that the "but" of "if it is set, but empty" opens nothing.
    start = len(exchange.words) - len(prose.trim_start(prose.unquoted(exchange.words)))
    rest = exchange.claims[start : start + within]
    for _ in range(2):
        if match := phrases.find("doubt", rest):
            yield Cue(0.5, 0.28, start + match.start())
            rest = rest.replace(match[0], phrases.spaces(match))


def _cues_in_structure(before: Exchange, exchange: Exchange, blame: float) -> Iterator[Cue]:
    assert exchange.prompt
    if before.stopped and not _carries_on(exchange):
        yield Cue(1.0 if _gives_reason_for_refusal(before, exchange) else 0.5, 0.3, 0)
    if before.reply and _quotes_back(exchange.prompt.text, before.reply.text):
        # In terminal output, the line is only the command that the agent gave them to run.
        yield Cue(blame / 2 if exchange.carried else 0.5, 0.2, 0)
    answer = next((turn.text for turn in exchange.work if turn.role == "agent"), "")
    answer = phrases.fold(answer[:_CONCEDES_WITHIN])
    if phrases.find("apologises", answer) and not _carries_on(exchange):
        yield Cue(1.0, 0.25, 0)
    elif phrases.find("concedes", answer) and _invites_concession(before, exchange):
        yield Cue(0.5, 0.25, 0)
    if blame and (cue := _cue_in_paste(exchange, answer, blame)):
        yield cue


def _cue_in_paste(exchange: Exchange, answer: str, blame: float) -> Cue | None:
    """Returns the strongest sign in what was pasted. One paste is one sign, however much it shows."""
    assert exchange.prompt
    carried = exchange.carried
    if carried and carried.what != "output":
        return Cue(1.0, 0.3, carried.at)
    if phrases.find("example", exchange.words.lstrip().partition("\n")[0]):
        return None
    if error := pasted.ERROR.search(exchange.prompt.text):
        return Cue(blame, 0.3, error.start())
    if carried and phrases.find("diagnoses", answer):
        return Cue(blame, 0.3, carried.at)
    return Cue(blame / 2, 0.2, carried.at) if carried else None


def _invites_concession(before: Exchange, exchange: Exchange) -> bool:
    """Whether the prompt leads with something to give way to. Agents also agree with any passing thought."""
    leads = before.stopped or exchange.carried or any(_hints(exchange, _OBJECTS_WITHIN))
    return bool(leads) and not _carries_on(exchange)


def _gives_reason_for_refusal(before: Exchange, exchange: Exchange) -> bool:
    """Whether a brief statement follows a refused step. A question or a long prompt may be the next task."""
    assert exchange.prompt
    refused = any(turn.outcome == "rejected" for turn in before.work[-2:])
    return refused and len(exchange.prompt.text) <= _MAX_REASON_LENGTH and "?" not in exchange.words


def _carries_on(exchange: Exchange) -> bool:
    """Whether the person says "continue" or turns to something else."""
    words = exchange.words
    return prose.opens_new_subject(words) or not prose.topic(phrases.blank("routine", words))


def _quotes_back(prompt: str, reply: str) -> bool:
    """Whether the prompt pastes a line of the reply, as people do in order to dispute it."""
    reply = _without_markup(reply)
    lines = _without_markup(prompt[: prose.HEAD]).splitlines()
    return any(
        len(line) >= _MIN_QUOTED_LENGTH and line[-_MIN_QUOTED_LENGTH:] in reply
        for line in map(str.strip, lines)
    )


def _without_markup(text: str) -> str:
    return text.replace("*", "").replace("`", "")


def _changed_something(exchange: Exchange) -> bool:
    if not any(turn.role == "tool" for turn in exchange.work):
        # Some formats record no tool calls; code in the reply is then the only trace of work.
        return any("```" in turn.text for turn in exchange.work)
    return any(edited(turn) or turn.action == "delegate" for turn in exchange.work)


def _is_resent(earlier: Exchange, later: Exchange) -> bool:
    """Whether much the same prompt was sent again after an interruption or a rewind."""
    if earlier.agent_acted and not earlier.stopped:
        return False
    alike = prose.likeness(prose.topic(earlier.words), prose.topic(later.words))
    return alike >= (1.0 if earlier.agent_acted else 0.5)


RULE = Rule(
    in_each_session(find),
    criterion="task_framing",
    section="friction",
    over_when_it_ends=True,
    lead_only=True,
)
