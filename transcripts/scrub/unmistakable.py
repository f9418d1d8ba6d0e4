"""Counts the secrets in a raw file that their form alone gives away. Most of a file is never scrubbed.

A file is far larger than what is kept of it, so the rules are shown only the surroundings of a cue.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from string import ascii_letters, digits

from transcripts.patterns import pattern
from transcripts.scrub import key_blocks, vendors, web
from transcripts.scrub.joined import Hit, JoinedText, clean, occurrences
from transcripts.scrub.numbering import without_overlaps

MAX_PLACES = 50_000  # looked at in one upload

_BEFORE, _AFTER = 100, 500
_COLOUR = re.compile(rb"\\{1,8}u001[bB]\[[0-9;]{0,20}m")
_BREAK = re.compile(rb"\\[nrt]")
_LITERALS = (b"PRIVATE KEY", b"hooks.slack.com/", b"/api/webhooks/")
_SHAPES = (
    re.compile(rb"""://[^\s:/"'<>]{0,100}+[:@]"""),
    re.compile(rb":(?<=\d{6}:)AA"),
    re.compile(rb"\.(?:(?<=SG\.)|(?<=ya29\.)|(?<=hv[sbr]\.))"),
)
# `+` and `/` end no word here, or every picture in Base64 would hold a prefix by chance.
_WORDS = bytes(byte if chr(byte) in ascii_letters + digits + "_-+/" else ord(" ") for byte in range(256))
_EXAMPLE_HOST = r"@(?:localhost|127\.0\.0\.1|host(?:name)?|(?:[\w-]+\.)*example\.[a-z]+)(?![\w.-])"


class Search:
    """One search over all the files of an upload."""

    def __init__(self) -> None:
        self._kinds: dict[str, str] = {}
        self._left = MAX_PLACES

    @property
    def found(self) -> Counter[str]:
        """The number of distinct values of each kind."""
        return Counter(self._kinds.values())

    def read(self, lines: bytes) -> None:
        lines = _BREAK.sub(b"\n", b" " + _COLOUR.sub(b"", lines))
        spans: list[tuple[int, int]] = []
        places = sorted(at for _, at in zip(range(self._left), _places(lines), strict=False))
        self._left -= len(places)
        for at in places:
            start = spans.pop()[0] if spans and at - _BEFORE <= spans[-1][1] else max(at - _BEFORE, 0)
            spans.append((start, at + _AFTER))
        if spans:
            windows = dict.fromkeys(lines[start:end] for start, end in spans)
            joined = JoinedText([clean(window.decode(errors="replace")) for window in windows], timed=False)
            for start, end, kind in without_overlaps(joined.raw, list(_hits(joined))):
                # A window may cut a long value short, but not its start.
                if "EXAMPLE" not in (value := joined.text[start:end]):
                    self._kinds.setdefault(value[:_BEFORE], kind)


def _places(lines: bytes) -> Iterator[int]:
    yield from (match.start() for match in _prefixes().finditer(lines.translate(_WORDS)))
    for literal in _LITERALS:
        yield from occurrences(lines, literal)
    for shape in _SHAPES:
        yield from (match.start() for match in shape.finditer(lines))


@cache
def _prefixes() -> re.Pattern[bytes]:
    return re.compile(rf" (?=[^ ]{{16}})(?:{'|'.join(vendors.PREFIXES)})".encode())


def _hits(joined: JoinedText) -> Iterator[Hit]:
    yield from vendors.find(joined)
    yield from key_blocks.find(joined)
    for hit in web.in_urls(joined):
        if not pattern(_EXAMPLE_HOST).match(joined.text, hit.end):
            yield hit
