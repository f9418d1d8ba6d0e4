"""Finds accounts that the words around them call a person's: "cc @…", `--author …`, "logged in as …"."""

from collections.abc import Iterator

from transcripts.patterns import pattern
from transcripts.scrub.cues import Cues
from transcripts.scrub.handles import HANDLE, may_be_handle
from transcripts.scrub.joined import Hit, JoinedText

_RULES = (
    (
        Cues("--author", "-assignee", "-reviewer"),
        rf"""--?(?:author|assignee|reviewer)[= ]["']?{HANDLE}(?=["'`,;)\n]| [-|&>])""",
    ),
    # As `gh` prints them, and as a search takes them.
    (
        Cues("author:", "assignee:", "assignees:", "reviewer:", "reviewers:"),
        rf"(?i:[a-z]+):(?:\t| @|(?<=[ \"']author:)){HANDLE}(?![/.(\[:])",
    ),
    (
        Cues('author":', 'user":', 'assignee":', 'reviewer":'),
        rf'[a-z]+": ?\{{[^{{}}\0]{{0,120}}?"login": ?"{HANDLE}"',
    ),
    (Cues(".login"), rf'\.login ?[=!]= ? ?"{HANDLE} ?"'),
    (Cues("logged in to git"), rf"Logged in to \S{{1,60}} (?:account|as) {HANDLE}"),
    (Cues(".git denied to "), rf"\.git denied to {HANDLE}"),
    (Cues("hi "), rf"Hi {HANDLE}! You've successfully"),
    (
        Cues("my github", "my gitlab", "ник на гитхабе"),
        r"(?i:my git[a-z]{3}(?: user ?name| handle| login| user| account)?(?: is|:)|ник на гитхабе(?::| —)?)"
        rf" [@`\"']?{HANDLE}(?=[`\"',.)\n]| and )",
    ),
    (Cues("gist.github.com/"), rf"gist\.github\.com/{HANDLE}/"),
    (Cues("vercel.com/"), r"vercel\.com/([\w-]{3,40}s)-projects"),
    (Cues("/run/media/"), rf"/run/media/{HANDLE}/"),
    (Cues("x.com/", "twitter.com/"), rf"(?<![\w-])[a-z]+\.com/{HANDLE}/status/"),
)

# `@name` is also a file, a package or a decorator, so a word beside it must speak of a person.
_AT_SIGN = Cues("@")
_MENTION = rf"(?<=[\s(])@{HANDLE}(?![/(@=]|\.\w)"
_BEFORE_MENTION = (
    r"(?i)\b(?:cc|ping|ask|asked|tell|thanks|thank you|thanks to|assign(?:ed)?(?: it| this)? to|reply to"
    r"|(?:review|comment|feedback|question|report|request|pr|issue)s? (?:from|by)"
    r"|(?:review|report|approv|open|suggest|request|author|merg|rais|contribut)ed by"
    r"|спроси|спасибо|попроси|(?:ревью|комментари[йи]|замечани[ея]) от)[:,]? \Z"
)
_AFTER_MENTION = (
    r"'s (?:review|comment|feedback|PR|branch|suggestion|point)"
    r"| (?:said|wrote|asked|commented|reviewed|approved|requested|suggested|reported|pointed|thinks"
    r"|in https://|сказал|написал|просит|предложил)"
    r"|\n·\n"  # a post that was copied from X
    r"| ➜ "  # the shell's prompt in a codespace
)
_NEXT_IN_LIST = rf"(?:,|,? (?:and )?@){HANDLE}(?![/(@=]|\.\w)"

# macOS names a computer after its owner, and Vercel a team.
_MAC_CUES = Cues("s-mac", "s-mbp", "s-imac", "s-air", "s-projects.vercel.app")
_MAC = r"s-(?:(?i:MacBook|MBP|iMac|Mac-(?:mini|Studio|Pro))|Mac|Air|projects)(?![a-z])"
_MAC_OWNER = r"(?<![A-Za-z])[A-Za-z][a-z0-9]{2,20}\Z"
# A site's repository is named after its owner. On their disk it is a folder, where others' are addresses.
_PAGES_CUES = Cues(".github.io/", ".github.io\\")
_PAGES_FOLDER = r"[\\/]([\w-]{3,39})\Z"


def find(joined: JoinedText) -> Iterator[Hit]:
    spans = [match.span(1) for cues, source in _RULES for match in joined.matches(cues, source)]
    spans += (
        match.span(1)
        for match in joined.matches(_AT_SIGN, _MENTION)
        if pattern(_BEFORE_MENTION).search(joined.before(match.start(), 30))
        or pattern(_AFTER_MENTION).match(joined.text, match.end())
    )
    spans += _rest_of_lists(joined.text, sorted(spans))
    for match in joined.matches(_MAC_CUES, _MAC):
        if owner := pattern(_MAC_OWNER).search(joined.before(match.start(), 24)):
            spans.append((match.start() - len(owner[0]), match.start() + 1))
    for at in joined.places(_PAGES_CUES):
        before = joined.before(at, 200).rpartition(" ")[2]
        is_address = "://" in before or ".com/" in before
        if not is_address and (owner := pattern(_PAGES_FOLDER).search(before)):
            spans.append((at - len(before) + owner.start(1), at))
    for start, end in spans:
        if may_be_handle(name := joined.text[start:end]) and not name.lower().endswith("bot"):
            yield Hit(start, end, "user")


def _rest_of_lists(text: str, spans: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Yields the accounts that follow these, as in `--reviewer a,b` and "cc @a and @b"."""
    at = 0
    for start, end in spans:
        at = max(at, end)
        links = (", @", ", and @", " @", " and @") if text[start - 1] == "@" else (",",)
        while text.startswith(links, at) and (more := pattern(_NEXT_IN_LIST).match(text, at)):
            at = more.end()
            yield more.span(1)
