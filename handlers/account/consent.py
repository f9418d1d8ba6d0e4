"""Asks for consent. Until it is given, nothing is read and nothing goes to a model."""

import msgspec

from handlers.account import schedule
from handlers.core.actions import days_asked_for
from handlers.core.context import Context
from handlers.core.events import Alarm, Command, Envelope, Pressed, Said
from handlers.core.messages import Button, Buttons
from handlers.core.services import Services
from handlers.core.wording import listed, words_in
from storage import people
from storage.groups import groups
from storage.records.profile import Profile, Question
from transcripts.formats import is_conversation

AGREE = "agree"


def is_given(services: Services, profile: Profile) -> bool:
    """Says whether the person has agreed to the model in use.

    A new provider needs a new yes. Going without a model does not.
    """
    if profile.agreed_to is None:
        return False
    return profile.agreed_to == str(services.provider) or services.provider.kind == "none"


def is_a_yes(ctx: Context, event: Command | Said | Pressed) -> bool:
    """Says whether the message gives consent.

    Once consent is given, "I agree" is an ordinary thing to say to a coach.
    """
    if isinstance(event, Pressed):
        return event.value == AGREE
    said = "" if isinstance(event, Said) and event.files else event.text.strip(" .!`").lower()
    is_typed = said in ctx.catalogue.in_every_language("typed-agree")
    if is_typed or is_given(ctx.services, ctx.profile):
        return is_typed
    # Any other word could be a condition or a "not".
    words, verbs = set(words_in(said)), listed("agree") | {AGREE}
    return "?" not in said and bool(words & verbs) and words <= verbs | listed("agreeing")


async def hold(ctx: Context, envelope: Envelope) -> None:
    """Keeps the event for after consent. Its files are not fetched."""
    event = envelope.event
    # A greeting from a newcomer needs no answer later; a line in a running discussion does.
    greeting = isinstance(event, Said) and not event.files
    if isinstance(event, Command):
        greeting, ctx.profile.language = event.text == "start", ctx.profile.language or event.language
    if not (greeting and ctx.profile.agreed_to is None):
        ctx.profile.held.append(msgspec.json.encode(envelope))
        if isinstance(event, Command) and event.ref and ctx.profile.agreed_to is None:  # from a sentence
            ctx.say(ctx.paragraph("consent-first"))
    elif isinstance(event, Said) and is_conversation(event.text):
        ctx.say(ctx.paragraph("consent-paste-again"))
    if ctx.profile.asked_about == str(ctx.services.provider) and isinstance(event, Said) and event.files:
        ctx.say(ctx.paragraph("consent-waiting"), _button(ctx))
    else:
        await ask(ctx)


async def ask(ctx: Context) -> None:
    await ctx.learn_account()
    services = ctx.services
    ctx.profile.asked_about = str(services.provider)
    ctx.profile.pending = Question(AGREE, "/cancel", ctx.now)
    is_new = ctx.profile.agreed_to is None
    offer = ["sample"] if is_new and ctx.platform else []
    ctx.say(
        ctx.paragraph("consent-hello" if is_new else "consent-changed"),
        *(ctx.paragraph("sample-offer") for _ in offer),
        ctx.paragraph("consent-keeps", days=services.keep_logs.days),
        ctx.paragraph(f"consent-model-{services.provider.kind}", host=services.provider.host),
        ctx.paragraph("consent-ask"),
        Buttons([*ctx.commands(*offer).buttons, *_button(ctx).buttons]),
    )


async def agree(ctx: Context) -> None:
    if is_given(ctx.services, ctx.profile):
        ctx.say(ctx.aside("consent-already"))
    elif ctx.profile.asked_about != str(ctx.services.provider):
        await ask(ctx)  # a yes counts only for words that they were shown
    else:
        held = _held(ctx)
        grant(ctx)
        # A `/retro` typed before the upload would only say that there are no logs.
        uploads = [e for e in held if isinstance(e.event, Said) and e.event.files]
        waiting = [
            e for e in held if not (uploads and isinstance(e.event, Command) and days_asked_for(e.event.text))
        ]
        for envelope in waiting:
            ctx.later(envelope)
        if any(isinstance(e.event, Alarm) for e in waiting):
            schedule.unmark_served(ctx.profile)
            ctx.say(ctx.paragraph("consent-thanks"))
        elif not waiting:
            ctx.say(ctx.paragraph("consent-thanks"), ctx.paragraph("where-logs-are"))
        joins = [e.event.text.rpartition(" ")[2] for e in held if isinstance(e.event, Command)]
        schedule.enrol(ctx, paused=await _leads_to_cohort(ctx, joins))


async def _leads_to_cohort(ctx: Context, codes: list[str]) -> bool:
    """Says whether they came by a cohort's invitation.

    A student came for their course, and should not hear from the bot every Friday as well.
    """
    database = ctx.services.database
    found = [await groups.invitation(database, code) for code in codes]
    return any(
        [await groups.find(database, id=one.group, kind="cohort") for one in found if one and one.group]
    )


def grant(ctx: Context) -> None:
    ctx.profile.agreed_to = str(ctx.services.provider)
    ctx.profile.held = []
    people.keep(ctx.vault)


def _button(ctx: Context) -> Buttons:
    return Buttons([Button(ctx.catalogue.text("button-agree"), AGREE, ctx.text("typed-agree"))])


def _held(ctx: Context) -> list[Envelope]:
    return [msgspec.json.decode(body, type=Envelope) for body in ctx.profile.held]
