"""No quote, no claim: the one check that all of a model's words pass before a person sees them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from coach import answers
from coach.evidence import Evidence
from coach.figures import Figures
from coach.logs import Logs, excerpt, find_piece
from coach.review import Dropped, Fault

LONGEST_QUOTE = 400
LONGEST_PROSE = 1200
MOST_EVIDENCE = 3

_QUOTED = re.compile(
    r"""
      "([^"]+)" | “([^”]+)” | „([^“”]+)[“”] | «([^»]+)» | »([^«]+)« | 「([^」]+)」 | 『([^』]+)』
    | (?<!\w)['‘]((?:[^'’\n]|(?<=\w)['’](?=\w))+)['’](?!\w)  # single marks, but not an apostrophe
    | ^\s*>\s*(.+)$
    """,
    re.VERBOSE | re.MULTILINE,
)
_CODE = re.compile(r"`([^`]+)`")
_LONGEST_COMMAND = 4  # words; anything longer in backticks is held to be a quote
_RATIO = re.compile(r"\b(\d+)\s*(?:/|out of|of|из|von|de|sur)\s*(?:the |your |those |these )?(\d+)\b")
_PERCENT = re.compile(r"(\d+)\s*(?:%|percent|per cent|процент|prozent)", re.IGNORECASE)
_NUMBER = re.compile(r"(?<![\w.#-])\d+(?![\w-]|\.\d)", re.ASCII)
_SPELLED = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_SPELLED_COUNT = re.compile(rf"\b({'|'.join(_SPELLED)})(?= (?:times|sessions|prompts|pushes)\b)", re.I)
_STATE_OF_MIND = re.compile(
    r"\b(burn(?:ed|t)?[ -]?out|depress\w+|anxi(?:ous|ety)|stressed|adhd|insomnia|exhausted|angry|frustrat\w+"
    r"|irritated|annoyed|выгор\w+|депресс\w+|тревож\w+|раздраж\w+)\b",
    re.IGNORECASE,
)


@dataclass
class Checker:
    logs: Logs
    figures: Figures = field(default_factory=Figures)
    # What the person told the coach, and what the coach has already said to them. Both may be repeated.
    said: Sequence[str] = ()
    checked: int = 0
    failed: int = 0
    dropped: list[Dropped] = field(default_factory=list)

    def evidence(self, what: str, quotes: Sequence[answers.Quote]) -> list[Evidence] | None:
        """All of the quotes or none: a claim that was built on one false quote is not trusted."""
        found = [self.logs.check(q.session, q.turn, q.role, q.quote[:LONGEST_QUOTE]) for q in quotes]
        self.checked += len(found)
        self.failed += found.count(None)
        if None in found:
            self.drop(what, "invented_quote")
            return None
        return list(dict.fromkeys(piece for piece in found if piece))[:MOST_EVIDENCE]

    def claim(self, what: str, quotes: Sequence[answers.Quote], *prose: str) -> list[Evidence] | None:
        """The evidence for a statement about the logs, or None if the statement must go."""
        evidence = self.evidence(what, quotes)
        if evidence == []:
            self.drop(what, "no_evidence")
        return evidence if evidence and self.passes(what, evidence, *prose) else None

    def passes(self, what: str, evidence: Sequence[Evidence], *prose: str, counts: bool = True) -> bool:
        """Checks the quotes and numbers inside prose. Advice may name numbers of its own."""
        sources = [*map(self.logs.text_of, evidence), *self.said]
        for text in prose:
            fault: Fault | None = None
            if len(text) > LONGEST_PROSE:
                fault = "too_long"
            elif not all(self._is_in(quote, sources) for quote in _quotes_in(text)):
                fault = "invented_quote"
            elif counts and not self._counts_hold(text, evidence, sources):
                fault = "invented_count"
            elif _reads_a_mind(text, sources):
                fault = "mood"
            if fault:
                self.drop(what, fault)
                return False
        return True

    def advice(self, advice: answers.Advice, evidence: Sequence[Evidence]) -> bool:
        parts = (advice.text, advice.trigger, advice.check)
        if not all(part.strip() for part in parts):
            self.drop("recommendation", "no_evidence")
            return False
        return self.passes("recommendation", evidence, *parts, counts=False)

    def drop(self, what: str, why: Fault) -> None:
        self.dropped.append(Dropped(what, why))

    def _is_in(self, quote: str, sources: Sequence[str]) -> bool:
        # A writer may close a quote with their own comma, or change its first letter's case.
        quote = quote.strip(" .,;:!?…").casefold()
        found = not quote or any(find_piece(quote, source.casefold()) for source in sources)
        self.checked += 1
        self.failed += not found
        return found

    def _counts_hold(self, text: str, evidence: Sequence[Evidence], sources: Sequence[str]) -> bool:
        text = _SPELLED_COUNT.sub(lambda word: str(_SPELLED.index(word[1].lower()) + 2), text)
        near = " ".join([*(excerpt(self.logs.text_of(e), e.quote, 2000) for e in evidence), *self.said])
        ratios = self.figures.ratios | {(int(a), int(b)) for a, b in _RATIO.findall(near)}
        percents = self.figures.percents | {int(n) for n in _PERCENT.findall(near)}
        numbers = self.figures.numbers | set(range(MOST_EVIDENCE + 1))
        numbers |= {int(n) for n in re.findall(r"\d{1,12}", " ".join(sources))}
        numbers |= {n for e in evidence for n in (e.turn, *((e.at.day, e.at.year) if e.at else ()))}
        return (
            all((int(a), int(b)) in ratios for a, b in _RATIO.findall(text))
            and all(int(n) in percents for n in _PERCENT.findall(text))
            and all(int(n) in numbers for n in _NUMBER.findall(_PERCENT.sub("", text)))
        )


def _quotes_in(text: str) -> Iterable[str]:
    yield from (code for code in _CODE.findall(text) if len(code.split()) > _LONGEST_COMMAND)
    yield from (next(filter(None, groups), "") for groups in _QUOTED.findall(text))


def _reads_a_mind(text: str, sources: Sequence[str]) -> bool:
    """Such a word may be repeated from the person, never introduced by the coach."""
    known = " ".join(sources).casefold()
    return any(word.casefold() not in known for word in _STATE_OF_MIND.findall(text))
