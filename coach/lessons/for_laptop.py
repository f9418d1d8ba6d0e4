"""Which lessons can go to a laptop, and in what form. The laptop makes each change anew from these parts."""

from collections.abc import Iterator, Sequence

from coach.lessons import skills
from coach.lessons.finding import Lesson
from coach.lessons.ledger import ForLaptop, LessonLedger
from transcripts.seal import Proposal


def parts_of(
    lessons: Sequence[Lesson], project: str, agent: str, ledger: LessonLedger
) -> Iterator[ForLaptop]:
    """Yields hooks, new lines and new skills. A CI check, a template or a rewording stays in the report."""
    for lesson in lessons:
        finding, edit, theme = lesson.finding, lesson.finding.edit, ledger.of(lesson)
        proposal = Proposal(project=project, rule=finding.rule or finding.title, agent=agent)
        proposal.name, proposal.theme_id = finding.theme, theme.id if theme else ""
        if finding.destination == "hook" and finding.hook:
            proposal.template, proposal.value = finding.hook.template, finding.hook.value
            proposal.hooked_agents = lesson.agents
        elif finding.destination == "skill" and edit and not edit.anchor:
            proposal.skill, proposal.is_chore = skills.body_of(edit.text), finding.kind == "chore"
        elif finding.destination != "conventions" or lesson.written or not finding.rule:
            continue
        yield ForLaptop(proposal, [piece.without_words() for piece in lesson.evidence])
