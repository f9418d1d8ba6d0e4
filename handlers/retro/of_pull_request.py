"""What differs in the discussion of a pull request's retro: its quotes are all that is held."""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from datetime import tzinfo

from coach.evidence import Evidence
from coach.lookup import LazyLogs, summarise
from coach.results import Review
from reports.phrases import Phrases
from storage.records.retro import PullRequestOrigin, Retro
from transcripts.session import Session, Turn


@dataclass(frozen=True)
class _PlacedPhrases(Phrases):
    origin: PullRequestOrigin

    def source(self, evidence: Evidence) -> str:
        return self.origin.places.get(self.origin.address_of(evidence)) or super().source(evidence)

    def coverage(self, review: Review, *, dated: bool = True) -> str:
        return self.catalogue.text("pr-coverage", address=self.origin.name)


def phrases_for(phrases: Phrases, retro: Retro) -> Phrases:
    """Returns phrases that never give a reviewer's words as the person's own."""
    origin = retro.pull_request
    return _PlacedPhrases(phrases.catalogue, phrases.zone, origin) if origin else phrases


def quotes_as_logs(review: Review, zone: tzinfo) -> LazyLogs:
    quotes: dict[str, dict[int, list[Evidence]]] = defaultdict(lambda: defaultdict(list))
    for observation in review.observations:
        for piece in observation.evidence:
            quotes[piece.session][piece.turn].append(piece)
    sessions = {}
    for id, by_turn in quotes.items():
        turns = [
            Turn(n, own[0].role, own[0].at, "\n…\n".join(piece.quote for piece in own), own[0].key)
            for n, own in sorted(by_turn.items())
        ]
        sessions[id] = Session(id, "github", by_turn[turns[0].n][0].project, turns)

    async def read(ids: Sequence[str]) -> AsyncIterator[list[Session]]:
        yield [sessions[id] for id in ids]

    return LazyLogs(map(summarise, sessions.values()), set(sessions), read, zone)
