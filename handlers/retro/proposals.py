"""Says in words what a retro's action would do, and asks for a yes to those that outlive the retro."""

from coach.results import Recommendation
from handlers.core import actions, confirming, wording
from handlers.core.actions import Action
from handlers.core.messages import Paragraph
from handlers.retro import recommendations, subjects
from handlers.retro.thread import Thread


def lines_for(thread: Thread, action: Action) -> list[Paragraph]:
    """Returns what the action would do, or nothing if it would be refused or asked about."""
    ctx, verb = thread.ctx, action.verb
    if verb in ("priority", "notes"):
        return [ctx.paragraph(f"will-{verb}", text=action.text)]
    if verb in recommendations.VERBS:
        return [_for_advice(thread, action, one) for one in recommendations.named_by(thread, action).values()]
    if not (found := thread.point(action.target or thread.only_point())):
        return []
    return [ctx.paragraph(f"will-{verb}", label=found[0], title=found[1].title.rstrip("."))]


def _for_advice(thread: Thread, action: Action, advice: Recommendation) -> Paragraph:
    if action.verb == "decline" and recommendations.is_accepted(thread, advice):
        return thread.ctx.paragraph("will-drop", text=advice.text)
    if action.verb == "accept" and actions.CONDITION.match(action.text):
        return thread.ctx.paragraph("will-reword", text=f"{advice.text} ({action.text})")
    return thread.ctx.paragraph(
        f"will-{action.verb}", text=action.text if action.verb == "reword" else advice.text
    )


def ask(thread: Thread) -> None:
    """Adds one question for all that was proposed in answer to this message."""
    proposed, thread.proposed = thread.proposed, []
    if lines := [line for action in proposed for line in lines_for(thread, action)]:
        commands = list(map(actions.as_command, proposed))
        thread.blocks += confirming.ask(thread.ctx, lines, commands, thread.ref, thread.retro.id)


def from_resolve(thread: Thread, text: str) -> bool:
    """Proposes the advice that words such as "I'll run the tests first" take on, with no model.

    Says whether they are about what the person will do, and so no account of how they work.
    """
    if not (wording.has_phrase(text, "will") or wording.has_phrase(text, "will-not")):
        return False
    among = recommendations.open_to(thread, "accept")
    for part in wording.contrasts_in(text):
        if not (label := subjects.advice_named(thread, part, among)):
            continue
        advice = among.pop(label)
        if wording.leaves_out(part):
            thread.proposed.append(Action("decline", label))
        elif wording.has_word(part, "not") or wording.has_phrase(
            part, "will-not"
        ):  # "I won't push untested" takes it, and "I won't test" does not
            recommendations.offer(thread, [advice])
        else:
            thread.proposed.append(Action("accept", label))
    if not (thread.proposed or thread.blocks) and among and wording.has_word(text, "trying"):
        thread.add("context-kept-resolve")
        recommendations.offer(thread, list(among.values()))
    return True
