"""The retro notes as Markdown."""

from collections.abc import Collection, Mapping
from typing import get_args

from coach.discussion.notes import Notes, Section, stands
from coach.memory import follow_up
from coach.memory.items import Memory
from coach.results import Recommendation, Review
from coach.week.values import WorkItem
from reports.phrases import Phrases
from reports.rendering import render
from reports.week import MAX_ITEMS_SHOWN, WeekPhrases


def render_notes(
    phrases: Phrases,
    retro: str,
    week: str,
    review: Review,
    notes: Notes,
    recommendations: Mapping[int, Recommendation],
    memory: Memory,
    done: Collection[str] = (),
) -> str:
    entries = [entry for entry in notes.entries if stands(entry.point, review, memory)]
    caveats = phrases.caveats(review)
    if notes.dropped:
        caveats.append(phrases.catalogue.text("caveat-notes-dropped", count=notes.dropped))
    remarks = [remark for remark in memory.remarks if remark.retro == retro]
    noted = {entry.point.observation for entry in entries} - {None}
    question = notes.question(review, memory, retro, {*done, *(remark.observation for remark in remarks)})
    counted = WeekPhrases(phrases.catalogue, review.week) if review.week else None
    return render(
        "notes.md",
        phrases,
        week=week,
        review=follow_up.standing(review, memory),
        caveats=caveats,
        week_phrases=counted,
        work=_listed_work(counted, memory) if counted else [],
        sections={section: [e for e in entries if e.section == section] for section in get_args(Section)},
        question=question.text if question else None,
        answers=[remark for remark in remarks if remark.observation in noted],
        remarks=[remark for remark in remarks if remark.observation not in noted],
        corrections=[correction for correction in memory.corrections if correction.retro == retro],
        facts=[phrases.remembered(fact) for fact in memory.facts if fact.retro == retro],
        priorities=[priority for priority in memory.priorities if priority.retro == retro],
        recommendations=[(n, advice, _status(advice, memory)) for n, advice in recommendations.items()],
    )


def _listed_work(counted: WeekPhrases, memory: Memory) -> list[WorkItem]:
    """Returns the largest and the unfinished items, less any that is named after a corrected turn."""
    items = [*counted.week.work[:MAX_ITEMS_SHOWN], *counted.unfinished_others(MAX_ITEMS_SHOWN)]
    return [item for item in items if not (item.kind == "session" and memory.disputes(item.opening))]


def _status(advice: Recommendation, memory: Memory) -> str:
    tracked = memory.tracking(advice.id)
    return "open" if tracked is None else "declined" if tracked.status == "declined" else "accepted"
