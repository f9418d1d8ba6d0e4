"""Lessons from one repository's sessions. Wherever the model fails, the rules still stand."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from coach.checker import Checker
from coach.lessons import readers, repeats, router, waste
from coach.lessons.finding import Routed
from coach.lessons.ledger import LessonLedger, ReadBy, Unit
from coach.lessons.waste import Waste
from coach.logs import Logs
from coach.memory import Memory
from coach.models.metered import Metered
from coach.review import Gap
from coach.signals import find_occasions
from coach_prompts.words import Words
from transcripts.scrub import Scrubber
from transcripts.session import Session, Tokens


class Study(Struct, kw_only=True):
    project: str
    sessions: int
    prompts: int
    routed: Routed
    waste: list[Waste]
    tokens: Tokens | None
    sessions_with_usage: int
    files: list[str] | None  # the instruction files that there were
    by_model: bool
    untraced: int  # turns of pushback and silent fixes that no model read
    gaps: list[Gap] = []
    dropped: int = 0


async def _quietly(done: int, total: int) -> None:
    pass


@dataclass(frozen=True)
class Student:
    words: Words
    scrubber: Scrubber
    model: Metered | None
    ledger: LessonLedger  # which every study brings up to date
    memory: Memory
    progress: readers.Progress = _quietly

    async def study(
        self, project: str, sessions: Sequence[Session], files: Mapping[str, str] | None
    ) -> Study:
        occasions = await asyncio.to_thread(find_occasions, sessions)
        signals = [o for o in occasions if o.slipped and not self.memory.corrects(o)]
        checker = Checker(Logs(sessions))
        findings = list(repeats.find(signals, checker.logs, self.words))
        gaps: list[Gap] = []
        if self.model:
            found, gaps = await readers.read(sessions, self.model, checker, self.progress)
            corrected = {p.key for c in self.memory.corrections for p in c.observation.evidence}
            found = [finding for finding in found if finding.evidence[-1].key not in corrected]
            told = {piece.key for finding in found for piece in finding.evidence}
            findings = [f for f in findings if f.evidence[-1].key not in told] + found
        # Counted first, so that these very sessions can show that a lesson keeps being broken.
        self.count_by_rules(sessions)
        routed = await router.route(
            findings, files, checker, self.scrubber, self.words, self.model, self.ledger
        )
        self._count(sessions, routed, gaps)

        unread = {part.session for gap in gaps for part in gap.unread}
        used = [session.tokens for session in sessions if session.tokens]
        corrections = [s.evidence[-1] for s in signals if s.kind in ("pushback", "silent_fix")]
        return Study(
            project=project,
            sessions=len(sessions),
            prompts=sum(len(session.prompts) for session in sessions),
            routed=routed,
            waste=waste.measure(sessions, signals),
            tokens=sum(used, Tokens()) if used else None,
            sessions_with_usage=len(used),
            files=None if files is None else self.scrubber.texts(sorted(files)).texts,
            by_model=self.model is not None,
            untraced=len({p.key for p in corrections if self.model is None or p.session in unread}),
            gaps=gaps,
            dropped=len(checker.dropped),
        )

    async def keep_counting(self, sessions: Sequence[Session]) -> None:
        """For the weekly retro. The model reads only projects in which a lesson of its finding has landed."""
        if self.ledger.themes:
            await asyncio.to_thread(self.count_by_rules, sessions)
        watched = [theme for theme in self.ledger.themes if theme.landings and theme.read_by == "model"]
        for project in sorted({session.project for session in sessions}):
            if self.model and any(theme.covers([project]) for theme in watched):
                proposed = {theme.id: theme.proposed for theme in self.ledger.themes}
                await self.study(project, [s for s in sessions if s.project == project], None)
                # Nobody sees these lessons, so nothing new has been proposed.
                for theme in self.ledger.themes:
                    theme.proposed = proposed.get(theme.id, "none")

    def count_by_rules(self, sessions: Sequence[Session]) -> None:
        themes = [theme for theme in self.ledger.themes if theme.read_by == "rules"]
        for session in sessions:
            if unit := _unit(session, "rules"):
                self.ledger.count(unit, [])
                for theme in themes:
                    if theme.covers([session.project]) and repeats.is_said_in(theme.rule, session):
                        theme.hits.add(unit.id)

    def _count(self, sessions: Sequence[Session], routed: Routed, gaps: list[Gap]) -> None:
        themes = [
            (self.ledger.note(lesson, "rules" if lesson.finding.repeats else "model"), lesson)
            for lesson in routed.lessons
        ]
        self.count_by_rules(sessions)
        if self.model is None or routed.trouble:
            return
        # A session that was read in part would pass for one in which the theme did not come up.
        unread = {part.session for gap in gaps for part in gap.unread}
        for session in sessions:
            if session.id not in unread and (unit := _unit(session, "model")):
                self.ledger.count(unit, [])
        for theme, lesson in themes:
            if theme and theme.read_by == "model":
                theme.hits |= {piece.session for piece in lesson.evidence} & self.ledger.units.keys()


def _unit(session: Session, read_by: ReadBy) -> Unit | None:
    """A session counts by its start, when the agent read its instructions. One with no date cannot."""
    first = next((turn for turn in session.prompts if turn.at), None)
    if first is None or first.at is None:
        return None
    return Unit("session", session.id, first.at, session.project, read_by, first.key)
