"""Finds secrets by what they are passed to: a function that signs or connects, or a store of secrets."""

from collections.abc import Iterator

from transcripts.patterns import ARGUMENT, QUOTED, last_group, pattern
from transcripts.scrub import values
from transcripts.scrub.cues import Cues
from transcripts.scrub.joined import Hit, JoinedText

_ARGUMENTS = r"\w{0,16}\(((?:[^()\0]|\([^()\0]{0,80}\)){1,400}+)\)"
_KEY_CUES = Cues(
    "sign(", "verify(", "fernet(", "client(", "hmac", "encrypt(", "decrypt(", "cipheriv(", "credentials(",
    "auth(", "jwt.encode(", "jwt.decode(", "api(", "ai(", "bot(",
)  # fmt: skip
_PASSWORD_CUES = Cues(
    "connect(", "connection(", "pdo(", "mysqli(", "sequelize(", "login(", "signin(", "password(", "auth(",
    "bcrypt.", "hashpw(", "password_hash(", "credentials(", "ftp(", "wifi.begin(", "auth.basic(",
    "user(", "creds = ", "credentials = ", "auth = ",
)  # fmt: skip
_CALL = rf"(?:\w{{1,8}}\.|\w{{4,11}} = (?=\())?{_ARGUMENTS}"

_STORE_CUES = Cues("secret", "securestring", "env add", "kv put", "alias set", "base64")
_STORE = (
    r"(?i)(?:secrets? (?:put|set|create|add|versions add)|secretsmanager|securestring|env add"
    r"|kv put|alias set"
    r"|base64(?= +#.{0,30}(?:pass|secret|token)))\b"
)
_STORED = (
    r"(?:\b(?:echo(?: -n)?|printf(?: '%s')?) |(?:--value|--secret-string|--body|<<<)[ =]"
    r"|(?<!-)\b[A-Za-z_]{1,40}="
    rf"|https?://\S{{1,100}} \S{{1,60}} )(?!-){ARGUMENT}"
)


def find(joined: JoinedText) -> Iterator[Hit]:
    for call in joined.matches(_KEY_CUES, _CALL):
        for start, value in _literals(joined, call.start(1), call.end(1)):
            if (
                len(value) >= 20
                and not values.wordy(value)
                and values.may_be_token(value)
                and "-" not in value[8:9]
            ):
                yield Hit(start, start + len(value), "secret")
    for call in joined.matches(_PASSWORD_CUES, _CALL):
        for start, value in _literals(joined, call.start(1), call.end(1)):
            # These take a host or an account first.
            is_host_or_account = start <= call.start(1) + 1 and call[0].lower().startswith(
                ("conn", "sign", "login", "wifi", "user", "cred", "auth ")
            )
            if (
                not is_host_or_account
                and values.looks_like_password(value)
                and values.stands_out(value)
                and not pattern(r"[/;=:.]").search(value)
            ):
                yield Hit(start, start + len(value), "password")
    for store in joined.matches(_STORE_CUES, _STORE):
        at = store.start()
        line = at - len(joined.before(at, 300)), at + len(joined.after(at, 300))
        for argument in pattern(_STORED).finditer(joined.text, *line):
            start, end = last_group(argument)
            value = joined.text[start:end]
            if values.looks_like_password(value) and (
                values.stands_out(value) or pattern(r"[0-9a-f]{24,}\Z").match(value)
            ):
                yield Hit(start, end, "secret")


def _literals(joined: JoinedText, start: int, end: int) -> Iterator[tuple[int, str]]:
    """Yields a call's positional string arguments with their offsets. labels.py judges the named ones."""
    for literal in pattern(QUOTED).finditer(joined.text, start, end):
        if joined.text[max(literal.start() - 12, 0) : literal.start()].rstrip("b \n").endswith(("(", ",")):
            left, right = last_group(literal)
            yield left, joined.text[left:right]
