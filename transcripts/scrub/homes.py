"""The user's name in a home folder, however the path is spelt."""

from collections.abc import Iterator

from transcripts.scrub.ordinary import SHARED_LOGINS, WORDS
from transcripts.scrub.patterns import pattern, wordlist
from transcripts.scrub.sheet import Cues, Find, Sheet

_CUES = Cues("documents and settings", "pytest-of-", word_ends="home users")
_SLASH = r"(?:\\{0,4}/|\\{1,8}|%2[Ff]|%5[Cc])"
_HOME = rf"""(?x)
    (?: (?i:home|users|documents\ and\ settings){_SLASH}
        # Windows allows spaces, but then the path must go on, or they could be the sentence's.
        (?P<name>[^\W\d][\w.-]{{0,31}}(?:(?:\ |%20)[A-ZА-Я][\w.-]{{0,31}}){{1,2}}(?={_SLASH})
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
_NOT_A_USER = wordlist(
    "shared public default all linuxbrew index page dashboard settings profile about dir directory"
)
_FILE = r".*\.(?:html?|[jt]sx?|php|py|vue|css|json|md|png)\Z"


def find(sheet: Sheet) -> Iterator[Find]:
    if b"~" in sheet.shape:
        for tilde in pattern(_TILDE).finditer(sheet.text):
            if tilde[1] not in WORDS:
                yield Find(*tilde.span(1), "user")
    for at in sheet.places(_CUES):
        # The raw text, since in `C:\Users\nina` the \n is no escape.
        match = pattern(_HOME).match(sheet.raw, at)
        if not match or not (group := match.lastgroup):
            continue
        name = match[group].lower()
        if name in SHARED_LOGINS or name in _NOT_A_USER or name.isdigit() or pattern(_FILE).match(name):
            continue
        if group == "dashed":
            rooted = bool(pattern(_DASHED_ROOT).search(sheet.before(at, 12)))
        elif match[0].startswith(("users", "USERS", "Home", "HOME")):
            rooted = bool(pattern(_DRIVE).search(sheet.before(at, 16)))
        else:
            before = sheet.before(at, 48)
            rooted = group == "tests" or bool(
                pattern(_ROOT).search(before) and not pattern(_ROUTE).search(before)
            )
        if rooted:
            yield Find(*match.span(group), "user")
