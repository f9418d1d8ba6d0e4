"""Finds secrets by the name they are given: variables, config keys, flags, headers, URL parameters."""

from collections.abc import Iterator
from string import ascii_letters, digits
from typing import NamedTuple

from transcripts.patterns import QUOTED, last_group, pattern
from transcripts.scrub import label_names, values
from transcripts.scrub.joined import Hit, JoinedText
from transcripts.scrub.label_names import Label

# From the cue to the value: the rest of the name, then one way of joining the two.
_LINK = r"""(?x)
    (?P<name>[A-Za-z][A-Za-z0-9_-]{0,32}+)
    (?: (?P<pair>\ {0,7}["']?,?\s{1,24}["']?(?i:value|content)\ {0,7}["']?[=:]\ ?   # name: X, value: Y
          | </key>\s{0,24}<string>)
      | \ {0,7}["'`]?[\]*]{0,2}[ \t]{0,24}+
        (?: (?P<typed>:\ ?&?[A-Za-z][\w\[\]|\ ]{1,20}=|string\ =)           # X: str = Y
          | (?P<equals>:=|=>|:-|\?=|[!=]==?|=|%3[Dd])
          | (?P<colon>:(?!:)\*{0,2}(?:\ ?[|>]-?(?=\n))?(?:[ \r]?\n(?!\0))?) # perhaps on the next line
          | (?P<tag>(?<![\ \t])>(?:<!\[CDATA\[)?)
          | (?P<loose>(?:\)?\ ?(?:\|\||\?\?|or\ )|[,(])(?=\ {0,7}["'])      # getenv("X", "Y")
              | (?<=\ )(?:to|is|на|это|[—–])(?=\ )                           # set X to Y
              | \| | (?<=\ )->) )                                           # a table's next cell
      | (?P<space>[ \t]) (?![a-z]{1,12}+[.,]?\ [^-]|`)                      # but no sentence
    )[ \t]{0,24}+(?:\[(?=["']))?
"""
# Outside quotes a value runs to a space. A quote within it must have more of the value after it.
_VALUE = rf"""(?:[bfru@]?"{{2}}(?="))?[bru@]?{QUOTED}|["']?((?:[^\s"'`]|["'`](?=[\w!#$%*@])){{1,256}})"""
_BARE_GROUP = 5
_MIN_UNCLEAR_LENGTH = 16  # of a token that nothing clearly calls one
_NAME_CHARS = ascii_letters + digits + "_-."
# Files and commands that put only a space between a name and its value.
_DIRECTIVE = r"(?:\A(?:ENV|ARG)|\bsetx|\bsetenv|\bmachine \S+ login \S+) +\Z"


class _Assignment(NamedTuple):
    lead: str  # the line up to the name
    name: str
    link: str  # the group of _LINK that joins them
    joint: str  # its text
    value: str
    quoted: bool
    rest: str  # the next few characters

    @property
    def in_query(self) -> bool:
        return self.lead.endswith(("?", "&", "&amp;"))

    @property
    def is_setting(self) -> bool:
        """Whether this is a flag, an environment variable or a part of an address, which hold no code."""
        upper_case = self.name.isupper() and len(self.name) > 4
        return self.name.startswith("-") or upper_case or self.in_query or self.lead.endswith(";")


def find(joined: JoinedText) -> Iterator[Hit]:
    text, done = joined.text, 0
    for link in joined.matches(label_names.CUES, _LINK):
        if link.start() < done:
            continue
        before = joined.before(link.start(), 60)
        lead = before.rstrip(_NAME_CHARS)
        name = before[len(lead) :] + link["name"]
        if not (label := label_names.meaning(name)):
            continue
        kind = link.lastgroup or ""
        # Most are joined by nothing but a space or a word, and then only a clear name counts.
        if label.strength != "clear" and (
            kind == "loose" or (kind == "space" and not _is_directive(lead, name))
        ):
            continue
        if not (match := pattern(_VALUE).match(text, link.end())):
            continue
        start, end = last_group(match)
        if end - start < _MIN_UNCLEAR_LENGTH and label.strength != "clear" and label.kind != "password":
            continue
        joint, quoted = text[link.end("name") : link.end()], match.lastindex != _BARE_GROUP
        found = _Assignment(lead, name, kind, joint, text[start:end], quoted, "")
        value = found.value if quoted else _trimmed(found)
        end = start + len(value)
        if _holds_secret(label, found._replace(value=value, rest=text[end : end + 3])):
            if len(value) > 250 and (tail := pattern(r"""[^\s"'`&<]*""").match(text, end)):
                end = tail.end()
            done = end
            yield Hit(start, end, "aws_key" if "aws" in name.lower() else label.kind)


def _trimmed(found: _Assignment) -> str:
    """Returns an unquoted value without the punctuation or next field that follows it."""
    if found.link in ("tag", "pair"):
        return found.value.partition("</")[0].partition("]]>")[0].rstrip(",")
    if found.lead.endswith((";", "; ")) and not found.in_query:  # a connection string
        value = found.value.partition(";")[0]
    else:
        next_field = r"[&#][\w.-]+=" if found.in_query else r"[&;,][A-Za-z_]{3,}="
        value = pattern(next_field).split(found.value)[0]
    value = value.rstrip(",;.\\")
    for opening, closing in ("()", "[]", "{}", "<>"):
        if value.endswith(closing) and opening not in value:
            value = value.rstrip(closing + ",;")
    return value


def _holds_secret(label: Label, found: _Assignment) -> bool:
    if found.link == "tag" and not found.rest.startswith(("</", "]]>")):  # `<password>` as a stand-in
        return False
    if found.joint.strip().endswith("==") and not found.quoted:  # compared with another variable
        return False
    if label.strength == "inner":
        return found.link in ("equals", "colon") and _is_clearly_secret(label, found.value)
    in_sql = found.name == "PASSWORD" and found.quoted
    if found.link == "space" and not (in_sql or _is_directive(found.lead, found.name)):
        # After a plain word this is a sentence, which the prose rules read.
        compound = pattern("[_.]|[a-z][A-Z]").search(found.name.strip("."))
        # The last word of a Markdown link.
        in_link = found.lead.rfind("[") > found.lead.rfind("]") and (
            "](" in found.value or "][" in found.value
        )
        return bool(compound) and not in_link and _is_clearly_secret(label, found.value)
    if found.link == "loose":
        if found.name.isalpha() and found.joint.strip().isalpha():
            return False  # a sentence too
        return _is_clearly_secret(label, found.value)
    if label.kind == "password":
        return _is_password(label, found)
    if found.name.endswith("_CREDENTIALS") and found.value.endswith("Credential") and found.value.isalpha():
        return False  # Azure's setting names a class
    if label.strength == "vague":
        return _is_secret_after_vague_label(found)
    if found.name.startswith("--") and pattern(r"[a-z0-9]{6}\.[a-z0-9]{16}\Z").match(found.value):
        return True  # kubeadm's, which may read as an attribute
    if pattern(r"[A-Z0-9]{4,8}(?:-[A-Z0-9]{4,8}){3,}\Z").match(found.value):
        return not values.masked(found.value)  # a licence
    return values.may_be_token(found.value) or (
        label.kind == "secret" and found.is_setting and _is_passphrase(found.value)
    )


def _is_clearly_secret(label: Label, value: str) -> bool:
    if label.kind == "password":
        return values.looks_like_password(value)
    return len(value) >= _MIN_UNCLEAR_LENGTH and not values.wordy(value) and values.may_be_token(value)


def _is_directive(lead: str, name: str) -> bool:
    if name.startswith("-") or name in ("requirepass", "masterauth"):
        return True
    may_fit = "set" in lead or "login" in lead or lead.startswith(("ENV", "ARG"))
    return may_fit and bool(pattern(_DIRECTIVE).search(lead))


def _is_password(label: Label, found: _Assignment) -> bool:
    value = found.value
    if found.name.lower().lstrip("-") == "pwd" and pattern(r"[/~][\w.-]*(?:/|\Z)").match(value):  # a folder
        return False
    if label.strength == "vague":
        verdict = found.name == "PASS" and found.link != "equals"  # of a test runner
        return not verdict and "/" not in value and values.looks_like_password(value)
    if values.looks_like_password(value):
        return True
    if not values.may_be_password(value) or (not found.quoted and values.is_code(value)):
        return False
    if found.quoted or found.link in ("tag", "pair", "space") or value.isdigit():
        return True
    if found.link != "colon":  # `password = word` is code, `PASSWORD=word` is a setting
        return found.is_setting and found.joint == "="
    # `password: word` is YAML only when it fills its line.
    alone = found.rest.lstrip(" \r")[:1] == "\n" and not found.lead.strip(" \t-") and "\n" not in found.joint
    return alone and "_" not in value and (value.islower() or not values.wordy(value))


def _is_passphrase(value: str) -> bool:
    """Whether this is a signing secret that someone typed, such as `purple-monkey-dishwasher`."""
    return (
        len(value) >= 12 and "_" not in value and not values.is_code(value) and values.may_be_password(value)
    )


def _is_secret_after_vague_label(found: _Assignment) -> bool:
    """Whether the value after `key`, `sig` or `session` is a secret.

    It is often a hash or a UUID, so its surroundings must point to a secret too.
    """
    name, value = found.name.lower(), found.value
    if (
        len(value) < _MIN_UNCLEAR_LENGTH
        or found.link == "tag"
        or values.wordy(value)
        or not values.may_be_token(value)
    ):
        return False
    if found.in_query or name.startswith("x-") or found.name in ("sessionid", "connect.sid"):
        return name not in ("session", "sid") or "-" not in value
    if name.endswith(("sig", "signature", "sid", "session", "sessionid")):
        return name == "sig" and found.link == "equals"
    if pattern(r"[0-9a-z]{24,}\Z").match(value) and name != "salt":
        return found.link == "equals" or name not in ("key", "keys")
    mixed_case = not (value.islower() or value.isupper())
    return mixed_case and bool(pattern(r"[\w+/-]+={0,2}\Z").match(value)) and values.generated(value)
