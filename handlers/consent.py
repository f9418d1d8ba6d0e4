"""Nothing is read, and nothing goes to a model, until the person has agreed to where it goes."""

import msgspec

from handlers.desk import Desk
from handlers.events import Command, Deleted, Edited, Envelope, Said
from handlers.messages import Button, Buttons
from handlers.services import Services
from storage import people
from storage.records import Profile

AGREE = "agree"


def is_given(services: Services, profile: Profile) -> bool:
    """A new provider needs a new yes. Going without a model does not."""
    if profile.agreed_to is None:
        return False
    return profile.agreed_to == str(services.provider) or services.provider.kind == "none"


def hold(desk: Desk, envelope: Envelope) -> None:
    """Keeps the event for after consent. Its files are not fetched."""
    event = envelope.event
    if isinstance(event, Edited | Deleted):
        _revise_held(desk, event)
        return
    # A greeting from a newcomer needs no answer later; a line in a running discussion does.
    greeting = isinstance(event, Said) and not event.files and desk.profile.agreed_to is None
    if not greeting:
        desk.profile.held.append(msgspec.json.encode(envelope))
    if desk.profile.asked_about == str(desk.services.provider) and isinstance(event, Said) and event.files:
        desk.say(desk.paragraph("consent-waiting"), _button(desk))
    else:
        ask(desk)


def ask(desk: Desk) -> None:
    services = desk.services
    desk.profile.asked_about = str(services.provider)
    desk.say(
        desk.paragraph("consent-changed" if desk.profile.agreed_to else "consent-hello"),
        desk.paragraph("consent-keeps", days=services.keep_logs.days),
        desk.paragraph(f"consent-model-{services.provider.kind}", host=services.provider.host),
        desk.paragraph("consent-ask"),
        _button(desk),
    )


def agree(desk: Desk) -> None:
    if is_given(desk.services, desk.profile):
        desk.say(desk.aside("consent-already"))
    elif desk.profile.asked_about != str(desk.services.provider):
        ask(desk)  # a yes counts only for words that they were shown
    else:
        held = _held(desk)
        grant(desk)
        # A `/retro` typed before the upload would only say that there are no logs.
        uploads = [e for e in held if isinstance(e.event, Said) and e.event.files]
        waiting = [e for e in held if not (uploads and isinstance(e.event, Command))]
        for envelope in waiting:
            desk.later(envelope)
        if not waiting:
            desk.say(desk.paragraph("consent-thanks"), desk.paragraph("where-logs-are"))


def grant(desk: Desk) -> None:
    desk.profile.agreed_to = str(desk.services.provider)
    desk.profile.held = []
    people.keep(desk.vault)


def _button(desk: Desk) -> Buttons:
    return Buttons([Button(desk.words.text("button-agree"), AGREE, AGREE)])


def _held(desk: Desk) -> list[Envelope]:
    return [msgspec.json.decode(body, type=Envelope) for body in desk.profile.held]


def _revise_held(desk: Desk, change: Edited | Deleted) -> None:
    kept = []
    for envelope in _held(desk):
        if isinstance(said := envelope.event, Said) and said.ref == change.ref:
            if isinstance(change, Deleted):
                continue
            said.text, said.files = change.text, [file for file in said.files if file.id in change.files]
        kept.append(msgspec.json.encode(envelope))
    desk.profile.held = kept
