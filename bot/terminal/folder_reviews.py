"""Reviews a class from folders, for an instructor who has no bot."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from bot.settings import Settings
from bot.terminal.people_folders import find_logs, loose_files, name_of, people_in
from bot.terminal.single_review import review_once
from coach.assignment import without_assignment
from coach.group import NamedReview, Totals, add_up
from coach_prompts.prompts import Prompts
from reports.phrases import Phrases
from transcripts.scrub import Scrubber
from transcripts.selection import Selection


@dataclass(frozen=True)
class Period:
    name: str
    folder: Path
    assignment: str


@dataclass
class Reviewed:
    named: list[NamedReview] = field(default_factory=list)
    totals: list[Totals] = field(default_factory=list)
    missing: dict[str, list[str]] = field(default_factory=dict)


async def review_folders(
    settings: Settings,
    prompts: Prompts,
    phrases: Phrases,
    scrubber: Scrubber,
    periods: Sequence[Period],
    warn: Callable[..., None],
    *,
    cache: bool,
) -> Reviewed:
    """One person at a time, so that each review has its own cap and sees what the month has cost so far."""
    reviewed = Reviewed()
    # A later clone of a repository holds the earlier logs too.
    covered: dict[str, set[str]] = defaultdict(set)
    for period in periods:
        if count := loose_files(period.folder):
            warn("report-loose-files", folder=period.name, count=count)
        folders = people_in(period.folder)
        for done, folder in enumerate(folders, 1):
            name, found = name_of(folder), find_logs(folder, scrubber)
            who, seen = {"period": period.name, "name": name}, covered[folder.name]
            for link in found.links:
                warn("report-link-skipped", file=str(link.relative_to(period.folder)))
            for one in found.extract.skipped:
                warn("logs-skipped", file=f"{name}/{one.file}", why=one.why)
            cut = (s.with_turns([t for t in s.turns if t.key not in seen]) for s in found.extract.sessions)
            if not (fresh := [session for session in cut if session.prompts]):
                warn("report-nothing-new" if found.extract.sessions else "report-person-missing", **who)
                reviewed.missing.setdefault(period.name, []).append(name)
                continue
            seen.update(turn.key for session in fresh for turn in session.turns)
            warn(
                "report-reviewing",
                **who,
                done=done,
                total=len(folders),
                sessions=len(fresh),
                others=found.others,
            )
            extract = replace(found.extract, sessions=without_assignment(fresh, period.assignment))
            review = await review_once(settings, prompts, extract, Selection(), cache=cache)
            if review.gaps:
                warn("report-person-gap", **who, caveat=phrases.caveats(review)[0])
            reviewed.named.append(NamedReview(name=name, period=period.name, review=review))
        if totals := add_up(
            period.name, [[one.review] for one in reviewed.named if one.period == period.name]
        ):
            reviewed.totals.append(totals)
    return reviewed
