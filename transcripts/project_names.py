"""Names a session's project from its folder, and keeps home folders out of that."""

import re

from transcripts.patterns import pattern

NO_PROJECT = "unknown"

_MAX_PATH_LENGTH = 1_000
_HOME = re.compile(r"(?:/mnt/\w|/?\w:|/var)?/(?:Users|home)/[^/]+|/root|~", re.IGNORECASE)
_TOOL_FOLDER = r"(?:\.(?:[\w-]+/){1,2}(?:\w+-)?|\.(?:[\w-]+-)?)?"  # a hidden one in the home folder, or none
# Where tools keep worktrees. Each pattern ends with the repository's name.
_REPOSITORY = "|".join(
    [
        r".*?/\.codex/worktrees/[^/]+/[^/]+",
        r".*?/\.?worktrees/(?:(?:git\w*|bitbucket)\.[^/]+|[^/]+\.(?:com|org|net|io))/[^/]+/[^/]+(?=/)",
        r".*?/conductor/workspaces/[^/]+(?=/)",
        rf"(?:{_HOME.pattern})/{_TOOL_FOLDER}worktrees/[^/]+(?=/)",
        r".*?[^/](?=/\.(?:[\w-]+/)?worktrees/|/\.conductor/)",
        r".*?/[^/.][^/]*?(?=[._-]{1,2}worktrees/)",
    ]
)
_BELOW_HOME = rf"(?i)\A(?://wsl[^/]*/[^/]+)?(?:{_HOME.pattern})(?=/|\Z)"


def project_name(folder: str) -> str:
    """Returns the name of the project that a session in this folder belongs to."""
    folder = folder.replace("\\", "/").rstrip("/")
    may_be_worktree = "worktrees/" in folder or "conductor/" in folder
    if may_be_worktree and (found := pattern(_REPOSITORY).match(folder[:_MAX_PATH_LENGTH])):
        folder = found[0]
    if _HOME.fullmatch(folder):
        return "home"  # its last part is the person's login
    return folder.rpartition("/")[2] or NO_PROJECT


def below_home(folder: str) -> str:
    """Returns the path without the home folder and those above it, which belong to no project."""
    return pattern(_BELOW_HOME).sub("", folder.replace("\\", "/"))


def without_homes(text: str) -> str:
    """Replaces each home folder with `~`, since a login may be spelt like a project."""
    return _HOME.sub("~", text.replace("\\", "/"))
