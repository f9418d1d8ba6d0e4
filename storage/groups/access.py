"""The only way from one person's request to another's records.

A cohort's reviewers get what its students submitted, and each look is recorded for the student. A team
gives nobody anything but totals, whoever asks.
"""

import secrets
from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from coach.group_totals import FLOOR, Totals, add_up, without_verdicts_on_all
from coach.memory.corrected import as_corrected
from coach.memory.items import Memory
from coach.results import Review
from storage import people, tables
from storage.database import Database
from storage.groups import groups
from storage.groups.groups import Member, key_of
from storage.records.group import CohortReview, Group, Period, Seen, Sent, Sighting, Submission
from storage.vault import OWN, Vault


class Forbidden(Exception):
    """The person is no reviewer of this cohort, or the group is no cohort."""


@dataclass(frozen=True)
class Work:
    """One student in one period. It gives no way to their conversation, memory or notes."""

    member: Member
    name: str
    period: Period
    submitted: bool
    record: CohortReview | None
    sent: Sent


@dataclass(frozen=True)
class ReviewerAccess:
    """What one reviewer may read and change of a cohort's work."""

    _vault: Vault
    _group: Group
    _viewer: str

    @classmethod
    async def of(cls, vault: Vault, group: Group, person: str) -> "ReviewerAccess":
        """Returns the person's access to the group whose vault this is. Raises Forbidden."""
        database = vault.database
        is_cohort = await groups.find(database, id=vault.person, kind="cohort")
        if not (
            is_cohort
            and (
                found := await groups.members(
                    database, group_id=vault.person, person_id=person, role="reviewer"
                )
            )
        ):
            raise Forbidden
        return cls(vault, group, await name_of(vault, found[0]))

    async def work(self, period: Period, numbers: Collection[int] | None = None) -> list[Work]:
        return await work_in(self._vault, period, numbers)

    async def unfinished(self, period: Period) -> list[Work]:
        """Returns the submitted work whose review has not yet reached its student. It opens no other."""
        numbers = {one.number for one in await self.submitters(period)} - set(period.delivered)
        found = await self.work(period, numbers) if numbers else []
        for work in found:
            if work.record and work.record.status == "approved" and not await self._has_submission(work):
                period.delivered = [*period.delivered, work.member.number]
        return found

    async def submitters(self, period: Period) -> list[Member]:
        """Returns the students who have a submission or a review in this period. It opens no record."""
        database, key = self._vault.database, key_of(self._vault.person, period.number)
        owners = await _owners_of(database, key)
        members = await groups.members(database, group_id=self._vault.person, role="member")
        return [member for member in members if member.person in owners]

    async def _has_submission(self, work: Work) -> bool:
        """It goes when the student's own event opens the approved review, which can then not be undone."""
        own = await people.beside(self._vault, work.member.person)
        return bool(own and await own.submissions.has(key_of(self._vault.person, work.period.number)))

    async def save(self, work: Work) -> None:
        if work.record and (own := await people.beside(self._vault, work.member.person)):
            # The student may be withdrawing it in an event of their own just now, and they win.
            own.cohort_reviews.put_if_unchanged(key_of(self._vault.person, work.period.number), work.record)

    async def saw(self, work: Work, *, in_report: bool = False) -> None:
        await record_sighting(
            self._vault, self._group, work, "report" if in_report else "review", self._viewer
        )


async def record_sighting(vault: Vault, group: Group, work: Work, what: Seen, by: str = "") -> None:
    if own := await people.beside(vault, work.member.person):
        sighting = Sighting(
            what=what, by=by, group=group.name, period=work.period.name, at=own.database.clock()
        )
        named = f"{what}/{by}/{key_of(work.member.group, work.period.number)}"
        own.sightings.put(own.key.fingerprint(named.encode()), sighting)


def record_message(student: Vault, group_id: str, group: Group) -> None:
    sighting = Sighting(what="message", by="", group=group.name, period="", at=student.database.clock())
    student.sightings.put(student.key.fingerprint(f"message/{group_id}".encode()), sighting)


async def name_of(vault: Vault, member: Member) -> str:
    own = await people.beside(vault, member.person)
    profile = await own.profiles.get(OWN) if own else None
    return (profile and profile.name) or member.account


async def work_in(vault: Vault, period: Period, numbers: Collection[int] | None = None) -> list[Work]:
    """Returns the work of every student, or of those with these numbers.

    It is for the cohort's own events. A person's request goes through ReviewerAccess.
    """
    if not await groups.find(vault.database, id=vault.person, kind="cohort"):
        raise Forbidden
    key, found = key_of(vault.person, period.number), []
    for member in await groups.members(vault.database, group_id=vault.person, role="member"):
        if (numbers is None or member.number in numbers) and (
            own := await people.beside(vault, member.person)
        ):
            record = await own.cohort_reviews.get(key)
            submitted = record is not None or await own.submissions.has(key)
            sent = await own.sent.get(key) or Sent()
            found.append(Work(member, await name_of(vault, member), period, submitted, record, sent))
    return found


async def not_submitted(vault: Vault, period: Period) -> list[Member]:
    """Returns the students who have submitted nothing to this period. It opens no record."""
    owners = await _owners_of(vault.database, key_of(vault.person, period.number))
    members = await groups.members(vault.database, group_id=vault.person, role="member")
    return [member for member in members if member.person not in owners]


async def _owners_of(database: Database, key: str) -> set[str]:
    """Returns the people who have a submission or a review under this key."""
    work = (tables.submissions, tables.cohort_reviews)
    rows = await database.rows(sa.union(*(sa.select(table.c.person_id).filter_by(id=key) for table in work)))
    return {row.person_id for row in rows}


async def submissions_to(vault: Vault, period: Period) -> AsyncIterator[tuple[Vault, Submission]]:
    """Yields each submission to the period with its student's vault, for the cohort's own expiry check."""
    key, table = key_of(vault.person, period.number), tables.submissions
    for row in await vault.database.rows(sa.select(table.c.person_id).filter_by(id=key)):
        if (own := await people.beside(vault, row.person_id)) and (
            submission := await own.submissions.get(key)
        ):
            yield own, submission


async def add_up_team(
    vault: Vault, group: Group, period: str, start: datetime, end: datetime
) -> Totals | None:
    """Returns a period's totals, from the retros that members have held since joining, as corrected."""
    reviews: dict[str, list[Review]] = {}
    vaults: dict[str, Vault] = {}
    for member in await groups.members(vault.database, group_id=vault.person, role="member"):
        if own := await people.beside(vault, member.person):
            memory = await own.memories.get(OWN) or Memory()
            vaults[member.person] = own
            since = max(start.timestamp(), member.joined_at)
            in_period = [
                head.id
                for head in await own.reviewed_retros()
                if not (head.cohort or head.pull_request)
                and since <= head.opened_at.timestamp() < end.timestamp()
            ]
            retros = (await own.retros.find(in_period)).values()
            reviews[member.person] = [as_corrected(one.review, [], memory) for one in retros if one.review]
    counted = [person for person, own in reviews.items() if own]
    earlier = [
        (
            {person for person, own in vaults.items() if await own.sightings.has(key_of(vault.person, name))},
            totals.people,
        )
        for name, totals in group.totals.items()
        if totals
    ]
    counted = _not_one_apart(counted, earlier)
    totals = add_up(period, [reviews[person] for person in counted])
    for person in counted if totals else ():
        sighting = Sighting(what="totals", by="", group=group.name, period=period, at=vault.database.clock())
        vaults[person].sightings.put(key_of(vault.person, period), sighting)
    return without_verdicts_on_all(totals) if totals else None


def _not_one_apart(counted: Sequence[str], earlier: Sequence[tuple[set[str], int]]) -> list[str]:
    """Returns the people to count: all, all but one, or none, so that no two periods differ by one person.

    Habits are steady, so such a difference would describe that person, however far apart the periods are.
    Each earlier period is given as those of its people who are still here, and how many it had.
    """

    def is_safe(now: set[str]) -> bool:
        return all(len(now - known) + size - len(now & known) != 1 for known, size in earlier)

    everyone = set(counted)
    one_fewer = [everyone - {person} for person in counted]
    secrets.SystemRandom().shuffle(one_fewer)
    # A period that repeats an earlier one's people would leave the newcomer out for ever.
    one_fewer.sort(key=lambda now: any(now == known for known, _ in earlier))
    return sorted(next((now for now in [everyone, *one_fewer] if len(now) >= FLOOR and is_safe(now)), ()))
