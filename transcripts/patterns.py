"""What the rules of reading and scrubbing share to write their patterns and word lists."""

import re
from functools import cache

from ahocorasick_rs import AhoCorasick

# A value in quotes, in any of the styles that people and programs use. Written-out escapes
# (\") leave padding before the closing quote, which the group leaves out.
QUOTED = (
    r"""(?:"([^"\n]{1,256}?) {0,7}"|'([^'\n]{1,256}?) {0,7}'|`([^`\n]{1,256})`"""
    r"|[«“‘„]([^»”’“\n]{1,256})[»”’“])"
)
# One argument of a shell command. The value is the match's last group.
ARGUMENT = rf"""(?:{QUOTED}|([^\s"'`]{{1,256}}))"""
# All but the scripts that have no spaces. A class compiles slowly for each character below U+10000 in it.
NOT_CJK = r"\0-\u2e7f\ufff0-\U0010ffff"


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiles a pattern on first use, since most runs need few of the rules."""
    return re.compile(source)


class Hints:
    """Literals, given with `|` between them, one of which a text must hold to be worth a slow pattern."""

    def __init__(self, literals: str) -> None:
        self._search = AhoCorasick(literals.split("|"))

    def are_in(self, text: str) -> bool:
        return bool(self._search.find_matches_as_indexes(text))


def wordlist(words: str) -> frozenset[str]:
    return frozenset(words.split())


def last_group(match: re.Match[str]) -> tuple[int, int]:
    return match.span(match.lastindex or 0)
