"""Finds a person in a text: anyone who looks named, or a cohort's students."""

import re

from handlers.core import when
from handlers.core.wording import listed, words_in
from handlers.groups.context import GroupContext
from storage.groups.access import name_of
from storage.groups.groups import Member

HIDDEN_NAME = re.compile(r"\[NAME_\d+\]")  # what the scrubber leaves of one


def person_in(text: str) -> str:
    """Returns a mention, or a word that is capitalised as a name is.

    A sentence's first word is always capitalised, so it counts only by its ending or by the word after it.
    """
    for found in re.finditer(r"<?@[\w.|-]+>?|\[NAME_\d+\]|[^\W\d_]{3,}", text):
        name, word = found[0], found[0].lower()
        if not name.isalpha():
            return name
        if not name.istitle() or word in listed("no-name") | listed("common") | listed("opener"):
            continue
        rest = text[found.end() :]
        follows = rest.startswith(("'s ", "’s ")) or not listed("after-name").isdisjoint(words_in(rest)[:1])
        is_first = not re.search(r"[\w,] $", text[: found.start()])
        if when.weekday_of(word) is None and (
            follows or not is_first or word.endswith(tuple(listed("surname")))
        ):
            return name
    return ""


async def named_in(group_ctx: GroupContext, text: str) -> dict[Member, str]:
    """Returns the members whom the text names best, with their names. A full name beats a part of one."""
    words, found = set(words_in(text)), {}
    for member in await group_ctx.members("member"):
        name = await name_of(group_ctx.vault, member)
        # "Will" is more often a word than a name, and a number alone names nobody.
        parts = [part for part in words_in(name) if not words.isdisjoint(_forms(part))]
        is_named = any(
            len(part) > 1 and not part.isdigit() and part not in listed("common") for part in parts
        )
        if is_named or member.account.casefold() in words or text.strip().casefold() == name.casefold():
            found[member] = (name, len(parts))
    most = max((count for _, count in found.values()), default=0)
    return {member: name for member, (name, count) in found.items() if count == most}


def _forms(name: str) -> set[str]:
    """Returns the name with each ending that a possessive or a grammatical case gives it."""
    endings = listed("name-endings")
    stems = {name, *(name.removesuffix(ending) for ending in endings)}
    return {name, *(stem + ending for stem in stems if len(stem) > 1 for ending in endings)}
