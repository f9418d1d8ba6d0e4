"""Passwords known by the account beside them, or by the heading of their column."""

from collections.abc import Generator, Iterator

from transcripts.scrub import label_names, values
from transcripts.scrub.patterns import pattern
from transcripts.scrub.sheet import Cues, Find, Sheet

_ACCOUNT = r"""[`"']?[A-Za-z][\w.@+-]{1,60}+[`"']?"""
_VALUE = r"""[`"']?([^\s`"']{6,100})"""
# "log in as admin / hunter22", "доступы к серверу: root hunter22"
_CUES = Cues(
    "login", "log in", "logged in", "logging in", "sign in", "signed in", "creds", "credentials", "account",
    "логин", "учётк", "учетк", "доступы", "креды", "зайди", "заходи", "войди", "аккаунт",
    "входа", "basic auth",
)  # fmt: skip
_LOGIN = rf"""(?xi)
    [^\W\d]{{2,12}}+ (?:\ [^\s:\0]{{1,30}}+){{0,4}}? (?::|\ (?:with|as|is|are|using|под|как|—))\s{{1,3}}
    {_ACCOUNT} (?:\ ?/\ ?|:|,?\ (?:and|with|и|с)\ |(?P<space>,?\ )) {_VALUE}
"""
# "the test account is qa@shop.test / hunter22"
_AFTER_ADDRESS = rf"@[\w.-]{{1,60}}\.[a-z]{{2,12}}`?(?: / |:(?=[A-Za-z])){_VALUE}"
_USUAL_CUES = Cues("admin / ", "root / ", "admin:", "root:")
_USUAL = rf"(?<![\w/:@.-])(?<!chown )(?<!-R )(?:admin|root)(?: / |:){_VALUE}"
_SHORTHAND_CUES = Cues(" p:", " p=", "ssh ")
_SHORTHAND = rf"(?:(?<=\S) [pP][:=] ?|ssh [\w.-]{{1,40}}@[\w.-]{{1,80}},? \(){_VALUE}"
_BY_THE_WAY_CUES = Cues("protected", "encrypted", "unlock", "decrypt", "locked with")
_BY_THE_WAY = rf"[a-z]{{6,9}}(?: [a-z]{{1,12}}){{0,2}} with {_VALUE}"

_HEADING_CUES = Cues(
    "password", "пароль", *(word + end for word in ("secret", "token", "key") for end in (" |", "  ", ","))
)
_HEADING = r"(?i)(?:password|пароль|secret|token|key)(?= {0,40}[|,;\t\n])[^\n\0]{0,200}+\n"


def find(sheet: Sheet) -> Iterator[Find]:
    addresses = pattern(_AFTER_ADDRESS).finditer(sheet.text) if b"@" in sheet.shape else ()
    for match in (*sheet.matches(_CUES, _LOGIN), *sheet.matches(_USUAL_CUES, _USUAL), *addresses):
        start, end = match.span(match.re.groups)
        value = sheet.text[start:end].rstrip(".,;)")
        if not values.chosen(value) or pattern(r"/|@\w+\.|\A\w+[=:]|\A\d+:").search(value):
            continue
        # With only a space between them, the two must be all that the sentence has left to say.
        if not match.groupdict().get("space") or (
            values.stands_out(value) and not sheet.after(match.end(), 1)
        ):
            yield Find(start, start + len(value), "password")
    for match in (*sheet.matches(_SHORTHAND_CUES, _SHORTHAND), *sheet.matches(_BY_THE_WAY_CUES, _BY_THE_WAY)):
        value = match[1].rstrip(".,;)")
        if match[0].startswith(" ") and not pattern(r"(?i)\b(?:u|l|user|login)[:=]").search(
            sheet.before(match.start(), 60)
        ):
            continue
        if (
            values.chosen(value)
            and values.stands_out(value)
            and not pattern(r"[/=]|\A[A-Z\d-]+\Z|Poly1305").search(value)
        ):
            yield Find(match.start(1), match.start(1) + len(value), "password")
    done = 0
    for heading in sheet.matches(_HEADING_CUES, _HEADING):
        if heading.start() >= done:
            done = yield from _column(sheet, heading.start(), heading.end())


def _column(sheet: Sheet, cue: int, at: int) -> Generator[Find, None, int]:
    """In a Markdown table, a database's output or CSV. Gives back where the table ends."""
    line = sheet.before(cue, 200) + sheet.text[cue : at - 1]
    divider = max("|,;\t", key=line.count)
    headings = [cell.strip(' "*`') for cell in line.split(divider)]
    if len(headings) < 2 or not all(pattern(r"[\w -]{0,30}\Z").match(cell) for cell in headings):
        return at
    labels = [label_names.meaning(cell.lower().replace("пароль", "password")) for cell in headings]
    kinds = {n: label.kind for n, label in enumerate(labels) if label and label.strength == "clear"}
    while kinds:
        row = sheet.after(at, 1_000)
        cells = row.split(divider)
        if not pattern(r"[ |:+-]{3,}\Z").match(row):
            if len(cells) != len(headings):
                break
            for n, kind in kinds.items():
                value = cells[n].strip(' "*`\r')
                if values.chosen(value) if kind == "password" else values.token(value):
                    start = at + sum(map(len, cells[:n])) + n + cells[n].index(value)
                    yield Find(start, start + len(value), kind)
        at += len(row) + 1
    return at
