"""The sample retro: the demo's logs, answered by the real handlers on a vault that is never committed.

All that is kept of it is one record, which expires. Its review comes from rules, so it is there at once and
needs no consent.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import lru_cache
from pathlib import Path

from msgspec import structs

from coach.discussion.context import Discussion
from coach.evidence import Evidence
from coach.lookup import LazyLogs, Logs, summarise
from coach.memory import follow_up
from coach.memory.items import Memory
from coach.memory.trajectory import week_of
from coach.models.metered import Metered
from coach.review.pipeline import Reviewer
from coach.week.counting import count_week, main_day
from handlers.account import consent
from handlers.core import actions, tasks, week_message
from handlers.core.context import Context
from handlers.core.events import Envelope, Said
from handlers.core.messages import Block, Message
from handlers.retro.opening import add_opening
from handlers.retro.thread import Thread
from storage.queue import outbox
from storage.records.retro import Retro
from storage.records.sample import Sample
from storage.vault import OWN, Vault
from transcripts.extract import Extract
from transcripts.reading import read_paths
from transcripts.scrub import Scrubber
from transcripts.selection import Selection
from transcripts.session import Session

_ID_PREFIX = "sample-"
_KEPT = timedelta(days=1)
# For someone who has a retro of their own, a later message is more likely to be about that.
_FOLLOWS_ON = timedelta(hours=1)


@dataclass(kw_only=True)
class _SampleContext(Context):
    """A context in which only marked messages and the model's cost reach the person."""

    owner: Context

    def send(self, message: Message, *, thread: str | None = None, message_key: str | None = None) -> None:
        file = message.file and structs.replace(
            message.file,
            name=f"sample-{message.file.name}",
            text=f"{self.text('sample-title')}\n\n{message.file.text}",
        )
        is_muted = self.owner.services.model and not self.services.model
        mark = (self.paragraph if file else self.aside)(
            "sample-mark-no-consent" if is_muted else "sample-mark"
        )
        self.owner.send(Message([*message.blocks, mark] if file else [mark, *message.blocks], file))

    def later(self, envelope: Envelope, delay: float = 0) -> None:
        """Queues nothing: a follow-on event would be handled for the person themselves."""

    def metered(self) -> Metered | None:
        return self.services.metered(self.owner.vault, keep=False)

    def _for_platform(self, key: str) -> str:
        return f"{key}-sample" if self.catalogue.has(f"{key}-sample") else super()._for_platform(key)


@dataclass
class _SampleThread(Thread):
    ctx: _SampleContext

    @property
    def can_review_again(self) -> bool:
        return False

    async def logs_of(self, evidence: Iterable[Evidence]) -> Logs:
        return Logs((await _logs(self.ctx)).sessions)

    async def discussion(self) -> Discussion:
        sessions = {session.id: session for session in (await _logs(self.ctx)).sessions}

        async def read(ids: Sequence[str]) -> AsyncIterator[list[Session]]:
            yield [sessions[id] for id in ids]

        logs = LazyLogs(map(summarise, sessions.values()), set(sessions), read, self.ctx.phrases.zone)
        return self.discussion_of(logs)

    def save(self) -> None:
        self.retro.active_at = self.ctx.now
        if self.retro.state == "skipped":
            self.ctx.owner.vault.samples.remove(OWN)
        else:
            self.ctx.owner.vault.samples.put(OWN, Sample(self.retro, self.ctx.memory), _KEPT)


async def show(ctx: Context, args: str) -> None:
    """Opens a new sample. It stands in the chat itself, since a thread would take one more tap."""
    if ctx.platform is None:
        ctx.say(ctx.paragraph("sample-in-terminal"))
        return
    await ctx.learn_account()
    thread, blocks = await _new(ctx, _ID_PREFIX + outbox.new_key())
    next_step = "logs" if consent.is_given(ctx.services, ctx.profile) else "start"
    buttons = ctx.commands(next_step, "sample end")
    buttons.buttons[0].label = ctx.text("sample-own-logs")
    ctx.say(*blocks, ctx.paragraph("sample-closing"), buttons, message_key=thread.retro.id)
    thread.save()


async def end(ctx: Context, args: str) -> None:
    ctx.vault.samples.remove(OWN)
    ctx.say(ctx.paragraph("sample-ended"), ctx.commands("start"))


async def withdraw(ctx: Context, ref: str) -> bool:
    """Starts the sample afresh if it holds this message, and says whether it did."""
    held = await ctx.vault.samples.get(OWN)
    if not (held and ref and any(line.ref == ref for line in held.retro.lines)):
        return False
    (await _new(ctx, held.retro.id))[0].save()
    return True


def is_its_id(retro_id: str) -> bool:
    return retro_id.startswith(_ID_PREFIX)


async def thread_of(ctx: Context, retro_id: str) -> Thread:
    """Returns the sample with this id. One that has ended is made again, so that its buttons still work."""
    held = await ctx.vault.samples.get(OWN)
    return _thread(ctx, held) if held and held.retro.id == retro_id else (await _new(ctx, retro_id))[0]


async def meant_by(ctx: Context, said: Said | None = None) -> str | None:
    """Returns the id of the sample that the message answers or follows on from, if it does."""
    named = ctx.envelope.for_retro if ctx.envelope else ""
    if said and not named:
        root = await outbox.key_of(ctx.vault, said.thread) if said.thread else None
        named = root or actions.from_button(said.button)[0]
    if is_its_id(named):
        return named
    if not (held := await ctx.vault.samples.get(OWN)) or await ctx.vault.retros.has(named):
        return None
    spoke_at = held.retro.active_at
    own = (await ctx.vault.retro_heads.find()).values()
    is_over = any(head.active_at > spoke_at for head in own) or (own and ctx.now - spoke_at > _FOLLOWS_ON)
    return None if is_over or await tasks.unfinished(ctx, tasks.is_upload) else held.retro.id


async def _new(ctx: Context, id: str) -> tuple[Thread, list[Block]]:
    """Returns a sample that has had no answer, and its opening."""
    extract = await _logs(ctx)
    memory = Memory(language=ctx.memory.language, directness=ctx.memory.directness)
    week = count_week(extract.sessions, extract.sessions, ctx.profile.time_zone)
    reviewer = Reviewer(ctx.catalogue, ctx.services.prompts.rubric, None)
    review = await reviewer.review(extract, extract.sessions, memory, week)
    retro = Retro(
        id=id,
        opened_at=ctx.now,
        active_at=ctx.now,
        week=week_of(main_day(week) or ctx.now.date()),
        state="open",
        uploads=[],
        review=review,
        prompts_shown=week.prompts,
        recommendations=list(review.recommendations),
    )
    follow_up.carry_over(memory, review, id, retro.week, ctx.now)
    thread = _thread(ctx, Sample(retro, memory))
    opening = replace(thread, ctx=replace(thread.ctx, services=ctx.services), blocks=[])  # it calls no model
    opening.add("sample-title")
    opening.blocks += week_message.as_blocks(ctx.catalogue, week, bars=True, brief=True)
    add_opening(opening)
    return thread, opening.blocks


def _thread(ctx: Context, held: Sample) -> Thread:
    services = (
        ctx.services if consent.is_given(ctx.services, ctx.profile) else replace(ctx.services, model=None)
    )
    vault = Vault(services.database, held.retro.id, ctx.vault.key)
    vault.retros.put(held.retro.id, held.retro)
    own = _SampleContext(services, vault, ctx.who, ctx.profile, held.memory, language=ctx.language, owner=ctx)
    return _SampleThread(own, held.retro)


async def _logs(ctx: Context) -> Extract:
    return await asyncio.to_thread(_read, ctx.services.sample_logs, ctx.services.scrubber)


@lru_cache(maxsize=1)
def _read(folder: Path, scrubber: Scrubber) -> Extract:
    return read_paths([folder], Selection(), scrubber)
