"""The discussion of a review: what was said, and how it is put to the model."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from msgspec import Struct

from coach.checks.checker import Checker
from coach.checks.figures import Figures, figures_of
from coach.evidence import Evidence, short_id
from coach.lookup import LazyLogs
from coach.memory import briefing, follow_up
from coach.memory.items import Memory
from coach.prompting import markup, schemas
from coach.results import Point, Recommendation, Review
from coach.review.moments import still_stands

MAX_MOMENT_BYTES = 12_000
MAX_INDEX_BYTES = 8_000  # about 40 sessions; a search reaches the rest


class Line(Struct):
    """One message of a discussion."""

    speaker: Literal["person", "coach"]
    text: str
    ref: str = ""  # the chat message that it is, or that it answers
    evidence: list[Evidence] = []
    at: datetime | None = None


@dataclass(frozen=True)
class Discussion:
    """All that the coach may use to answer a message or write the notes."""

    review: Review
    memory: Memory
    logs: LazyLogs
    lines: Sequence[Line]
    recommendations: Sequence[Recommendation]  # as the person numbers them
    shown: int  # how many of those they have seen
    places: Mapping[str, str] | None = None  # for a pull request: who wrote each quoted turn, and where

    async def checker(self, quotes: Iterable[schemas.Quote], figures: Figures | None = None) -> Checker:
        """Returns a checker that has the sessions which these quotes name."""
        await self.logs.open(quote.session for quote in quotes)
        review = follow_up.standing(self.review, self.memory)
        said = [
            *briefing.own_words(self.memory),
            *(line.text for line in self.lines),
            *(f"{o.title} {o.text} {o.question}" for o in review.observations),
            *(point.text for point in (*review.story, *review.loose_ends)),
            *(recommendation.text for recommendation in self.recommendations),
        ]
        return Checker(self.logs.opened, figures or self.figures(), said)

    def figures(self) -> Figures:
        """Returns the numbers that code has given so far."""
        review = follow_up.standing(self.review, self.memory)
        figures = figures_of(review)
        figures.add("other", *review.numbered, *range(len(self.recommendations) + 1))
        # They may ask how often a rule fired, and the answer needs no quote.
        figures.add("times", *(tally.signals for tally in review.tallies))
        return figures

    async def background(self, room: int) -> str:
        """Returns the part of the prompt that stays the same between messages, and so can be cached."""
        evidence = [piece for observation in self.review.observations for piece in observation.evidence]
        await self.logs.open(piece.session for piece in evidence)
        size = min(room // 150, 500)
        cited = "".join(
            markup.surroundings(self.logs.opened, e.session, e.turn, e.quote, spoken=1, size=size)
            for e in evidence
        )
        index = self._index(min(room // 8, MAX_INDEX_BYTES))
        return index + markup.wrap("logs", cited) + self._moments(room // 10)

    def _moments(self, room: int) -> str:
        """Lists what else the review saw, as far as it fits and still stands."""
        lines = [
            markup.line(
                {
                    "about": moment.kind,
                    "at": markup.when(moment.evidence[-1].at, self.logs.opened.zone),
                    "note": moment.text,
                    "evidence": markup.quotes(moment.evidence),
                }
            )
            for moment in self.review.moments
            if still_stands(moment, self.memory)
        ]
        shown = next(iter(markup.pack(lines, min(room, MAX_MOMENT_BYTES))), [])
        return markup.wrap("moments", "\n" + "".join(shown)) if shown else ""

    def _index(self, room: int) -> str:
        """Lists the newest sessions that fit."""
        listed: list[str] = []
        for session in self.logs.index:
            line = markup.line(
                {
                    "session": short_id(session.id),
                    "project": session.project,
                    "from": markup.when(session.first, self.logs.opened.zone),
                    "last_turn": session.last_turn,
                    "opens_with": session.opens_with,
                }
            )
            room -= markup.size(line)
            if room < 0 and listed:
                break
            listed.append(line)
        return markup.wrap("index", "\n" + "".join(listed), not_listed=len(self.logs.index) - len(listed))

    def state(self, room: int) -> str:
        """Returns the part of the prompt that says where the review stands now."""
        review = follow_up.standing(self.review, self.memory)
        observations = [
            {
                "number": number,
                "status": correction.kind if (correction := self.memory.correction_of(o.id)) else "standing",
                "title": o.title,
                "text": o.text,
                "question": o.question,
                "evidence": markup.quotes(o.evidence),
            }
            for number, o in review.numbered.items()
        ]
        recommendations = [
            {
                "number": number,
                "text": recommendation.text,
                "status": tracked.status
                if (tracked := self.memory.tracking(recommendation.id))
                else "open"
                if number <= self.shown
                else "not_shown",
            }
            for number, recommendation in enumerate(self.recommendations, 1)
        ]
        numbers = {point.text: number for number, point in self.review.passages.items()}

        def passage(point: Point) -> dict[str, object]:
            return {
                "number": numbers[point.text],
                "text": point.text,
                "evidence": markup.quotes(point.evidence),
            }

        shown: dict[str, object] = {
            "story": list(map(passage, review.story)),
            "loose_ends": list(map(passage, review.loose_ends)),
            "observations": observations,
            "done_well": review.strength and passage(review.strength),
            "recommendations": recommendations,
            "verdict_examples": [
                {"advice": v.text, "evidence": markup.quotes(v.example)} for v in review.verdicts
            ],
            "scores": {score.criterion: score.score for score in review.scores},
        }
        if self.places is not None:
            shown["of_a_pull_request"] = {
                "only_the_quotes_are_held": True,
                "who_wrote_each_turn": self.places,
            }
        return briefing.facts_and_memory(review, self.memory, room) + markup.data("review", shown)

    def transcript(self, room: int) -> str:
        """Returns the newest lines that fit. What older ones settled is in the state."""
        newest_first = [markup.line({line.speaker: line.text}) for line in reversed(self.lines)]
        shown = next(iter(markup.pack(newest_first, room)), [])
        left_out = len(newest_first) - len(shown)
        return markup.wrap("discussion", "\n" + "".join(reversed(shown)), earlier_left_out=left_out or None)

    def cited(self) -> str:
        """Returns the quotes that came up while talking, for notes that rest on them."""
        return markup.data(
            "quoted", markup.quotes(dict.fromkeys(e for line in self.lines for e in line.evidence))
        )
