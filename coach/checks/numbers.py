"""Finds the numbers in a sentence, and says what each one is. The number words are English and Russian."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

Unit = Literal["times", "prompts", "sessions", "projects", "days", "minutes", "tokens", "percent", "other"]

_ENGLISH = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
_RUSSIAN = (
    "один|одна дв[ае]|двух три|тр[её]х четыре|четыр[её]х пят[ьи] шест[ьи] сем[ьи] восемь|восьми девят[ьи] "
    "десят[ьи] одиннадцат[ьи] двенадцат[ьи] тринадцат[ьи] четырнадцат[ьи] пятнадцат[ьи] шестнадцат[ьи] "
    "семнадцат[ьи] восемнадцат[ьи] девятнадцат[ьи] двадцат[ьи] тридцат[ьи] сорока? пятьдесят шестьдесят "
    "семьдесят восемьдесят девяносто"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth sixtieth "
    "seventieth eightieth ninetieth"
)
_VALUES = [*range(1, 20), *range(20, 100, 10)]
_WORDS = {
    word: value for words in (_ENGLISH, _RUSSIAN) for word, value in zip(words.split(), _VALUES, strict=True)
}
# An ordinal counts only before such a noun. "A third option" and "the first time" count nothing.
_WORDS |= {
    rf"{word}(?= (?:time|round|try|attempt|day|session|prompt)\b)": value
    for word, value in zip(_ORDINALS.split(), _VALUES, strict=True)
}
_MULTIPLES = {"dozens?": 12, "hundreds?|сто": 100, "thousands?": 1000}
_NUMBER_WORD = rf"(?:{'|'.join([*_WORDS, *_MULTIPLES])})\b"
_SPELT_OUT = re.compile(rf"\b{_NUMBER_WORD}(?:(?:[ -]|(?<=hundred) and ){_NUMBER_WORD})*", re.IGNORECASE)
_FRACTIONS = {"half": 50, "a third": 33, "two thirds": 67, "a quarter": 25, "three quarters": 75}
_FRACTION = re.compile(
    rf"\b({'|'.join(_FRACTIONS)}) (?:of )?(?:your|the) (?:sessions|prompts|pushes|week|time|tokens)\b", re.I
)
_FRACTION_TOLERANCE = 4  # percentage points

_UNITS: dict[Unit, str] = {
    "percent": r"%|percent|per cent|процент\w*|prozent",
    "times": r"times?|occasions?|rounds?|tries|try|attempts?|x|×|раза?",
    "prompts": r"prompts?|messages?|промпт\w*|запрос\w*",
    "sessions": r"sessions?|сесси\w+",
    "projects": r"projects?|проект\w*",
    "days": r"days?|дн(?:я|ей)|день",
    "minutes": r"min|mins|minutes?|мин|минут\w*|(?P<hours>h|hrs?|hours?|ч|час(?:а|ов)?)",
    "tokens": r"tokens?|токен\w*",
}
_ANY_UNIT = "|".join(f"(?P<{unit}>{words})" for unit, words in _UNITS.items())
_SCALES = {"k": 1e3, "thousand": 1e3, "тыс": 1e3, "m": 1e6, "million": 1e6, "млн": 1e6, "billion": 1e9}
_BEFORE_UNIT = r"(?:(?:of (?:your|the|those)|more|separate|different|active|further|other|cached)\s+)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ary|ch|il|ust|ber)|[eyt])?\b\.?"
_RUSSIAN_MONTH = r"(?:янв|фев|мар|апр|мая|июн|июл|авг|сен|окт|ноя|дек)\w*"
_LABEL = r"PRs?|MRs?|pull requests?|issues?|tickets?|versions?|lines?|port|phase|option|задач\w|верси\w"
_NUMBER = re.compile(
    rf"""
      (?<![\w.])(?:
        (?P<date>\d{{4}}-\d\d-\d\d) | {_MONTH}\ (?P<day>\d\d?)(?:st|nd|rd|th)?\b(?![:%])
      | (?P<day_first>\d\d?)(?:st|nd|rd|th)?\ (?:{_MONTH}|{_RUSSIAN_MONTH})
      | (?P<clock>\d\d?:\d\d)\b
      | (?:(?:{_LABEL})\ \#?|\#)(?P<labelled>\d+(?:\.\d+)*)\b(?!\ (?:{_UNITS["times"]})\b)
      | (?P<name>(?-i:[A-Z]{{2,}})-\d+|v\d+(?:\.\d+)+|\d+(?:\.\d+){{2,}})\b
      | (?P<part>\d+)\s*(?:/|out\ of|of|из|von|de|sur)\s*(?:the\ |your\ |those\ |these\ )?(?P<whole>\d+)\b
      | (?P<whole_hours>\d+)\ ?(?:h|hours?|ч)\ (?:and\ )?(?P<and_minutes>\d\d?)\ ?(?:min|мин)\w*
      | (?<![^\W\d]-)(?P<digits>\d{{1,3}}(?:,\d{{3}})+|\d+)(?:\.(?P<decimals>\d+))?
        (?:st|nd|rd|th|\+|[mnµ]?s|[kmg]b)?
        (?:\ ?(?P<scale>{"|".join(_SCALES)})\b)?
        (?:[ -]?{_BEFORE_UNIT}(?:{_ANY_UNIT}))?
        (?![^\W_])
      )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NO_NOUN = re.compile(r"\s*(?:[,.;:)]|$|(?:and|to|on|in|for|went|were|last|this|и|на|до)\b)")


@dataclass(frozen=True)
class Amount:
    """A count or a measure. Hours are given as minutes."""

    words: str
    value: float
    unit: Unit
    tolerance: float = 0  # how far a figure may lie from it and still be rounded to it
    implied_units: frozenset[Unit] = frozenset()  # those named around a figure that has no noun of its own

    def matches(self, figure: float) -> bool:
        return abs(figure - self.value) <= self.tolerance


@dataclass(frozen=True)
class Ratio:
    words: str
    part: int
    whole: int


@dataclass(frozen=True)
class Name:
    """A number that names something, such as a pull request, a ticket or a version."""

    words: str
    id: str


@dataclass(frozen=True)
class Time:
    """A date, a day of the month or a time of day, as `%Y-%m-%d`, `%d` or `%H:%M` writes it."""

    words: str
    written: str


Number = Amount | Ratio | Name | Time


def numbers_in(text: str) -> Iterator[Number]:
    """Yields each number in the text, whether it is in digits or spelt out."""
    for fraction in _FRACTION.finditer(text):
        yield Amount(fraction[0], _FRACTIONS[fraction[1].lower()], "percent", _FRACTION_TOLERANCE)
    text = _SPELT_OUT.sub(_in_digits, _FRACTION.sub("", text))
    named = frozenset(unit for unit, words in _UNITS.items() if re.search(rf"\b(?:{words})\b", text, re.I))
    for found in _NUMBER.finditer(text):
        number = _read(found)
        # In "34 prompts went here, and 12 there", the second figure's unit stands elsewhere.
        if isinstance(number, Amount) and number.unit == "other" and _NO_NOUN.match(text, found.end()):
            number = replace(number, implied_units=named)
        yield number


def _in_digits(spelt: re.Match[str]) -> str:
    if spelt[0].lower() in ("one", "first", "один", "одна"):  # more often a pronoun than a count
        return spelt[0]
    total = 0
    for word in re.findall(r"\w+", spelt[0].lower()):
        total += next((n for known, n in _WORDS.items() if re.fullmatch(known.partition("(?=")[0], word)), 0)
        for known, multiple in _MULTIPLES.items():
            if re.fullmatch(known, word):
                total = (total or 1) * multiple
    return str(total)


def _read(found: re.Match[str]) -> Number:
    words = found[0].strip()
    if day := found["day"] or found["day_first"]:
        return Time(words, day.zfill(2))
    if time := found["date"] or found["clock"]:
        return Time(words, time.zfill(5))
    if name := found["labelled"] or found["name"]:
        return Name(words, name.removeprefix("v"))
    if found["part"]:
        return Ratio(words, int(found["part"]), int(found["whole"]))
    if found["whole_hours"]:
        return Amount(words, int(found["whole_hours"]) * 60 + int(found["and_minutes"]), "minutes")
    unit: Unit = next((unit for unit in _UNITS if found[unit]), "other")
    decimals = found["decimals"] or ""
    scale = 60 if found["hours"] else _SCALES.get((found["scale"] or "").lower(), 1)
    if unit == "other" and scale >= 1e6:  # "39 million" in a list of work items; only tokens come in millions
        unit = "tokens"
    value = float(f"{found['digits'].replace(',', '')}.{decimals}") * scale
    return Amount(words, value, unit, scale / 10 ** len(decimals) / 2 if scale > 1 else 0)
