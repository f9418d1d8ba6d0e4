"""Finds people's handles in branch names, repository addresses, module paths and host names.

The owner in `github.com/owner/repo` is as often a company, and a branch may start with a part of the product.
So the place alone makes no handle: the name must hold a known person's, or be nothing else in the session.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple

from transcripts.patterns import pattern
from transcripts.scrub.common_names import GIVEN
from transcripts.scrub.common_words import WORDS, WORK_WORDS
from transcripts.scrub.cues import Cues
from transcripts.scrub.joined import Hit, JoinedText, fold

# A dot joins a surname, but not a file's ending or a domain.
HANDLE = (
    r"([A-Za-z][A-Za-z0-9]{0,38}+(?:[_-][A-Za-z0-9]{1,38}+){0,3}+"
    r"(?:\.(?!local)[A-Za-z]{4}(?:[A-Za-z]{1,20}+(?![\w(]|\.\w)|(?=/)))?+)"
)
# Nouns, versions, tickets, programs and stand-ins.
_NO_HANDLE = r"(?:.*(?:tions?|ments?|[a-z]{3}ing|ities|ity|ures?|bot)|v\d.*|[a-z]{2,6}-\d+(?:-.*)?|your.*)\Z"
_COMPANY = r"(?:hq|inc|labs?|ai|io|org|team|project|corp|tech|apps?|soft|ware|systems|-dev|-co|-oss)\Z"

_HOSTS = ("github.com", "gitlab.com", "bitbucket.org", "codeberg.org")
_HOST_CUES = Cues(*_HOSTS)
_HOST = f"(?:{'|'.join(map(re.escape, _HOSTS))})[/:]"
_REPOSITORY = rf"{_HOST}{HANDLE}/([\w.-]{{1,100}})"
_PUSHED_TO = r"(?:\ATo |push some refs to '|remote (?:add|set-url) origin )(?:https://|git@)?\Z"

_BRANCH_CUES = Cues(
    "checkout -b ", "switch -c ", "git push ", "origin/", "refs/heads/", "on branch ", "--head ",
    "merge pull request ",
)  # fmt: skip
_BRANCH = (
    r"(?:checkout -[bB] |switch -[cC] |git push (?:-\S{1,20} ){0,2}origin |origin/|refs/heads/|On branch "
    r"""|--head |Merge pull request #\d+ from [\w-]{1,40}/)["']?([\w.-]{1,60}/[\w./-]{1,100})"""
)
# Elsewhere a branch is told from a path by its name, which is several words with no ending.
_GIT_CUES = Cues("git ", "branch ")
_LONG_BRANCH = (
    r"(?=[^\n]{0,141}/)"  # most lines have no slash, which this finds out far sooner
    r"""[^\n\0]{0,80}?[ `'"]([\w.-]{1,60}+/[a-z]++(?:-[a-z0-9]++){2,20}+)(?![\w/]|\.\w)"""
)
_BRANCH_PREFIX = rf"(?:(?:users?|dev|personal|feat|feature|fix|bugfix|wip)/(?=[^/]+/))?{HANDLE}/"

# What stands before an account's name, or before a label of a host's name; and what follows such a label.
_BEFORE_ACCOUNT = (
    rf"(?:{_HOST}|(?:githubusercontent\.com|ghcr\.io|docker\.io|huggingface\.co|\brepos|Users|home)/"
    r"|\bgh[/:]|\bgithub:|(?:--repo|-R|repo (?:clone|view|fork|create)) |(?://|@)(?:[\w-]+\.){0,3})\Z"
)
_AFTER_ACCOUNT = r"\.(?:github\.io|gitlab\.io|local\b|workers\.dev|vercel\.app|netlify\.app)"
# Go's module cache and proxy spell a capital as `!` and its small letter.
_GO_OWNER = rf"{_HOST}((?:[a-z0-9-]{{0,38}}+(?:!|%21)){{1,8}}+[a-z0-9-]{{1,38}}+)/"
_HANDLE_START = r"[A-Za-z][A-Za-z0-9_-]*\Z|\Z"
_SURNAME = r" ([A-Z][a-z]{2,24})(?![\w(/]|\.\w)"
_IN_SENTENCE = r"(?<=[a-z] )[a-z0-9_-]+ [a-z]"
_IN_FILE_PATH = r"[\w-]+/(?:\w+/)*[\w-]+\.[a-z]{1,4}\b"

_MAX_PEOPLE = 50  # a text that names more is a data set, and each name costs a search
_MAX_USES_AS_WORD = 2  # people are spoken of by their handles too, but seldom


class Workspace(NamedTuple):
    """What a log says of where its session ran, apart from the texts."""

    folder: str = ""
    project: str = ""
    remote: str = ""
    branches: tuple[str, ...] = ()


@lru_cache(maxsize=256)  # the same few recur in every session
def may_be_handle(name: str) -> bool:
    words = _words(name)
    return (
        len(name) > 2
        and not WORK_WORDS.issuperset(word for word in words if len(word) > 2)
        and (name.title() in GIVEN or not pattern(_NO_HANDLE).match(fold(name)))
    )


def find(joined: JoinedText, people: Iterable[str], workspace: Workspace, found: list[Hit]) -> Iterator[Hit]:
    """Yields the handles of the branches' and the repository's owners, and of these people.

    `people` are names and logins. A handle that holds one goes whole, so that no surname stays behind.
    """
    named = (*joined.matches(_BRANCH_CUES, _BRANCH), *joined.matches(_GIT_CUES, _LONG_BRANCH))
    branches = {*workspace.branches, *(match[1] for match in named)}
    prefixes = {fold(match[1]) for branch in branches if (match := pattern(_BRANCH_PREFIX).match(branch))}
    product = set(_words(workspace.project))
    is_word = cache(partial(_is_word, joined))
    owners = [
        name
        for name in sorted(prefixes | _repository_owners(joined, workspace))
        if _is_distinctive(name, product) and (name.title() in GIVEN or not is_word(name))
    ]
    names = [name for name in dict.fromkeys([*owners, *map(fold, people)]) if may_be_handle(name)][
        :_MAX_PEOPLE
    ]
    parts = {
        word
        for name in names
        for word in _words(name)
        if word not in WORDS and _is_distinctive(word, product) and not is_word(word)
    }
    for match in joined.matches(_HOST_CUES, _GO_OWNER) if names else ():
        handle = pattern("(?:!|%21)([a-z])").sub(lambda small: small[1].upper(), match[1])
        if fold(handle) in names or any(_holds(handle, name) for name in parts):
            yield Hit(*match.span(1), "user")
    done = {hit.start for hit in found}
    for name in parts.union(names):
        for at in set(joined.places_of(name)) - done:
            if not (match := _handle_around(joined, at, at + len(name))):
                continue
            (start, end), handle = match.span(), fold(match[0])
            if _is_account(joined, start, end) or (handle in prefixes and joined.text[end] == "/"):
                if handle == name or (name in parts and _holds(match[0], name)):
                    yield Hit(start, end, "user")
            elif name in parts and name in names:
                yield from _with_surname(joined, match, name)


def _holds(handle: str, name: str) -> bool:
    """Whether the name is one of the handle's words or, if it is long enough, its start or its end."""
    folded = fold(handle)
    return name in _words(handle) or (len(name) > 3 and (folded.startswith(name) or folded.endswith(name)))


def _with_surname(joined: JoinedText, handle: re.Match[str], login: str) -> Iterator[Hit]:
    """Yields `nina-tallis` or `Nina Tallis` for the login `nina`, if the second word is no other thing's."""
    end, words = handle.end(), _words(handle[0])
    if handle[0] == login.title() and (after := pattern(_SURNAME).match(joined.text, end)):
        end, words = after.end(), [login, after[1].lower()]
    if len(words) == 2 and login in words:
        other = words[0] if words[1] == login else words[1]
        if may_be_handle(other) and f" {other} " not in joined.text:
            yield Hit(handle.start(), end, "user")


def _repository_owners(joined: JoinedText, workspace: Workspace) -> set[str]:
    """Returns the owners of the session's own repository, without those that are named like a company."""
    addresses = [
        match
        for match in joined.matches(_HOST_CUES, _REPOSITORY)
        if fold(match[2]).rstrip(".").removesuffix(".git") == fold(workspace.project)
        or pattern(_PUSHED_TO).search(joined.before(match.start(), 40))
    ]
    addresses += pattern(_REPOSITORY).finditer(workspace.remote) if workspace.remote else ()
    names = {fold(match[1]) for match in addresses}
    return {name for name in names if name.title() in GIVEN or not pattern(_COMPANY).search(name)}


def _handle_around(joined: JoinedText, start: int, end: int) -> re.Match[str] | None:
    lead = pattern(_HANDLE_START).search(joined.before(start, 40))
    match = pattern(HANDLE).match(joined.text, start - len(lead[0] if lead else ""))
    return match if match and match.end() >= end else None


def _is_account(joined: JoinedText, start: int, end: int) -> bool:
    return bool(
        pattern(_BEFORE_ACCOUNT).search(joined.before(start, 48))
        or pattern(_AFTER_ACCOUNT).match(joined.text, end)
    )


def _is_distinctive(name: str, product: set[str]) -> bool:
    words = _words(name)
    return may_be_handle(name) and WORK_WORDS.isdisjoint(words) and not product.issuperset(words)


def _is_word(joined: JoinedText, name: str) -> bool:
    """Whether the session uses the name as a word of its sentences, or as a folder of its files."""
    uses = 0
    for at in (*joined.places_of(f"{name} "), *joined.places_of(f"{name}/")):
        uses += bool(pattern(_IN_SENTENCE).match(joined.text, at))
        is_folder = joined.text[at - 1] in " /\n" and pattern(_IN_FILE_PATH).match(joined.text, at)
        if uses > _MAX_USES_AS_WORD or (is_folder and not _is_account(joined, at, at + len(name))):
            return True
    return False


def _words(name: str) -> list[str]:
    return [word.lower() for word in pattern(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])").findall(name)]
