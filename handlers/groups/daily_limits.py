"""Counts what a group's people ask of it in a day, so that nobody can flood its chat or run up its bill."""

from handlers.groups.context import GroupContext


def allows(group_ctx: GroupContext, what: str, most: int) -> bool:
    """Counts one more of `what`, and says whether today's count is still within `most`."""
    group, today = group_ctx.group, group_ctx.now.date()
    if group.counted_on != today:
        group.counted_on, group.counts = today, {}
    key = group_ctx.vault.key.fingerprint(what.encode())  # it may hold an account's id
    group.counts[key] = group.counts.get(key, 0) + 1
    return group.counts[key] <= most
