"""What the strong model is told about the period and the person, within a bound."""

from collections.abc import Sequence

from coach.lookup import Logs, excerpt
from coach.memory.items import Memory
from coach.prompting import markup, week
from coach.results import Point, Review

# How many are sent of the largest work items, and of the newest in each of the memory's lists.
_LIST_LENGTHS = (15, 8, 4, 2)
MAX_REMEMBERED_LENGTH = 300
MAX_PROJECTS = 20
MAX_TOPICS = 100


def for_judging(review: Review, memory: Memory, logs: Logs, room: int) -> str:
    """Returns what both the judge and the critic are told: the facts, the memory and how the work ended."""
    return facts_and_memory(review, memory, room) + week.endings(review.week, logs, room)


def facts_and_memory(review: Review, memory: Memory, room: int) -> str:
    """Returns both, with shorter lists where they would take more than a third of `room`."""
    for length in _LIST_LENGTHS:
        text = _facts(review, length) + _remembered(memory, length)
        if markup.size(text) <= room // 3:
            break
    return text


def _facts(review: Review, length: int) -> str:
    """Returns the review's counts, verdicts and priorities as a part of a prompt."""
    coverage = review.coverage
    return markup.data(
        "facts",
        {
            "sessions": coverage.sessions,
            "prompts": coverage.prompts,
            "from": markup.when(coverage.first, review.zone),
            "to": markup.when(coverage.last, review.zone),
            **({"week": week.describe(review.week, max_items=length)} if review.week else {}),
            "largest_projects": review.shares[:MAX_PROJECTS],
            "signals": review.tallies,
            "verdicts": [
                {
                    "advice": v.text,
                    "applied": v.applied,
                    "occasions": len(v.trials),
                    "before": v.before,
                    "change": v.change,
                }
                for v in review.verdicts
            ],
            "priorities": [
                {"stated": p.text, "project": p.project, "shares_since": p.shares[:MAX_PROJECTS]}
                for p in review.priorities[-length:]
            ],
        },
    )


def _remembered(memory: Memory, length: int) -> str:
    """Returns the person's preferences, corrections and earlier advice as a part of a prompt."""

    def newest(entries: Sequence[dict[str, str]]) -> list[dict[str, str]]:
        return [
            {name: excerpt(text, "", MAX_REMEMBERED_LENGTH) for name, text in entry.items()}
            for entry in entries[-length:]
        ]

    deliberate = [c.observation.topic[:60] for c in memory.deliberate]
    return markup.data(
        "memory",
        {
            "directness": memory.directness,
            "language": memory.language,
            "muted_criteria": memory.muted,
            "standing_facts": newest(
                [
                    {"explains": fact.topic, "project": fact.project or "all", "their_words": fact.text}
                    for fact in memory.facts
                ]
            ),
            "all_deliberate_topics": deliberate[-MAX_TOPICS:],
            "corrections": newest(
                [
                    {"kind": c.kind, "topic": c.observation.topic, "about": c.observation.title, "why": c.why}
                    for c in memory.corrections
                ]
            ),
            "advice_already_given": newest(
                [{"text": t.recommendation.text, "status": t.status} for t in memory.tracked]
            ),
            "priorities": newest([{"text": priority.text} for priority in memory.priorities]),
            "open_questions": newest(
                [
                    {"topic": q.topic, "title": q.title, "question": q.question, "last_notes": q.noted}
                    for q in memory.questions
                ]
            ),
            "context_they_gave": newest([{"text": remark.text} for remark in memory.remarks]),
        },
    )


def told_in(review: Review, memory: Memory, logs: Logs) -> list[Point]:
    """Returns an earlier review's points, less those that were ruled out or whose turns are not in `logs`."""
    # A story tells of all the projects, whichever of them its quotes are from.
    is_whole = {share.project for share in review.shares} <= {session.project for session in logs.sessions}
    points = [*(review.story if is_whole else ()), *review.loose_ends]
    points += [
        Point(f"{o.title.rstrip('.')}. {o.text}", o.evidence, o.id)
        for o in review.numbered.values()
        if not (memory.corrects(o) or o.criterion in memory.muted)
    ]
    return [
        Point(point.text, held)
        for point in points
        if not (memory.correction_of(point.observation) or memory.disputes(point.evidence))
        and len(held := logs.readdressed(point.evidence)) == len(point.evidence) > 0
    ]


def own_words(memory: Memory) -> list[str]:
    """Returns the remembered texts that a model may quote back without citing a log."""
    return [
        *(correction.why for correction in memory.corrections),
        *(tracked.recommendation.text for tracked in memory.tracked),
        *(priority.text for priority in memory.priorities),
        *(remark.text for remark in memory.remarks),
        *(fact.text for fact in memory.facts),
    ]
