"""Finds a person in a text: anyone who looks named, or a cohort's students."""

import re

from handlers.core import when
from handlers.core.wording import any_of, listed, paired, words_in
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


def owns_something(text: str, kind: str) -> bool:
    """Says whether the text gives a noun of this list to a name: "Mark's last retro", "ретро Марка"."""
    if not (name := person_in(text)):
        return False
    noun, owner = rf"(?i:{any_of(kind)})\w*", re.escape(name)
    if name.isascii():
        return bool(re.search(rf"{owner}['’]s (?:\w+ ){{0,2}}{noun}|\bdid {owner} (?:get|score)\b", text))
    is_product = name.lower().startswith(tuple(listed("no-name")))
    return not is_product and bool(re.search(rf"\b{noun} (?:у )?{owner}|\bу {owner} (?:\w+ )?{noun}", text))


async def roster(group_ctx: GroupContext) -> dict[Member, str]:
    return {one: await name_of(group_ctx.vault, one) for one in await group_ctx.members("member")}


async def named_in(group_ctx: GroupContext, text: str) -> dict[Member, str]:
    return among(await roster(group_ctx), text)


def among(everyone: dict[Member, str], text: str) -> dict[Member, str]:
    """Returns the members whom the text names, with their names. A full name beats a part of one."""
    return {one: everyone[one] for one in _named(everyone, text)}


def words_for(everyone: dict[Member, str], text: str) -> list[str]:
    """Returns the words of the text by which it names members."""
    used = set[str]().union(*_named(everyone, text).values())
    return [word for word in dict.fromkeys(words_in(text)) if word in used]


def _named(everyone: dict[Member, str], text: str) -> dict[Member, set[str]]:
    spellings = {word: {word} | _in_latin(word) for word in words_in(text)}
    found, usual = dict[Member, set[str]](), listed("common") | listed("nobody")
    for member, name in everyone.items():
        parts = {part: _forms(part) for part in words_in(name)}
        used = {word: part for word, its in spellings.items() for part in parts if its & parts[part]}
        # "Will" is more often a word than a name, and a number alone names nobody.
        is_named = any(
            len(part) > 1 and not part.isdigit() and usual.isdisjoint([word, part])
            for word, part in used.items()
        )
        account = {member.account.casefold()} & (spellings.keys() - usual)
        if is_named or account or text.strip().casefold() == name.casefold():
            found[member] = {*used, *account}
    return {one: own for one, own in found.items() if not any(own < its for its in found.values())}


def _in_latin(word: str) -> set[str]:
    """Returns how a name that is written in another alphabet may stand in an account: "Дине" as "dina"."""
    if word.isascii():
        return set()
    forms = {stem + ending for stem in _stems(word) for ending in ("", *listed("first-case-endings"))}
    return {"".join(paired("latin").get(letter, letter) for letter in form) for form in forms}


def _stems(name: str) -> set[str]:
    stems = {name, *(name.removesuffix(ending) for ending in listed("name-endings"))}
    return {stem for stem in stems if len(stem) > 1}


def _forms(name: str) -> set[str]:
    """Returns the name with each ending that a possessive or a grammatical case gives it."""
    return {name, *(stem + ending for stem in _stems(name) for ending in listed("name-endings"))}
