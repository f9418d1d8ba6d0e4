"""Passwords that a sentence gives away: "the password for staging is ...", "пароль от базы: ..."."""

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
    r"(?i)(?<![a-zа-я_/.$<-])(?:(?P<vague>(?-i:[Pp]ass)|clave|creds|credentials|secret(?= is))"
    r"|passw(?:or[dt]|d)|pass(?:e|phrase|code)|pwd?"
    r"|парол[а-я]{1,2}|пасс|kennwort|contraseña|mdp|senha|hasło|wachtwoord|parola|şifre\w{0,2}|密[码碼]|パスワード|비밀번호)"
    r"(?![a-zа-я_(@>-])|(?<=[a-z]-)passwor[dt]\b|(?<=[a-z])passwort\b"
    r"|(?<=[a-zа-я]/)(?:password|пароль)(?=:)"
)
# Words after which the value comes.
LINKS = wordlist(
    "is are was to be now as use it's its try : = / - — – -> → это на будет такой теперь стоит ist lautet "
    "es est é è jest ： 是 为 は 는"
)
# The next word: quoted, bold or plain. In scripts that have no spaces, each character is one.
_WORD = (
    rf"[ \t]{{0,24}}+(?:{QUOTED}|\*\*([^\s*]{{1,100}})\*\*"
    r"""|([:=]|[^\s\0"`⺀-\uffef]{1,100}|[⺀-\uffef]))"""
)
_PLAIN_GROUP = 6
# After a colon the value may stand alone on the next line.
_NEXT_LINE = r" ?\n\s{0,8}(?:```\n)?(?=[^\s\0]{1,100} ?\n)"
# The end of the sentence, a value already hidden, or code.
_STOP = r"[.;]\Z|\[[A-Z_]+_\d+\]|[={]\S|\S[=({]"
_CAME_FIRST = r"""(\S{6,100}+) (?:is|as|for|это|как|—|-) (?:the |my |our |your |a |мой )?(?:\w{1,12} )?\Z"""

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
# "the test account is qa@shop.test / hunter22"
_AFTER_ADDRESS = r"@[\w.-]{1,60}\.[a-z]{2,12}`? / `?([^\s`]{6,100})"


def find(sheet: Sheet) -> Iterator[Find]:
    for word in sheet.matches(_PASSWORD_CUES, _PASSWORD_WORD):
        if pattern(r"""(?i)(?:pass|password|passwd|pwd?)(?:=|["']:)""").match(sheet.text, word.start()):
            continue  # an assignment, where labels.py knows how the value ends
        yield from _password_after(sheet, word.end(), vague=bool(word["vague"]), foreign=word[0] > "а")
        before = sheet.before(word.start(), 80)
        if not word["vague"] and (first := pattern(r"(?<!\S)" + _CAME_FIRST).search(before)):
            value = first[1].strip("\"'`«»")
            if values.chosen(value):
                start = word.start() - len(before) + before.rindex(value)
                yield Find(start, start + len(value), "password")
    for match in sheet.matches(_SEED_CUES, _SEED):
        if not {"the", "and", "for", "with"} & set(match[1].split()):
            yield Find(*match.span(1), "private_key")
    for match in sheet.matches(_PIN_CUES, _PIN):
        yield Find(*match.span(1), "password")
    addresses = pattern(_AFTER_ADDRESS).finditer(sheet.text) if b"@" in sheet.shape else ()
    for match in (*sheet.matches(_LOGIN_CUES, _LOGIN), *addresses):
        if values.chosen(value := match[1].rstrip(".,;)")) and not pattern(r"/|@\w+\.").search(value):
            yield Find(match.start(1), match.start(1) + len(value), "password")


def _password_after(sheet: Sheet, at: int, vague: bool, foreign: bool) -> Iterator[Find]:
    """The first word of the sentence's rest that looks like a password."""
    linked, near = False, True
    for _ in range(10):
        if sheet.text[at - 1] == ":" and (gap := pattern(_NEXT_LINE).match(sheet.text, at)):
            at = gap.end()
        if not (match := pattern(_WORD).match(sheet.text, at)):
            return
        at, (start, end) = match.end(), last_group(match)
        word, quoted = sheet.text[start:end], match.lastindex != _PLAIN_GROUP
        value = word if quoted else word.rstrip(".,;:?").removesuffix(")" if "(" not in word else "")
        if login := pattern(r"[a-z][\w.-]{1,30}[/:](?=[^/]{6})").match(value):  # admin/hunter22
            start, value = start + login.end(), value[login.end() :]
        ends_line = linked and not sheet.after(at, 1)
        plain = linked and not vague and _plain_password(value, quoted, foreign, ends_line)
        if plain or _is_password(value, near, quoted, vague, ends_line):
            yield Find(start, start + len(value), "password")
            return
        # From the next such word on, the search starts afresh.
        if pattern(_STOP).search(word) or _names_a_password(sheet.text, start, end):
            return
        aside = word in ("just", "still") or (word.startswith("(") and word.endswith(")"))
        linked = word.lower() in LINKS or word.endswith(":") or (linked and aside)
        near = linked or (near and aside)


def _names_a_password(text: str, start: int, end: int) -> bool:
    word = pattern(_PASSWORD_WORD).match(text, start)
    return word is not None and not word["vague"] and word.end() >= end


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
    product = not near and pattern(r"[A-Za-z-]+\d\d?\Z").match(value)  # Safari17
    return len(value) >= 8 and classes >= 3 and (near or not vague) and not product


def _plain_password(value: str, quoted: bool, foreign: bool, ends_line: bool) -> bool:
    """Letters alone count when they stand out: in quotes, in another script, or as no word."""
    if not (value.isascii() and value.isalpha() and values.password(value)):
        return False
    if not values.wordy(value):
        return len(value) >= 8
    return (quoted or (foreign and ends_line)) and not pattern("[a-z]+[A-Z]").match(value)
