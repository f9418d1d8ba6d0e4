"""When submitted logs go, if their review is never approved."""

from datetime import UTC, datetime, timedelta

from handlers.core.context import Context
from handlers.groups.context import GroupContext
from storage import logs
from storage.groups import groups
from storage.groups.access import submissions_to
from storage.records.group import Period, Submission

KEPT_AFTER_CLOSING = timedelta(days=7)  # time to make the draft, and to make it again if that fails
_CHECK_EVERY = timedelta(days=1)


async def submitted_logs_expire(ctx: Context) -> datetime | None:
    """Returns when the last of the person's submitted logs go, as deadlines stand. None if there are none."""
    times = []
    for key, submission in (await ctx.vault.submissions.find()).items():
        id, _, number = key.partition(":")
        if group := await groups.record_of(ctx.services.database, id):
            times.append(_expires_at(submission, group.period(int(number)), ctx.services.keep_logs))
    return max(times, default=None)


async def remove_expired(group_ctx: GroupContext) -> datetime:
    """Removes the cohort's submissions whose time has come, and returns when to check again."""
    time, group = group_ctx.vault.database.time, group_ctx.group
    now = datetime.fromtimestamp(time.confirmed(), UTC)
    if not (group.expiry_check_at and now < group.expiry_check_at <= now + _CHECK_EVERY):
        group.expiry_check_at = now + _CHECK_EVERY
        for period in group.periods:
            if period.is_past and _kept_until(period) < group.expiry_check_at:
                group.expiry_check_at = min(
                    [group.expiry_check_at, *await _remove_from(group_ctx, period, now)]
                )
    return time.when_confirmed(group.expiry_check_at)


async def _remove_from(group_ctx: GroupContext, period: Period, now: datetime) -> list[datetime]:
    """Returns when each of those that stay expires."""
    key, later = groups.key_of(group_ctx.ref.id, period.number), []
    async for student, submission in submissions_to(group_ctx.vault, period):
        if (expires_at := _expires_at(submission, period, group_ctx.services.keep_logs)) > now:
            later.append(expires_at)
        else:
            student.submissions.remove_if_unchanged(key)  # they may be adding to it just now
            logs.release(student, logs.session_ids(submission.uploads))
    return later


def _expires_at(submission: Submission, period: Period, keep_logs: timedelta) -> datetime:
    return max([_kept_until(period), *(upload.at + keep_logs for upload in submission.uploads)])


def _kept_until(period: Period) -> datetime:
    return (
        max(period.deadline, period.closed_at or period.deadline, *period.extensions.values())
        + KEPT_AFTER_CLOSING
    )
