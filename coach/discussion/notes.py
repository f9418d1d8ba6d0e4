"""Writes the notes of a retro: what the discussion concluded."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from coach.discussion.context import Discussion
from coach.discussion.replying import check_proposal
from coach.memory.items import Memory
from coach.models.metered import Metered
from coach.prompting import schemas
from coach.results import Observation, Point, Recommendation, Review
from coach.signals import rule_for

Section = Literal["themes", "decisions", "friction", "avoiding", "momentum"]


class Entry(Struct):
    section: Section
    point: Point
    title: str = ""


class Notes(Struct):
    entries: list[Entry]
    # In order of preference: if the first one's observation is retracted, the next is used.
    questions: list[Point]
    dropped: int = 0
    by_model: bool = False
    corrections_known: list[str] = []  # ids

    def question(
        self, review: Review, memory: Memory, retro: str, answered: Collection[str | None] = ()
    ) -> Point | None:
        """Returns the question to leave the person with, if one still stands.

        A question tied to no observation may be about any, so a later correction takes it too.
        """
        corrected = any(c.retro == retro and c.id not in self.corrections_known for c in memory.corrections)
        standing = [
            q for q in self.questions if stands(q, review, memory) and (q.observation or not corrected)
        ]
        # Without a model the questions are the observations' own, which they may have answered already.
        return next((q for q in standing if self.by_model or q.observation not in answered), None)


class Written(Struct):
    """New notes, with the changes that writing them makes to the retro's recommendations."""

    notes: Notes
    withdrawn: list[str] = []  # recommendation ids that the discussion overtook
    proposals: list[Recommendation] = []


def from_review(review: Review) -> Written:
    """Makes notes without a model, from the review itself."""
    entries = [Entry("themes", line) for line in review.story]
    entries += [Entry("decisions", end) for end in review.loose_ends]
    entries += [_entry(observation) for observation in review.numbered.values()]
    if review.strength:
        entries.append(Entry("momentum", review.strength))
    return Written(Notes(entries, _questions(review)))


async def from_discussion(model: Metered, discussion: Discussion) -> Written:
    """Has the model write the notes, and keeps what passes the checker."""
    room, review = model.room("notes"), discussion.review
    parts = (
        await discussion.background(room),
        discussion.state(room) + discussion.transcript(room // 2) + discussion.cited(),
    )
    answer = await model.ask("notes", parts, schemas.Notes, 12_000)
    claimed = [*(e.evidence for e in answer.entries), *(p.evidence for p in answer.proposals)]
    checker = await discussion.checker(quote for quotes in claimed for quote in quotes)
    observations = {number: observation.id for number, observation in review.numbered.items()}
    entries = [
        Entry(entry.section, Point(entry.text, evidence, observations.get(entry.observation or 0)))
        for entry in answer.entries
        if entry.text.strip() and (evidence := checker.claim("notes", entry.evidence, entry.text))
    ]
    # An observation that still stands is never lost to a careless or rejected entry.
    recorded = {entry.point.observation for entry in entries}
    entries += [
        _entry(observation) for observation in review.numbered.values() if observation.id not in recorded
    ]
    questions = _questions(review)
    cited = [piece for entry in entries for piece in entry.point.evidence]
    if answer.question.strip() and checker.passes("notes", cited, answer.question):
        questions.insert(0, Point(answer.question, [], observations.get(answer.question_observation or 0)))
    proposals = [
        proposal
        for proposed in answer.proposals
        if (proposal := check_proposal(proposed, checker))
        and not discussion.memory.disputes(proposal.evidence)
    ]
    withdrawn = [
        recommendation.id
        for number, recommendation in enumerate(discussion.recommendations, 1)
        if number in answer.withdrawn_recommendations
    ]
    known = [correction.id for correction in discussion.memory.corrections]
    return Written(Notes(entries, questions, len(checker.dropped), True, known), withdrawn, proposals)


def stands(point: Point, review: Review, memory: Memory) -> bool:
    """Whether a point survives the person's corrections.

    A retracted observation is gone, and so is anything else that rests on its turns.
    """
    if memory.correction_of(point.observation):
        return False
    own = {piece.key for o in review.numbered.values() if o.id == point.observation for piece in o.evidence}
    return not memory.disputes(piece for piece in point.evidence if piece.key not in own)


def _entry(observation: Observation) -> Entry:
    point = Point(observation.text, observation.evidence, observation.id)
    section = rule_for(observation.signal).section if observation.signal else "themes"
    return Entry(section, point, observation.title)


def _questions(review: Review) -> list[Point]:
    return [Point(observation.question, [], observation.id) for observation in review.numbered.values()]
