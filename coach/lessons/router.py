"""Sends each finding to exactly one destination, the highest that would work."""

from collections.abc import Mapping, Sequence

from coach.checker import Checker
from coach.lessons.finding import Finding, Routed
from coach.lessons.ledger import LessonLedger
from coach.models.metered import Metered
from coach_prompts.words import Words
from transcripts.scrub import Scrubber


async def route(
    findings: Sequence[Finding],
    files: Mapping[str, str] | None,
    checker: Checker,
    scrubber: Scrubber,
    words: Words,
    model: Metered | None,
    ledger: LessonLedger,
) -> Routed:
    """Every finding comes back in exactly one lesson. Raises no ModelError, and leaves `ledger` as it is.

    `files` holds the real text of every instruction file, by path; it is scrubbed here. A path that it
    lacks is taken to be a new file. With None the files could not be read, and no lesson has a diff.
    `checker` is the one that passed the findings.
    """
    raise NotImplementedError
