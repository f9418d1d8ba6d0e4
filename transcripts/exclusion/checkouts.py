"""Reads what git's files say about a folder on this computer. Git itself is not run."""

import os
import re
from pathlib import Path

from msgspec import Struct

_ORIGIN = re.compile(r'^\[remote "origin"\][^\[]*?^\s*url\s*=(.*)', re.MULTILINE)


class Checkout(Struct, frozen=True):
    root: Path
    git_dir: Path  # the one that all worktrees of the repository share

    def origin(self) -> str:
        """Returns the address from which it was cloned, or an empty string."""
        return found[1].strip() if (found := _ORIGIN.search(_read_or_empty(self.git_dir / "config"))) else ""

    def identities(self) -> set[str]:
        """Returns what its clones and copies have in common with it.

        That is its folder, its origin's address and the first line of its reflog, which a copy keeps.
        An origin on this computer adds its own, so that a clone of a clone is traced.
        """
        found: set[str] = set()
        seen: set[Checkout] = set()
        checkout: Checkout | None = self
        while checkout and checkout not in seen:
            seen.add(checkout)
            origin = checkout.origin().removeprefix("file://")
            first_entry = _read_or_empty(checkout.git_dir / "logs/HEAD").partition("\n")[0]
            found |= {address(real_path(str(checkout.git_dir))), address(origin), first_entry}
            checkout = checkout_at(Path(origin.removesuffix("/.git"))) if is_local(origin) else None
        return found - {""}

    def worktrees(self) -> set[Path]:
        """Returns every worktree, the main one too. Git lists a deleted one until it is pruned."""
        links = self.git_dir.glob("worktrees/*/gitdir")
        linked = {_resolve(link.parent, target).parent for link in links if (target := _read_or_empty(link))}
        return linked | {self.root, self.git_dir.parent if self.git_dir.name == ".git" else self.root}

    def had_branch(self, branch: str) -> bool:
        """Whether the branch exists, here or on a remote, or the reflog shows that it did."""
        places = [self.git_dir / "refs/heads", *self.git_dir.glob("refs/remotes/*")]
        if any(os.path.lexists(place / branch) for place in places):
            return True
        name = re.escape(branch)
        as_ref = rf"refs/(?:heads|remotes/[^/\s]+)/{name}$"
        in_reflog = rf"\t(?:merge|checkout:)(?: .*)? (?:\w+/)?{name}(?:[: ]|$)"
        trace = re.compile(f"{as_ref}|{in_reflog}", re.MULTILINE)
        return any(trace.search(_read_or_empty(self.git_dir / file)) for file in ("packed-refs", "logs/HEAD"))


def address(url: str) -> str:
    """Returns a repository's address as `host/path`, which is the same over HTTPS and SSH."""
    bare = re.sub(r"^(?:\w+://)?(?:[^/@]+@)?", "", url.casefold().replace("\\", "/"))
    return re.sub(r":(?:\d+/)?", "/", bare).rstrip("/").removesuffix(".git").rstrip("/")


def real_path(folder: str) -> str:
    """Returns the folder with its symbolic links followed, if it is on this computer."""
    return os.path.realpath(folder) if is_local(folder) and "\0" not in folder else folder


def is_local(folder: str) -> bool:
    """Whether the folder is safe to look at on this computer.

    A log may come from another system, or name a network share, where a look could hang.
    """
    return Path(folder).is_absolute() and not folder.startswith(("//", "\\\\"))


def checkout_at(root: Path) -> Checkout | None:
    git = root / ".git"
    if os.path.isdir(git):  # noqa: PTH112 (never raises)
        return Checkout(root, git)
    if not (link := _read_or_empty(git)).startswith("gitdir:"):
        return None
    own = _resolve(root, link.removeprefix("gitdir:").strip())
    return Checkout(root, _resolve(own, _read_or_empty(own / "commondir")))


def checkouts_around(folder: str) -> list[Checkout]:
    """Returns the checkouts that contain the folder, innermost first.

    A repository of dotfiles in the home folder is left out, as it belongs to no project.
    """
    roots = (Path(folder), *Path(folder).parents) if is_local(folder) else ()
    home = Path.home()
    return [found for root in roots if root != home and (found := checkout_at(root))]


def in_main_checkout(folder: str) -> str:
    """Returns where a folder of a linked worktree lies in its repository, or else an empty string."""
    checkout = next(iter(checkouts_around(folder)), None)
    if not checkout or "/worktrees/" not in _read_or_empty(checkout.root / ".git").replace("\\", "/"):
        return ""
    git = checkout.git_dir
    root = git.parent if git.name.startswith(".") else git.with_name(git.name.removesuffix(".git"))
    return str(root / Path(folder).relative_to(checkout.root))


def _resolve(start: Path, target: str) -> Path:
    return Path(os.path.normpath(start / target))


def _read_or_empty(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip() if path.is_file() else ""
    except OSError:
        return ""
