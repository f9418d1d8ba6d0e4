"""Secrets that a sentence gives away: "the password for staging is ...", "вот токен: ..."."""

from collections.abc import Iterator

from transcripts.scrub import values
from transcripts.scrub.patterns import QUOTED, last_group, pattern, wordlist
from transcripts.scrub.sheet import Cues, Find, Sheet

# English, Russian, Ukrainian, German, Spanish, French, Portuguese, Polish, Dutch, Italian, Turkish,
# Chinese, Japanese and Korean.
_PASSWORD_CUES = Cues(
    "passw", "passphrase", "passcode", "secret is", "creds", "credentials", "парол", "пасс", "kennwort",
    "contraseña", "clave", "mdp", "senha", "hasło", "wachtwoord", "parola", "şifre",
    "密码", "密碼", "パスワード", "비밀번호",
    word_ends="pass passe pw pwd",
)  # fmt: skip
_PASSWORD_WORD = (
    r"(?i)(?<![a-zа-я_/.$<-])(?:(?P<vague>pass|clave|creds|credentials|secret(?= is))"
    r"|passw(?:or[dt]|d)|pass(?:e|phrase|code)|pwd?"
    r"|парол[а-я]{1,2}|пасс|kennwort|contraseña|mdp|senha|hasło|wachtwoord|parola|şifre\w{0,2}|密[码碼]|パスワード|비밀번호)"
    r"(?![a-zа-я_(@>-])|(?<=[a-z]-)passwor[dt]\b|(?<=[a-z])passwort\b"
    r"|(?<=[a-zа-я]/)(?:password|пароль)(?=:)"
)
# Words after which the value comes.
_LINKS = wordlist(
    "is are was to be now as use it's its try : = / - — – -> → это на будет такой теперь стоит ist lautet es est é "
    "è jest ： 是 为 は 는"
)
# The next word: quoted, bold or plain. In scripts that have no spaces, each character is one.
_WORD = (
    rf"[ \t]{{0,24}}+(?:{QUOTED}|\*\*([^\s*]{{1,100}})\*\*"
    r"""|([:=]|[^\s\0"`⺀-\uffef]{1,100}|[⺀-\uffef]))"""
)
# The end of the sentence, a value already hidden, or code.
_STOP = r"[.;]\Z|\[[A-Z_]+_\d+\]|[={]\S|\S[=({]"
_CAME_FIRST = r"""(\S{6,100}) (?:is|as|for|это|как|—|-) (?:the |my |our |your |a |мой )?(?:\w{1,12} )?\Z"""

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
    r"|коммит\w*|хеш\w*|в)\b|[.!?] |[({\[=+]"
)
_NOT_SECRET = r"(?i)(?:public|cache|primary|foreign|idempotency|host|ssh|gpg|page|публичный|открытый)[ _-]\Z"
_TOKEN_CHARS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+/.~"

# A wallet's recovery phrase, and short codes made only of digits.
_SEED_CUES = Cues("mnemonic", "seed phrase", "recovery phrase", "сид-фраза", "сид фраза")
_SEED = r"""(?i:[\w -]{8,20}?)(?: is:?|["']? ?[:=])\s{0,3}["'`]?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})\b"""
_PIN_CUES = Cues("пин", "pincode", word_ends="pin")
_PIN = r"""(?xi)
    (?<![a-zа-я])(?:(?-i:PIN)|пин|pin(?=[ _-]?code|\ is))(?:[ _-]?(?:code|код))?
    ["']?(?:\ is|\ ?[:=—])?\ ?["']?(\d{4,8})\b
"""
# "log in as admin / hunter22"
_LOGIN_CUES = Cues("login", "log in", "sign in", "логин", "учётка", "учетка")
_LOGIN = r"(?i)[^\W\d]{2,6}(?: in)?(?::| with| as| is) +`?[\w.@+-]{2,60}`?(?: ?/ ?|:| and )`?([^\s`]{6,100})"


def find(sheet: Sheet) -> Iterator[Find]:
    for word in sheet.matches(_PASSWORD_CUES, _PASSWORD_WORD):
        yield from _password_after(sheet, word.end(), vague=bool(word["vague"]), foreign=word[0] > "а")
        before = sheet.before(word.start(), 130)
        if not word["vague"] and (first := pattern(r"(?<!\S)" + _CAME_FIRST).search(before)):
            value = first[1].strip("\"'`«»")
            if values.chosen(value):
                start = word.start() - len(before) + before.rindex(value)
                yield Find(start, start + len(value), "password")
    yield from _tokens(sheet)
    for match in sheet.matches(_SEED_CUES, _SEED):
        if not {"the", "and", "for", "with"} & set(match[1].split()):
            yield Find(*match.span(1), "private_key")
    for match in sheet.matches(_PIN_CUES, _PIN):
        yield Find(*match.span(1), "password")
    for match in sheet.matches(_LOGIN_CUES, _LOGIN):
        if values.chosen(value := match[1].rstrip(".,;)")) and "/" not in value:
            yield Find(match.start(1), match.start(1) + len(value), "password")


def _password_after(sheet: Sheet, at: int, vague: bool, foreign: bool) -> Iterator[Find]:
    """The first word of the sentence's rest that looks like a password."""
    linked = False
    for position in range(10):
        if not (match := pattern(_WORD).match(sheet.text, at)):
            # The value may stand alone on the next line, after a colon.
            if sheet.text[at - 1] != ":" or not (
                gap := pattern(r"\s{1,9}(?:```\n)?(?=[^\s\0]+\n)").match(sheet.text, at)
            ):
                return
            at = gap.end()
            continue
        at, (start, end) = match.end(), last_group(match)
        word, quoted = sheet.text[start:end], match.lastindex != 6
        value = word if quoted else word.rstrip(".,;:?").removesuffix(")" if "(" not in word else "")
        if pair := pattern(r"[a-z][\w.-]{1,30}[/:](?=[^/]{6})").match(value):  # admin/hunter22
            start, value = start + pair.end(), value[pair.end() :]
        near = linked or position == 0
        if _is_password(value, near, quoted, vague, linked and not sheet.after(at, 1)) or (
            linked and not vague and _plain_password(value, quoted, foreign, not sheet.after(at, 1))
        ):
            yield Find(start, start + len(value), "password")
            return
        if pattern(_STOP).search(word):
            return
        linked = word.lower() in _LINKS or word.endswith(":") or (linked and word in ("just", "still"))


def _is_password(value: str, near: bool, quoted: bool, vague: bool, ends_line: bool) -> bool:
    if value.isdigit():
        return near and not vague and 6 <= len(value) <= 12 and (ends_line or not value.endswith("000"))
    if not values.chosen(value):
        phrase = bool(pattern(r"[a-z]{3,}(?:[ -][a-z]{3,}){3,}\Z").match(value))
        return near and not vague and phrase and (quoted or ends_line) and values.password(value)
    if pattern(r"[a-z_]{3,}[=/]|.*/.*/").match(value):  # an assignment or a path
        return False
    if near and not vague:
        return True
    # Further off, only what neither a name nor a hash would be.
    classes = sum(bool(pattern(kind).search(value)) for kind in ("[a-z]", "[A-Z]", "[0-9]", "[!#$%&*@^]"))
    return len(value) >= 8 and classes >= 3 and (near or not vague)


def _plain_password(value: str, quoted: bool, foreign: bool, ends_line: bool) -> bool:
    """Letters alone count when they stand out: in quotes, in another script, or as no word."""
    if not (value.isascii() and value.isalpha() and values.password(value)):
        return False
    if not values.wordy(value):
        return len(value) >= 8
    return (quoted or (foreign and ends_line)) and not pattern("[a-z]+[A-Z]").match(value)


def _tokens(sheet: Sheet) -> Iterator[Find]:
    """Generated strings are rare, so start from them and look for the word that names them."""
    done = 0
    for start, end in sheet.generated:
        if start < done:
            continue
        before = sheet.before(start, 110)
        start -= len(before) - len(before := before.rstrip(_TOKEN_CHARS))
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
    kind, between = words[-1].lastgroup, before[words[-1].end() :]
    if (
        len(between.split()) > 7
        or pattern(_OTHER_THING).search(between)
        or not pattern(r"[\s:：是は]").search(between)
    ):
        return None
    if pattern(r"""["'`]?[,:]|[._-]\w""").match(between) and pattern(r"""\w["']?:""").search(between):
        return None  # the next field of a record
    hash_like = pattern(r"[0-9a-f-]+\Z").match(value)
    last = (between.rstrip("\"'`*« ").split() or [":"])[-1]
    if hash_like and last not in _LINKS and not last.endswith(":") and len(between.split()) > 2:
        return None
    if kind == "vague":
        said = pattern(r"(?i)\b(?:my|our|here|use|new|вот|мой|наш|новый)\b").search(
            before
        ) or between.strip()[:2] in ("is", "от")
        return (
            "api_key" if said or not (hash_like or before[words[-1].end() :].startswith(('"', "'"))) else None
        )
    return kind


def _named_after(after: str) -> str | None:
    link = pattern(r"""["'`]? (?:is|as|[—-] это|это|[—-]) (?:the|my|our|мой|наш) """).match(after)
    word = link and pattern(_TOKEN_WORD).search(after, link.end(), link.end() + 24)
    return word.lastgroup if word and word.lastgroup != "vague" else None


def _compound(value: str) -> bool:
    """A path, or a name such as a build cache's key, that only has a hash in it."""
    words = [part for part in pattern("[/_.-]").split(value[:256]) if len(part) > 3 and part.isalpha()]
    return sum(part.islower() and values.wordy(part) for part in words) >= (1 if "/" in value else 2)
