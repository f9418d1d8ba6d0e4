"""Finds the user's name in a home folder's path, however the path is spelt."""

from collections.abc import Iterator
from functools import cache, lru_cache

from transcripts.patterns import pattern, wordlist
from transcripts.scrub.common_words import SHARED_LOGINS, WORDS
from transcripts.scrub.cues import Cues
from transcripts.scrub.joined import Hit, JoinedText, clean

_CUES = Cues("documents and settings", "pytest-of-", word_ends="home users")
_SLASH = r"(?:\\{0,4}/|\\{1,8}|%2[Ff]|%5[Cc])"
_HOME = rf"""(?x)
    (?: (?i:home|users|documents\ and\ settings){_SLASH}(?:(?:users|students|staff|people)/)?+
        # Windows allows spaces, but then the path must go on, or they could be the sentence's.
        (?P<name>[^\W\d][\w.-]{{0,31}}(?:(?:\ |%20)[A-ZА-Я][\w.-]{{0,31}}){{1,2}}(?={_SLASH})
          | [\w.-]{{0,31}}+%[C-E](?:[\w.-]|%[89A-E]|%20){{1,200}}+   # beyond ASCII, in a URL
          | \w(?:[\w.-]{{0,38}}\w)?(?:~\d)?)
      # Claude Code and Cursor name a project's folder after its path, with dashes.
      | (?:home|Users)-(?P<dashed>[^\W_]{{1,32}})
      | pytest-of-(?P<tests>\w[\w.-]{{0,31}}) )
"""
# What may come before the folder. Anything else makes it a route or a folder in a project.
_ROOT = rf"""(?x)
    (?: (?<![\w.\]}})>*~/\\-]) | \A | // | (?<![\w/])(?:[ab]|-[A-Za-z]|\.\.) | %2[Ff]%2[Ff] | %3[ADad] | %20
      | /(?:var|usr|export|mnt|host|Data|[a-z]) | (?i:wsl)[\w$.]*\\+[\w.-]+ | /Volumes/[^/]+
      | ://(?:file|localhost) ){_SLASH}\Z
"""
_ROUTE = r"""(?:href=|\bto=|(?:navigate|redirect|push|route|\.get|\.post)\(|GET |POST )["']?/\Z"""
_DRIVE = rf"(?:\b[A-Za-z](?::|%3[Aa])|/[a-z]){_SLASH}\Z"
_DASHED_ROOT = r"(?:(?<![\w-])|\b[A-Za-z]-|-mnt-[a-z]|\w-)-\Z|projects[/\\]\Z"
# The shell's short form. Bundlers write modules the same way, but in quotes.
_TILDE = r"~(?<=[ =]~)([a-z][a-z0-9._-]{2,31})/"
# On a shared machine, homes may be grouped: /home/physics/nina. These lie only at the top of a home.
_IN_HOME_CUES = Cues("/.vscode-server", "/.cursor-server", "/.local/lib/")
_GROUPED_HOME = r"/home(?:/[\w.-]+){1,2}/(\w[\w.-]+)\Z"
_NOT_A_USER = wordlist(
    "shared public default all linuxbrew index page dashboard settings profile about dir directory"
)
_FILE = r".*\.(?:html?|[jt]sx?|php|py|vue|css|json|md|png)\Z"


def find(joined: JoinedText) -> Iterator[Hit]:
    if b"~" in joined.shape:
        for tilde in pattern(_TILDE).finditer(joined.text):
            if tilde[1] not in WORDS:
                yield Hit(*tilde.span(1), "user")
    personal = cache(_is_personal)
    for at in joined.places(_CUES):
        # The raw text, since in `C:\Users\nina` the \n is no escape.
        match = pattern(_HOME).match(joined.raw, at)
        if not match or not (group := match.lastgroup):
            continue
        if personal(match[group]) and _is_at_disk_root(joined, at, group):
            yield Hit(*match.span(group), "user")
    for at in joined.places(_IN_HOME_CUES):
        _, home, below = joined.before(at, 80).rpartition("/home/")
        grouped = pattern(_GROUPED_HOME).match(home + below) if home and "/" in below else None
        if grouped and personal(grouped[1]):
            yield Hit(at - len(grouped[1]), at, "user")


@lru_cache(maxsize=64)  # many sessions share a folder
def logins(folder: str) -> tuple[str, ...]:
    """Returns the login of the home folder that holds this folder, if there is one."""
    joined = JoinedText([clean(folder)])
    return tuple(joined.raw[start:end] for start, end, _ in find(joined))


def _is_personal(name: str) -> bool:
    name = name.lower()
    return not (name in SHARED_LOGINS or name in _NOT_A_USER or name.isdigit() or pattern(_FILE).match(name))


def _is_at_disk_root(joined: JoinedText, at: int, spelling: str) -> bool:
    """Whether the folder stands at the top of a disk."""
    if spelling == "dashed":
        return bool(pattern(_DASHED_ROOT).search(joined.before(at, 12)))
    if joined.raw.startswith(("users", "USERS", "Home", "HOME"), at):
        return bool(pattern(_DRIVE).search(joined.before(at, 16)))
    if spelling == "tests" or joined.text[at - 2 : at] == "\n/":
        return True
    before = joined.before(at, 48)
    return bool(before.endswith(" /") or pattern(_ROOT).search(before)) and not pattern(_ROUTE).search(
        before[-12:]
    )
