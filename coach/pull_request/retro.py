"""One pull-request retro: read, check, route. With no model it still lists what reviewers caught."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from typing import Literal

from coach.checks.checker import Checker
from coach.evidence import Evidence, cite
from coach.lessons.finding import Lesson, Routed
from coach.lessons.guides import Guides
from coach.lessons.ledger import LessonLedger, Unit
from coach.lessons.router import route
from coach.lookup import Logs
from coach.models.interface import Cost
from coach.models.metered import Metered
from coach.prompting.asking import Progress
from coach.pull_request.readers import Reading, read
from coach.pull_request.sources import Sources, on_the_branch, present
from coach.pull_request.values import PullRequest
from coach_prompts.texts import Catalogue
from transcripts.scrub import Scrubber
from transcripts.session import Session

_MAX_QUOTE_LENGTH = 240

# Why the author's agent sessions were not offered.
Unoffered = Literal["not_agreed", "not_asked", "in_ci"]


@dataclass
class Outcome:
    pull: PullRequest  # its texts are unscrubbed: show those of `sources`
    sources: Sources
    own: list[Session]
    unoffered: Unoffered | None
    caught: list[Evidence]  # the opening of each resolved thread that a reviewer began, the longest first
    with_model: bool
    reading: Reading = field(default_factory=Reading)
    routed: Routed = field(default_factory=lambda: Routed([]))
    dropped: int = 0
    cost: Cost = field(default_factory=Cost)

    @property
    def answered(self) -> bool:
        return self.reading.batches_read > 0


@dataclass(frozen=True)
class PullRequestReviewer:
    catalogue: Catalogue
    scrubber: Scrubber
    model: Metered | None
    progress: Progress
    zone: tzinfo = UTC  # the person's, in which a model is shown times
    is_corrected: Callable[[Lesson], bool] = lambda lesson: False  # the author has withdrawn it before

    async def review(
        self,
        pull: PullRequest,
        sessions: Sequence[Session] | Unoffered,
        files: Mapping[str, str] | None,
        ledger: LessonLedger,
    ) -> Outcome:
        sources = await asyncio.to_thread(present, pull, self.scrubber)
        own = [] if isinstance(sessions, str) else on_the_branch(pull, sessions)
        unoffered = sessions if isinstance(sessions, str) else None
        outcome = Outcome(pull, sources, own, unoffered, _caught(sources), self.model is not None)
        if self.model is None:
            return outcome
        checker = Checker(Logs([*sources.sessions, *own], self.zone))
        reading = outcome.reading = await read(self.model, sources, own, checker, self.progress)
        outcome.dropped = sum(dropped.what == "finding" for dropped in checker.dropped)
        if reading.findings:
            guides = None if files is None else await asyncio.to_thread(Guides, files, self.scrubber)
            outcome.routed = await route(
                reading.findings, guides, checker, self.catalogue, self.model, ledger
            )
        if corrected := [*filter(self.is_corrected, outcome.routed.lessons)]:
            outcome.routed.lessons = [one for one in outcome.routed.lessons if one not in corrected]
            gone = {finding.id for lesson in corrected for finding in lesson.findings}
            reading.findings = [finding for finding in reading.findings if finding.id not in gone]
        # Noted even if the pull request is not counted below, so that its lessons can still land.
        for lesson in outcome.routed.lessons:
            ledger.note(lesson, "model", sources.project)
        # Only a whole reading counts: a partial one would lower the rate of every theme.
        if outcome.answered and not reading.gaps and not outcome.routed.trouble:
            # Dated by its beginning: a lesson that landed halfway cannot have shaped it.
            unit = Unit("pull_request", pull.id, pull.began_at, sources.project, doubtful=outcome.dropped > 0)
            ledger.count(unit, outcome.routed.lessons)
        outcome.cost = self.model.cost
        return outcome


def _caught(sources: Sources) -> list[Evidence]:
    caught = []
    # Not by replies: the longest exchange is often a point that was withdrawn.
    for thread in sorted(sources.threads[: sources.resolved], key=lambda thread: -len(thread.turns[1].text)):
        opening = thread.turns[1]  # after the code
        if sources.places[thread.id, opening.n].voice != "author" and opening.text.strip():
            caught.append(cite(thread, opening, opening.text.strip()[:_MAX_QUOTE_LENGTH]))
    return caught
