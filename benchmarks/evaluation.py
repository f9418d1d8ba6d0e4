"""Scores whichever model is configured, or the rules if none is: `make eval`.

With Claude this sends the scrubbed public logs and the planted sessions to the API, and costs money.
"""

import argparse
import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from bot import wiring
from bot.demo.play import LOGS
from bot.settings.schema import read_settings
from coach.checks.checker import Checker
from coach.lookup import Logs
from coach.memory.items import Memory
from coach.models.interface import Model
from coach.models.metered import Caps, Metered
from coach.results import Review
from coach.review.collectors import Collected, collect
from coach.review.pipeline import Reviewer, ignore_progress
from coach_prompts.prompts import CRITERIA, Prompts
from coach_prompts.texts import Catalogue
from tests.support import planted_signals, pushback
from transcripts.reading import read_paths
from transcripts.scrub import Scrubber
from transcripts.selection import Selection
from transcripts.session import Session


class NoCache:
    """An answer cache that keeps nothing, so that every request is asked. It only adds up the cost."""

    usd = 0.0

    async def recall(self, key: str) -> str | None:
        return None

    async def record(self, key: str, answer: str | None, usd: float) -> None:
        self.usd += usd

    async def spent_this_month(self) -> float:
        return 0.0


@dataclass
class Candidate:
    """What is being scored: the configured model, or the rules if there is none."""

    model: Model | None
    prompts: Prompts
    caps: Caps
    cache: NoCache
    checked: int = 0
    dropped: int = 0
    failed_calls: int = 0

    def metered(self) -> Metered | None:
        return Metered(self.model, self.prompts, self.cache, self.caps) if self.model else None

    async def collect(self, sessions: Sequence[Session]) -> Collected:
        checker, model = Checker(Logs(sessions)), self.metered()
        assert model
        collected = await collect(model, self.prompts.rubric, sessions, [], checker, ignore_progress)
        self._count(checker.checked, checker.failed, len(collected.gaps))
        return collected

    async def review(self) -> Review:
        week = read_paths([LOGS / "week1"], Selection(), Scrubber())
        reviewer = Reviewer(Catalogue(), self.prompts.rubric, self.metered())
        review = await reviewer.review(week, week.sessions, Memory())
        self._count(review.quotes_checked, review.quotes_dropped, len(review.gaps))
        return review

    async def finds(self, case: planted_signals.Case) -> bool:
        if self.model is None:
            return planted_signals.is_flagged(case)
        collected = await self.collect(case.sessions)
        if case.kind == "pushback":
            return bool(collected.pushback)
        return any(m.found.about == case.kind and m.found.reads_as != "good" for m in collected.moments)

    def _count(self, checked: int, dropped: int, failed_calls: int) -> None:
        self.checked += checked
        self.dropped += dropped
        self.failed_calls += failed_calls


async def score_pushback(candidate: Candidate, shared: Path) -> None:
    if not (shared / "logs" / "pushback.jsonl").is_file():
        print(f"pushback: skipped, as {shared} does not hold the labelled logs")
        return
    loop = asyncio.get_running_loop()

    def by_model(sessions: list[Session]) -> set[str]:
        collected = asyncio.run_coroutine_threadsafe(candidate.collect(sessions), loop).result()
        return {piece.key for piece in collected.pushback}

    result = await asyncio.to_thread(
        pushback.score, by_model if candidate.model else pushback.by_rules, shared
    )
    print(f"pushback: {result}")


async def score_planted(candidate: Candidate) -> None:
    cases = planted_signals.cases()
    found = await asyncio.gather(*map(candidate.finds, cases))
    for is_planted, label in ((True, "planted behaviours found"), (False, "near misses flagged")):
        flags = [flag for case, flag in zip(cases, found, strict=True) if case.planted == is_planted]
        print(f"{label}: {sum(flags)} of {len(flags)}")


async def score_spread(candidate: Candidate, runs: int) -> None:
    reviews = [await candidate.review() for _ in range(runs)]
    spreads = []
    for place, criterion in enumerate(CRITERIA):
        scores = [review.scores[place].score for review in reviews]
        given = [score for score in scores if score is not None]
        if len(given) > 1:
            spreads.append(max(given) - min(given))
        if given:
            print(f"  {criterion}: {' '.join('-' if score is None else str(score) for score in scores)}")
    spread = (
        f"mean {mean(spreads):.2f} levels, widest {max(spreads)}"
        if spreads
        else "no criterion was scored twice"
    )
    print(f"spread of scores over {runs} runs with the cache off: {spread}")


async def evaluate(shared: Path, runs: int) -> None:
    settings = read_settings()
    async with wiring.open_model(settings) as model:
        candidate = Candidate(model, wiring.load_prompts(settings), wiring.caps_of(settings), NoCache())
        print(
            f"model: {model.name('small')} and {model.name('strong')}"
            if model
            else "model: none, so rules alone"
        )
        await score_pushback(candidate, shared)
        await score_planted(candidate)
        await score_spread(candidate, runs)
    if model:
        share = candidate.dropped / max(candidate.checked, 1)
        print(f"quotes dropped: {candidate.dropped} of {candidate.checked} ({share:.1%})")
        print(f"failed calls: {candidate.failed_calls}; cost: ${candidate.cache.usd:.2f}")
    else:
        print("quotes dropped: none to check, as rules cut their quotes from the turn itself")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path(__file__).resolve().parents[2] / "shared")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    asyncio.run(evaluate(arguments.shared, arguments.runs))


if __name__ == "__main__":
    main()
