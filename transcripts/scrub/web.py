"""Finds credentials in URLs, authorization headers and cookies."""

import binascii
from collections.abc import Iterator

from transcripts.patterns import pattern
from transcripts.scrub import values
from transcripts.scrub.cues import Cues
from transcripts.scrub.joined import Hit, JoinedText

# scheme://user:password@host. People do not escape passwords, so one runs to the last @ before a host.
_URL_PASSWORD = r""":\\?/\\?/[^\s:/"'<>]{0,100}:(?!\d{1,5}(?:[/?#,]|\s))([^\s"'`]{1,256})@(?=[\w\[$<{(/])"""
# scheme://token@host, as in Git remotes and Sentry's DSNs.
_URL_TOKEN = r"://([\w.~-]{16,256})(?::(?:x-oauth-basic)?)?@"
# Go's MySQL driver, and Oracle's user/password@host.
_DSN_CUES = Cues("@tcp(", "@unix(")
_ORACLE_CUES = Cues("sqlplus ", "oracle:thin:")
_ORACLE = r"(?i)(?:sqlplus (?:-\w )?|oracle:thin:)\w{1,40}/(\S{4,100})@"
# OAuth's one-time codes, and services that take their key in the address under another name.
_ADDRESS_CUES = Cues("?code=", "&code=", "appid=", "infura.io/", "alchemy.com/")
_IN_ADDRESS = r"(?:.code=|(?<=[?&])appid=|[a-z.]+/(?:ws/)?v\d/)([\w%./~-]{20,})"

_SCHEME_CUES = Cues("bearer", "basic ", "authorization")
_SCHEME = r"""(?xi)
    (?: authorization\ {0,7}["']?\]?\ ?[:=,]\ {0,7}["'`]?(?:[a-z-]{3,12}\ {1,4})?
      | bearer(?:\ {1,4}|%20) | (?P<basic>basic)\ )
    (?!\w{1,12}=[\w"'\ ])(?P<value>[A-Za-z0-9._~+/|:-]{7,}[A-Za-z0-9_+/-]={0,2})
"""
_COOKIE_CUES = Cues("cookie", "-b '", '-b "')
_COOKIES = r"""(?i)(?:cookies?\ {0,7}["']?\]?\ ?[:= ]|-b )\ {0,7}["']?([\w.-]{1,80}=[^\n"']{1,8000})"""
_COOKIE = r"(?<![\w.-])([\w.-]{1,80})=([^\s;,]+)"
_COOKIE_SETTING = (
    r"(?i)(?:expires|path|domain|max-age|samesite|_ga\w*|_gid|_fbp|locale|lang|theme|tz|timezone)\Z"
)

# Every value under `data:` in a Kubernetes Secret is one, whatever it is called.
_SECRET_CUES = Cues("kind: secret")
_LITERAL_CUES = Cues("--from-literal")
_LITERAL = r"""--from-literal[= ]["']?[\w.-]{1,80}=["']?([^\s"']{6,256})"""
_SECRET_DATA = r"(?m)^ {0,8}(?:data|stringData):\r?\n((?: {1,12}[\w.-]{1,80}: [^\n]*\n){1,100})"


def find(joined: JoinedText) -> Iterator[Hit]:
    if b"@" in joined.shape:
        yield from in_urls(joined)
    for match in joined.matches(_ADDRESS_CUES, _IN_ADDRESS):
        if values.may_be_token(match[1][:256]):
            yield Hit(*match.span(1), "token")
    for match in joined.matches(_SCHEME_CUES, _SCHEME):
        value = match["value"][:256]
        if _user_and_password(value) or (not match["basic"] and values.may_be_token(value)):
            yield Hit(*match.span("value"), "token")
    for match in joined.matches(_COOKIE_CUES, _COOKIES):
        for cookie in pattern(_COOKIE).finditer(joined.text, *match.span(1)):
            if not pattern(_COOKIE_SETTING).match(cookie[1]) and values.may_be_token(cookie[2][:256]):
                yield Hit(*cookie.span(2), "cookie")
    yield from _in_manifests(joined)
    for match in joined.matches(_LITERAL_CUES, _LITERAL):
        if "create secret" in joined.text[
            slice(*joined.around(match.start(), match.end(), 300))
        ] and values.looks_like_password(match[1]):
            yield Hit(*match.span(1), "secret")


def in_urls(joined: JoinedText) -> Iterator[Hit]:
    for match in pattern(_URL_PASSWORD).finditer(joined.text):
        # An @ later in the path or the query is not the one that ends the password.
        value = pattern(r"@[\w.-]{4,}(?::\d+)?[/?,]").split(match[1])[0]
        if values.may_be_password(value):
            yield Hit(match.start(1), match.start(1) + len(value), "password")
    for match in pattern(_URL_TOKEN).finditer(joined.text):
        if values.generated(match[1]) and values.may_be_token(match[1]):
            yield Hit(*match.span(1), "token")
    for dsn in joined.matches(_DSN_CUES, "@"):
        at = dsn.start()
        login = pattern(r"""(?<![\w.-])[\w.-]{1,40}:([^\s"']{4,100})\Z""").search(joined.before(at, 100))
        if login and values.may_be_password(login[1]):
            yield Hit(at - len(login[1]), at, "password")
    for match in joined.matches(_ORACLE_CUES, _ORACLE):
        if values.may_be_password(match[1]):
            yield Hit(*match.span(1), "password")


def _user_and_password(value: str) -> bool:
    try:
        decoded = binascii.a2b_base64(value.rstrip("=") + "==")
    except ValueError:
        return False
    return b":" in decoded and decoded.isascii() and decoded.decode().isprintable()


def _in_manifests(joined: JoinedText) -> Iterator[Hit]:
    done = 0
    for at in joined.places(_SECRET_CUES):
        if at < done or not joined.text.startswith(("\n", "\r"), at + len("kind: Secret")):
            continue
        left, right = joined.around(at, at, 4000)
        left = max(left, joined.text.rfind("\n---", left, at))
        if (end := joined.text.find("\n---", at, right)) >= 0:
            right = end
        done = right
        for block in pattern(_SECRET_DATA).finditer(joined.text, left, right + 1):
            for entry in pattern(r""": ["']?([^\s"']{8,})""").finditer(joined.text, *block.span(1)):
                if values.may_be_token(entry[1][:256]):
                    yield Hit(*entry.span(1), "secret")
