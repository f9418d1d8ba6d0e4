"""Writes the notes when asked, and keeps their file in step with what is decided afterwards."""

from collections.abc import Sequence

from coach.discussion import notes
from coach.memory.items import OpenQuestion
from coach.models.interface import ModelError
from coach.results import MAX_RECOMMENDATIONS, make_id
from handlers.core.actions import Action
from handlers.core.context import Context
from handlers.core.events import Envelope, NotesDue
from handlers.core.messages import Attachment, Block, Message
from handlers.retro import recommendations
from handlers.retro.thread import Thread
from reports.notes import render_notes
from storage.records.retro import NotesFile, Retro, RetroHead

_SETTLE = 3  # a person takes longer between buttons than a platform between files


async def write(thread: Thread, action: Action | None = None) -> None:
    ctx, retro = thread.ctx, thread.retro
    thread.flush()
    caption = [ctx.paragraph("notes-written")]
    model = ctx.metered()
    said = sum(line.speaker == "person" for line in retro.lines)
    if retro.notes is None or (model and (not retro.notes.by_model or said > retro.noted_lines + 1)):
        written = notes.from_review(thread.review)
        if model:
            try:
                written = await notes.from_discussion(model, await thread.discussion())
            except ModelError as error:
                caption.append(
                    ctx.paragraph("notes-without-model", trouble=ctx.phrases.trouble(error.trouble))
                )
                written = notes.Written(retro.notes) if retro.notes else written
        _adopt(thread, written)
    retro.state, retro.noted_lines = "noted", said
    retro.notes_file = retro.notes_file or NotesFile(await _free_name(thread))
    recommendations.offer_all(thread)
    _post(thread, render(thread), caption, whole=True)
    if not any(priority.retro == retro.id for priority in ctx.memory.priorities):
        thread.blocks.append(ctx.aside("notes-priority-hint"))


def keep_in_step(thread: Thread) -> None:
    """Updates the notes after a decision. They are sent again once the answers have settled."""
    retro, ctx = thread.retro, thread.ctx
    if retro.notes and retro.notes_file and (text := render(thread)) != retro.notes_file.text:
        retro.notes_file.text = text
        ctx.later(
            Envelope(NotesDue(retro.id, retro.notes_file.digest), retro.id),
            ctx.services.gather_seconds * _SETTLE,
        )


async def send_again(ctx: Context, due: NotesDue) -> None:
    """Sends the updated notes. Of several changes in a row, only the last finds its version still current."""
    retro = await ctx.vault.retros.get(due.retro)
    if retro and (file := retro.notes_file) and file.digest == due.version != file.earlier[-1]:
        _post(Thread(ctx, retro), file.text, [ctx.paragraph("notes-updated")], whole=False)
        ctx.vault.retros.put(retro.id, retro)


def question_id(retro: Retro) -> str:
    """Returns the id of the notes' closing question, where it belongs to no observation."""
    return make_id("question", retro.id)


def _adopt(thread: Thread, written: notes.Written) -> None:
    """Makes these the retro's notes, and settles which recommendations stay."""
    retro, memory = thread.retro, thread.ctx.memory
    retro.notes = written.notes
    candidates = [
        r for r in thread.live_recommendations() if r.id not in written.withdrawn or memory.tracking(r.id)
    ]
    candidates += [r for r in written.proposals if r.id not in {known.id for known in candidates}]
    answered = [r for r in candidates if memory.tracking(r.id)]
    accepted = sum(tracked.retro == retro.id for tracked in memory.accepted)
    # What the discussion arrived at goes ahead of what the review came with.
    still_open = sorted(
        (r for r in candidates if r not in answered), key=lambda r: r in thread.review.recommendations
    )
    kept = answered + still_open[: max(MAX_RECOMMENDATIONS - accepted, 0)]
    dormant = [r for r in retro.recommendations if memory.correction_of(r.observation)]
    retro.recommendations = [r for r in candidates if r in kept] + dormant
    if written.notes.by_model:
        _remember(thread, written.notes)


def _remember(thread: Thread, written: notes.Notes) -> None:
    """Updates the open questions from the notes, so that next week starts from them."""
    ctx, retro, memory = thread.ctx, thread.retro, thread.ctx.memory
    topics = {observation.id: observation.topic for observation in thread.review.observations}
    for entry in written.entries:
        for question in memory.questions:
            if question.topic == topics.get(entry.point.observation or ""):
                question.noted, question.noted_source = entry.point.text, ""
    sit_with = written.question(thread.review, memory, retro.id)
    if sit_with is None:
        return
    own = next((q for q in memory.questions if q.topic == topics.get(sit_with.observation or "")), None)
    if own is None:
        topic = f"question_{retro.week.lower().replace('-', '_')}"  # as the judge's topics are spelt
        own = OpenQuestion(
            id=question_id(retro), at=ctx.now, retro=retro.id, topic=topic, title="", question=""
        )
    memory.remove([own])
    own.question = sit_with.text
    memory.questions.insert(0, own)


def render(thread: Thread) -> str:
    retro, ctx = thread.retro, thread.ctx
    assert retro.notes
    live = thread.live_recommendations()
    numbered = {n: advice for n, advice in enumerate(thread.numbered_recommendations(), 1) if advice in live}
    return render_notes(
        thread.phrases, retro.id, retro.week, thread.review, retro.notes, numbered, ctx.memory, retro.done
    )


def _post(thread: Thread, text: str, caption: Sequence[Block], *, whole: bool) -> None:
    file = thread.retro.notes_file
    assert file
    thread.ctx.send(
        Message(list(caption), Attachment(file.name, text, file.earlier, whole)), thread=thread.retro.id
    )
    file.text = text
    file.earlier = [*file.earlier, file.digest]


async def _free_name(thread: Thread) -> str:
    """Returns a file name that none of this week's notes has had."""
    week = thread.retro.week
    heads = await thread.ctx.vault.retro_heads.find() | {thread.retro.id: RetroHead.of(thread.retro)}
    taken = sum(head.notes_written for head in heads.values() if head.week == week)
    return f"retro-notes-{week}-{taken + 1}.md" if taken else f"retro-notes-{week}.md"
