"""Finds personal details: street addresses, dates of birth, account names and document numbers."""

import re
from collections.abc import Iterator

from transcripts.patterns import last_group, pattern
from transcripts.scrub.common_words import SHARED_LOGINS
from transcripts.scrub.cues import Cues
from transcripts.scrub.joined import Hit, JoinedText

# In the text's `shape`: a house number before a capitalised word.
_HOUSE = re.compile(rb"D[DAa-d]{0,4}+ A[a-z. ]")
_STREET = (
    r"(?<![\w.:#/-])\d{1,5}[A-Da-d]? (?:[NSEW]\.? )?(?:(?:[A-Z][a-z]{1,20}|\d{1,3}(?:st|nd|rd|th)) ){1,3}"
    r"(?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Ln|(?<!Google )(?<!Hard )Drive|Dr|Court|Terrace"
    r"|Parkway|(?:Way|Place)(?! [a-z])|Crescent)\b(?:\.?,? (?:Apt|Apartment|Suite|Unit|Flat)\.? ?#?\w{1,5})?"
    r"(?:,? [A-Z][A-Za-z ]{2,24},? (?:[A-Z]{2} \d{5}|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})\b"
    r"|, [A-Z][a-z]{2,20}(?=[.,\n]))?"
)
_HOUSE_AND_FLAT = (
    r",? (?:д\. ?|дом )?\d{1,3}[а-я]?(?:/\d{1,3})?\b"
    r"(?:,? ?(?:к|корп|корпус|стр|кв|квартира|оф|офис)\.? ?\d{1,4}){0,3}"
)
_DATE = (
    r"\d{1,4}[./-]\d\d?[./-]\d{1,4}|\d\d?(?:st|nd|rd|th)? [^\W\d]{3,9},? \d{4}"
    r"|[^\W\d]{3,9} \d\d?(?:st|nd|rd|th)?,? \d{4}"
)
_JOIN = r"""(?:\ {0,7}["']?\ ?[:=—-]|\ is|\ number|\ no\.?|\ \#){0,2}\ {0,7}["']?"""

_RULES = (
    (
        "address",
        Cues("ул.", "улиц", "проспект", "пр-т", "переул", "пер.", "шоссе", "бульвар"),
        r"(?<![а-я])(?i:ул\. ?|пер\. ?|(?:улиц[аеуы]|проспекте?|пр-т|переул(?:ок|ке)|шоссе|бульваре?) )"
        rf"(?:\d{{1,2}}(?:-\w\w?)? )?[А-ЯЁ][\w-]{{1,24}}(?: [А-ЯЁ][\w-]{{1,24}})?{_HOUSE_AND_FLAT}",
    ),
    (
        "address",
        Cues("ий проспект", "ая улица", "ая ул.", "ое шоссе", "ий переулок", "ой переулок", "ий бульвар"),
        rf"[а-я]{{2}} [а-я.]{{3,9}}{_HOUSE_AND_FLAT}",
    ),
    (
        "address",
        Cues("straße ", "strasse "),
        r"(?i:stra(?:ß|ss)e) \d{1,3}[a-z]?\b(?:, \d{5} [A-ZÄÖÜ]\w{2,24})?",
    ),
    ("user", Cues("\nuser=", "\nlogname="), r"\n(?:USER|LOGNAME)=([a-z][\w.-]{2,31})(?=\s)"),
    ("user", Cues("rw-", "rwx"), r"rw[rwxst-]{7}[@+.]? +\d{1,4} ([a-z][\w.-]{2,31}) "),  # ls -l
    (
        "birth_date",
        Cues("birth", "born", "рожден", "родил", word_ends="dob"),
        r"(?i)(?:birth(?:[ _-]?date|day)?|(?<![a-z])(?:dob|born(?: on)?)|рождени[яе]|родил(?:ся|ась))"
        rf"{_JOIN}({_DATE})",
    ),
    (
        "id_number",
        Cues("passport", "licence", "license", "insurance", word_ends="nino"),
        r"(?i:passport|(?:(?<=driver's )|(?<=drivers )|(?<=driving ))licen[cs]e"
        r"|(?<=national )insurance|\bnino)"
        rf"(?i:[_ ]?(?:number|no))?{_JOIN}([A-Z]{{1,5}} ?\d(?: ?\d){{5,12}}(?: ?[A-Z]\b)?[A-Z0-9]{{0,6}})\b",
    ),
    (
        "user",
        Cues("t.me/", "linkedin.com/in/", "vk.com/", "телег", "telegram", "тг"),
        r"(?i)(?<![a-zа-я])(?:t\.me/|linkedin\.com/in/|vk\.com/"
        r"|(?:телег[а-я]{1,5}|telegram|тг)(?: is|:| —)? @)"
        r"(?!\w{0,32}(?:bot|channel|group|chat|news)\b|botfather|joinchat|share|method|dev\b|authorize)([a-z][\w-]{4,40})",
    ),
)
# A shell's prompt, pasted with its output.
_PROMPT = r"@[A-Za-z][\w.-]{0,62}+(?::[~/]\S{0,200} ?[$#]| MINGW| [^\s@]{1,60}(?: %|\]?[$#])(?=\s))"
_PROMPT_USER = r"(?:\A|[\[(]|\) )([A-Za-z][\w.-]{2,31})\Z"


def find(joined: JoinedText) -> Iterator[Hit]:
    for house in _HOUSE.finditer(joined.shape):
        if street := pattern(_STREET).match(joined.text, house.start()):
            yield Hit(*street.span(), "address")
    for kind, cues, source in _RULES:
        for match in joined.matches(cues, source):
            start, end = last_group(match)
            if kind == "address" and (
                name := pattern(r"[A-ZÄÖÜА-ЯЁ][\w-]+\Z").search(joined.before(start, 30))
            ):
                start -= len(name[0])  # the cue was the ending of the street's name
            if joined.text[start:end] not in SHARED_LOGINS:
                yield Hit(start, end, kind)
    for prompt in pattern(_PROMPT).finditer(joined.text) if b"@" in joined.shape else ():
        user = pattern(_PROMPT_USER).search(joined.before(prompt.start(), 60))
        if user and user[1].lower() not in SHARED_LOGINS:
            yield Hit(prompt.start() - len(user[1]), prompt.start(), "user")
