"""Keys and tokens that a sentence gives away: "here is my API key: ...", "вот токен ..."."""

from collections.abc import Iterator

from transcripts.scrub import values
from transcripts.scrub.patterns import pattern
from transcripts.scrub.prose_passwords import LINKS
from transcripts.scrub.sheet import Find, Sheet

_TOKEN_WORD = (
    r"(?i)(?<![a-zа-я])(?:(?P<cookie>cookie)|(?P<token>(?:auth)?token|токен\w{0,2}|jeton|bearer|令牌|トークン|토큰)"
    r"|(?P<secret>secret[oa]?|секрет\w{0,2}|credentials?|creds)"
    r"|(?P<api_key>(?:api|access|secret|private|licen[sc]e|signing|master)[ -]?key|api[ -]?(?:ключ|schlüssel)"
    r"|(?:апи|секретный|приватный)[ -]ключ|clave de api|clé d?'?api|chave d[ae] api"
    r"|ключ\w{0,2} (?:от |для |к )?(?:api|доступа)|密钥|apiキー)"
    r"|(?P<vague>key|ключ\w{0,2}|schlüssel|clave|clé|chave|chiave|klucz|キー))(?![a-zа-я_])"
)
# With one of these in between, the string is something else that the sentence speaks of.
_OTHER_THING = (
    r"(?i)\b(?:commit|sha\d*|hash|id|uuid|digest|checksum|session|request|file|branch|in|at"
    r"|коммит\w*|хеш\w*|в)\b|[.!?] |\w\" |[({\[=+]"
    r"""|\A["'`]?[,:._-].*\w["']?:"""  # the next field of a record
)
_NOT_SECRET = r"(?i)(?:public|cache|primary|foreign|idempotency|host|ssh|gpg|page|публичный|открытый)[ _-]\Z"
_OFFERED = r"(?i)\b(?:my|our|here|use|new|вот|мой|наш|новый)\b"
_TOKEN_CHARS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+/.~"


def find(sheet: Sheet) -> Iterator[Find]:
    """Generated strings are rare, so start from them and look for the word that names them."""
    done = 0
    for start, end in sheet.generated:
        if start < done:
            continue
        before = sheet.before(start, 110)
        lead = before.rstrip(_TOKEN_CHARS)
        start, before = start - len(before) + len(lead), lead
        rest = pattern(r"[\w+/.~-]*={0,2}").match(sheet.text, end)
        done = rest.end() if rest else end
        value = sheet.text[start:done].rstrip(".")
        if not before.strip("` "):  # alone on its line, under its label
            above = sheet.text[max(start - 110, 0) : start].rstrip("` \r\n").rpartition("\n")[2]
            before = above if above.endswith(":") else ""
        kind = _named_before(before, value) or _named_after(sheet.after(start + len(value), 40))
        if kind and len(value) >= 16 and values.token(value[:256]) and not _compound(value):
            yield Find(start, start + len(value), kind)


def _named_before(before: str, value: str) -> str | None:
    words = list(pattern(_TOKEN_WORD).finditer(before))
    if not words or pattern(_NOT_SECRET).search(before[: words[-1].start()]):
        return None
    kind = words[-1].lastgroup
    between = pattern(r" \([\w ,-]{1,30}\)").sub("", before[words[-1].end() :])
    others = between.rstrip("\"'`*« ").split()
    if (
        len(others) > 7
        or pattern(_OTHER_THING).search(between)
        or not pattern(r"[\s:：是は]").search(between)
    ):
        return None
    linked = not others or others[-1] in LINKS or others[-1].endswith(":")
    hash_like = pattern(r"[0-9a-f-]+\Z").match(value)
    if hash_like and not linked and len(others) > 2:
        return None
    if kind != "vague":
        return kind
    # "Key" alone also means a map's key, so something more must point to a secret.
    if pattern(_OFFERED).search(before) or words[-1][0].lower() == "ключ" or "is" in others:
        return "api_key"
    return "api_key" if linked and not hash_like and not between.startswith(('"', "'")) else None


def _named_after(after: str) -> str | None:
    link = pattern(r"""["'`]? (?:is|as|[—-] это|это|[—-]) (?:the|my|our|мой|наш) """).match(after)
    word = link and pattern(_TOKEN_WORD).search(after, link.end(), link.end() + 24)
    return word.lastgroup if word and word.lastgroup != "vague" else None


def _compound(value: str) -> bool:
    """A path, or a name such as a build cache's key, that only has a hash in it."""
    words = [part for part in pattern("[/_.-]").split(value[:256]) if len(part) > 3 and part.isalpha()]
    return sum(part.islower() and values.wordy(part) for part in words) >= (1 if "/" in value else 2)
