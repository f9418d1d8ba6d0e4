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


async def announce(at: GroupDesk, period: Period, *, waiting_no_longer: bool = False) -> None:
    """Once when every submission has its draft, and then only for drafts that are new."""
    submitted = [work for work in await work_in(at.vault, period) if work.submitted]
    if not period.is_past or (
        period.stage == "closed" and not waiting_no_longer and not all(w.record for w in submitted)
    ):
        return
    waiting = {
        work.member.number: work.record for work in submitted if work.record and work.record.status == "draft"
    }
    if period.stage == "closed" or waiting.keys() - set(period.announced):
        doubtful = sum(bool(doubts_about(record.review)) for record in waiting.values())
        for desk in await at.desks(await at.members("reviewer")):
            line = desk.paragraph(
                "drafts-ready", name=at.group.name, period=period.name, count=len(waiting), doubtful=doubtful
            )
            desk.say(line, at.buttons(desk, "queue", f"missing {period.number}"))
    period.announced = sorted({*period.announced, *waiting})
    period.stage = "announced" if period.stage == "closed" else period.stage


async def show(at: GroupDesk, desk: Desk, words: str) -> None:
    access, everything = await _work(at, desk)
    drafts = _drafts(everything)
    if chosen := _find(_drafts(everything, approved=True), words) or next(
        (d for d in drafts if d[1].status == "draft"), None
    ):
        await access.saw(chosen[0])
        desk.say(*_card(at, desk, chosen, sum(record.status == "draft" for _, record in drafts)))
        return
    held = ", ".join(f"{label_of(work)} {work.name}" for work, _ in drafts)
    lines = [desk.paragraph("queue-held" if drafts else "queue-empty", drafts=held)]
    commands = [f"publish {p.number}" for p in at.group.periods if p.is_past and p.stage != "published"][:1]
    if undrafted := [work for work in everything if work.submitted and not work.record]:
        lines.append(desk.paragraph("queue-undrafted", names=", ".join(work.name for work in undrafted)))
        commands.insert(0, f"review {undrafted[0].period.number}")
    desk.say(*lines, at.buttons(desk, *commands, "report"))


async def reply(at: GroupDesk, desk: Desk, words: str) -> None:
    label, _, text = words.partition(" ")
    draft = _find(_drafts((await _work(at, desk))[1], approved=True), label)
    if not (draft and text.strip()):
        desk.say(desk.paragraph("reply-how", label=label_of(draft[0]) if draft else "1.2"))
        return
    for student in await at.desks([draft[0].member]):
        student.say(
            student.paragraph(
                "reviewer-reply", name=at.group.name, period=draft[0].period.name, text=text.strip()
            )
        )
    desk.say(desk.aside("approved", count=1, name=draft[0].name))


async def approve(at: GroupDesk, desk: Desk, words: str) -> None:
    access, everything = await _work(at, desk)
    drafts = _drafts(everything)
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
    access, everything = await _work(at, desk)
    drafts = _drafts(everything)
    if draft := _find(drafts, words):
        draft[1].status = "held"
        await access.save(draft[0])
    else:
        desk.say(desk.aside("no-such-draft"))
    await show(at, desk, "")


async def edit(at: GroupDesk, desk: Desk, words: str) -> None:
    """An approved review can be amended too, after a dispute. That changes the reports, not the thread."""
    access, everything = await _work(at, desk)
    drafts = _drafts(everything, approved=True)
    label, _, change = words.partition(" ")
    if not (draft := _find(drafts, label)):
        desk.say(desk.aside("no-such-draft"))
    elif (found := _EDIT.fullmatch(change.strip())) and _apply(at, desk, draft[1], found):
        await access.save(draft[0])
        await show(at, desk, label)
    else:
        desk.say(desk.paragraph("edit-how", label=label_of(draft[0])))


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


async def _work(at: GroupDesk, desk: Desk) -> tuple[ReviewerAccess, list[Work]]:
    access = await ReviewerAccess.of(at.vault, at.group, desk.vault.person)
    return access, [one for period in at.group.periods if period.is_past for one in await access.work(period)]


def _drafts(work: list[Work], *, approved: bool = False) -> list[Draft]:
    drafts = [
        (one, one.record) for one in work if one.record and (approved or one.record.status != "approved")
    ]
    return sorted(drafts, key=lambda d: (not d[1].review.steering, -len(doubts_about(d[1].review))))


def label_of(work: Work) -> str:
    return f"{work.period.number}.{work.member.number}"


def _find(drafts: list[Draft], label: str) -> Draft | None:
    return next((draft for draft in drafts if label.strip() == label_of(draft[0])), None)


def _card(at: GroupDesk, desk: Desk, draft: Draft, waiting: int) -> list[Block]:
    (work, record), phrases, label = draft, desk.phrases, label_of(draft[0])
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
    if record.status == "approved":
        return [*blocks, at.buttons(desk, f"edit {label}", f"reply {label}")]
    return [
        *blocks,
        at.buttons(
            desk, f"approve {label}", f"edit {label}", f"hold {label}", f"approve {work.period.number} all"
        ),
    ]
