"""The person refuses a step. An occasion is a run in which the agent proposed an edit, command or plan."""

from collections.abc import Iterator

from coach.signals import files, prose, pushback
from coach.signals.dialogue import Dialogue, Exchange
from coach.signals.occasion import Occasion
from coach.signals.quotes import shorten
from coach.signals.rule import Rule, in_each_session
from transcripts.session import Turn


def find(dialogue: Dialogue) -> Iterator[Occasion]:
    for exchange, following in dialogue.with_next():
        # One key press refuses every call that is waiting, so a run has one signal at most.
        refused = [turn for turn in exchange.work if _is_refusal(turn, exchange, following)]
        if refused:
            step = refused[-1]
            said = dialogue.asked(following) if following.spoken and exchange.stopped else []
            evidence = (
                [dialogue.quote(step), *said] if said else [*dialogue.asked(exchange), dialogue.quote(step)]
            )
            subject = files.name(step.target) if step.action == "edit" else shorten(step.target)
            # Sending a plan back with changes is what plans are for.
            weight = _weight(following) if said and step.action != "ask" else 0.15
            yield Occasion("rejected_action", True, evidence, subject, len(refused), weight)
        elif exchange.prompt and any(
            turn.action in ("edit", "shell", "ask") and turn.outcome == "ok" for turn in exchange.work
        ):
            yield Occasion("rejected_action", False, dialogue.asked(exchange), weight=0.1)


def _is_refusal(turn: Turn, exchange: Exchange, following: Exchange) -> bool:
    """A plan that is approved into a fresh session is logged as refused, where the two meet."""
    if turn.outcome != "rejected":
        return False
    if turn.action == "ask" and following.prompt is None:
        return False
    return exchange.prompt is not None or turn.action in ("edit", "shell")


def _weight(following: Exchange) -> float:
    """A limit or an objection is worth a talk; a change of the person's own mind less so."""
    if prose.opens_new_subject(following.words):
        return 0.2
    return 0.45 if pushback.objects(following) else 0.36


RULE = Rule(
    in_each_session(find),
    criterion="trust_calibration",
    section="friction",
    over_when_it_ends=True,
    everyday=True,
)
