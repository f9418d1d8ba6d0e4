"""Takes a log's words out of everything that was made from it, also after the log has expired."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

import msgspec
from msgspec.structs import replace

from coach.evidence import Evidence
from coach.memory.items import OpenQuestion
from coach.results import Observation, Review, Score
from coach.week.values import Week, WorkItem
from handlers.core import unsent_weeks
from handlers.core.context import Context
from handlers.core.events import Brought, Event, Pushed, Said
from handlers.groups import submissions
from handlers.lessons import commands as lesson_commands
from handlers.privacy import pending_events
from handlers.privacy.derived_records import DerivedRecords, prose_of
from handlers.privacy.erase_wording import Eraser, found_in, phrases_in
from storage import logs, people
from storage.records.retro import PullRequestOrigin, Retro
from storage.records.upload import Upload, UploadOrigin
from transcripts.session import Session


@dataclass(frozen=True)
class _Removal:
    """The logs that are being removed."""

    is_gone: Callable[[Evidence], bool]
    sessions: Sequence[Session]  # as much of the log as was still held
    since: datetime  # when the first of it arrived
    retros: Collection[str]  # the ids of those that reviewed some of it
    project: str = ""
    turns: Collection[str] = ()  # the keys of the turns that go, unless a whole project does

    def spares_work(self, item: WorkItem) -> bool:
        if self.project:
            return self.project not in (item.project, *item.other_projects)
        is_from_them = any(key in self.turns for key in (item.named_in, *item.keys))
        return self.spares([*item.evidence, *item.opening]) and not is_from_them

    def spares(self, evidence: Iterable[Evidence]) -> bool:
        return not any(map(self.is_gone, evidence))


async def remove_files_of(ctx: Context, ref: str, files_left: Collection[str]) -> list[UploadOrigin]:
    """Removes the uploads whose last copy was in this message and is gone from it. Returns them."""

    def without_the_files(event: Event) -> Event:
        if isinstance(event, Said) and event.ref == ref:
            return replace(event, files=[file for file in event.files if file.id in files_left])
        return event

    await pending_events.revise(ctx, without_the_files)
    gone = []
    for origin in (await ctx.vault.origins.find()).values():
        copies = [copy for copy in origin.copies if copy.message != ref or copy.file in files_left]
        if copies != origin.copies:
            ctx.vault.origins.put(origin.id, replace(origin, copies=copies))
            gone += [] if copies else [origin]
    await remove_uploads(ctx, [origin.id for origin in gone])
    return gone


async def remove_uploads(ctx: Context, ids: Collection[str]) -> None:
    """Removes the uploads, and the turns that no other upload holds.

    Those are no longer covered either, so the same log can be sent again.
    """
    vault = ctx.vault
    if not (gone := (await vault.origins.find(ids)).values()):
        return
    keys_by_upload = await vault.upload_keys.find()
    turns = {key for id in ids for key in keys_by_upload.pop(id, ())}
    for keys in keys_by_upload.values():
        turns.difference_update(keys)
    uploads = [upload for upload in await logs.all_uploads(vault) if upload.id in ids]
    sessions = await logs.read(vault, uploads)
    await submissions.withdraw(ctx, lambda upload: upload.id not in ids)
    for id in ids:
        logs.remove(vault, id)
        _remove_origin(ctx, id)
    logs.release(vault, logs.session_ids(uploads))

    affected = []
    for id, keys in (await vault.covered.find()).items():
        if turns.isdisjoint(keys) or not (retro := await vault.retros.get(id)):
            continue
        affected.append(id)
        if left := [key for key in keys if key not in turns]:
            vault.covered.put(id, left)
        else:
            vault.covered.remove(id)
            _end_retro(ctx, retro)
    since = min(origin.at for origin in gone)
    await _remove(ctx, _Removal(lambda piece: piece.key in turns, sessions, since, affected, turns=turns))


def _remove_origin(ctx: Context, id: str) -> None:
    ctx.vault.origins.remove(id)
    ctx.vault.upload_keys.remove(id)


def _end_retro(ctx: Context, retro: Retro) -> None:
    """Removes a retro that has no log left, unless it has notes or words of the person's own."""
    if retro.review and (retro.notes_file or any(line.speaker == "person" for line in retro.lines)):
        retro.state = "noted" if retro.notes_file else "skipped"
        retro.review.shares, retro.review.tallies, retro.review.coverage.skipped, retro.skipped = (
            [],
            [],
            [],
            [],
        )
        ctx.vault.retros.put(retro.id, retro)
    else:
        ctx.vault.retros.remove(retro.id)


async def remove_project(ctx: Context, project: str) -> None:
    """Removes a project from the logs, and from all that was made from them."""
    # What has expired is out of sight, and must not come back when a wrong clock is put right.
    await people.clear_out_of_sight(vault := ctx.vault)
    uploads = await logs.all_uploads(vault)
    sessions = await logs.read(vault, uploads, [project])
    session_ids = logs.session_ids(uploads, [project])

    def has_more(holder: Upload) -> bool:
        holder.sessions = [session for session in holder.sessions if session.project != project]
        return bool(holder.sessions)

    def without_it(event: Event) -> Event:
        if isinstance(event, Pushed | Brought):
            event.extract.sessions = [one for one in event.extract.sessions if one.project != project]
        elif isinstance(event, Said) and event.files:
            event.removed_projects = [*event.removed_projects, project]
        return event

    for upload in (await vault.uploads.find()).values():
        count = len(upload.sessions)
        if not has_more(upload):
            vault.uploads.remove(upload.id)
        elif len(upload.sessions) < count:
            vault.uploads.replace(upload.id, upload)
    await submissions.withdraw(ctx, has_more)
    logs.release(vault, session_ids)
    await pending_events.revise(ctx, without_it)

    origins = [origin for origin in (await vault.origins.find()).values() if project in origin.projects]
    for origin in origins:
        origin.projects.remove(project)
        if origin.projects:
            vault.origins.put(origin.id, origin)
        else:
            _remove_origin(ctx, origin.id)
    retros = [head for head in await vault.reviewed_retros() if project in head.projects]
    since = min([origin.at for origin in origins] + [retro.opened_at for retro in retros], default=ctx.now)
    ids = [retro.id for retro in retros]
    await _remove(ctx, _Removal(lambda piece: piece.project == project, sessions, since, ids, project))


async def _remove(ctx: Context, removal: _Removal) -> None:
    """Takes the removed logs' quotes and wording out of every derived record."""
    await lesson_commands.withdraw(ctx, removal.is_gone)
    await unsent_weeks.drop_unsent(ctx)
    records = await DerivedRecords.open(ctx)
    quotes = [piece.quote for piece in records.evidence() if removal.is_gone(piece)]
    # The coach may have repeated a branch's name, which need not be in any turn's text.
    weeks = [retro.review.week for retro in records.retros.values() if retro.review and retro.review.week]
    quotes += [item.name for each in weeks for item in each.work if not removal.spares_work(item)]
    quotes += {turn.branch or session.branch for session in removal.sessions for turn in session.turns}
    # The model wrote these with the log before it, and the next retro's judge read them. Anything else can
    # have seen only quotes from it.
    reviewed_it = prose_of([retro for id, retro in records.retros.items() if id in removal.retros])
    await _prune_cohort_reviews(records, removal)
    decisions = _prune_memory(ctx, removal)
    for retro in records.retros.values():
        _prune_retro(retro, removal)
        if retro.pull_request and retro.id in removal.retros:
            retro.pull_request = PullRequestOrigin("", "—", "", {})
    records.blank_quotes(removal.is_gone, project_too=bool(removal.project))

    written = {
        p for text in (*reviewed_it, *decisions, *await records.unsent_texts()) for p in phrases_in(text)
    }
    log = (turn.text for session in removal.sessions for turn in session.turns)
    suspects = await asyncio.to_thread(found_in, written, log)
    suspects |= {phrase for text in (*quotes, removal.project) for phrase in phrases_in(text)}
    eraser = Eraser(
        await records.with_no_other_source(suspects, removal.since), own_texts=records.own_texts()
    )
    records.rewrite(eraser.without_phrases)
    await records.save(eraser, removal.retros)


def _prune_memory(ctx: Context, removal: _Removal) -> list[str]:
    """Returns the texts of the person's decisions that outlast their evidence."""
    memory = ctx.memory
    memory.questions = _standing_questions(memory.questions, removal)
    if removal.project:
        memory.remove([priority for priority in memory.priorities if priority.project == removal.project])
        memory.remove([f for f in (*memory.facts, *memory.proposed_facts) if f.project == removal.project])
    corrected = [c.observation for c in memory.corrections if not removal.spares(c.observation.evidence)]
    for observation in corrected:
        _blank(observation)
    advice = [t.recommendation for t in memory.tracked if not removal.spares(t.recommendation.evidence)]
    return [*prose_of([corrected, advice]), *(fact.topic for fact in (*memory.facts, *memory.proposed_facts))]


def _standing_questions(questions: list[OpenQuestion], removal: _Removal) -> list[OpenQuestion]:
    """Returns the questions that outlast the removal.

    A question that cites nothing may be about any log of its retro.
    """
    return [
        question
        for question in questions
        if (removal.spares(question.evidence) if question.evidence else question.retro not in removal.retros)
    ]


async def _prune_cohort_reviews(records: DerivedRecords, removal: _Removal) -> None:
    store = records.ctx.vault.cohort_reviews
    for key, record in (await store.find()).items():
        before = msgspec.json.encode(record)
        _prune_review(record.review, removal)
        # Otherwise left alone, as a reviewer may be editing it.
        if msgspec.json.encode(record) != before:
            store.put(key, record)
            if sent := records.sent.get(key):
                sent.quotes = [piece for piece in sent.quotes if not removal.is_gone(piece)]
                sent.disputes = [replace(dispute, about="") for dispute in sent.disputes]


def _prune_retro(retro: Retro, removal: _Removal) -> None:
    if retro.review is None:
        return
    is_affected = retro.id in removal.retros
    # A story tells of more than it quotes: of its whole period, and of the story before it.
    may_tell_of_it = is_affected or (
        removal.retros and (retro.reviewed_at or retro.opened_at) > removal.since
    )
    story = retro.review.story if may_tell_of_it else []
    _prune_review(retro.review, removal)
    retro.review.story = [point for point in retro.review.story if point not in story]
    # The coach can look up any log while it talks, and repeat it without a quote.
    retro.lines = [
        line
        for line in retro.lines
        if line.speaker == "person" or (not is_affected and (line.at or retro.active_at) < removal.since)
    ]
    retro.recommendations = [advice for advice in retro.recommendations if removal.spares(advice.evidence)]
    retro.still_open = _standing_questions(retro.still_open, removal)
    if notes := retro.notes:
        standing: set[str | None] = {observation.id for observation in retro.review.numbered.values()}
        standing |= set() if is_affected else {None}
        notes.entries = [
            entry
            for entry in notes.entries
            if removal.spares(entry.point.evidence) and entry.point not in story
        ]
        notes.questions = [question for question in notes.questions if question.observation in standing]


def _prune_review(review: Review, removal: _Removal) -> None:
    spares = removal.spares
    for observation in review.observations:
        if not spares(observation.evidence):
            _blank(observation)
            observation.topic, observation.evidence = observation.signal or "", []
    review.signals = [signal for signal in review.signals if spares(signal.evidence)]
    review.recommendations = [advice for advice in review.recommendations if spares(advice.evidence)]
    review.scores = [score if spares(score.evidence) else Score(score.criterion) for score in review.scores]
    review.dropped = [d for d in review.dropped if d.point is None or spares(d.point.evidence)]
    review.steering = [piece for piece in review.steering if spares([piece])]
    review.story = [point for point in review.story if spares(point.evidence)]
    review.loose_ends = [point for point in review.loose_ends if spares(point.evidence)]
    review.moments = [point for point in review.moments if spares(point.evidence)]
    if review.strength and not spares(review.strength.evidence):
        review.strength = None
    for verdict in review.verdicts:
        trials = [trial for trial in verdict.trials if spares(trial.evidence)]
        if verdict.account and not (trials == verdict.trials and spares(verdict.account.evidence)):
            verdict.account = None
        verdict.trials = trials
    if review.week:
        _prune_week(review.week, removal)
        kept = {item.id for item in review.week.work}
        for priority in review.priorities:
            # Shares of what is left would pass for shares of the whole.
            if any(share.item not in kept for share in priority.work):
                priority.work = []
    if project := removal.project:
        review.shares = [share for share in review.shares if share.project != project]
        review.priorities = [priority for priority in review.priorities if priority.project != project]
        for priority in review.priorities:
            priority.shares = [share for share in priority.shares if share.project != project]


def _prune_week(counted: Week, removal: _Removal) -> None:
    """Removes each work item that drew on the logs, whole. The days and totals are sums of the items."""
    counted.work = list(filter(removal.spares_work, counted.work))
    if counted.previous:
        _prune_week(counted.previous, removal)
        if not counted.previous.work:
            counted.previous = None


def _blank(observation: Observation) -> None:
    observation.title = observation.text = observation.question = observation.subject = ""
