"""Reaches people who have not written to the bot: by a button in their channel, or a message to each."""

from collections.abc import Callable

from coach_prompts.texts import Value
from handlers.core.chat import SendLater, Undeliverable
from handlers.core.context import Context, queue_message
from handlers.core.events import Identity
from handlers.core.messages import Button, Buttons, Message
from storage import people
from storage.queue import outbox
from storage.vault import Vault

MAX_MENTIONS = 20


async def post_in(ctx: Context, vault: Vault, where: Identity, message: Message) -> bool:
    """Posts in a channel at once, so that the person can be told if the bot may not. Says whether it may."""
    chat = ctx.services.platforms[where.platform]
    try:
        await chat.post(where.user, message, thread=None, marker=outbox.new_key(), again=False)
    except SendLater:
        queue_message(vault, where, message)
    except Undeliverable:
        ctx.say(ctx.paragraph("cannot-post-there"))
        return False
    return True


async def invite_mentioned(
    ctx: Context, text: str, new_code: Callable[[], str | None], key: str, **values: Value
) -> bool:
    """Sends text `key` to each person whom `text` mentions, with a button for their code if they need one.

    Returns False if it names nobody to whom the bot can write first.
    """
    accounts = ctx.platform.accounts_in(text) if ctx.platform else []
    if not accounts:
        if "@" in text:
            ctx.say(ctx.paragraph("invite-cannot-write"))
        return False
    if len(accounts) > MAX_MENTIONS:
        ctx.say(ctx.paragraph("invite-too-many", count=MAX_MENTIONS))
        return True
    for account in accounts:
        # From their own outbox, where a message that cannot be delivered holds up nobody else's.
        who = Identity(ctx.who.platform, account)
        vault = await people.vault_of(ctx.services.database, who.platform, account)
        theirs = await Context.open(ctx.services, await people.beside(ctx.vault, vault.person) or vault, who)
        await theirs.learn_account()
        command = f"join {code}" if (code := new_code()) else "start"
        start = Button(theirs.text("button-start"), f"/{command}", f"{theirs.catalogue.command} {command}")
        theirs.say(
            theirs.paragraph(key, by=ctx.profile.name or ctx.who.user, **values),
            theirs.paragraph("consent-hello"),
            Buttons([*theirs.commands("sample").buttons, start]),
        )
    ctx.say(ctx.paragraph("invite-sent", count=len(accounts)))
    return True
