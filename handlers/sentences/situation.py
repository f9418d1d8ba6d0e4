"""Where a person stands when they write: what they can ask for, and what they are likely to."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from handlers import commands
from handlers.core.context import Context
from handlers.core.entry import Entry, Role
from handlers.core.roles import roles_of
from handlers.retro import lifecycle

_SECTION_OF_ROLE: dict[Role, str] = {
    "student": "student",
    "reviewer": "reviewer",
    "admin": "admin",
    "lead": "admin",
}


@dataclass(frozen=True)
class Situation:
    roles: Collection[Role]
    entries: Sequence[Entry]  # those that a sentence can lead to
    in_retro: bool = False
    is_new: bool = False  # they have not agreed to the terms
    in_discussion: bool = False  # outside a retro, they write where most lines ask for nothing
    points: Sequence[int] = ()  # the numbers of the retro's observations

    @property
    def sections(self) -> list[str]:
        """The sections of the catalogue's examples that fit such a person, the best first."""
        if self.is_new and not self.in_retro:
            return ["new"]
        of_roles = [section for role, section in _SECTION_OF_ROLE.items() if role in self.roles]
        return list(dict.fromkeys([*["retro"] * self.in_retro, *of_roles, "own"]))

    def with_only(self, entries: Iterable[Entry]) -> "Situation":
        return replace(self, entries=list(entries))


async def situation_of(ctx: Context, *, with_points: bool, in_retro: bool) -> Situation:
    roles = await roles_of(ctx)
    # With no review of the cohort's at hand, a complaint is a message to the instructor.
    head = await lifecycle.latest_head(ctx) if "student" in roles else None
    entries = [
        entry
        for entry in commands.TABLE.values()
        if roles.intersection(entry.who)
        and (ctx.platform or entry.in_terminal)
        and (with_points or not entry.takes_point)
        and (entry.name != "dispute" or (head and head.cohort))
    ]
    return Situation(roles, entries, in_retro, is_new=ctx.profile.agreed_to is None)
