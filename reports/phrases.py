"""How the parts of a review are worded, the same in chat, in the notes and on a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, tzinfo

from coach.evidence import Evidence, short_id
from coach.memory.items import Correction, Fact, Item, OpenQuestion, Priority, Remark, Tracked
from coach.results import Gap, Review, Score, Unread
from coach.verdict import Verdict
from coach.week.values import PriorityShare, Share
from coach_prompts.texts import Catalogue, Span
from reports.priorities import priority_line, project_shares
from reports.verdicts import verdict_line
from reports.week import WeekPhrases
from transcripts.session import Session, Turn

_MAX_RANGES = 5


@dataclass(frozen=True)
class Phrases:
    catalogue: Catalogue
    zone: tzinfo

    def day(self, at: datetime) -> date:
        return at.astimezone(self.zone).date()

    def moment(self, at: datetime) -> str:
        return self.catalogue.text("moment", day=self.day(at), time=f"{at.astimezone(self.zone):%H:%M}")

    def remembered(self, item: Item) -> str:
        catalogue, day = self.catalogue, self.day(item.at)
        match item:
            case Tracked():
                return catalogue.text(f"memory-{item.status}", text=item.recommendation.text, day=day)
            case Correction():
                topic = self.topic(item)
                return catalogue.text(f"memory-{item.kind}", topic=topic, why=item.why, day=day).strip(" :")
            case Fact():
                key = "memory-fact-here" if item.project else "memory-fact-everywhere"
                return catalogue.text(
                    key, topic=self.kind_of(item), project=item.project or "", text=item.text
                )
            case Priority():
                return catalogue.text("memory-priority", text=item.text, day=day)
            case OpenQuestion():
                return catalogue.text(
                    "memory-question", text=f"{item.title} {item.question}".strip(), day=day
                )
        assert isinstance(item, Remark)
        return catalogue.text("memory-remark", text=item.text, day=day)

    def source(self, evidence: Evidence) -> str:
        """Says who said a quote, and where."""
        return self.source_by(self.catalogue.text(f"speaker-{evidence.role}"), evidence)

    def source_by(self, speaker: str, evidence: Evidence) -> str:
        return self.catalogue.text(
            "source-dated" if evidence.at else "source",
            speaker=speaker,
            project=evidence.project,
            session=short_id(evidence.session),
            turn=str(evidence.turn),
            day=self.day(evidence.at) if evidence.at else "",
        )

    def turn_source(self, session: Session, turn: Turn) -> str:
        """Says where a turn is from, in the short form for turns that are shown in a row."""
        ended = turn.outcome in ("failed", "rejected", "interrupted")
        speaker = self.catalogue.text(f"speaker-{turn.outcome if ended else turn.role}")
        return self.catalogue.text(
            "source-turn", speaker=speaker, session=short_id(session.id), turn=str(turn.n)
        )

    def coverage(self, review: Review, *, dated: bool = True) -> str:
        coverage, catalogue = review.coverage, self.catalogue
        parts = [
            catalogue.text(
                "coverage", sessions=coverage.sessions, prompts=coverage.prompts, projects=coverage.projects
            )
        ]
        if dated and coverage.first and coverage.last:
            first, last = self.day(coverage.first), self.day(coverage.last)
            parts.append(
                catalogue.text("coverage-day" if first == last else "coverage-days", first=first, last=last)
            )
        if coverage.skipped:
            parts.append(catalogue.text("coverage-skipped", count=len(coverage.skipped)))
        if any(gap.unread for gap in review.gaps):
            parts.append(catalogue.text("coverage-part-unread"))
        elif not (coverage.skipped or coverage.automated or review.gaps):
            parts.append(catalogue.text("coverage-whole"))
        if coverage.automated:
            parts.append(catalogue.text("coverage-automated", count=coverage.automated))
        return " · ".join(parts)

    def caveats(self, review: Review) -> list[str]:
        """Returns a line for each thing that limited the review: no model, unread turns, dropped claims."""
        catalogue, lines = self.catalogue, []
        if review.model is None and review.gaps:
            lines.append(catalogue.text("caveat-model-failed", trouble=self.trouble(review.gaps[-1].trouble)))
        elif review.model is None:
            lines.append(catalogue.text("caveat-no-model"))
        elif review.gaps:
            lines.append(self._unread(review.gaps))
        # Removals by the critic or by a correction are normal. Only failed checks are reported.
        failed = [dropped for dropped in review.dropped if dropped.why not in ("critic", "corrected")]
        if failed:
            lines.append(catalogue.text("caveat-dropped", count=len(failed)))
        if review.steering:
            lines.append(catalogue.text("caveat-steering", source=self.source(review.steering[0])))
        return lines

    def trouble(self, trouble: str) -> str:
        return self.catalogue.text(f"trouble-{trouble}")

    def verdict(self, verdict: Verdict) -> list[Span]:
        return verdict_line(self.catalogue, verdict)

    def priority(self, priority: PriorityShare) -> str:
        return priority_line(self.catalogue, priority)

    def shares(self, shares: Sequence[Share]) -> str:
        return project_shares(self.catalogue, shares)

    def week(self, review: Review) -> WeekPhrases | None:
        return WeekPhrases(self.catalogue, review.week) if review.week and review.week.work else None

    def topic(self, correction: Correction) -> str:
        """Names what was corrected, without repeating a wrong claim or showing a model's internal label."""
        about = correction.observation
        if about.signal:
            return self.catalogue.text(f"signal-{about.signal}-name")
        if correction.kind == "deliberate":
            return about.title.rstrip(".")
        return self.catalogue.text(f"topic-{about.criterion or 'other'}")

    def kind_of(self, fact: Fact) -> str:
        """Names the kind of point that a fact explains."""
        if fact.signal:
            return self.catalogue.text(f"signal-{fact.signal}-name")
        return self.catalogue.text(f"topic-{fact.criterion}" if fact.criterion else "fact-this-kind")

    def score(self, score: Score) -> str:
        if score.score is not None:
            return self.catalogue.text("score", score=score.score)
        return self.catalogue.text("score-reopened" if score.reopened else "score-none")

    def turn_range(self, turns: Unread) -> str:
        first, last = str(turns.first), str(turns.last)
        return self.catalogue.text("unread", session=short_id(turns.session), first=first, last=last)

    def _unread(self, gaps: Sequence[Gap]) -> str:
        unread = [stretch for gap in gaps for stretch in gap.unread]
        named = [self.turn_range(turns) for turns in unread[:_MAX_RANGES]]
        if len(unread) > _MAX_RANGES:
            named.append(self.catalogue.text("and-more", count=len(unread) - _MAX_RANGES))
        troubles = " ".join(map(self.trouble, dict.fromkeys(gap.trouble for gap in gaps)))
        return self.catalogue.text("caveat-unread", trouble=troubles, parts="; ".join(named))
