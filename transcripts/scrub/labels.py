"""Values known only by the name they are given: variables, config keys, flags, headers, URL parameters."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from transcripts.scrub import values
from transcripts.scrub.patterns import QUOTED, last_group, pattern, wordlist
from transcripts.scrub.sheet import Cues, Find, Sheet

_CUES = Cues(
    "pass", "pwd", "secret", "token", "key", "authorization", "credential", "sessid", "sessionid",
    word_ends="pw psk auth creds session sid sig signature salt pepper pat jwt",
)  # fmt: skip

# From the cue to the value: the rest of the name, then one way of joining the two.
_LINK = r"""(?x)
    (?P<name>[A-Za-z][A-Za-z0-9_-]{0,32}+)
    (?: (?P<pair>\ {0,7}["']?,?\s{1,24}["']?(?i:value)\ {0,7}["']?[=:]\ ?    # name: X, value: Y
          | </key>\s{0,24}<string>)
      | \ {0,7}["'`]?[\]*]{0,2}[ \t]{0,24}+
        (?: (?P<typed>:\ ?&?[A-Za-z][\w\[\]|\ ]{1,20}=|string\ =)
          | (?P<equals>:=|=>|:-|\?=|[!=]==?|=|%3[Dd])
          | (?P<colon>:(?!:)\*{0,2}(?:\ ?[|>]-?(?=\n))?(?:[ \r]?\n(?!\0))?)
          | (?P<tag>(?<![\ \t])>(?:<!\[CDATA\[)?)
          | (?P<argument>\)?\ ?(?:\|\||\?\?|or\ )|[,(])(?=\ {0,7}["'])           # getenv("X", "fallback")
          | (?P<cell>\||(?<=\ )->) )
      | (?P<space>[ \t]) (?![a-z]{1,12}+[.,]?\ [^-]|`)
    )[ \t]{0,24}+(?:\[(?=["']))?
"""
_VALUE = rf"""(?:[bfru@]?"{{2}}(?="))?[bru@]?{QUOTED}|["']?([^\s"'`]{{1,256}})"""


class _Label(NamedTuple):
    kind: str
    # Whether the name says "secret" by itself. `key` and `session` often name other things.
    clear: bool = True
    # Whether other words follow the telling one, as in `TOKEN_GITHUB`.
    inner: bool = False


_PASSWORDS = wordlist("password passwd passphrase passcode pass pwd pw psk")
_SUFFIXES = wordlist(
    "value val string str plain raw base b hex prod production dev staging live test old new"
)
_SECRET_KEYS = wordlist(
    "api access secret private priv auth signing encryption master license licence subscription account "
    "shared service app application client consumer session admin hmac jwt aes role deploy server crypto "
    "write"
)
# A word that makes `key` or `token` mean something harmless.
_HARMLESS = wordlist(
    "public pub publishable site cache primary foreign sort partition idempotency object row map index "
    "lookup storage routing dedup dedupe unique group bucket host gpg issue project translation message "
    "query s page next continuation cancel cancellation pagination sync max eos bos pad mask design color "
    "lock"
)
_INNER = (
    r"\b(?:(?P<password>password)|(?P<secret>secret)|(?P<token>token)|(?P<api_key>api ?key|key(?= data))) "
)
# A last word that makes the name one about the secret.
_ABOUT = wordlist(
    "id ids uuid name names file path dir url uri endpoint type hash digest sha fingerprint ref arn address "
    "contract mint version prefix pattern regex header field label length policy algorithm at expiry in"
)


def find(sheet: Sheet) -> Iterator[Find]:
    text, done = sheet.text, 0
    for link in sheet.matches(_CUES, _LINK):
        if link.start() < done:
            continue
        before = sheet.before(link.start(), 60)
        lead = before.rstrip(_NAME_CHARS)
        name = before[len(lead) :] + link["name"]
        label = _label(name)
        if label and link["space"] and label.kind != "password" and name.isalpha() and name.islower():
            continue  # a sentence, which prose_tokens.py reads
        if not label or not (match := pattern(_VALUE).match(text, link.end())):
            continue
        start, end = last_group(match)
        quoted = match.lastindex != 5
        if not quoted:
            end = start + len(_trimmed(text[start:end], lead, name, link))
        if _holds_secret(sheet, label, name, lead, link, text[start:end], quoted, end):
            if end - start > 250 and (rest := pattern(r"""[^\s"'`&<]*""").match(text, end)):
                end = rest.end()
            done = end
            yield Find(start, end, "aws_key" if "aws" in name.lower() else label.kind)


_NAME_CHARS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."


def _label(name: str) -> _Label | None:
    words = [word.lower() for word in pattern(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])").findall(name)]
    while len(words) > 1 and words[-1] in _SUFFIXES:
        words.pop()
    if not words or name in ("PWD", "OLDPWD", "signingkey"):
        return None
    last, earlier = words[-1], words[-2] if len(words) > 1 else ""
    if last == "pass" and (name == "PASS" or earlier in ("", "first", "second", "render", "proxy", "by")):
        return _Label("password", clear=False)
    if last in _PASSWORDS or last.endswith(
        ("password", "passwd", "pwd", "storepass", "keypass", "sshpass", "dbpass")
    ):
        return _Label("password")
    if last in ("requirepass", "masterauth") or (earlier, last) == ("rediscli", "auth"):
        return _Label("password")
    if earlier in _HARMLESS and last != "secret":
        return None
    if last.endswith("secret") or last in ("credential", "credentials", "creds", "pepper"):
        return _Label("secret")
    if last.endswith("token") or last in ("jwt", "pat", "auth", "authorization"):
        return _Label("token", clear=last != "auth" or name == "_auth")
    if last in ("key", "keys"):
        secret = earlier in _SECRET_KEYS or (name.isupper() and earlier != "")
        return _Label(
            "secret" if earlier in ("secret", "private", "encryption", "signing") else "api_key", secret
        )
    if last.endswith("key") and last[:-3] in _SECRET_KEYS:
        return _Label("api_key")
    if last in ("sessionid", "jsessionid", "phpsessid", "sid", "session"):
        return _Label("cookie", clear=last.endswith(("jsessionid", "sessid")))
    if last in ("sig", "signature", "salt"):
        return _Label("secret", clear=False)
    if last in _ABOUT or not (inner := pattern(_INNER).search(" ".join(words))):
        return None
    return _Label(inner.lastgroup or "secret", inner=True)


def _trimmed(value: str, lead: str, name: str, link: re.Match[str]) -> str:
    """An unquoted value, without what its surroundings put after it."""
    if link["tag"] or link["pair"]:
        return re.split(r"</|\]\]>", value)[0].rstrip(",")
    if lead.endswith(("?", "&", "&amp;")):  # a URL's query
        value = re.split("[&#]", value)[0]
    elif lead.endswith((";", "; ")):  # a connection string
        value = value.partition(";")[0]
    else:
        value = pattern(r"[&;,][A-Za-z_]{3,}=").split(value)[0]
    value = value.rstrip(",;.\\")
    for opening, closing in ("()", "[]", "{}", "<>"):
        if value.endswith(closing) and opening not in value:
            value = value.rstrip(closing + ",;")
    return value


def _holds_secret(
    sheet: Sheet, label: _Label, name: str, lead: str, link: re.Match[str], value: str, quoted: bool, end: int
) -> bool:
    if link["tag"] and not sheet.text.startswith(("</", "]]>"), end):  # `<password>` as a stand-in
        return False
    if name == "PASS" and not link["equals"]:  # a test runner's verdict
        return False
    if label.inner:
        strong = (
            values.chosen(value) if label.kind == "password" else len(value) >= 16 and values.token(value)
        )
        return (
            bool(link["equals"] or link["colon"])
            and strong
            and (label.kind == "password" or not values.wordy(value))
        )
    flag = name.startswith("-")
    setting = flag or (name.isupper() and len(name) > 4) or lead.endswith(("?", "&", ";"))
    if (
        link["argument"]
        or link["cell"]
        or (link["space"] and not flag and not _directive(name, lead, quoted))
    ):
        # These join many things that are not a name and its value.
        if not label.clear or (link["space"] and not pattern("[_.]|[a-z][A-Z]").search(name.strip("."))):
            return False
        return values.chosen(value) if label.kind == "password" else len(value) >= 16 and values.token(value)
    if label.kind != "password":
        if label.clear:
            return values.token(value) or (label.kind == "secret" and setting and _phrase(value))
        return _vague_secret(name, lead, link, value)
    if not label.clear:
        return values.chosen(value) and "/" not in value and not link["space"]
    if values.chosen(value):
        return True
    if not values.password(value) or (not quoted and values.code(value)):
        return False
    if quoted or link["tag"] or link["pair"] or link["space"] or value.isdigit():
        return True
    if link["equals"]:  # `password = word` is code, `PASSWORD=word` is a setting
        return setting and link[0] == link["name"] + "="
    # `password: word` is YAML only when it fills its line.
    alone = not sheet.after(end, 2).strip() and not lead.strip(" \t-") and "\n" not in link[0]
    return alone and "_" not in value and (value.islower() or not values.wordy(value))


def _directive(name: str, lead: str, quoted: bool) -> bool:
    """Files and commands that put only a space between a name and its value."""
    if name in ("requirepass", "masterauth") or (name == "PASSWORD" and quoted):
        return True
    return bool(pattern(r"(?:\A(?:ENV|ARG)|\bsetx|\bsetenv|\bmachine \S+ login \S+) +\Z").search(lead))


def _phrase(value: str) -> bool:
    """A signing secret that someone typed, such as `purple-monkey-dishwasher`."""
    return len(value) >= 12 and "_" not in value and not values.code(value) and values.password(value)


def _vague_secret(name: str, lead: str, link: re.Match[str], value: str) -> bool:
    """After `key`, `sig` or `session`, a hash or a UUID is a secret only in a URL or a header."""
    if len(value) < 16 or values.wordy(value) or not values.token(value) or link["tag"]:
        return False
    if lead.endswith(("?", "&")) or name.lower().startswith("x-") or name in ("sessionid", "connect.sid"):
        return name.lower() not in ("session", "sid") or "-" not in value
    if name.lower().endswith(("sig", "signature", "sid", "session", "sessionid")):
        return name.lower() == "sig" and bool(link["equals"])
    if pattern(r"[0-9a-z]{24,}\Z").match(value) and name != "salt":
        return bool(link["equals"]) or name.lower() not in ("key", "keys")
    mixed = all(pattern(kind).search(value) for kind in ("[a-z]", "[A-Z]"))
    return mixed and bool(pattern(r"[A-Za-z0-9+/_-]{16,}={0,2}\Z").match(value)) and values.generated(value)
