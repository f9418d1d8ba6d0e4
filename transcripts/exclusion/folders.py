"""Decides whether a session's folder belongs to an excluded project: as a subfolder, link or copy."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

from transcripts.draft import Draft
from transcripts.exclusion.checkouts import (
    Checkout,
    address,
    checkout_at,
    checkouts_around,
    is_local,
    real_path,
)
from transcripts.patterns import pattern
from transcripts.project_names import below_home
from transcripts.selection import Selection

# A project's worktrees, kept beside it: `shop.worktrees`, `shop-wt-login`, `shop.git`.
_WORKTREE_SUFFIX = r"[._-]{1,2}(?:worktrees?|wt)(?:[._-].*)?\Z|\.git\Z"
_WORKTREE_ADDED = (
    r"""\bgit\ worktree\ add(?:\ +(?:-[bB]\ +\S+|--?[\w-]+))*+\ +(?:"([^"\n]+)"|'([^'\n]+)'|([^\s;&|]+))"""
)
_PATH = r"(?<![\w.])(?:\.\.|~|\w:)?/[^\s\"';|&]+"
_USUAL_BRANCHES = {"", "HEAD", "main", "master", "trunk", "dev", "develop"}
# A shorter name, such as `pay`, is part of too many other words.
_MIN_LETTERS_INSIDE_A_WORD = 5


class Exclusions:
    """Recognises excluded projects. It learns their folders from the sessions that it is asked about."""

    def __init__(self, selection: Selection) -> None:
        self._names = selection.excluded
        self._included = {_comparable(name) for name in selection.included}
        self._checkouts: set[Checkout] = set()
        self._identities: dict[str, str] = {}  # the project's name, by each identity of its checkouts
        self._others: dict[Checkout, set[str]] = {}  # the identities of each checkout not excluded so far
        self._real_paths: dict[str, str] = {}  # of the folders seen so far
        self.folders = dict(selection.excluded_folders)  # the project's name, by folder
        for folder, _ in selection.excluded_folders:
            self._learn(checkout_at(Path(folder)))

    def project_of(self, draft: Draft) -> str | None:
        """Returns the excluded project in which the session is known to have worked, if any."""
        if not self._names:
            return None
        folders = [folder for folder in (draft.folder, *draft.visited) if folder]
        for folder in folders:
            self._learn_near(folder)
        folders += [self._real_paths[folder] for folder in folders]
        for name in self._names:
            in_slug = draft.slug and _dashed(name) in _dashed(draft.slug)
            if (
                in_slug
                or _remote_is_named(draft.remote, name)
                or self._identities.get(address(draft.remote)) == name
                or any(_lies_in(each, name) for each in folders)
            ):
                self.folders |= dict.fromkeys(_worktrees_added(draft), name)
                return name
        return next((name for root, name in self.folders.items() if any_within(folders, root)), None)

    def look_alike(self, draft: Draft) -> str | None:
        """Returns the name of a folder that may belong to an excluded project, unless it was included."""
        folders = (draft.folder, *sorted(draft.visited))
        parts = [part for folder in folders for part in below_home(folder).split("/")] + [draft.project]
        alike = [part for part in parts if any(_resembles(part, name) for name in self._names)]
        if self._may_be_removed_worktree(draft):
            alike.append(draft.project)
        return next((part for part in alike if _comparable(part) not in self._included), None)

    def is_reached_from(self, draft: Draft) -> bool:
        """Whether a tool call names a path in one of the excluded folders."""
        if not self.folders:
            return False
        targets = "\n".join(step.target for step in draft.steps).replace("\\", "/")
        named = [_absolute(path, draft) for path in set(pattern(_PATH).findall(targets))]
        named += [real_path(path) for path in named]
        return any(any_within(named, root) for root in self.folders)

    def _learn_near(self, folder: str) -> None:
        """Learns from the checkouts that contain the folder or lie beside it."""
        if folder in self._real_paths:
            return
        self._real_paths[folder] = real = real_path(folder)
        if not is_local(folder):
            return
        # A deleted worktree is still listed in its repository, which usually lies beside it.
        for parent, name in product(Path(folder).parents, self._names):
            beside = parent / name
            if Path.home().is_relative_to(beside):
                continue  # the home folder belongs to no project
            if os.path.islink(beside):  # noqa: PTH114 (never raises)
                self.folders[real_path(str(beside))] = name
            self._learn(checkout_at(beside))
        for checkout in (*checkouts_around(folder), *checkouts_around(real)):
            self._learn(checkout)

    def _learn(self, checkout: Checkout | None) -> None:
        """Excludes the checkout's worktrees if it is of an excluded project, or a clone or copy of one."""
        if checkout is None or checkout in self._checkouts or checkout in self._others:
            return
        self._others[checkout] = identities = checkout.identities()
        for name in self._names:
            if (
                _lies_in(str(checkout.git_dir), name)
                or any(_remote_is_named(each, name) for each in identities)
                or name in map(self._identities.get, identities)
            ):
                self._exclude(checkout, name)
                return

    def _exclude(self, checkout: Checkout, name: str) -> None:
        """Excludes the checkout, and those seen earlier that share an identity with it."""
        identities = self._others.pop(checkout)
        self._checkouts.add(checkout)
        self._identities |= dict.fromkeys(identities, name)
        self.folders |= dict.fromkeys(map(str, checkout.worktrees()), name)
        for other in list(self._others):
            if identities & self._others.get(other, set()):
                self._exclude(other, name)

    def _may_be_removed_worktree(self, draft: Draft) -> bool:
        """Whether the folder is gone, and its branch, its place or its files point to an excluded project.

        After `git worktree remove`, git no longer lists the folder.
        """
        if not self._checkouts or not is_local(draft.folder) or os.path.lexists(draft.folder):
            return False
        own_branch = draft.branch not in _USUAL_BRANCHES
        # Git checks a branch out only once, so a worktree is on one of its own, or on none.
        as_a_worktree = own_branch or draft.branch == "HEAD"
        files = _files_touched(draft)
        return any(
            (own_branch and checkout.had_branch(draft.branch))
            or (as_a_worktree and Path(draft.folder).parent == checkout.root.parent)
            or 2 * sum(os.path.lexists(checkout.root / file) for file in files) > len(files)
            for checkout in self._checkouts
        )


def any_within(folders: Iterable[str], root: str) -> bool:
    start = _comparable(root).rstrip("/") + "/"
    return any(f"{_comparable(folder)}/".startswith(start) for folder in folders)


def _resembles(part: str, name: str) -> bool:
    """Whether a folder's name holds the project's, as `payroll-old`, `PayrollFix` and `oldpayroll` do."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", part)
    letters = _dashed(name).replace("-", "")
    return any(_dashed(name) in _dashed(each) for each in (part, words)) or (
        len(letters) >= _MIN_LETTERS_INSIDE_A_WORD and letters in _dashed(part).replace("-", "")
    )


def _files_touched(draft: Draft) -> list[Path]:
    """Returns the files in the session's folder that it read or edited, relative to that folder."""
    targets = {step.target for step in draft.steps if step.action in ("read", "edit") and step.target}
    paths = (Path(_absolute(target, draft)) for target in targets)
    return [path.relative_to(draft.folder) for path in paths if Path(draft.folder) in path.parents]


def _worktrees_added(draft: Draft) -> Iterator[str]:
    for step in draft.steps:
        for found in (
            pattern(_WORKTREE_ADDED).finditer(step.target) if step.action in ("shell", "escape") else ()
        ):
            path = _absolute("".join(found.groups("")), draft)
            if not any_within([draft.folder], path):
                yield path


def _absolute(path: str, draft: Draft) -> str:
    start = "" if path[1:2] == ":" else draft.folder  # a Windows drive
    return posixpath.normpath(posixpath.join(start, posixpath.expanduser(path)).replace("\\", "/"))


def _lies_in(folder: str, name: str) -> bool:
    parts = filter(None, _comparable(below_home(folder)).split("/"))
    return _without_separators(name) in {
        _without_separators(each)
        for part in parts
        for each in (part, pattern(_WORKTREE_SUFFIX).sub("", part))
    }


def _remote_is_named(remote: str, name: str) -> bool:
    last = re.split("[/:]", _comparable(remote).rstrip("/"))[-1].removesuffix(".git")
    return bool(last) and _without_separators(last) == _without_separators(name)


def _comparable(name: str) -> str:
    """Normalises case, slashes and accents. macOS may store an accented letter as two characters."""
    return unicodedata.normalize("NFC", name).casefold().replace("\\", "/")


def _without_separators(name: str) -> str:
    """Drops the separators between words, since whoever excludes `night_owl` means `night-owl` too."""
    return re.sub(r"(?<=\w)[ ._-](?=\w)", "", _comparable(name))


def _dashed(name: str) -> str:
    """Returns the name as `-words-and-numbers-`, so that one name can be looked for in another."""
    return "-" + "-".join(re.findall(r"[^\W\d_]+|\d+", _comparable(name)) or [name]) + "-"
