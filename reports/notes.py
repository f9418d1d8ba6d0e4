"""The retro notes as Markdown."""

from collections.abc import Sequence
from typing import get_args

from coach import follow_up
from coach.memory import Memory
from coach.notes import Notes, Section, stands
from coach.review import Recommendation, Review
from reports.phrases import Phrases
from reports.rendering import render


def render_notes(
    phrases: Phrases,
    retro: str,
    week: str,
    review: Review,
    notes: Notes,
    recommendations: Sequence[Recommendation],
    memory: Memory,
) -> str:
    entries = [entry for entry in notes.entries if stands(entry.point, review, memory)]
    caveats = phrases.caveats(review)
    if notes.dropped:
        caveats.append(phrases.words.text("caveat-notes-dropped", count=notes.dropped))
    remarks = [remark for remark in memory.remarks if remark.retro == retro]
    noted = {entry.point.observation for entry in entries} - {None}
    answered = {remark.observation for remark in remarks} - {None}
    questions = [question for question in notes.questions if stands(question, review, memory)]
    # One that they have already answered is nothing to sit with.
    questions.sort(key=lambda question: not notes.by_model and question.observation in answered)
    return render(
        "notes.md",
        phrases,
        week=week,
        review=follow_up.standing(review, memory),
        caveats=caveats,
        sections={section: [e for e in entries if e.section == section] for section in get_args(Section)},
        question=questions[0].text if questions else None,
        answers=[remark for remark in remarks if remark.observation in noted],
        remarks=[remark for remark in remarks if remark.observation not in noted],
        corrections=[correction for correction in memory.corrections if correction.retro == retro],
        priorities=[priority for priority in memory.priorities if priority.retro == retro],
        recommendations=[(advice, _status(advice, memory)) for advice in recommendations],
    )


def _status(advice: Recommendation, memory: Memory) -> str:
    tracked = memory.tracking(advice.id)
    return "open" if tracked is None else "declined" if tracked.status == "declined" else "accepted"
