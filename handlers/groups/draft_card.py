"""One student's review, as a reviewer sees it in the chat."""

from coach.evidence import Evidence
from coach.group_totals import doubts_about
from coach.results import Observation
from coach_prompts.texts import Span
from handlers.core.context import Context
from handlers.core.messages import Aside, Block, Paragraph, Quote
from handlers.groups.context import GroupContext
from handlers.retro.cohort_actions import score_list
from storage.groups.access import Work
from storage.records.group import CohortReview


def label_of(work: Work) -> str:
    """Returns the period's and the student's numbers, as in 2.7."""
    return f"{work.period.number}.{work.member.number}"


def card(
    group_ctx: GroupContext, ctx: Context, work: Work, record: CohortReview, waiting: int
) -> list[Block]:
    """Returns the review with its buttons. `waiting` is how many drafts are in the queue."""
    review, phrases, label = record.review, ctx.phrases, label_of(work)
    title = "draft-title-sent" if record.status == "approved" else "draft-title"
    blocks: list[Block] = [
        ctx.paragraph(
            title,
            label=label,
            student=work.name,
            name=group_ctx.group.name,
            period=work.period.name,
            waiting=waiting,
        ),
        Aside([Span(phrases.coverage(review))]),
        *(ctx.paragraph(f"doubt-{doubt}") for doubt in doubts_about(review)),
        *(_quote(ctx, piece) for piece in review.steering[:1]),
    ]
    for verdict in review.verdicts:
        advised = ctx.catalogue.spans("draft-advised", text=verdict.text)
        blocks.append(Paragraph([*advised, Span("\n"), *phrases.verdict(verdict)]))
    for number, observation in review.numbered.items():
        blocks += point(ctx, number, observation)
    if review.strength:
        blocks.append(ctx.paragraph("draft-strength", text=review.strength.text))
    blocks += [ctx.paragraph("draft-advice", text=advice.text) for advice in review.recommendations]
    blocks += score_list(ctx, group_ctx.rubric_for(ctx), review)
    if record.note:
        blocks.append(ctx.paragraph("draft-note", text=record.note))
    if record.status == "approved":
        return [*blocks, group_ctx.buttons(ctx, f"edit {label}", f"reply {label}")]
    rest = [f"all {work.period.number}"] if waiting > 1 else []
    return [*blocks, group_ctx.buttons(ctx, f"approve {label}", f"edit {label}", f"hold {label}", *rest)]


def point(ctx: Context, number: int, observation: Observation) -> list[Block]:
    title = f"{observation.title}." if observation.title[-1].isalnum() else observation.title
    text = f"{observation.text} {observation.question}"
    return [
        ctx.paragraph("opening-observation", number=number, title=title, text=text),
        *(_quote(ctx, piece) for piece in observation.evidence),
    ]


def _quote(ctx: Context, piece: Evidence) -> Quote:
    """Returns a quote with its speaker. The reader is not the one who typed, so nobody is "you"."""
    speaker = ctx.catalogue.text(f"report-speaker-{piece.role}")
    return Quote(piece.quote, f"{speaker} · {piece.project}")
