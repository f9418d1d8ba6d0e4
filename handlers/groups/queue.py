"""Drafts wait here for a reviewer, the doubtful ones first."""

import re

from coach.group import doubts_about
from coach.review import Score
from coach_prompts.words import Span
from handlers.desk import Desk
from handlers.events import Approved, Envelope
from handlers.groups.desk import GroupDesk
from handlers.memory import criterion_named
from handlers.messages import Aside, Block, Paragraph, Quote
from storage import outbox
from storage.group_access import ReviewerAccess, Work, work_in
from storage.group_records import CohortReview, Period

_EDIT = re.compile(
    r"drop\s+(?P<drop>\d)|note\s+(?P<note>.+)|score\s+(?P<criterion>.+?)\s+(?P<level>[0-4]|none)|(?P<number>\d)\s+(?P<text>.+)",
    re.IGNORECASE | re.DOTALL,
)

Draft = tuple[Work, CohortReview]


async def announce_if_complete(at: GroupDesk, period: Period) -> None:
    """Once when every submission has its draft, and then for each late one."""
    submitted = [work for work in await work_in(at.vault, period) if work.submitted]
    if not period.is_past or any(work.record is None for work in submitted):
        return
    waiting = [work.record for work in submitted if work.record and work.record.status == "draft"]
    if waiting or period.stage == "closed":
        doubtful = sum(bool(doubts_about(record.review)) for record in waiting)
        for desk in await at.desks(await at.members("reviewer")):
            line = desk.paragraph(
                "drafts-ready", name=at.group.name, period=period.name, count=len(waiting), doubtful=doubtful
            )
            desk.say(line, at.buttons(desk, "queue", "missing"))
    period.stage = "announced" if period.stage == "closed" else period.stage


async def show(at: GroupDesk, desk: Desk, words: str) -> None:
    access, drafts = await _drafts(at, desk)
    chosen = _find(drafts, words) if words else next((d for d in drafts if d[1].status == "draft"), None)
    if chosen:
        await access.saw(chosen[0])
        desk.say(*_card(at, desk, chosen, sum(record.status == "draft" for _, record in drafts)))
    elif drafts:
        held = ", ".join(f"{_label(work)} {work.name}" for work, _ in drafts)
        desk.say(desk.paragraph("queue-held", drafts=held), at.buttons(desk, "publish", "report"))
    else:
        desk.say(desk.paragraph("queue-empty"), at.buttons(desk, "publish", "report"))


async def approve(at: GroupDesk, desk: Desk, words: str) -> None:
    access, drafts = await _drafts(at, desk)
    if found := re.fullmatch(r"(?:(\d+) )?all", words.lower()):
        # A button names its period, so that an old one cannot approve the next module unseen.
        chosen = [d for d in drafts if d[1].status == "draft" and found[1] in (None, str(d[0].period.number))]
    else:
        chosen = [draft for draft in [_find(drafts, words)] if draft]
    for work, record in chosen:
        record.status, record.approved_at = "approved", at.now
        await access.save(work)
        for student in await at.desks([work.member]):
            student.later(Envelope(Approved(at.home.id, work.period.number), outbox.new_slot()))
    name = chosen[0][0].name if chosen else ""
    desk.say(desk.aside("approved" if chosen else "no-such-draft", count=len(chosen), name=name))
    await show(at, desk, "")


async def hold(at: GroupDesk, desk: Desk, words: str) -> None:
    access, drafts = await _drafts(at, desk)
    if draft := _find(drafts, words):
        draft[1].status = "held"
        await access.save(draft[0])
    else:
        desk.say(desk.aside("no-such-draft"))
    await show(at, desk, "")


async def edit(at: GroupDesk, desk: Desk, words: str) -> None:
    access, drafts = await _drafts(at, desk)
    label, _, change = words.partition(" ")
    if not (draft := _find(drafts, label)):
        desk.say(desk.aside("no-such-draft"))
    elif (found := _EDIT.fullmatch(change.strip())) and _apply(at, desk, draft[1], found):
        await access.save(draft[0])
        await show(at, desk, label)
    else:
        desk.say(desk.paragraph("edit-how", label=_label(draft[0])))


def _apply(at: GroupDesk, desk: Desk, record: CohortReview, change: re.Match[str]) -> bool:
    """A reviewer may reword or remove a claim, and cannot make one that has no quote."""
    review, mark = record.review, at.words.text("edited-by-reviewer")
    if change["note"]:
        record.note = change["note"].strip()
    elif change["criterion"]:
        criterion = criterion_named(at.rubric, change["criterion"])
        score = next(
            (score for score in review.scores if score.criterion == criterion and score.evidence), None
        )
        if score is None:
            return False
        level = change["level"]
        new = (
            Score(score.criterion, int(level), mark, score.evidence)
            if level.isdigit()
            else Score(score.criterion)
        )
        review.scores[review.scores.index(score)] = new
    elif (observation := review.numbered.get(int(change["drop"] or change["number"]))) is None:
        return False
    elif change["drop"]:
        review.observations.remove(observation)
        review.recommendations = [
            advice for advice in review.recommendations if advice.observation != observation.id
        ]
    else:
        observation.text = f"{change['text'].strip()} {mark}"
    return True


async def _drafts(at: GroupDesk, desk: Desk) -> tuple[ReviewerAccess, list[Draft]]:
    access = await ReviewerAccess.of(at.vault, at.group, desk.vault.person)
    work = [one for period in at.group.periods if period.is_past for one in await access.work(period)]
    drafts = [(one, one.record) for one in work if one.record and one.record.status != "approved"]
    return access, sorted(drafts, key=lambda d: (not d[1].review.steering, -len(doubts_about(d[1].review))))


def _label(work: Work) -> str:
    return f"{work.period.number}.{work.member.number}"


def _find(drafts: list[Draft], label: str) -> Draft | None:
    return next((draft for draft in drafts if label.strip() == _label(draft[0])), None)


def _card(at: GroupDesk, desk: Desk, draft: Draft, waiting: int) -> list[Block]:
    (work, record), phrases, label = draft, desk.phrases, _label(draft[0])
    review = record.review
    blocks: list[Block] = [
        desk.paragraph("draft-title", label=label, name=work.name, period=work.period.name, waiting=waiting),
        Aside([Span(phrases.coverage(review))]),
        *(desk.paragraph(f"doubt-{doubt}") for doubt in doubts_about(review)),
        *(Quote(piece.quote, phrases.source(piece)) for piece in review.steering[:1]),
    ]
    for verdict in review.verdicts:
        blocks.append(Paragraph([Span(f"{verdict.text}\n"), *phrases.verdict(verdict)]))
    for number, observation in review.numbered.items():
        text = f"{observation.text} {observation.question}"
        blocks.append(
            desk.paragraph("opening-observation", number=number, title=observation.title, text=text)
        )
        blocks += [Quote(piece.quote, phrases.source(piece)) for piece in observation.evidence]
    blocks += [desk.paragraph("draft-advice", text=advice.text) for advice in review.recommendations]
    if scored := [
        f"{at.rubric.scale(s.criterion).name} {s.score}" for s in review.scores if s.score is not None
    ]:
        blocks.append(Aside([Span(" · ".join(scored))]))
    if record.note:
        blocks.append(desk.paragraph("reviewer-note", text=record.note))
    return [
        *blocks,
        at.buttons(
            desk, f"approve {label}", f"edit {label}", f"hold {label}", f"approve {work.period.number} all"
        ),
    ]
