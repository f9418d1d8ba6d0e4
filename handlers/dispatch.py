"""Handles one inbox event, and commits its state, messages and follow-on events in one transaction."""

import logging
from contextlib import suppress

import msgspec

from handlers import failed_events, metrics, routing
from handlers.account import schedule
from handlers.core import relayed, tasks
from handlers.core.context import Context
from handlers.core.events import Command, Envelope, Identity, Pressed, Said
from handlers.core.group_events import GROUP_ACCOUNT
from handlers.core.messages import Message
from handlers.core.services import Services
from handlers.groups import routing as group_routing
from handlers.privacy import replay
from handlers.privacy.forget import Erased
from handlers.retro import model_outage
from storage import people, withdrawals
from storage.database import is_outage, is_overtaken
from storage.queue import inbox
from storage.vault import OWN, Vault

log = logging.getLogger(__name__)

_TRIES = 2


async def handle_all(services: Services, person: str) -> None:
    """Handles all that is due for the person. The caller makes sure that nothing else does meanwhile."""
    while (vault := await people.open_vault(services.database, person)) and (
        waiting := await inbox.next_for(vault)
    ):
        await handle(services, vault, waiting)


async def handle(services: Services, vault: Vault, waiting: inbox.Waiting) -> None:
    """Handles the event, or sets it aside if that fails twice.

    An outage of the database or the disk is raised, as it is no fault of the event's.
    """
    if await _apply_missed_withdrawals(services, vault, waiting):
        return  # they may have changed this event too, so the caller reads it again
    for _ in range(_TRIES):
        try:
            with suppress(Erased):
                await _run_and_commit(services, vault.fresh(), waiting)
        except Exception as error:
            if is_outage(error) or is_overtaken(error):
                raise
            log.exception("Event %d could not be handled", waiting.id)
        else:
            services.committed()
            return
    await set_aside(services, vault, waiting)


async def set_aside(services: Services, vault: Vault, waiting: inbox.Waiting) -> None:
    """Keeps the event for `retry`, so that it no longer holds up later ones, and has its person told."""
    await failed_events.set_aside(services, vault, waiting)
    await vault.commit()
    metrics.events.labels("set_aside").inc()
    services.committed()


async def _run_and_commit(services: Services, vault: Vault, waiting: inbox.Waiting) -> None:
    """Commits what the handler staged, or if it stopped early, only what is to become of the event."""
    envelope = msgspec.json.decode(waiting.body, type=Envelope)
    if waiting.account == GROUP_ACCOUNT:
        inbox.finish(vault, waiting.id)
        await group_routing.handle(services, vault, envelope.event)
        await vault.commit()
        metrics.events.labels("done").inc()
        return
    try:
        await _run_for_person(await _open_context(services, vault.fresh(), waiting), waiting, envelope)
        return
    except tasks.ChangeQueue as change:
        envelope.result = change.result
        inbox.change_queue(vault, waiting, msgspec.json.encode(envelope))
    except tasks.NotYet as wait:
        await _pause(await _open_context(services, vault, waiting), waiting, envelope, wait)
    except model_outage.StillAway as away:
        inbox.finish(vault, waiting.id)
        model_outage.put_off(await _open_context(services, vault, waiting), away.due)
    except relayed.Unconfirmed as stopped:
        inbox.finish(vault, waiting.id)
        services.unconfirmed(stopped.message, stopped.question)
    await vault.commit()


async def _run_for_person(ctx: Context, waiting: inbox.Waiting, envelope: Envelope) -> None:
    corrections = metrics.corrections_in(ctx.memory)
    ctx.envelope = envelope
    decided = relayed.decisions(ctx)
    await routing.handle(ctx, envelope)
    relayed.stop_if_changed(ctx, decided)
    if ctx.is_task:  # its long step is no longer needed, and the rest may only be committed from their queue
        raise tasks.ChangeQueue
    model_outage.plan(ctx)
    schedule.set_alarm(ctx)
    inbox.finish(ctx.vault, waiting.id)
    inbox.resume_paused(ctx.vault)
    reviews = metrics.reviews_staged_in(ctx.vault)
    await ctx.commit()
    metrics.events.labels("done").inc()
    metrics.count(reviews, metrics.corrections_in(ctx.memory) - corrections)


async def _pause(ctx: Context, waiting: inbox.Waiting, envelope: Envelope, wait: tasks.NotYet) -> None:
    vault, profile, ctx.envelope = ctx.vault, ctx.profile, envelope
    if waiting.is_task:  # paused from there, it could miss the commit that should resume it
        inbox.change_queue(vault, waiting, waiting.body)
        return
    if isinstance(envelope.event, Command | Said | Pressed) and not envelope.is_interpreted:
        profile.pending, envelope.is_interpreted = None, True
        vault.profiles.put(OWN, profile)
        if isinstance(envelope.event, Said) and not envelope.event.files and ctx.platform:
            ctx.send(Message([ctx.paragraph("seen-while-reading")], purpose="progress"))
    envelope.for_retro = envelope.for_retro or wait.for_retro
    inbox.rewrite(vault, waiting, msgspec.json.encode(envelope))
    inbox.pause(vault, waiting.id)


async def _apply_missed_withdrawals(services: Services, vault: Vault, waiting: inbox.Waiting) -> bool:
    """Says whether there were any, as there are after an older database was put back by hand.

    A task may not apply them, so it goes back to the person's queue.
    """
    folder = withdrawals.folder_of(services.database)
    if not withdrawals.has_any(vault, folder):
        return False
    try:
        ctx = await _open_context(services, vault.fresh(), waiting)
        if not waiting.is_task:
            return await replay.catch_up(ctx, folder)
        if is_behind := bool(replay.missed(ctx, folder)):
            inbox.change_queue(ctx.vault, waiting, waiting.body)
            await ctx.vault.commit()
            services.committed()
        return is_behind
    except Exception as error:
        if is_outage(error) or is_overtaken(error):
            raise
        log.exception("A recorded withdrawal could not be applied")
        return False  # it must not keep the person from anything else, such as `forget`


async def _open_context(services: Services, vault: Vault, waiting: inbox.Waiting) -> Context:
    ctx = await Context.open(services, vault, Identity(waiting.platform, waiting.account))
    ctx.event_id, ctx.is_task = waiting.key, waiting.is_task
    return ctx
