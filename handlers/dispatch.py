"""Works off one person's inbox in order. Each event's state, messages and follow-on work commit together."""

import logging
import re

import msgspec

from handlers import commands, consent, retros, revisions, talk, twins, uploads
from handlers.desk import Desk
from handlers.events import (
    Brought,
    Command,
    Deleted,
    Edited,
    Envelope,
    Event,
    Identity,
    Pressed,
    ReviewDue,
    Said,
)
from handlers.forget import Erased
from handlers.services import Services
from handlers.twins import Twin
from storage import inbox, people

log = logging.getLogger(__name__)

_TRIES = 2
# A slash command cannot be typed in a thread or a terminal, so it is also taken as a message.
_AS_COMMAND = re.compile(r"\s*(?:/retro\b|(?=(?:help|memory(?: delete [\d ,]+)?)\s*$))(.*)", re.I | re.DOTALL)


async def work_off(services: Services, person: str) -> None:
    """The caller makes sure that no two of these run for one person."""
    while (vault := await people.open_vault(services.database, person)) and (
        waiting := await inbox.next_for(vault)
    ):
        who = Identity(waiting.platform, waiting.account)
        for _ in range(_TRIES):
            try:
                desk = await Desk.open(services, vault.fresh(), who)
                await _handle(desk, msgspec.json.decode(waiting.body, type=Envelope))
                inbox.finish(desk.vault, waiting.id)
                await desk.commit()
                break
            except Erased:
                return
            except Exception:
                log.exception("Event %d could not be handled", waiting.id)
        else:
            # It is kept for `retry`, and no longer holds up what came after it.
            desk = await Desk.open(services, vault, who)
            inbox.set_aside(vault, waiting.id)
            desk.profile.reading = None
            desk.say(desk.paragraph("handler-failed", event=str(waiting.id)))
            await desk.commit()


async def _handle(desk: Desk, envelope: Envelope) -> None:
    event = _as_meant(envelope.event)
    uploads.warn_of_secrets(desk, "secrets-in-message", envelope.secrets)
    typed = twins.parse(event.text) if isinstance(event, Command | Said) else []
    has_files = isinstance(event, Said) and bool(event.files)
    if event == Pressed(consent.AGREE) or (typed == [Twin("agree")] and not has_files):
        consent.agree(desk)
        return
    if not consent.is_given(desk.services, desk.profile) and not _needs_no_consent(event):
        consent.hold(desk, Envelope(event, envelope.slot))
        if not isinstance(event, Edited | Deleted):
            return
    if typed == [Twin("retry")] and await inbox.revive(desk.vault):
        return
    match event:
        case Command():
            await commands.on_command(desk, event.text, envelope.slot)
        case Said() if event.files:
            await uploads.take_files(desk, event, envelope.slot)
        case Said() if event.text.strip():
            await talk.on_message(desk, event)
        case Pressed():
            await talk.on_button(desk, event.value)
        case Edited():
            await revisions.on_edit(desk, event)
        case Deleted():
            await revisions.on_delete(desk, event)
        case Brought():
            await uploads.take_local(desk, event, envelope.slot)
        case ReviewDue():
            await retros.review_due(desk, event.retro)


def _as_meant(event: Event) -> Event:
    if isinstance(event, Said) and not event.files and (command := _AS_COMMAND.fullmatch(event.text)):
        return Command(command[1].strip())
    return event


def _needs_no_consent(event: Event) -> bool:
    return isinstance(event, Command) and commands.split(event.text)[0] in commands.WITHOUT_CONSENT
