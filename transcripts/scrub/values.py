"""Tells a value that someone chose or generated from words, code and stand-ins."""

import re

from transcripts.patterns import NOT_CJK, Hints, pattern, wordlist

_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_PLAINLY_WORDS = re.compile(
    r"(?:(?:[A-Z][a-z]{2,12}+|(?<![A-Za-z])(?:[a-z]{2,10}+|[A-Z]{2,10}+(?=_|\Z)))[_-]*+){2,}+"
)
_UNBROKEN = re.compile(r"[A-Za-z0-9]{8}")
_SHORT_WORDS = wordlist(
    "a an as at be by db do go id if in io is it js me my no of ok on or pw py to ts ui up us v cfg cmd css "
    "csrf csv ctx dns gcp grpc html http https jwt llm mcp md npm pdf pkg pwd sdk smtp sql src ssh ssl std "
    "str svg tls tmp tsx txt xml"
)
# Words that hold digits.
_TECHNICAL = (
    r"(?i:(?:ed|x)25519|pkcs\d\d?|sha(?:256|384|512)|base(?:32|64)|x509|oauth2|utf8|i18n)"
    r"|b(?:16|64)(?=encode|decode)"
)
_TECHNICAL_HINTS = Hints("25519|pkcs|sha|base|x509|oauth2|utf8|i18n|b16|b64")
# IDs of model calls and objects, and checksums of packages, which fill agents' logs.
_KNOWN_ID = r"(?:toolu|srvtoolu|call|msg|req|resp|chatcmpl|sha1|sha256|sha384|sha512|pk_live|pk_test)[_:-]"

# A value made only of these words stands in for a secret, names a type, or is a well-known default.
_STAND_INS = wordlist(
    "a access actual admin any api app auth bar baz bcrypt bearer blank bool boolean bytes change changed "
    "changeit changeme char client correct current data database db default demo dev development disabled "
    "empty enabled encrypted env example fail failed false field foo foobar guest hash hashed hidden in "
    "include incorrect input int invalid key local login masked me missing mongo my mypass mypassword mysql "
    "new nil no none not null number object ok old omit option options optional pass passphrase passwd "
    "password plain plaintext postgres production prompt pw pwd real redis removed required reset root same "
    "secret secure set some str string strong test testing testpass testpassword text the this todo token "
    "true type undefined unknown unset user username valid value varchar void wrong wrongpassword xxx yes "
    "пароль"
)
_PLACEHOLDER_WORD = (
    r"(?i)your|placeholder|redacted|replace|change[_-]?(?:me|this)|[_-]here\b|insert[_-]|\Aваш"
    r"|\A1password|required\|"  # a password manager, and a rule of validation
)
_MADE_UP = r"(?i)(?<![a-z])(?:dummy|fake|mock|example|sample|test)"
_REFERENCE = r"""(?x)
    \$[({] | \{\{ | \#\{ | <% | %\( | %[A-Za-z_]+%\Z | %[sdv](?:\Z|\W?%[sdv]) | \$\d\Z    # filled in later
  | \$env: | \$[A-Z_]+\Z | \{[\w.\[\]'"]*(?:![rs]\}|\})?\Z | <[^\W\d][\w\ ./-]*>?\Z
  | \[[A-Z_]+(?:_\d+)?\] | !(?:vault|secret|Ref|Sub|GetAtt)\b | ENC\[       # hidden, or kept elsewhere
  | [a-z][a-z0-9+]{1,12}:// | arn: | (?:~|\.\.?)/ | [A-Za-z]:[\\/] | --?[a-z][a-z-]*\Z   # addresses, flags
  | /(?:bin|dev|etc|home|mnt|opt|root|run|srv|tmp|usr|var|Users)/
"""
_FILE = (
    r"(?i).*\.(?:py|[cm]?[jt]sx?|json|ya?ml|toml|txt|md|pem|key|env|go|rs|rb|php|java|html|css|sh|sql|conf"
    r"|cfg|ini|xml|crt|pub|p12|jks|log|vue|swift|kt|png)(?::\d+){0,2}\Z"
)
_CHARACTER_CLASS = r"\[\^?(?:0-9|a-z|A-Z)"
_REGEX = rf"\(\?[:P]|{_CHARACTER_CLASS}|\[\^?\\|\\[dw][+*{{]"
# Names of algorithms, versions, sizes and ranges, which mix letters and digits as passwords do.
_JARGON = r"""(?xi)
    (?:sha|md|aes|rsa|utf|base|argon|pbkdf|[her]s|ed|oauth|tls|https?|ipv|u?int|float|scram|hmac|pkcs|x|rfc|iso|cve)
        (?:-?sha)?[-_\#/]?\d[\w.-]{0,12}
  | [~^<>=v]{0,2}\d+(?:\.[\dx]+)+(?:-\w+)?
  | \d+(?:-\d+)?\+?-?(?:[a-z]{1,3}|chars?|bits?|bytes?|digits?|characters?)
  | [(~]{0,2}(?:\d+(?:[.,]\d+)?(?:[nµm]?s|sec|min|[mh]|[kmg]i?b|%|x)){1,3}\)?
  | \(?\d+/\d+\)? | (?-i:[A-Z]+v\d)
  | \S*localhost:\d\S* | \d{4}-\d\d-\d\d\S* | (?-i:[A-Z]{2,8})-\d{1,5}
  | \#\d+ | [\w.+-]+@[a-z0-9-]+(?:\.[a-z]{2,})+
"""


def wordy(value: str) -> bool:
    """Whether it is made of words, as `getUserToken2` and `my-test-key` are and generated strings are not."""
    value = value[:80]
    if _PLAINLY_WORDS.fullmatch(value):
        return True
    if _TECHNICAL_HINTS.are_in(value.casefold()):
        value = pattern(_TECHNICAL).sub("_tech_", value)
    pieces = _PIECE.findall(value)
    letters = "".join(pieces).lower()
    if not letters or len(pattern(r"[0-9][A-Za-z]").findall(value)) > 1 + len(letters) // 24:
        return False
    pronounceable = sum(map(len, filter(_is_pronounceable, map(str.lower, pieces))))
    rare = sum(map(letters.count, "jqxzkwv"))
    return (
        pronounceable >= 0.8 * len(letters)
        and rare <= 2 + len(letters) // 8
        and pronounceable >= 2.5 * len(pieces)
    )


def _is_pronounceable(word: str) -> bool:
    if word in _SHORT_WORDS:
        return True
    vowels = sum(map(word.count, "aeiouy"))
    return 3 <= len(word) <= 20 and vowels * 6 >= len(word) and not pattern("[^aeiouy]{6}").search(word)


def generated(run: str) -> bool:
    """Whether a run of letters, digits, `_` and `-` looks machine-made."""
    return bool(_UNBROKEN.search(run) and not pattern(_KNOWN_ID).match(run) and not wordy(run))


def masked(value: str) -> bool:
    """Whether its writer already hid it, as with `xxxxxxxx` or `********`."""
    return bool(pattern(r"x{6}|X{6}|\*{3}|•{3}|\A[xX0*#._…-]+\Z").search(value))


def is_stand_in(value: str) -> bool:
    """Whether it only shows where a secret would go: a variable, a template or `your-key-here`."""
    if (
        value.startswith("{")
        and value.endswith("}")
        and pattern(r"\{[A-Za-z0-9]*\d[A-Za-z0-9]*\}\Z").match(value)
    ):
        return _is_identifier(value[1:-1])  # ODBC puts a password in braces
    if masked(value) or pattern(_REFERENCE).match(value) or not any(map(str.isalnum, value)):
        return True
    if pattern(r"[$:@/][A-Za-z_][\w./>-]*\Z").match(value) and _is_identifier(value[1:]):
        return True
    if pattern(_PLACEHOLDER_WORD).search(value) and (wordy(value) or not value.isascii()):
        return True
    if pattern(r"[^\W\d]+(?:[ .-][^\W\d]+)*\Z").match(value):
        return _STAND_INS.issuperset(word.lower() for word in _PIECE.findall(value) or [value])
    return value.endswith(("...", "…")) and len(value) < 14


def _is_identifier(value: str) -> bool:
    return wordy(value) and not pattern(r"\d\d").search(pattern(_TECHNICAL).sub("", value))


def is_code(value: str) -> bool:
    """Whether it is an expression, a type or a file's name. Only a value outside quotes can be one."""
    if pattern(_FILE).match(value) or pattern(r"[A-Za-z_][\w.]*\(\)?\Z").match(value):
        return True
    head = pattern(r"[!&*(\[{]*([A-Za-z_][\w$]*)(?:[(\[<]|(?:\??\.|::|->)[A-Za-z_])").match(value)
    if not head:
        return False
    return (
        _is_identifier(head[1])
        or bool(pattern(r"[a-z]{1,6}\.[A-Za-z_]{4}").match(value) and _is_identifier(value))
        or (len(head[1]) <= 3 and (_is_identifier(value) or value.endswith(("(", "()"))))
    )


def looks_like_password(value: str) -> bool:
    """Whether it looks like a password on its own: no sentence or program would hold it as a word."""
    if (
        len(value) < 6
        or " " in value
        or is_stand_in(value)
        or is_code(value)
        or pattern(_JARGON).fullmatch(value)
        or pattern(_CHARACTER_CLASS).search(value)
    ):
        return False
    if not value.isascii():
        return bool(pattern(r"[^\W\d]\d|\d[^\W\d]").search(value)) and not pattern(f"[^{NOT_CJK}]").search(
            value
        )
    if pattern(r"[A-Za-z][!#$%&*@^+=?~]+[A-Za-z0-9]|[0-9][!#$%&*@^]").search(value):
        return True
    if pattern(r"[0-9]").search(value):
        # One digit in a compound is a name, such as `password_v2` or `oauth2-proxy`.
        named = pattern(r"[A-Za-z_/-]*[0-9][A-Za-z_/-]*\Z").match(value) and pattern(
            "[_/]|[a-z]2?-[a-z]+2?\\Z"
        ).search(value)
        named = named or pattern(r"[a-z]+(?:[A-Z][a-z]+)+V\d\Z").match(value)
        return any(map(str.isalpha, value)) and not (named and wordy(value))
    return len(value) >= 8 and len(pattern("[a-z][A-Z]").findall(value)) >= 2 and not wordy(value)


def stands_out(value: str) -> bool:
    """Whether a value that looks like a password cannot be a name, a product or a hash either."""
    if len(value) < 7 or pattern(r"[0-9a-f-]+\Z").match(value):
        return False
    if pattern(r"[A-Za-z-]+\d\d?\Z(?<!-\d\d)").match(value) and wordy(value):  # Safari17
        return False
    classes = sum(
        bool(pattern(kind).search(value)) for kind in ("[a-zа-я]", "[A-ZА-Я]", "[0-9]", "[!#$%&*@^]")
    )
    return (
        classes >= 3
        or bool(pattern(r"[^\W\d_]{4,}[_-]?\d{3,}\Z|(?:[a-z]+-){2,}\d\d\Z").match(value))
        or not wordy(value)
    )


def may_be_password(value: str) -> bool:
    """Whether it could be a password, given a position that holds nothing else."""
    if len(value) < 4 or is_stand_in(value) or pattern(_FILE).match(value):
        return False
    if looks_like_password(value):
        return True
    if " " in value:  # a passphrase, unless it is a message about one
        message = r"(?i)pass|парол|\b(?:the|a|an|is|be|to|of|for|not|must|and|or)\b|[:=({+]|\A | \Z"
        return value.isascii() and not value[0].isupper() and not pattern(message).search(value)
    if pattern(r"[^\W\d]+(?:[./-][^\W\d]+)*:?\Z").match(value) and (wordy(value) or not value.isascii()):
        if pattern(r"(?:[A-Z][a-z]+)*(?:Super|Secret|Secure|Strong)[A-Z][A-Za-z]+\Z").match(value):
            return True
        named = pattern(r"(?i)pass|pwd|token|парол|/|\w_\w+\.|\.\w+_").search(value) or (
            value.isupper() and "_" in value
        )
        return len(value) >= 6 and value.isascii() and not named and not pattern(_MADE_UP).search(value)
    return True


def may_be_token(value: str) -> bool:
    """Whether it could be a key or a token, given a label that says so."""
    if len(value) < 8 or " " in value or not value.isascii() or is_stand_in(value) or is_code(value):
        return False
    if pattern(_JARGON).fullmatch(value) or pattern(_KNOWN_ID).match(value) or pattern(_REGEX).search(value):
        return False
    if value.isdigit():
        return len(value) >= 16
    if pattern(r"0x[0-9a-fA-F]{40}\Z").match(value):  # a contract's address
        return False
    if pattern(r"[A-Z2-7]{26,}\Z").match(value):  # Base32 can pass for words
        return True
    if wordy(value):
        if "/" in value or (
            pattern(r"[a-z0-9]+[_-][a-z0-9_-]+\Z").match(value)
            and not pattern("secret|key|token").search(value)
        ):
            return False  # the name of a thing, such as `todo-app-2024`
        return (
            looks_like_password(value)
            and bool(pattern(r"\d.*\d|[!#$%&*@]").search(value))
            and not pattern(_MADE_UP).search(value)
        )
    return len(value) >= 16 or looks_like_password(value)
