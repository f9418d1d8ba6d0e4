"""A reviewer's edits to a student's review."""

import re
from typing import Literal, NamedTuple

from coach.results import Score
from handlers.account.preferences import criterion_named
from handlers.core.context import Context
from handlers.groups import drafts
from handlers.groups.context import GroupContext
from storage.records.group import CohortReview

EDIT = re.compile(
    r"(?:drop|remove|убрать|убери)\s+(?P<drop>\d)|(?:note|комментарий)\s+(?P<note>.+)"
    r"|(?:score|оценка)\s+(?P<criterion>.+?)\s+(?P<level>[0-4]|none|нет)|(?P<number>\d)\s+(?P<text>.+)",
    re.IGNORECASE | re.DOTALL,
)


class _Change(NamedTuple):
    kind: Literal["note", "score", "drop", "text"]
    about: str = ""
    text: str = ""


async def edit(group_ctx: GroupContext, ctx: Context, args: str) -> None:
    """Amends a review. If it was approved, that changes the reports, and the student is told how."""
    access = await group_ctx.access(ctx)
    label, _, change = args.partition(" ")
    if not (draft := await drafts.labelled(group_ctx, access, label)):
        ctx.say(ctx.aside("no-such-draft", name=group_ctx.group.name))
        return
    (work, record), found = draft, EDIT.fullmatch(change.strip())
    if not (found and (done := _apply(group_ctx, ctx, record, found))):
        ctx.say(ctx.paragraph("edit-how", student=work.name, name=group_ctx.group.name))
        return
    await access.save(work)
    for student in await group_ctx.contexts([work.member] if record.status == "approved" else []):
        student.say(
            student.paragraph("amended", name=group_ctx.group.name, period=work.period.name),
            student.paragraph(f"amended-{done.kind}", about=done.about, text=done.text),
        )
        ctx.say(ctx.aside("amended-told", student=work.name))
    await drafts.show(group_ctx, ctx, label)


def _apply(
    group_ctx: GroupContext, ctx: Context, record: CohortReview, change: re.Match[str]
) -> _Change | None:
    """Makes the change, or returns None. A reviewer may reword or drop a claim, and cannot add one."""
    review, mark = record.review, group_ctx.catalogue.text("edited-by-reviewer")
    if change["note"]:
        record.note = change["note"].strip()
        return _Change("note", text=record.note)
    if change["criterion"]:
        named, level = change["criterion"], change["level"]
        criterion = criterion_named(group_ctx.rubric_for(ctx), named) or criterion_named(
            group_ctx.rubric, named
        )
        score = next((s for s in review.scores if s.criterion == criterion and s.evidence), None)
        if score is None:
            return None
        new = Score(score.criterion, int(level), mark, score.evidence) if level.isdigit() else None
        review.scores[review.scores.index(score)] = new or Score(score.criterion)
        return _Change("score" if new else "drop", group_ctx.rubric.scale(score.criterion).name, level)
    if (observation := review.numbered.get(int(change["drop"] or change["number"]))) is None:
        return None
    if change["drop"]:
        review.observations.remove(observation)
        review.recommendations = [
            advice for advice in review.recommendations if advice.observation != observation.id
        ]
        return _Change("drop", observation.title)
    observation.text = f"{change['text'].strip()} {mark}"
    return _Change("text", observation.title, change["text"].strip())
