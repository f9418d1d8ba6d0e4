"""Tells the branches that name a piece of work from those that everyone shares."""

DETACHED = "HEAD"
SHARED_BRANCHES = frozenset(
    {"", DETACHED, "main", "master", "trunk", "develop", "development", "dev", "staging"}
)


def branch_name(branch: str) -> str:
    """Returns a branch's name without the owner or type before its first slash, unless little is left."""
    _, _, rest = branch.partition("/")
    return rest if len(rest) > 5 else branch
