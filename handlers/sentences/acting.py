"""Acts on the commands found in a sentence. What is lasting is only proposed, and is done after a yes."""

from handlers import commands
from handlers.core import actions, confirming
from handlers.core.actions import Action
from handlers.core.context import Context
from handlers.core.events import Command, Envelope, Said
from handlers.retro import discussion, recommendations
from handlers.sentences import targets
from handlers.sentences.language import follow_language
from handlers.sentences.points import points_in
from storage.queue import outbox
from storage.records.profile import Question
from storage.records.retro import Retro

_NEED_WORDS = ("reword", "priority")
# A look at the evidence, and the answers to a standing fact's question, which may share the message.
_KEEP_IT_OPEN = ("show", "here", "everywhere", "once")


async def act(ctx: Context, said: Said, found: list[str], retro: Retro | None) -> Command | None:
    """Proposes the commands if any is lasting, and otherwise returns the first and queues the rest."""
    await follow_language(ctx, said.text)
    found = [commands.with_allowed_words(command) for command in found]
    found = [targets.with_subject(ctx, command, said.text, retro) for command in found]
    retro_id = retro.id if retro else ""
    verb = next((command.split()[0] for command in found if targets.takes_point(command)), "")
    if verb and (thread := await discussion.thread_for_action(ctx, verb, retro_id)):
        retro_id = thread.retro.id
        found = targets.settle(thread, found, said.text)
    if not any(map(commands.is_lasting, found)):
        return in_order(ctx, found, said.ref, retro_id)
    assert ctx.envelope
    ctx.envelope.for_retro = retro_id
    previews = [await commands.preview(ctx, command) for command in found]
    if instead := [one for one in previews if isinstance(one, str)]:
        return in_order(ctx, instead, said.ref, retro_id)
    lines = [one for one in previews if not isinstance(one, str)]
    ctx.say(*confirming.ask(ctx, lines, found, said.ref, retro_id))
    return None


def tell_unconfirmed(ctx: Context, asked: Question, text: str = "") -> None:
    """Names the answers in a retro that lapse for want of a yes, unless the text takes them up again.

    "2 is wrong" reads as a correction that is made, so the person may go on without noticing the question.
    """
    typed = [action for command in asked.commands for action in actions.parse(command)]
    again = [one for one in actions.parse(text) if one.verb != "show"]
    settled = set(map(_subject_of, again or [Action("right", number) for number in points_in(text)]))
    lapsed = [
        _as_typed(ctx, one) for one in typed if (one.target or one.text) and _subject_of(one) not in settled
    ]
    if lapsed:
        ctx.say(*(ctx.paragraph("confirm-lapsed", typed=command) for command in lapsed))


async def pass_over(ctx: Context, asked: Question, value: str) -> None:
    """Deals with a question after which a retro's button was pressed in place of its answer."""
    retro_id, pressed = actions.from_button(value)
    if not asked.commands:
        return
    if pressed.verb in _KEEP_IT_OPEN:
        ctx.profile.pending = asked
        return
    label = ""
    if (
        pressed.target
        and retro_id == asked.retro
        and (thread := await discussion.thread_for_action(ctx, pressed.verb, retro_id))
    ):
        point = thread.point(pressed.target)
        label = point[0] if point else next(iter(recommendations.named_by(thread, pressed)), "")
    tell_unconfirmed(ctx, asked, f"{pressed.verb} {label}")


def _subject_of(action: Action) -> tuple[bool, str]:
    """Tells advice 1 from point 1."""
    return action.verb in recommendations.VERBS, action.target or action.verb


def _as_typed(ctx: Context, action: Action) -> str:
    entry = commands.named(action.verb)
    verb = entry.name_in(ctx.catalogue) if entry else actions.as_typed(action.verb, ctx.catalogue)
    return " ".join(filter(None, [verb, action.target, action.text if action.verb in _NEED_WORDS else ""]))


def in_order(ctx: Context, found: list[str], ref: str, retro: str) -> Command:
    """Returns the first command, and queues the others. Those of a retro are for this one."""
    assert ctx.envelope
    ctx.envelope.for_retro = retro
    for command in found[1:]:
        event = Command(command, ref=ref)
        ctx.later(
            Envelope(
                event,
                outbox.new_key(),
                is_interpreted=True,
                for_retro=retro,
                answer_in=ctx.envelope.answer_in,
            )
        )
    return Command(found[0], ref=ref)
