"""Finds passwords that a sentence gives away, as in "the password for staging is ..."."""

from collections.abc import Iterator

from transcripts.patterns import NOT_CJK, QUOTED, last_group, pattern, wordlist
from transcripts.scrub import values
from transcripts.scrub.cues import Cues
from transcripts.scrub.joined import Hit, JoinedText

# English, Russian, Ukrainian, German, Spanish, French, Portuguese, Polish, Dutch, Italian, Turkish,
# Chinese, Japanese and Korean.
_PASSWORD_CUES = Cues(
    "passw", "passphrase", "passcode", "secret is", "creds", "credentials", "парол", "пас",
    "кодовое слово", "код доступа", "access code", "shared key", "encryption key", "signing key",
    "master key", "license key", "licence key",
    "kennwort",
    "contraseña", "clave", "mdp", "senha", "hasło", "wachtwoord", "parola", "şifre",
    "密码", "密碼", "パスワード", "비밀번호",
    word_ends="pass passe pw pwd",
)  # fmt: skip
_PASSWORD_WORD = (
    r"(?i)(?<![a-zа-я_/.$<-])(?:(?P<vague>(?-i:[Pp]ass)|clave|creds|credentials|secret(?= is))"
    r"|passw(?:or[dt]|d)s?|pass(?:e|phrase|code)|pwd?"
    r"|парол[а-я]{1,2}|пасс?(?:ворд)?|парольн(?:ая|ую) фраз[ау]|кодовое слово|код доступа|access code"
    r"|(?:encryption|signing|master) key(?=:| is)|licen[sc]e key"
    r"|kennwort|contraseña|mdp|senha|hasło|wachtwoord|parola|şifre\w{0,2}|密[码碼]|パスワード|비밀번호)"
    r"(?![a-zа-я_(@>-])|(?<=pre-)shared key|(?<=[a-z]-)passwor[dt]\b|(?<=[a-z])passwort\b"
    r"|(?<=[a-zа-я]/)(?:password|пароль)(?=:)"
)
# "All 12 packages pass", "you can pass", "on the second pass"; "pass X to", "pass (in 3 s)", "pass DEBUG=1".
_BEFORE_VERB = (
    r"(?i)\b(?:(?:test|package|check|suite|spec|case|build|job|gate|step|module|crate|lint|target|file)s?"
    r"|all|both|they|we|you|\d+|to|can|should|must|will|would|not|don't|now|still|also|just|always|first|second"
    r"|single|one|ci)\W{1,3}\Z"
)
_AFTER_VERB = r""" \(?\S+ (?:to|into|as|through|instead|when|if)\b| \(\d| [`"']?[A-Z][A-Z0-9_]{2,}=\S"""
_AFTER_COMMAND = r"`|\)| ?(?:&&|[;|]|-[LP]\b)|:? (?:is )?[`\"']?[/~]"
# Words after which the value comes.
LINKS = wordlist(
    "is are was to be now as use it's its try : = / - — – -> → это на будет такой теперь стоит ist lautet "
    "es est é è jest ： 是 为 は 는"
)
# After one of these the sentence is about a feature: "add a password field to SignupForm2".
_FEATURES = wordlist(
    "field fields input form page screen modal dialog hashing validation validator policy rules strength "
    "test tests manager flow endpoint logic check column component length recovery confirmation toggle "
    "authentication"
)
# What follows one of these is a place or an event: "the password for user1234", "since release2024".
_PREPOSITIONS = wordlist("after at before by for in of on since under в для из от после")
# Words that people choose as passwords, and that no sentence says of one.
_COMMON_PASSWORD = (
    r"(?i)(?:my|super|top)?(?:sunshine|letmein|qwerty|dragon|monkey|iloveyou|football|baseball|swordfish|princess"
    r"|trustno|opensesame|starwars|superman|batman|pokemon|welcome|hunter|asdf|zxcv|qazwsx|correcthorse|banana)"
)
# Further on in the sentence, `Auth0Client` or `(bcrypt2Hash` is a name from the code.
_IDENTIFIER = r"\(?[A-Za-z]+\d{1,3}(?:[A-Z][a-z]{2,})+"
# The next word: quoted, bold or plain. In scripts that have no spaces, each character is one.
_WORD = (
    rf"[ \t]{{0,24}}+(?:{QUOTED}|\*\*([^\s*]{{1,100}})\*\*"
    rf"""|([:=]|(?:(?![\s\0"`])[{NOT_CJK}]){{1,100}}|[^{NOT_CJK}]))"""
)
_PLAIN_GROUP = 6
# After a colon the value may stand alone on the next line.
_NEXT_LINE = r" ?\n\s{0,8}(?:```\n)?(?=[^\s\0]{1,100} ?\n)"
# The end of the sentence, a value already hidden, or code.
_STOP = r"[.;]\Z|\[[A-Z_]+_\d+\]|[={]\S|\S[=({]"
_NEXT_SENTENCE_CONTINUES = r"(?i) (?:it's|it is|это|он) "
_NEXT_IN_LIST = (
    r"""["'`]?(?:,| and| or| и| или) (?:(?:prod\w*|stag\w+|dev|test|old|new|then|maybe|прод\w*):? )?"""
    r"""["'`]?([^\s"'`]{6,100})"""
)
_VALUE_BEFORE_WORD = (
    r"(\S{6,100}+) (?:(?:is|was|as|for|это|как|вместо|в качестве|в поле|—|-|(?:when|if) (?:\w{1,8} ){1,3}for"
    r"|(?:\w{1,8} ){1,2}as|(?:in|into|at|for)(?= the \Z)) |(?=the \Z))"
    r"(?:the |my |our |your |a |мой )?(?:\w{1,12} )?\Z"
)

# A wallet's recovery phrase, and short codes made only of digits.
_SEED_CUES = Cues("mnemonic", "seed phrase", "recovery phrase", "сид-фраза", "сид фраза")
_SEED = r"""(?i:[\w -]{8,20}?)(?: is:?|["']? ?[:=])\s{0,3}["'`]?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})\b"""
_CODES_CUES = Cues("backup code", "recovery code", "резервные коды", "коды восстановления")
_CODES = (
    r"(?i:[^\W\d]+ [^\W\d]+)(?::| is| are:?)"
    r"((?:[\s,]{1,4}(?=[\w-]{0,12}\d)\w{4,10}(?:-\w{4,6}){0,3}\b){1,20})"
)
_PIN_CUES = Cues("пин", "pincode", word_ends="pin")
_PIN = r"""(?xi)
    (?<![a-zа-я])(?:(?-i:PIN)|пин|pin(?=[ _-]?code|\ is))(?:[ _-]?(?:code|код))?
    ["']?(?:\ is|\ ?[:=—])?\ ?["']?(\d{4,8})\b
"""
# Google writes an app's password as four groups of four letters.
_GROUPS_CUES = Cues("pass", "парол")
_GROUPS = r"""(?i:pass|парол)[^\n\0]{0,40}?(?:[:=—]| is|ния) ?["'`]?((?:[a-z]{4} ){3}[a-z]{4})(?! ?\w)"""


def find(joined: JoinedText) -> Iterator[Hit]:
    for word in joined.matches(_PASSWORD_CUES, _PASSWORD_WORD):
        if pattern(r"""(?i)(?:pass|password|passwd|pwd?)(?:=|["']:)""").match(joined.text, word.start()):
            continue  # an assignment, where labels.py knows how the value ends
        before = joined.before(word.start(), 80)
        if _has_other_meaning(word[0].lower(), before, joined.after(word.end(), 80)):
            continue
        yield from _password_after(joined, word.end(), vague=bool(word["vague"]), non_latin=word[0] > "а")
        if not word["vague"] and (first := pattern(r"(?<!\S)" + _VALUE_BEFORE_WORD).search(before)):
            value = first[1].strip("\"'`«»,")
            if values.looks_like_password(value) and (
                values.stands_out(value) or pattern(r" (?:is|as|это) ").search(first[0])
            ):
                start = word.start() - len(before) + before.rindex(value)
                yield Hit(start, start + len(value), "password")
    for match in joined.matches(_SEED_CUES, _SEED):
        if not {"the", "and", "for", "with"} & set(match[1].split()):
            yield Hit(*match.span(1), "private_key")
    for match in joined.matches(_CODES_CUES, _CODES):
        for code in pattern(r"[\w-]+").finditer(joined.text, *match.span(1)):
            yield Hit(*code.span(), "password")
    for match in joined.matches(_PIN_CUES, _PIN):
        yield Hit(*match.span(1), "password")
    for match in joined.matches(_GROUPS_CUES, _GROUPS):
        if not values.wordy(match[1]) or "app" in joined.before(match.start(), 12).lower():
            yield Hit(*match.span(1), "password")


def _has_other_meaning(word: str, before: str, after: str) -> bool:
    """Whether `pass` is the verb here, or `pwd` the shell's command."""
    if word == "pass":
        return bool(pattern(_BEFORE_VERB).search(before[-24:]) or pattern(_AFTER_VERB).match(after))
    return word == "pwd" and bool(pattern(_AFTER_COMMAND).match(after))


def _password_after(joined: JoinedText, at: int, vague: bool, non_latin: bool) -> Iterator[Hit]:
    """Yields the first word in the rest of the sentence that looks like a password."""
    linked, near, after_preposition, feature = False, True, False, False
    for count in range(16):
        if joined.text[at - 1] == ":" and (gap := pattern(_NEXT_LINE).match(joined.text, at)):
            at = gap.end()
        if not (match := pattern(_WORD).match(joined.text, at)):
            return
        at, (start, end) = match.end(), last_group(match)
        word, quoted = joined.text[start:end], match.lastindex != _PLAIN_GROUP
        value = word if quoted else word.rstrip(".,;:?").removesuffix(")" if "(" not in word else "")
        if count == 0 and word in _FEATURES:
            vague = feature = True
        if login := pattern(r"[a-z][\w.-]{1,30}[/:](?=[^/]{6})").match(value):  # admin/hunter22
            start, value = start + login.end(), value[login.end() :]
        ends_line = linked and not joined.after(at, 1)
        if non_latin and count < 4 and not joined.after(at, 1) and pattern(r"\d{8,12}\Z").match(value):
            near = True  # Russian needs no verb: "пароль от вайфая 20481024"
        plain = linked and not vague and _plain_password(value, quoted, non_latin, ends_line)
        named = (
            (after_preposition or feature)
            and pattern(r"[A-Za-z_-]+\d[\d.]*(?:[A-Z][a-z]+)?\Z").match(value)
            and values.wordy(value)
        )
        if plain or (not named and _is_password(value, near, quoted, vague, ends_line)):
            yield Hit(start, start + len(value), "password")
            yield from _listed_after(joined, start + len(value))
            return
        # From the next such word on, the search starts afresh.
        if word.endswith(".") and pattern(_NEXT_SENTENCE_CONTINUES).match(joined.text, at):
            continue
        if pattern(_STOP).search(word) or _names_a_password(joined.text, start, end):
            return
        aside = word in ("just", "still") or (word.startswith("(") and word.endswith(")"))
        linked = word.lower() in LINKS or word.endswith(":") or (linked and aside)
        after_preposition = word in _PREPOSITIONS
        near = linked or (near and aside)


def _listed_after(joined: JoinedText, at: int) -> Iterator[Hit]:
    """Yields further passwords in the same sentence: "staging X, prod Y or Z"."""
    for _ in range(8):
        if not (match := pattern(_NEXT_IN_LIST).match(joined.text, at)):
            return
        value = match[1].rstrip(".,;)")
        if not (values.looks_like_password(value) and values.stands_out(value)) or pattern(r"[/=:]").search(
            value
        ):
            return
        at = match.start(1) + len(value)
        yield Hit(match.start(1), at, "password")


def _names_a_password(text: str, start: int, end: int) -> bool:
    word = pattern(_PASSWORD_WORD).match(text, start)
    return word is not None and not word["vague"] and word.end() >= end


def _is_password(value: str, near: bool, quoted: bool, vague: bool, ends_line: bool) -> bool:
    if value.isdigit():
        return near and not vague and 6 <= len(value) <= 12 and (ends_line or not value.endswith("000"))
    if not values.looks_like_password(value):
        phrase = bool(pattern(r"[a-z]{3,}(?:[ -][a-z]{3,}){3,}\Z").match(value))
        return near and not vague and phrase and (quoted or ends_line) and values.may_be_password(value)
    if pattern(r"--|[a-z_]{3,}[=/]|.*/.*/").match(value):  # a flag, an assignment or a path
        return False
    if near and not vague:
        return True
    if not near and pattern(_IDENTIFIER).fullmatch(value) and values.wordy(value):
        return False
    return (near or not vague) and values.stands_out(value)


def _plain_password(value: str, quoted: bool, non_latin: bool, ends_line: bool) -> bool:
    """Whether letters alone are a password: in quotes, in another script's sentence, or as no word."""
    if not (value.isascii() and value.isalpha() and values.may_be_password(value)):
        return False
    if pattern(_COMMON_PASSWORD).match(value):
        return True
    if not values.wordy(value):
        return len(value) >= 8
    return (quoted or (non_latin and ends_line)) and not pattern("[a-z]+[A-Z]").match(value)
