"""Plain messages that are meant for a cohort, and not for the coach. A phone makes commands hard to type."""

import re
from datetime import timedelta

from msgspec.structs import replace

from handlers.core import actions
from handlers.core.context import Context
from handlers.core.events import Command, Said
from handlers.core.wording import listed, words_in
from handlers.groups import draft_edits, post
from handlers.retro import lifecycle
from handlers.retro.cohort_actions import WHOLE_REVIEW
from storage.groups import groups
from storage.groups.groups import GroupRef
from storage.records.profile import Dictation

_AWAITED_FOR = timedelta(minutes=15)
_EDITS = {"edit": draft_edits.EDIT, "post": post.EDIT}
# The commands that first ask, and what the button under each question gives.
_AFTER_A_YES = {
    "all": "approve {} all",
    "publish": "publish {} yes",
    "leave": "leave yes",
    "close": "close yes",
}
_REPLY_BUTTON = re.compile(r"/cohort @\w+ (?:reply [\d.]+|message)")
# "Cohort invite is broken" is a sentence, and must not end the invitation.
_WITHOUT_SLASH = re.compile(r"cohort\b(?!\s+(?:new|invite|close|remove)\s+\S)", re.IGNORECASE)
_DISPUTE = re.compile(r"^(?:dispute|оспорить)\b[\s:]*", re.IGNORECASE)


def await_words(ctx: Context, group_ref: GroupRef, verb: str, words: str) -> None:
    """Makes the next message complete this command. It names the group, as each has a draft 1.1."""
    label, _, rest = words.partition(" ")
    group, is_cohort = f"{group_ref.kind} @{group_ref.id[:8]}", group_ref.kind == "cohort"
    if is_cohort and label and verb in _EDITS:
        ctx.profile.pending = Dictation(f"{group} {verb} {label}", ctx.now, "edit")
    elif is_cohort and ((verb == "reply" and label and not rest) or (verb == "message" and not words)):
        ctx.profile.pending = Dictation(f"{group} {verb} {label}".strip(), ctx.now)
    elif verb in _AFTER_A_YES and not words.endswith("yes"):
        ctx.profile.pending = Dictation(f"{group} {_AFTER_A_YES[verb].format(words)}", ctx.now, "yes")


def is_no_edit(awaited: Dictation, text: str) -> bool:
    """Says whether an edit is awaited, and the text has not the form of one."""
    return awaited.takes == "edit" and not _EDITS[awaited.command.split()[2]].fullmatch(text.strip())


async def as_meant(ctx: Context, event: Said, awaited: Dictation | None) -> Command | Said:
    """Returns the cohort's command or dispute that a plain message stands for, or else the message."""
    text, catalogue = event.text.strip(), ctx.catalogue
    word = text.strip(".!`").casefold()
    if _REPLY_BUTTON.fullmatch(event.button):
        return Command(f"{event.button[1:]} {text}")
    if _WITHOUT_SLASH.match(text) and await _is_reviewer(ctx):
        return Command(text)
    if awaited and ctx.now - awaited.at < _AWAITED_FOR and not await lifecycle.answered_by(ctx, event):
        if word in ("cancel", catalogue.text("word-cancel")):
            ctx.say(ctx.aside("editing-ended" if awaited.takes == "edit" else "dictation-cancelled"))
            return Said("", event.ref)
        if awaited.takes != "yes":
            return Command(f"{awaited.command} {text}")
        # Not an "ok" or a 👍: what is sent to students cannot be called back.
        if (typed := set(words_in(text))) & listed("yes") and typed <= listed("yes") | listed("polite"):
            return Command(awaited.command)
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
