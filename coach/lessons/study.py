"""Finds the lessons in one repository's sessions. Where the model fails, the rules' findings remain."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, tzinfo

from msgspec import Struct
from msgspec.structs import replace

from coach.checks.checker import Checker
from coach.lessons import breaches, chores, readers, removals, repeats, router, waste
from coach.lessons.finding import Routed
from coach.lessons.guides import Guides
from coach.lessons.ledger import LessonLedger, ReadBy, Theme, Unit
from coach.lessons.limits import Hooks
from coach.lessons.readers import Reading
from coach.lessons.removals import IsGone, Removal
from coach.lessons.waste import Waste
from coach.lookup import Logs
from coach.memory.items import Memory
from coach.models.interface import ErrorKind
from coach.models.metered import Metered
from coach.prompting.asking import Progress
from coach.results import Gap
from coach.review.pipeline import ignore_progress
from coach.signals import find_occasions
from coach.signals.dialogue import Dialogue
from coach_prompts.texts import Catalogue
from transcripts.scrub import Scrubber
from transcripts.session import Session, Tokens


class Study(Struct, kw_only=True):
    """The lessons and the token waste found in one project."""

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
    removals: list[Removal] = []


@dataclass(frozen=True)
class LessonFinder:
    catalogue: Catalogue
    scrubber: Scrubber
    model: Metered | None
    ledger: LessonLedger  # which every study brings up to date
    memory: Memory
    progress: Progress = ignore_progress
    zone: tzinfo = UTC  # the person's, in which a model is shown times

    async def study(
        self,
        project: str,
        sessions: Sequence[Session],
        files: Mapping[str, str] | None,
        hooks: Hooks | None = None,
        is_gone: IsGone | None = None,
    ) -> Study:
        """With no `files` they could not be read. With no `hooks`, no lesson becomes one."""
        guides = None if files is None else await asyncio.to_thread(Guides, files, self.scrubber)
        occasions = await asyncio.to_thread(find_occasions, sessions)
        signals = [o for o in occasions if o.slipped and not self.memory.corrects(o)]
        checker = Checker(Logs(sessions, self.zone))
        findings = list(repeats.find(signals, checker.logs, self.catalogue))
        reading = Reading()
        if self.model:
            reading = await readers.read(sessions, self.model, checker, self.progress)
            corrected = {p.key for c in self.memory.corrections for p in c.observation.evidence}
            found = [f for f in reading.findings.values() if f.evidence[-1].key not in corrected]
            explained = {o.evidence[-1].key for o in occasions if any(f.covers(o) for f in self.memory.facts)}
            found = [f for f in found if explained.isdisjoint(piece.key for piece in f.evidence)]
            told = {piece.key for finding in found for piece in finding.evidence}
            findings = [f for f in findings if f.evidence[-1].key not in told] + found
        findings += await asyncio.to_thread(lambda: list(chores.find(signals, checker.logs, self.catalogue)))
        could_go = await asyncio.to_thread(removals.find, guides, is_gone) if guides else []
        if guides:
            # An agent cannot keep two rules that contradict each other.
            unsettled = {text for r in could_go if r.why == "contradicted" for text in (r.rule, r.other)}
            broken = breaches.find(guides, sessions, self.catalogue, unsettled)
            findings += await asyncio.to_thread(list, broken)
        # Counted first, so that these very sessions can show that a lesson keeps being broken.
        self.count_by_rules(sessions)
        routed = await router.route(findings, guides, checker, self.catalogue, self.model, self.ledger, hooks)
        self._count(sessions, routed, reading)

        unread = reading.unread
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
            gaps=reading.gaps,
            dropped=len(checker.dropped),
            removals=could_go,
        )

    async def count_by_model(self, sessions: Sequence[Session]) -> ErrorKind | None:
        """Updates the ledger's rates for the weekly retro. Returns the first model error, if any."""
        proposed = {theme.id: theme.proposed for theme in self.ledger.themes}
        troubles: list[ErrorKind | None] = []
        for project in sorted({session.project for session in sessions}):
            study = await self.study(project, [s for s in sessions if s.project == project], None)
            troubles += [*(gap.trouble for gap in study.gaps), study.routed.trouble]
        # Nobody sees these lessons, so nothing new has been proposed.
        for theme in self.ledger.themes:
            theme.proposed = proposed.get(theme.id, "none")
        return next(filter(None, troubles), None)

    def count_by_rules(self, sessions: Sequence[Session]) -> None:
        """Updates the rates of the themes that rules can find."""
        themes = [theme for theme in self.ledger.themes if theme.read_by == "rules"]
        for session in sessions:
            if unit := _unit(session, "rules"):
                self.ledger.count(unit, [])
                for theme in (theme for theme in themes if theme.covers([session.project])):
                    began = self.ledger.units[unit.id].at
                    theme.sought_from = min(theme.sought_from or began, began)
                    if _comes_up(theme, session):
                        theme.hits.add(unit.id)

    def _count(self, sessions: Sequence[Session], routed: Routed, reading: Reading) -> None:
        themes = [
            (self.ledger.note(lesson, "rules" if lesson.finding.repeats else "model"), lesson)
            for lesson in routed.lessons
        ]
        self.count_by_rules(sessions)
        if self.model is None or routed.trouble:
            return
        # A session that was read in part would pass for one in which the theme did not come up.
        unread = reading.unread
        for session in sessions:
            if session.id not in unread and (unit := _unit(session, "model")):
                self.ledger.count(replace(unit, doubtful=session.id in reading.doubtful), [])
        for theme, lesson in themes:
            if theme and theme.read_by == "model":
                theme.hits |= {piece.session for piece in lesson.evidence} & self.ledger.units.keys()


def _comes_up(theme: Theme, session: Session) -> bool:
    is_broken = theme.hook is not None and any(breaches.breaches_in(Dialogue(session), theme.hook))
    return is_broken or repeats.is_said_in(theme.name, theme.rule, session)


def _unit(session: Session, read_by: ReadBy) -> Unit | None:
    """Returns the session as a unit, or None if it has no date.

    It is dated by its start, which is when the agent read its instructions.
    """
    first = next((turn for turn in session.prompts if turn.at), None)
    if first is None or first.at is None:
        return None
    return Unit("session", session.id, first.at, session.project, read_by, first.key)
