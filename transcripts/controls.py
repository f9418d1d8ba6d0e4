"""Takes terminal control sequences out of text."""

import re

_CONTROL = re.compile(
    r"""\x1b(?: \[ [0-?]* [ -/]* [@-~]                   # colours and cursor moves
              | [\]PX^_] [^\x07\x1b\n]* (?:\x07|\x1b\\)  # titles, links and the clipboard
              | [()*+][0-~] | [=>78cM] )
      | [\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]""",
    re.VERBOSE,
)
_LINE_END = re.compile(r"\r\r?\n|[\r\x0b\x0c\x85]")
_SUSPECT = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_PLAIN = b"\t\n" + bytes(range(32, 127))


def printable(text: str) -> str:
    """Removes control characters, except line feeds and tabs.

    Besides being unsafe to print, a colour code inside a key would hide the key from the scrubber.
    """
    if not _SUSPECT.search(text):
        return text
    return _CONTROL.sub("", _LINE_END.sub("\n", text))


def all_printable(texts: list[str]) -> list[str]:
    """Does the same for many texts. One look at their unusual characters mostly clears them all."""
    unusual = "".join(texts).encode(errors="replace").translate(None, _PLAIN)
    return list(map(printable, texts)) if _SUSPECT.search(unusual.decode()) else texts
