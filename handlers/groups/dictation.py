"""Plain messages that are meant for a cohort, and not for the coach. A phone makes commands hard to type."""

import re
from datetime import timedelta

from msgspec.structs import replace

from handlers.core import actions
from handlers.core.context import Context
from handlers.core.events import Command, Said
from handlers.retro import lifecycle
from handlers.retro.cohort_actions import WHOLE_REVIEW
from storage.groups import groups
from storage.records.profile import Dictation

_AWAITED_FOR = timedelta(minutes=15)
_REPLY_BUTTON = re.compile(r"/cohort @\w+ (?:reply [\d.]+|message)")
# "Cohort invite is broken" is a sentence, and must not end the invitation.
_WITHOUT_SLASH = re.compile(r"cohort\b(?!\s+(?:new|invite|close|remove)\s+\S)", re.IGNORECASE)
_DISPUTE = re.compile(r"^(?:dispute|оспорить)\b[\s:]*", re.IGNORECASE)


def await_words(ctx: Context, group: str, verb: str, words: str) -> None:
    """Makes the next message complete this command. It names the cohort, as each has a draft 1.1."""
    label, _, rest = words.partition(" ")
    if label and (verb in ("edit", "post") or (verb == "reply" and not rest)):
        ctx.profile.pending = Dictation(f"cohort @{group} {verb} {label}", ctx.now)
    elif verb == "message" and not words:
        ctx.profile.pending = Dictation(f"cohort @{group} {verb}", ctx.now)


async def as_meant(ctx: Context, event: Said, awaited: Dictation | None) -> Command | Said:
    """Returns the cohort's command or dispute that a plain message stands for, or else the message."""
    text, catalogue = event.text.strip(), ctx.catalogue
    word = text.strip(".!`").casefold()
    if _REPLY_BUTTON.fullmatch(event.button):
        return Command(f"{event.button[1:]} {text}")
    if _WITHOUT_SLASH.match(text) and await _is_reviewer(ctx):
        return Command(text)
    if awaited and ctx.now - awaited.at < _AWAITED_FOR and not await lifecycle.answered_by(ctx, event):
        if word not in ("cancel", catalogue.text("word-cancel")):
            return Command(f"{awaited.command} {text}")
        ctx.say(ctx.aside("dictation-cancelled"))
        return Said("", event.ref)
    if word == catalogue.text("word-submit"):
        return Command("submit")
    if word == catalogue.text("button-private").casefold():
        return Command("private")
    if _DISPUTE.match(text) and not actions.parse(text):
        retro = await lifecycle.answered_by(ctx, event) or await lifecycle.latest(ctx)
        if retro and retro.cohort:
            return replace(event, text=f"dispute {WHOLE_REVIEW} {_DISPUTE.sub('', text)}")
    return event


async def _is_reviewer(ctx: Context) -> bool:
    return bool(await groups.members(ctx.services.database, person_id=ctx.vault.person, role="reviewer"))
