"""Works off one person's inbox in order. Each event's state, messages and follow-on work commit together."""

import logging
import re

import msgspec

from handlers import commands, consent, home, notes, retros, revisions, schedule, talk, twins, uploads, weekly
from handlers.desk import Desk
from handlers.events import (
    Alarm,
    Brought,
    Command,
    Deleted,
    Edited,
    Envelope,
    HomeOpened,
    Identity,
    NotesDue,
    Pressed,
    Pushed,
    ReviewDue,
    Said,
)
from handlers.forget import Erased
from handlers.services import Services
from handlers.twins import Twin
from storage import inbox, people

log = logging.getLogger(__name__)

_TRIES = 2
_SHOWN_AT_HOME = ("/pause", "/resume", "/skip")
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
                schedule.set_alarm(desk)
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
    """What needs no consent, or had it checked before it was taken in."""
    match event := envelope.event:
        case Alarm():
            await weekly.on_alarm(desk, envelope.slot)
        case Pushed():
            await uploads.take_push(desk, event)
        case HomeOpened():
            await home.show(desk)
        case Edited():
            consent.revise_held(desk, event)
            await revisions.on_edit(desk, event)
        case Deleted():
            consent.revise_held(desk, event)
            await revisions.on_delete(desk, event)
        case ReviewDue() if consent.is_given(desk.services, desk.profile):
            await retros.review_due(desk, event.retro)
        case ReviewDue():
            await consent.hold(desk, envelope)
        case NotesDue():
            await notes.send_again(desk, event)
        case Brought():
            await uploads.take_local(desk, event, envelope.slot)
        case Command() | Said() | Pressed():
            weekly.note_presence(desk)
            await _answer(desk, _as_meant(desk, event), envelope.slot)
            if isinstance(event, Pressed) and event.value in _SHOWN_AT_HOME:
                await home.show(desk)
    uploads.warn_of_secrets(desk, "secrets-in-message", envelope.secrets)


async def _answer(desk: Desk, event: Command | Said | Pressed, slot: str) -> None:
    has_files = isinstance(event, Said) and bool(event.files)
    typed = [] if has_files or isinstance(event, Pressed) else twins.parse(event.text)
    needs_consent = not (
        isinstance(event, Command) and commands.split(event.text)[0] in commands.WITHOUT_CONSENT
    )
    if consent.is_a_yes(desk, event):
        await consent.agree(desk)
    elif needs_consent and not consent.is_given(desk.services, desk.profile):
        await consent.hold(desk, Envelope(event, slot))
    elif typed == [Twin("retry")] and await inbox.revive(desk.vault):
        pass
    elif isinstance(event, Command):
        await commands.on_command(desk, event.text, slot)
    elif isinstance(event, Pressed):
        await talk.on_button(desk, event.value)
    elif event.files:
        await uploads.take_files(desk, event, slot)
    elif event.text.strip():
        await talk.on_message(desk, event)


def _as_meant(desk: Desk, event: Command | Said | Pressed) -> Command | Said | Pressed:
    if isinstance(event, Pressed) and event.value.startswith("/"):
        return Command(event.value[1:])
    if isinstance(event, Said) and not event.files:
        if command := _AS_COMMAND.fullmatch(event.text):
            return Command(command[1].strip())
        if schedule.answers_zone_question(desk, event.text):
            return Command(f"schedule {event.text}")
    return event
