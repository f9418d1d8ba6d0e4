"""Finds passwords by the account beside them, or by the heading of their column."""

from collections.abc import Generator, Iterator

from transcripts.patterns import pattern
from transcripts.scrub import label_names, values
from transcripts.scrub.cues import Cues
from transcripts.scrub.joined import Hit, JoinedText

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
_ADMIN_CUES = Cues("admin / ", "root / ", "admin:", "root:")
_ADMIN = rf"(?<![\w/:@.-])(?<!chown )(?<!-R )(?:admin|root)(?: / |:){_VALUE}"
_SHORTHAND_CUES = Cues(" p:", " p=", "ssh ")
_SHORTHAND = rf"(?:(?<=\S) [pP][:=] ?|ssh [\w.-]{{1,40}}@[\w.-]{{1,80}},? \(){_VALUE}"
_LOCKED_WITH_CUES = Cues("protected", "encrypted", "unlock", "decrypt", "locked with")
_LOCKED_WITH = rf"[a-z]{{6,9}}(?: [a-z]{{1,12}}){{0,2}} with {_VALUE}"

_HEADING_CUES = Cues(
    "password", "пароль", *(word + end for word in ("secret", "token", "key") for end in (" |", "  ", ","))
)
_HEADING = r"(?i)(?:password|пароль|secret|token|key)(?= {0,40}[|,;\t\n])[^\n\0]{0,200}+\n"


def find(joined: JoinedText) -> Iterator[Hit]:
    addresses = pattern(_AFTER_ADDRESS).finditer(joined.text) if b"@" in joined.shape else ()
    for match in (*joined.matches(_CUES, _LOGIN), *joined.matches(_ADMIN_CUES, _ADMIN), *addresses):
        start, end = match.span(match.re.groups)
        value = joined.text[start:end].rstrip(".,;)")
        if not values.looks_like_password(value) or pattern(r"/|@\w+\.|\A\w+[=:]|\A\d+:").search(value):
            continue
        # With only a space between them, the password must end the line.
        if not match.groupdict().get("space") or (
            values.stands_out(value) and not joined.after(match.end(), 1)
        ):
            yield Hit(start, start + len(value), "password")
    for match in (
        *joined.matches(_SHORTHAND_CUES, _SHORTHAND),
        *joined.matches(_LOCKED_WITH_CUES, _LOCKED_WITH),
    ):
        value = match[1].rstrip(".,;)")
        if match[0].startswith(" ") and not pattern(r"(?i)\b(?:u|l|user|login)[:=]").search(
            joined.before(match.start(), 60)
        ):
            continue
        if (
            values.looks_like_password(value)
            and values.stands_out(value)
            and not pattern(r"[/=]|\A[A-Z\d-]+\Z|Poly1305").search(value)
        ):
            yield Hit(match.start(1), match.start(1) + len(value), "password")
    done = 0
    for heading in joined.matches(_HEADING_CUES, _HEADING):
        if heading.start() >= done:
            done = yield from _column(joined, heading.start(), heading.end())


def _column(joined: JoinedText, cue: int, at: int) -> Generator[Hit, None, int]:
    """Yields the secrets in a column of Markdown, database output or CSV. Returns where the table ends."""
    line = joined.before(cue, 200) + joined.text[cue : at - 1]
    divider = max("|,;\t", key=line.count)
    headings = [cell.strip(' "*`') for cell in line.split(divider)]
    if len(headings) < 2 or not all(pattern(r"[\w -]{0,30}\Z").match(cell) for cell in headings):
        return at
    labels = [label_names.meaning(cell.lower().replace("пароль", "password")) for cell in headings]
    kinds = {n: label.kind for n, label in enumerate(labels) if label and label.strength == "clear"}
    while kinds:
        row = joined.after(at, 1_000)
        cells = row.split(divider)
        if not pattern(r"[ |:+-]{3,}\Z").match(row):
            if len(cells) != len(headings):
                break
            for n, kind in kinds.items():
                value = cells[n].strip(' "*`\r')
                if values.looks_like_password(value) if kind == "password" else values.may_be_token(value):
                    start = at + sum(map(len, cells[:n])) + n + cells[n].index(value)
                    yield Hit(start, start + len(value), kind)
        at += len(row) + 1
    return at
