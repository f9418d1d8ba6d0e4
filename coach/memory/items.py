"""What carries over from one retro to the next."""

from collections.abc import Collection, Iterable
from datetime import date, datetime
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from coach.evidence import Evidence
from coach.rates import Rate
from coach.results import Observation, Recommendation, Review
from coach.signals import prose, rule_for
from coach.signals.occasion import Kind, Occasion
from coach.verdict import NO_COUNT, Change, LineCheck, Outcome, change_of, outcome_of
from coach.week.values import Match
from coach_prompts.prompts import Criterion

_MIN_LIKENESS = 0.6  # with this share of words in common, a point is an old one under a new label
_MAX_TIMES_RAISED = 2

Directness = Literal["gentle", "direct", "blunt"]


class Item(Struct, kw_only=True):
    """Anything remembered, with where it came from."""

    id: str
    at: datetime
    retro: str
    source: str = ""  # the chat message, so that deleting that withdraws this


class Correction(Item, kw_only=True):
    kind: Literal["wrong", "deliberate"]
    observation: Observation
    why: str
    why_source: str = ""  # after a button, the reason comes in a message of its own
    # The model took it from a sentence, or a fact brought it about, so it speaks for no other case.
    this_case_only: bool = False


class Priority(Item, kw_only=True):
    text: str
    project: str | None = None
    checked_in: str | None = None  # the week that set it beside the shares
    answers: dict[str, Match] = {}  # by work item id: whether the person said that it is this work


class OpenQuestion(Item, kw_only=True):
    topic: str
    title: str
    question: str
    signal: Kind | None = None
    evidence: list[Evidence] = []
    by_rule: bool = False  # its title is its signal's own. A model's says more than the signal counts
    noted: str = ""  # the person's answer, or where the notes left it
    noted_source: str = ""  # the message with that answer
    reminded_in: str | None = None  # the one retro that brought it up again
    raised_again_in: list[str] = []  # later retros that had it as an observation

    @property
    def seen_at(self) -> datetime | None:
        """When the logs last showed it, which may be long before the retro that raised it."""
        return max((piece.at for piece in self.evidence if piece.at), default=None)


class Remark(Item, kw_only=True):
    """Context that the person gave in their own words."""

    text: str
    observation: str | None = None  # the id of the one that it answers, if they said


class Fact(Item, kw_only=True):
    """Something about how the person works that explains one kind of point, in one project or in all."""

    text: str  # their words, in any language: code never reads them
    text_source: str = ""  # the message with those words; `source` is the one that confirmed them
    topic: str  # as an observation's
    signal: Kind | None = None
    criterion: Criterion | None = None
    observation: str | None = None  # the id of the one that it was said about
    project: str | None = None  # None: all of them

    def holds_in(self, evidence: Iterable[Evidence]) -> bool:
        return all(self.project in (None, piece.project) for piece in evidence)

    def covers(self, found: Observation | Occasion) -> bool:
        """Whether the fact explains this point. None explains a check that the log shows failing."""
        if found.seen_failing or not self.holds_in(found.evidence):
            return False
        if isinstance(found, Occasion):
            return found.kind == self.signal
        if found.signal:
            return found.signal == self.signal
        # A model may give the same point a new label.
        return found.topic == self.topic or (
            found.criterion is not None and found.criterion == self.criterion
        )

    def covers_question(self, question: OpenQuestion) -> bool:
        same_kind = question.topic == self.topic or (self.signal and question.signal == self.signal)
        return bool(same_kind) and self.holds_in(question.evidence)


class Count(Struct):
    """How often a recommendation was applied, in one retro or one week."""

    week: str
    applied: int
    total: int
    change: Change | None = None  # None only in what 0.2.0 and earlier stored, which counted signals
    set_aside: int = 0
    in_part: int = 0  # of those applied

    @property
    def rate(self) -> Rate:
        return Rate(self.applied, self.total)


class Tracked(Item, kw_only=True):
    """A recommendation that the person has answered. `at` is when."""

    recommendation: Recommendation
    status: Literal["accepted", "declined", "retired", "questioned"]
    counts: dict[str, Count] = {}  # by retro
    before: Rate = NO_COUNT  # how often they did it before the advice; kept, since those logs expire
    # For advice with a line:
    agent: str = ""  # whose instruction file it is for
    line: LineCheck | None = None
    diff_answered: bool = False  # in a terminal, which then asks no more

    @property
    def weeks(self) -> list[Count]:
        """The count of each week with an occasion, oldest first. The retros of a week are added up."""
        weeks: dict[str, Count] = {}
        since = NO_COUNT
        for count in sorted((c for c in self.counts.values() if c.total), key=lambda c: c.week):
            so_far = weeks.get(count.week, Count(count.week, 0, 0))
            rate, in_part = count.rate + so_far.rate, count.in_part + so_far.in_part
            change = count.change
            if change is not None:
                since += count.rate + Rate(0, count.set_aside)
            if change not in (None, "unknown"):
                change = change_of(self.before, rate, since)
            weeks[count.week] = Count(count.week, rate.hits, rate.total, change, in_part=in_part)
        return list(weeks.values())

    @property
    def outcomes(self) -> list[Outcome]:
        """The outcome of each of those weeks."""
        return [outcome_of(week.rate, week.change) for week in self.weeks]


class NamedPeriod(Struct):
    name: str
    first: date
    last: date
    source: str = ""  # the chat message


class Memory(Struct, kw_only=True):
    corrections: list[Correction] = []
    tracked: list[Tracked] = []
    priorities: list[Priority] = []
    questions: list[OpenQuestion] = []
    remarks: list[Remark] = []
    facts: list[Fact] = []
    proposed_facts: list[Fact] = []  # these wait for a yes, and have no effect
    muted: list[Criterion] = []
    directness: Directness = "direct"
    language: str | None = None  # only if they chose one
    periods: list[NamedPeriod] = []

    @property
    def accepted(self) -> list[Tracked]:
        """The advice still being followed up.

        It excludes advice whose observation was corrected, and habits that the person breaks on purpose.
        """
        on_purpose = {c.observation.topic for c in self.deliberate}
        return [
            tracked
            for tracked in self.tracked
            if tracked.status == "accepted"
            and not self.correction_of(tracked.recommendation.observation)
            and not on_purpose & {tracked.recommendation.signal, tracked.recommendation.text}
            and not any(fact.project is None for fact in self.facts_about(tracked))
        ]

    @property
    def deliberate(self) -> list[Correction]:
        """The corrections that hold for their whole kind."""
        return [c for c in self.corrections if c.kind == "deliberate" and not c.this_case_only]

    def facts_about(self, tracked: Tracked) -> list[Fact]:
        """Returns the facts by which the log cannot show this habit. Advice taken after one still counts."""
        signal = tracked.recommendation.signal
        return [fact for fact in self.facts if signal and fact.signal == signal and tracked.at <= fact.at]

    def facts_in(self, review: Review) -> list[Fact]:
        """Returns the facts that hold in at least one of the review's projects."""
        projects = {None, *(share.project for share in review.shares)}
        return [fact for fact in self.facts if fact.project in projects]

    def unscored_in(self, review: Review) -> set[Criterion | None]:
        """Returns the criteria that a fact bears on. High scores go with low ones, or averages would rise."""
        return {fact.criterion for fact in self.facts_in(review)}

    def explains(self, kind: str, evidence: list[Evidence]) -> bool:
        """Says whether a fact covers a moment of this kind with this evidence."""
        return any(fact.signal == kind and fact.holds_in(evidence) for fact in self.facts)

    def before(self, retro: str) -> "Memory":
        """Returns the memory without what was chosen in this retro, for reviewing the retro again."""
        return replace(
            self,
            tracked=[
                replace(tracked, counts={id: count for id, count in tracked.counts.items() if id != retro})
                for tracked in self.tracked
                if tracked.retro != retro
            ],
            priorities=[priority for priority in self.priorities if priority.retro != retro],
            questions=[
                replace(question, raised_again_in=[id for id in question.raised_again_in if id != retro])
                for question in self.questions
                if question.retro != retro
            ],
        )

    def without_projects(self, excluded: Collection[str]) -> "Memory":
        """Returns the memory without what is about these projects, for a retro that leaves them out."""
        names = {name.casefold() for name in excluded}

        def spares(evidence: Iterable[Evidence]) -> bool:
            return names.isdisjoint(piece.project.casefold() for piece in evidence)

        gone = {c.observation.id for c in self.corrections if not spares(c.observation.evidence)}
        gone |= {q.id.removeprefix("open-") for q in self.questions if not spares(q.evidence)}
        return replace(
            self,
            corrections=[c for c in self.corrections if c.observation.id not in gone],
            questions=[question for question in self.questions if spares(question.evidence)],
            remarks=[remark for remark in self.remarks if remark.observation not in gone],
            tracked=[tracked for tracked in self.tracked if spares(tracked.recommendation.evidence)],
            priorities=[one for one in self.priorities if (one.project or "").casefold() not in names],
            facts=[fact for fact in self.facts if (fact.project or "").casefold() not in names],
        )

    def tracking(self, recommendation: str) -> Tracked | None:
        return next((tracked for tracked in self.tracked if tracked.id == recommendation), None)

    def correction_of(self, observation: str | None) -> Correction | None:
        return next((c for c in self.corrections if c.observation.id == observation), None)

    def disputes(self, evidence: Iterable[Evidence]) -> bool:
        """Whether any of these turns is one that the coach has been corrected about."""
        corrected = {piece.key for c in self.corrections for piece in c.observation.evidence}
        return any(piece.key in corrected for piece in evidence)

    def silences(self, found: Observation | Occasion) -> bool:
        """Whether the person has corrected this, has heard it enough, or has muted its criterion."""
        criterion = rule_for(found.kind).criterion if isinstance(found, Occasion) else found.criterion
        topic = found.kind if isinstance(found, Occasion) else found.topic
        always = any(kind == topic and rule_for(kind).always_raised for kind in get_args(Kind))
        heard_enough = not always and any(
            q.topic == topic and 1 + len(q.raised_again_in) >= _MAX_TIMES_RAISED for q in self.questions
        )
        return heard_enough or criterion in self.muted or self.corrects(found)

    def corrects(self, found: Observation | Occasion) -> bool:
        """Whether a fact or a correction covers this point.

        "Deliberate" covers the whole kind. "Wrong" covers its own case, and the whole kind the second time.
        """
        if any(fact.covers(found) for fact in self.facts):
            return True
        turns = {piece.key for piece in found.evidence}
        for correction in self._corrections_like(found):
            about = correction.observation
            same_instruction = about.signal == "repeated_instruction" and found.subject == about.subject != ""
            same_case = same_instruction or any(piece.key in turns for piece in about.evidence)
            if same_case or (correction.kind == "deliberate" and not correction.this_case_only):
                return True
        return self.was_wrong_twice(found)

    def was_wrong_twice(self, found: Observation | Occasion) -> bool:
        """Says whether the person themselves has marked this kind of point wrong in two retros."""
        signal = found.kind if isinstance(found, Occasion) else found.signal
        retros = {c.retro for c in self._corrections_like(found) if not c.this_case_only}
        return signal != "pushback" and len(retros) > 1

    def _corrections_like(self, found: Observation | Occasion) -> list[Correction]:
        topic, signal = (
            (found.kind, found.kind) if isinstance(found, Occasion) else (found.topic, found.signal)
        )

        def is_like(about: Observation) -> bool:
            # Pushback covers too much for one deliberate case of it to speak for the rest.
            if topic == about.topic or (signal == about.signal and signal not in (None, "pushback")):
                return True
            if isinstance(found, Occasion) or signal:
                return False
            return prose.likeness(_stems(found), _stems(about)) >= _MIN_LIKENESS

        return [correction for correction in self.corrections if is_like(correction.observation)]

    def remove(self, items: Iterable[Item]) -> None:
        gone = {item.id for item in items}
        self.corrections = [item for item in self.corrections if item.id not in gone]
        self.tracked = [item for item in self.tracked if item.id not in gone]
        self.priorities = [item for item in self.priorities if item.id not in gone]
        self.questions = [item for item in self.questions if item.id not in gone]
        self.remarks = [item for item in self.remarks if item.id not in gone]
        self.facts = [item for item in self.facts if item.id not in gone]
        self.proposed_facts = [item for item in self.proposed_facts if item.id not in gone]

    @property
    def items(self) -> list[Item]:
        return [
            *self.tracked,
            *self.facts,
            *self.corrections,
            *self.priorities,
            *self.questions,
            *self.remarks,
        ]


def _stems(observation: Observation) -> frozenset[str]:
    return prose.topic(f"{observation.title} {observation.text}".casefold())
