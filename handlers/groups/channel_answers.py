"""Answers a message in a group's chat with no model: its words pick the figures and the rubric's lines."""

from coach.group_totals import Subject
from coach_prompts.prompts import CRITERIA, Criterion
from coach_prompts.texts import Span
from handlers.core.messages import Block, Paragraph
from handlers.core.wording import is_question, listed, words_in
from handlers.groups.figures import SOUND_SCORE, Figures, criterion_of

_MAX_SUBJECTS = 2


def speaks_of(text: str, kind: str) -> bool:
    """Says whether a word of the text, or several in a row, begin as one in the catalogue's list does."""
    joined = "_".join(["", *words_in(text), ""])
    return any(f"_{start}" in joined for start in listed(kind))


def answer(figures: Figures, text: str, last: Criterion | None) -> tuple[list[Block], Criterion | None]:
    """Returns the answer, and the criterion that it is about. `last` is the one that was discussed last."""
    catalogue = figures.catalogue

    def says(key: str, **values: str) -> Paragraph:
        return Paragraph(catalogue.spans(key, **values))

    if subjects := _subjects_in(figures, text):
        return _explained(figures, subjects), criterion_of(subjects[0])
    if last and words_in(text) and not (is_question(text) or speaks_of(text, "group-request")):
        return _explained(figures, [last]), last
    if speaks_of(text, "group-advice"):
        return [figures.line("advice"), says("channel-advice-is")], last
    if figures.totals and speaks_of(text, "group-weakest") and (topics := figures.topics()):
        return [says("group-topics"), *_explained(figures, topics[:1])], criterion_of(topics[0])
    if figures.totals and speaks_of(text, "group-strongest"):
        return [*(figures.went_well() or [says("channel-no-strengths")])], last
    if figures.totals and speaks_of(text, "group-movement"):
        return [*(figures.movement() or [says("channel-first-period")])], last
    if speaks_of(text, "group-people"):
        return [figures.line("people")], last
    names = ", ".join(scale.name for scale in figures.rubric.criteria)
    if speaks_of(text, "group-rubric"):
        return [says("channel-rubric", criteria=names)], last
    if last and speaks_of(text, "group-follow-up"):
        return _explained(figures, [last]), last
    return [*_overview(figures), says("channel-ask-about")], last


def _subjects_in(figures: Figures, text: str) -> list[Subject]:
    """Returns what the text names outright, or else the criteria that its words suggest."""
    known: list[Subject] = [*CRITERIA, *(figures.totals[-1].rates if figures.totals else ())]
    said = " ".join(words_in(text))
    named = [subject for subject in known if " ".join(words_in(figures.name(subject))) in said]
    suggested: list[Subject] = [c for c in CRITERIA if speaks_of(text, c.replace("_", "-"))]
    return (named or suggested)[:_MAX_SUBJECTS]


def _explained(figures: Figures, subjects: list[Subject]) -> list[Block]:
    blocks: list[Block] = []
    for subject in subjects:
        blocks.append(figures.line(subject))
        if subject in CRITERIA and len(subjects) == 1:
            anchor = figures.rubric.scale(subject).anchors[SOUND_SCORE]
            blocks.append(Paragraph(figures.catalogue.spans("channel-level", level=SOUND_SCORE, text=anchor)))
        blocks.append(Paragraph(figures.catalogue.spans("channel-try", text=figures.teaching(subject))))
    return blocks


def _overview(figures: Figures) -> list[Block]:
    if not figures.totals:
        return [Paragraph(figures.catalogue.spans("channel-nothing-out"))]
    now = figures.totals[-1]
    subjects: list[Subject] = [*now.means] or [*figures.topics(), *figures.strengths()]
    lines = [f"\n{figures.name(subject)}: {figures.value(subject, now)}" for subject in subjects]
    return [Paragraph([Span(now.period, "bold"), *map(Span, lines)])]
