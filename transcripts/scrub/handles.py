"""Finds people's handles in branch names, repository addresses, module paths and host names.

The owner in `github.com/owner/repo` is as often a company, and a branch may start with a part of the product.
So the place alone makes no handle: the name must hold a known person's, or be nothing else in the session.
A guess from its spelling counts only where a single place speaks for it.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple

from transcripts.patterns import pattern
from transcripts.scrub.common_names import GIVEN
from transcripts.scrub.common_words import PRODUCTS, SHARED_LOGINS, WORDS, WORK_WORDS
from transcripts.scrub.cues import Cues
from transcripts.scrub.joined import Hit, JoinedText, fold

# A dot joins a surname, but not a file's ending or a domain.
HANDLE = (
    r"([A-Za-z0-9]{1,39}+(?:[_-][A-Za-z0-9]{1,38}+){0,3}+"
    r"(?:\.(?!local)[A-Za-z]{4}(?:[A-Za-z]{1,20}+(?![\w(]|\.\w)|(?=/)))?+)"
)
_NOUN_ENDINGS = ("tion", "tions", "ment", "ments", "ities", "ity", "ure", "ures")
_COMPANY_ENDINGS = ("hq", "labs", "team", "project", "corp", "apps", "soft", "ware", "systems", "-co", "-oss")
# These end surnames and people's handles too: Harding, Desai, Kilinc, Knapp.
_UNCLEAR_ENDINGS = ("ing", "ai", "io", "inc", "org", "app", "lab", "tech", "dev")
# Versions, tickets, dates, and short forms such as `i18n`.
_NUMBERED = r"v\d|[a-z]{2,6}-\d+(?:-|\Z)|\d+[-_.]|\d{4}[hqw]\d|(?!.*[a-z]{3}).{3,5}\Z"

_HOSTS = ("github.com", "gitlab.com", "bitbucket.org", "codeberg.org")
_HOST_CUES = Cues(*_HOSTS, "merge pull request ")
_HOST = f"(?:{'|'.join(map(re.escape, _HOSTS))})[/:]"
_REPOSITORY = rf"(?:{_HOST}|Merge pull request #\d+ from ){HANDLE}/([\w.-]{{1,100}})"
_PUSHED_TO = r"(?:\ATo |push some refs to '|\borigin\s+)(?:\w+://)?(?:git@)?\Z"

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
    r"|\bgh[/:]|\bgithub:|(?:--repo|-R|repo (?:clone|view|fork|create)|#\d+ from) "
    r"|(?://|@)(?:[\w-]+\.){0,3})\Z"
)
_AFTER_ACCOUNT = r"\.(?:github\.io|gitlab\.io|local\b|workers\.dev|vercel\.app|netlify\.app)"
# Go's module cache and proxy spell a capital as `!` and its small letter.
_GO_OWNER = rf"{_HOST}((?:[a-z0-9-]{{0,38}}+(?:!|%21)){{1,8}}+[a-z0-9-]{{1,38}}+)/"
_HANDLE_START = r"(?:(?<=[/:])\d+)?[A-Za-z][A-Za-z0-9_-]*\Z|(?<=[/:])\d+\Z|\Z"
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
    login: str = ""


@lru_cache(maxsize=256)  # the same few recur in every session
def may_be_handle(name: str) -> bool:
    """Whether an account of this name could be a person's, and no program's, role's or stand-in."""
    name, words = fold(name), _words(name)
    long_words = {word for word in words if len(word) > 2}
    return (
        len(name) > 2
        and bool(words)
        and name not in WORK_WORDS
        and not name.startswith("your")
        and not (long_words and long_words - PRODUCTS <= WORK_WORDS)
    )


def is_noun(name: str) -> bool:
    return name.endswith(_NOUN_ENDINGS) and name.title() not in GIVEN


def named_by_github(joined: JoinedText, workspace: Workspace) -> list[str]:
    """Returns the handles in `ntallis.github.io` and `ntallis-patch-1`, which GitHub names after them."""
    names = [workspace.project.removesuffix(".github.io")] if workspace.project.endswith(".github.io") else []
    for branch in workspace.branches:
        name, _, number = branch.rpartition("-patch-")
        if name and number.isdigit() and "/" not in name and f" {name} " not in joined.text:
            names.append(name)
    return list(filter(may_be_handle, names))


def find(joined: JoinedText, people: Iterable[str], workspace: Workspace, found: list[Hit]) -> Iterator[Hit]:
    """Yields the handles of the branches' and the repository's owners, and of these people.

    `people` are names and logins. A handle that holds one goes whole, so that no surname stays behind.
    """
    branches = {*workspace.branches, *(match[1] for match in joined.matches(_BRANCH_CUES, _BRANCH))}
    certain = _prefixes(branches)
    prefixes = certain | _prefixes({match[1] for match in joined.matches(_GIT_CUES, _LONG_BRANCH)})
    accounts, own = _repository_owners(joined, workspace)
    product = set(_words(workspace.project))
    is_word = cache(partial(_is_word, joined))

    def is_person(name: str) -> bool:
        if not may_be_handle(name) or product.issuperset(words := _words(name)):
            return False
        if (name in certain and name in own) or any(word.title() in GIVEN for word in words):
            return True
        if name in certain and name in accounts:  # or the branch is named after a library
            return not is_word(name)
        is_other = _is_company(name) if name in own else _is_subject(name)
        return not (is_other or _is_built_on_a_word(joined, name, product) or is_word(name))

    owners = filter(is_person, sorted(prefixes | own))
    names = [name for name in dict.fromkeys([*owners, *map(fold, people)]) if may_be_handle(name)][
        :_MAX_PEOPLE
    ]
    parts = {
        word
        for name in names
        for word in _words(name)
        if word not in WORDS and word not in product and may_be_handle(word)
        if (word == name or not is_noun(word)) and not is_word(word)
    }
    for match in joined.matches(_HOST_CUES, _GO_OWNER) if names else ():
        handle = pattern("(?:!|%21)([a-z])").sub(lambda small: small[1].upper(), match[1])
        if fold(handle) in names or any(_holds(handle, name) for name in parts):
            yield Hit(*match.span(1), "user")
    done = {hit.start for hit in found}
    for name in parts.union(names):
        for at in set(joined.places_of(name)) - done:
            if not (around := _handle_around(joined, at, at + len(name))):
                continue
            (start, end), handle = around.span(), fold(around[0])
            if _is_account(joined, start, end) or (handle in prefixes and joined.text[end] == "/"):
                if handle == name or (name in parts and _holds(around[0], name)):
                    yield Hit(start, end, "user")
            elif name in parts and name in names:
                yield from _with_surname(joined, around, name)


def _holds(handle: str, name: str) -> bool:
    """Whether the name is one of the handle's words or, if it is long enough, its start or its end."""
    folded = fold(handle)
    return name in _words(handle) or (len(name) > 3 and (folded.startswith(name) or folded.endswith(name)))


def _with_surname(joined: JoinedText, handle: re.Match[str], login: str) -> Iterator[Hit]:
    """Yields `nina-tallis` or `Nina Tallis` for the login `nina`, if the second word is no other thing's."""
    end, words = handle.end(), _words(handle[0])
    if handle[0] == login.title() and (after := pattern(_SURNAME).match(joined.text, end)):
        end, words = after.end(), (login, after[1].lower())
    if len(words) == 2 and login in words:
        other = words[0] if words[1] == login else words[1]
        if may_be_handle(other) and not is_noun(other) and f" {other} " not in joined.text:
            yield Hit(handle.start(), end, "user")


def _prefixes(branches: set[str]) -> set[str]:
    return {fold(match[1]) for branch in branches if (match := pattern(_BRANCH_PREFIX).match(branch))}


def _repository_owners(joined: JoinedText, workspace: Workspace) -> tuple[set[str], set[str]]:
    """Returns the owners of all the repositories that are named, and those of the session's own."""
    every, own = set(), set()
    for match in joined.matches(_HOST_CUES, _REPOSITORY):
        every.add(name := fold(match[1]))
        if name not in own and (
            fold(match[2]).rstrip(".").removesuffix(".git") == fold(workspace.project)
            or match[0].startswith("Merge")
            or pattern(_PUSHED_TO).search(joined.before(match.start(), 40))
        ):
            own.add(name)
    if remote := workspace.remote:
        address = remote if ":" in remote else f"github.com/{remote}"  # some logs have only `owner/name`
        own.update(fold(match[1]) for match in pattern(_REPOSITORY).finditer(address))
    return every | own, own


def _is_company(owner: str) -> bool:
    """Whether a repository's owner is spelt like one. People put `dev` or `code` in their handles too."""
    return owner.endswith(_COMPANY_ENDINGS) or not WORK_WORDS.isdisjoint(set(_words(owner)) - SHARED_LOGINS)


def _is_subject(prefix: str) -> bool:
    """Whether the start of a branch is spelt like its subject, or like a program."""
    return (
        is_noun(prefix)
        or prefix.endswith("bot")
        or not WORK_WORDS.isdisjoint(_words(prefix))
        or (not prefix.isalpha() and bool(pattern(_NUMBERED).match(prefix)))
    )


def _is_built_on_a_word(joined: JoinedText, name: str, product: set[str]) -> bool:
    """Whether it is a word with an ending, as `tallyio` is in a session that speaks of Tally."""
    ending = next(filter(name.endswith, _UNCLEAR_ENDINGS), "")
    stem = name.removesuffix(ending).rstrip("-_.")
    if not ending or len(stem) < 4:
        return False
    if stem in product or stem in WORK_WORDS or stem in PRODUCTS:
        return True
    in_sentence = ending == "ing" and f" {name} " in joined.text
    return in_sentence or len(joined.places_of(stem)) > len(joined.places_of(name))


def _handle_around(joined: JoinedText, start: int, end: int) -> re.Match[str] | None:
    lead = pattern(_HANDLE_START).search(joined.before(start, 40))
    match = pattern(HANDLE).match(joined.text, start - len(lead[0] if lead else ""))
    return match if match and match.end() >= end else None


def _is_account(joined: JoinedText, start: int, end: int) -> bool:
    return bool(
        pattern(_BEFORE_ACCOUNT).search(joined.before(start, 48))
        or pattern(_AFTER_ACCOUNT).match(joined.text, end)
    )


def _is_word(joined: JoinedText, name: str) -> bool:
    """Whether the session uses the name as a word of its sentences, or as a folder of its files."""
    uses = 0
    for at in joined.places_of(name):
        if joined.text[at + len(name)] not in " /":
            continue
        uses += bool(pattern(_IN_SENTENCE).match(joined.text, at))
        is_folder = joined.text[at - 1] in " /\n" and pattern(_IN_FILE_PATH).match(joined.text, at)
        if uses > _MAX_USES_AS_WORD or (is_folder and not _is_account(joined, at, at + len(name))):
            return True
    return False


@lru_cache(maxsize=256)
def _words(name: str) -> tuple[str, ...]:
    return tuple(map(str.lower, pattern(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])").findall(name)))
