"""Acts on the commands found in a sentence. What is lasting is only proposed, and is done after a yes."""

from handlers import commands
from handlers.core import actions
from handlers.core.context import Context
from handlers.core.events import Command, Envelope, Said
from handlers.core.messages import Button, Buttons
from handlers.sentences.language import follow_language
from handlers.sentences.points import points_in
from storage.queue import outbox
from storage.records.profile import Question
from storage.records.retro import Retro

YES = "yes"  # a confirming button's value starts with this


async def act(ctx: Context, said: Said, found: list[str], retro: Retro | None) -> Command | None:
    """Proposes the commands if any is lasting, and otherwise returns the first and queues the rest."""
    await follow_language(ctx, said.text)
    found = [commands.with_allowed_words(command) for command in found]
    retro_id = retro.id if retro else ""
    if not any(map(commands.is_lasting, found)):
        return in_order(ctx, found, said.ref, retro_id)
    yes = f"{YES} {ctx.message_key}"
    previews = [await commands.preview(ctx, command) for command in found]
    if instead := [one for one in previews if isinstance(one, str)]:
        return in_order(ctx, instead, said.ref, retro_id)
    lines = [one for one in previews if not isinstance(one, str)]
    buttons = [
        Button(ctx.text("button-yes"), yes, ctx.text("word-yes")),
        Button(ctx.text("button-no"), "/cancel", ctx.text("word-no")),
    ]
    ctx.say(ctx.paragraph("confirm"), *lines, Buttons(buttons))
    ctx.profile.pending = Question(yes, "/cancel", ctx.now, retro_id, commands=found, source=said.ref)
    return None


def tell_unconfirmed(ctx: Context, asked: Question, text: str = "") -> None:
    """Names the answers to points that lapse for want of a yes, unless the text takes those points up again.

    "2 is wrong" reads as a correction that is made, so the person may go on without noticing the question.
    """
    typed = [action for command in asked.commands for action in actions.parse(command)]
    named = {*points_in(text), *(action.target for action in actions.parse(text))}
    lapsed = [
        f"{actions.as_typed(one.verb, ctx.catalogue)} {one.target}"
        for one in typed
        if one.target and one.target not in named
    ]
    if lapsed:
        ctx.say(*(ctx.paragraph("confirm-lapsed", typed=command) for command in lapsed))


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
