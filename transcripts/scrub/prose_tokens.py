"""Finds keys and tokens that a sentence gives away, as in "here is my API key: ..."."""

import re
from collections.abc import Iterator

from transcripts.patterns import Hints, pattern
from transcripts.scrub import values
from transcripts.scrub.joined import Hit, JoinedText
from transcripts.scrub.prose_passwords import LINKS

_TOKEN_WORD = (
    r"(?i)(?<![a-zа-я])(?:(?P<cookie>cookie)|(?P<token>(?:auth)?token|(?-i:PAT|AUTH)|(?<=, )auth"
    r"|токен\w{0,2}|jeton|bearer|令牌|トークン|토큰)"
    r"|(?P<secret>secret[oa]?|секрет\w{0,2}|credentials?|creds)"
    r"|(?P<api_key>(?:api|access|secret|private|licen[sc]e|signing|master)[ -]?key|api[ -]?(?:ключ|schlüssel)"
    r"|(?:апи|секретный|приватный)[ -]ключ|clave de api|clé d?'?api|chave d[ae] api"
    r"|ключ\w{0,2} (?:от |для |к )?(?:api|доступа)|密钥|apiキー)"
    r"|(?P<vague>key|ключ\w{0,2}|schlüssel|clave|clé|chave|chiave|klucz|キー))(?![a-zа-я_])"
)
# In lower case, each of those words holds one of these, which are far quicker to look for.
_TOKEN_HINTS = Hints(
    "cook|token|pat|auth|jeton|bearer|secret|cred|key|schl|cla|clé|cha|chi|klucz|токен|секрет|ключ|令|ト|토|密|キ"
)
# With one of these in between, the string is something else that the sentence speaks of.
_OTHER_THING = (
    r"(?i)\b(?:commit|sha\d*|hash|id|uuid|digest|checksum|session|request|file|branch|in|at"
    r"|коммит\w*|хеш\w*|к[эе]ша|объекта|записи|в)\b|[.!?] |\w\" |[({\[=+]"
    r"""|\A["'`]?[,:._-].*\w["']?:"""  # the next field of a record
)
_NOT_SECRET = (
    r"(?i)(?:public|cache|primary|foreign|idempotency|host|ssh|gpg|page|redis|s3|object|partition|react"
    r"|публичный|открытый)[ _-]\Z"
)
_OFFERED = r"(?i)\b(?:my|our|here|use|new|old|try|this|вот|этот|используй|мой|наш|новый)\b"
_VARIED = r"(?=.*[a-z])(?=.*[A-Z])(?![a-z]{1,12}[_-])(?=.{0,20}[A-Za-z0-9]{12})[A-Za-z0-9_-]{24,}\Z"
_NAMED_OTHERWISE = (
    r"(?i)(?:id|uid|hash|sha\d*|digest|checksum|nonce|cursor|etag|fingerprint|address|mint|commit|name|file|folder"
    r"|sheet|doc|document|request|trace|public\w*|site_?key"
    r"|(?:page|next|idempotency|cache)\w*)\W{0,4}(?:is \W?)?\Z"
)
_VARIABLE = r"""(?:\A|export |-e )[A-Z][A-Z0-9_]{2,60}=["']?\Z"""
_ONE_TIME_LINK = r"(?i)/(?:invite|reset|verify|confirm|magic|activate|login|auth)[\w/-]{0,20}\?\w{1,12}=\Z"
_TOKEN_CHARS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+/.~"


def find(joined: JoinedText) -> Iterator[Hit]:
    """Starts from each generated string, as those are rare, and looks for a word that names it."""
    done = 0
    for start, end in joined.generated:
        if start < done:
            continue
        before = joined.before(start, 110)
        lead = before.rstrip(_TOKEN_CHARS)
        start, before = start - len(before) + len(lead), lead
        rest = pattern(r"[\w+/.~-]*={0,2}").match(joined.text, end)
        done = rest.end() if rest else end
        value = joined.text[start:done].rstrip(".")
        if len(value) < 16:
            continue
        if not before.strip("` "):  # alone on its line, under its label
            above = joined.text[max(start - 110, 0) : start].rstrip("` \r\n").rpartition("\n")[2]
            before = above if above.endswith(":") else f"{above}:" if len(above.split()) <= 4 else ""
        after = joined.after(start + len(value), 100)
        kind = (
            _named_before(before, value, after)
            or _named_after(after)
            or _named_on_same_line(before, value, after)
        )
        if kind and values.may_be_token(value[:256]) and not _is_compound_name(value):
            yield Hit(start, start + len(value), kind)


def _token_words(text: str) -> list[re.Match[str]]:
    return list(pattern(_TOKEN_WORD).finditer(text)) if _TOKEN_HINTS.are_in(text.casefold()) else []


def _named_before(before: str, value: str, after: str) -> str | None:
    words = _token_words(before)
    if not words or pattern(_NOT_SECRET).search(before[: words[-1].start()]):
        return None
    kind = words[-1].lastgroup
    between = pattern(r" \([\w ,-]{1,30}\)").sub("", before[words[-1].end() :])
    if not words[-1][0].isascii():  # labels.py reads only Latin names
        between = between.replace("=", ":")
    others = between.rstrip("\"'`*« ").split()
    if (
        len(others) > (12 if others[-1:] == ["is"] else 7)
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
    if pattern(_OFFERED).search(before) or "is" in others:
        return "api_key"
    if words[-1][0].lower() == "ключ" and not (hash_like and not others and pattern(r" \w").match(after)):
        return "api_key"
    vendors = (
        pattern(r"[A-Z]\w{2,} \Z").search(before, 0, words[-1].start()) and ":" in between
    )  # "Azure key 1:"
    return "api_key" if linked and (vendors or not hash_like) and not between.startswith(('"', "'")) else None


def _named_after(after: str) -> str | None:
    link = pattern(r"""["'`]? (?:is|as|[—-] это|это|[—-]) (?:the|my|our|мой|наш) """).match(after)
    word = link and pattern(_TOKEN_WORD).search(after, link.end(), link.end() + 24)
    return word.lastgroup if word and word.lastgroup != "vague" else None


def _named_on_same_line(before: str, value: str, after: str) -> str | None:
    """Returns the kind of a value that is too varied for a hash, if a word on its line names one."""
    if not pattern(_VARIED).match(value) or pattern(_NAMED_OTHERWISE).search(before):
        return None
    if pattern(_VARIABLE).search(before) or pattern(_ONE_TIME_LINK).search(before):
        return "token"
    word = pattern(_TOKEN_WORD).search(f"{before} {after}")
    if (
        not word
        or pattern(_NOT_SECRET).search(word.string, 0, word.start())
        or before.endswith(("=", ":", ","))
    ):
        return None
    return "api_key" if word.lastgroup == "vague" else word.lastgroup


def _is_compound_name(value: str) -> bool:
    """Whether this is a path, or a name such as a build cache's key, that only has a hash in it."""
    words = [part for part in pattern("[/_.-]").split(value[:256]) if len(part) > 3 and part.isalpha()]
    return sum(part.islower() and values.wordy(part) for part in words) >= (1 if "/" in value else 2)
