"""What the name of a variable, key, flag or header says about its value."""

from functools import lru_cache
from typing import Literal, NamedTuple

from transcripts.patterns import pattern, wordlist
from transcripts.scrub.cues import Cues

# Every name that `meaning` knows holds one of these.
CUES = Cues(
    "pass", "pwd", "secret", "token", "key", "authorization", "credential", "sessid", "sessionid",
    "api_hash", "apihash",
    word_ends="pw psk auth creds session sid sig signature salt pepper pat jwt",
)  # fmt: skip


class Label(NamedTuple):
    kind: str
    # clear: the name means a secret. vague: `key` and `session` often name other things.
    # inner: other words follow the one that means a secret, as in `TOKEN_GITHUB`.
    strength: Literal["clear", "vague", "inner"] = "clear"


_NO_SECRET = ("PWD", "OLDPWD", "signingkey")  # the shell's folders, and Git's ID of a key
_SUFFIXES = wordlist(
    "value val string str plain raw base b hex prod production dev staging live test old new"
)
_PASSWORDS = wordlist("passphrase passcode pass pw psk requirepass masterauth")
_PASSWORD_ENDINGS = ("password", "passwd", "pwd", "storepass", "keypass", "sshpass", "dbpass")
_OTHER_PASSES = ("", "first", "second", "render", "proxy", "by")
# Words before `key` that make it a secret, and words that make it or `token` harmless.
_OWN_KEYS = wordlist("secret private priv signing encryption hmac jwt aes crypto")
_ISSUED_KEYS = wordlist(
    "api access auth master license licence subscription account shared service app application client "
    "consumer session admin role deploy server write"
)
_HARMLESS_KEYS = wordlist(
    "public pub publishable site cache primary foreign sort partition idempotency object row map index "
    "lookup dedup dedupe unique group bucket host gpg issue project query s lock"
)
_HARMLESS_TOKENS = wordlist("public page next continuation cancel cancellation pagination idempotency lock")
_INNER = (
    r"\b(?:(?P<password>password)|(?P<secret>secret)|(?P<token>token)|(?P<api_key>api ?key|key(?= data))) "
)
# With one of these last, the name is of something about the secret, as in `TOKEN_URL`.
_METADATA_WORDS = wordlist(
    "id ids uuid name names file path dir url uri endpoint type hash digest sha fingerprint ref arn address "
    "contract mint version prefix pattern regex header field label length policy algorithm at expiry in"
)


@lru_cache(maxsize=1024)  # the same names recur in every session
def meaning(name: str) -> Label | None:
    """Returns the kind of secret that the name suggests, or None."""
    words = [word.lower() for word in pattern(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])").findall(name)]
    while len(words) > 1 and words[-1] in _SUFFIXES:
        words.pop()
    if not words or name in _NO_SECRET:
        return None
    earlier, last = ["", *words][-2:]
    if last == "pass" and earlier in _OTHER_PASSES:
        return Label("password", "vague")
    if last in _PASSWORDS or last.endswith(_PASSWORD_ENDINGS) or name == "REDISCLI_AUTH":
        return Label("password")
    if last.endswith("secret") or last in ("credential", "credentials", "creds", "pepper"):
        return Label("secret")
    if last.endswith("token") or last in ("jwt", "pat", "authorization") or name == "_auth":
        return None if earlier in _HARMLESS_TOKENS else Label("token")
    if last in ("key", "keys"):
        return _key(earlier, upper_case=name.isupper())
    if last.endswith("key"):
        return _key(last.removesuffix("key"), upper_case=False)
    if (earlier, last) == ("api", "hash"):  # Telegram's
        return Label("api_key")
    if last.endswith(("jsessionid", "sessid")) or (last == "session" and name.startswith("_")):
        return Label("cookie")
    if last in ("sessionid", "sid", "session"):
        return Label("cookie", "vague")
    if last in ("auth", "sig", "signature", "salt"):
        return Label("token" if last == "auth" else "secret", "vague")
    if last not in _METADATA_WORDS and (inner := pattern(_INNER).search(" ".join(words))) and inner.lastgroup:
        return Label(inner.lastgroup, "inner")
    return None


def _key(earlier: str, upper_case: bool) -> Label | None:
    if earlier in _HARMLESS_KEYS:
        return None
    if earlier in _OWN_KEYS:
        return Label("secret")
    return Label("api_key", "clear" if earlier in _ISSUED_KEYS or (upper_case and earlier) else "vague")
