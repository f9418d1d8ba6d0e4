"""The person refuses a step. An occasion is a run in which the agent proposed an edit, command or plan."""

from collections.abc import Iterator

from coach.signals import files
from coach.signals.dialogue import Dialogue
from coach.signals.occasion import Occasion


def find(dialogue: Dialogue) -> Iterator[Occasion]:
    for exchange, following in dialogue.with_next():
        # One key press refuses every call that is waiting, so a run has one signal at most.
        refused = [turn for turn in exchange.work if turn.outcome == "rejected"]
        if refused:
            step = refused[0]
            said = dialogue.asked(following) if following.spoken and exchange.stopped else []
            evidence = [*dialogue.asked(exchange), dialogue.quote(step), *said]
            subject = (
                files.name(step.target) if step.action == "edit" else step.target.partition("\n")[0][:80]
            )
            weight = 0.2 + 0.15 * bool(said) + 0.07 * (step.action in ("edit", "shell"))
            yield Occasion("rejected_action", True, evidence, subject, len(refused), round(weight, 2))
        elif exchange.prompt and any(
            turn.action in ("edit", "shell", "ask") and turn.outcome == "ok" for turn in exchange.work
        ):
            yield Occasion("rejected_action", False, dialogue.asked(exchange), weight=0.1)
