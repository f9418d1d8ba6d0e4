"""Readers go through every turn for mistakes that were corrected, and for workflows that went well."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from coach import batches
from coach.checker import Checker
from coach.lessons.answers import Incidents
from coach.lessons.finding import Finding
from coach.models.interface import ModelError
from coach.models.metered import Metered
from coach.review import Gap, make_id
from transcripts.session import Session

BATCH_BYTES = 100_000
_LEAD_IN_BYTES = 1200
_LEAST_BATCH = 1500
# Each call in flight holds its worst case against the cap.
_AT_ONCE = 3

Progress = Callable[[int, int], Awaitable[None]]


async def read(
    sessions: Sequence[Session], model: Metered, checker: Checker, progress: Progress
) -> tuple[list[Finding], list[Gap]]:
    room = model.room("lessons") - _LEAD_IN_BYTES
    planned = batches.make_batches(sessions, max(min(BATCH_BYTES, room), _LEAST_BATCH))
    turns, done = asyncio.Semaphore(_AT_ONCE), 0

    async def ask(batch: batches.Batch) -> list[Finding | Gap]:
        try:
            answer = await model.ask("lessons", [batches.render(batch, checker.logs)], Incidents, 6000)
        except ModelError as error:
            halves = batches.halve(batch) if error.trouble in ("too_long", "cut_off") else []
            first = await ask(halves[0]) if halves else None
            # If the first half fails however it is cut, size was not the trouble: spare the rest.
            if first is None or any(isinstance(result, Gap) for result in first):
                return [Gap("collectors", error.trouble, batches.span(batch))]
            return first + await ask(halves[1])
        return [*_checked(answer, batch, checker)]

    async def ask_in_turn(batch: batches.Batch) -> list[Finding | Gap]:
        nonlocal done
        async with turns:
            results = await ask(batch)
        done += 1
        await progress(done, len(planned))
        return results

    await progress(0, len(planned))
    results = [result for each in await asyncio.gather(*map(ask_in_turn, planned)) for result in each]
    findings = {result.id: result for result in results if isinstance(result, Finding)}
    return list(findings.values()), [result for result in results if isinstance(result, Gap)]


def _checked(answer: Incidents, batch: batches.Batch, checker: Checker) -> list[Finding]:
    own = {(piece.session.id, piece.turn.n) for piece in batch}
    findings = []
    for incident in answer.incidents:
        evidence = checker.claim("lesson", incident.evidence, incident.title, incident.what)
        # The lead-in belongs to another batch.
        if not evidence or not any((piece.session, piece.turn) in own for piece in evidence):
            continue
        sound = Checker(checker.logs).passes("lesson", evidence, incident.rule, counts=False)
        findings.append(
            Finding(
                id=make_id(incident.kind, *(piece.key + piece.quote for piece in evidence)),
                source="session",
                kind=incident.kind,
                title=incident.title,
                what=incident.what,
                rule=incident.rule if sound else "",
                evidence=evidence,
            )
        )
    return findings
