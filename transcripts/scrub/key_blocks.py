"""Finds private keys: whole, cut off at either end, escaped, numbered, or wrapped in Base64 again."""

from collections.abc import Iterator

from transcripts.patterns import pattern
from transcripts.scrub.cues import Cues
from transcripts.scrub.joined import Hit, JoinedText
from transcripts.scrub.values import masked, wordy

_CUES = Cues("private key", "private-lines:")
# The frame is a key's BEGIN or END line.
_FRAME = r"-{2,5} ?(BEGIN|END) [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)? ?-{0,5}"
_HEADERS = r"(?:\s{1,12}(?:Proc-Type|DEK-Info|Version|Comment): [^\n]{1,100}){0,4}"
# Between two lines may stand quotes, diff marks, line numbers and dots for a cut.
_GAP = r"[^A-Za-z\0]{0,40}?"
_LINE = rf"{_GAP}([A-Za-z0-9+/]{{16,}}+={{0,2}})"
# Short last lines and the closing frame, or the stub of a line that was cut.
_LAST_LINES = (
    rf"(?>{_GAP}(?=[A-Za-z])(?!END )[A-Za-z0-9+/=]{{1,15}}+){{0,2}}{_GAP}{_FRAME}"
    r"|\s{1,12}(?:[A-Za-z0-9+/]{2,16}==?|(?![A-Z]?[a-z]+\b)[A-Za-z0-9+/]{4,16}(?=\s?[\n.…]))"
)
# How keys begin with no frame: PKCS #1, PKCS #8, EC, Ed25519, OpenSSH, and a frame in Base64.
_BARE_START = (
    r"MII[A-Za-z0-9]{3}IBA(?:AK|DAN)|MHcCAQEE|MIGHAgEAMB|MC4CAQAwBQ|b3BlbnNzaC1rZXktdjE"
    r"|LS0tLS1CRUdJTiB(?:SU0EgUFJJ|QUklW|FQyBQUkl|PUEVOU1NI)"
)


def find(joined: JoinedText) -> Iterator[Hit]:
    text, done = joined.text, 0
    start: int | None
    end: int | None
    for at in joined.places(_CUES):
        if at < done:
            continue
        if putty := pattern(r"Private-Lines: \d+\s+").match(text, at):
            start, end = putty.end(), _body_end(text, putty.end())
        elif not (frame := pattern(_FRAME).search(text, max(at - 36, done), at + 24)):
            continue
        elif frame[1] == "BEGIN":
            headers = pattern(_HEADERS).match(text, frame.end())
            start, end = frame.start(), _body_end(text, headers.end() if headers else frame.end())
        else:
            start, end = _body_start(joined, frame.start(), done), frame.end()
        if start is not None and end is not None:
            done = end
            yield Hit(start, end, "private_key")
    done = 0
    for run, _ in joined.runs:
        if (
            run >= done
            and text[run] in "MbL"
            and pattern(_BARE_START).match(text, run)
            and (end := _body_end(text, run))
        ):
            done = end
            yield Hit(run, end, "private_key")


def _body_end(text: str, at: int) -> int | None:
    """Returns where the key's body ends, or None if code or prose only mentions the BEGIN line."""
    start = at
    while (line := pattern(_LINE).match(text, at)) and _is_key_line(line[1]):
        at = line.end()
    if at == start:
        short = pattern(r"\s{1,12}(?:MII|b3Bl)[A-Za-z0-9+/]{5,15}").match(text, at)
        return short.end() if short else None
    rest = pattern(_LAST_LINES).match(text, at)
    return rest.end() if rest else at


def _body_start(joined: JoinedText, frame: int, done: int) -> int | None:
    """Returns where a key starts whose BEGIN line was cut off, looking up from its END line."""
    left = max(joined.around(frame, frame, 8000)[0], done)
    start = None
    lines = joined.text[left:frame].split("\n")
    at = frame + 1
    for number, line in enumerate(reversed(lines)):
        at -= len(line) + 1
        found = pattern(r"(?<![A-Za-z0-9+/])([A-Za-z0-9+/]{16,}+)={0,2}[^A-Za-z0-9]{0,12}\Z").search(
            line[-200:]
        )
        if found and _is_key_line(found[1]):
            start = at + max(len(line) - 200, 0) + found.start()
        elif start is not None or number > 2:
            break
    return start


def _is_key_line(line: str) -> bool:
    return len(line) >= 60 or not (wordy(line) or masked(line))
