"""Finds that a call failed, and the few lines that say why."""

import re
from typing import Protocol

from transcripts.patterns import Hints
from transcripts.session import ToolAction

TAIL = 1_500  # test runners sum up at the end
# Longer than any private key, so that the tail holds one whole or lies far from it.
_CHARACTERS_KEPT_AT_EACH_END = 12_000
_MAX_LINES = 4
_MAX_LINE_LENGTH = 200

_CHECK = re.compile(r"test|spec\b|jest|mocha|tox\b|nox\b|phpunit|check\b")
_VIEWER = re.compile(r"(?:cat|grep|rg|sed|tail|head|less|git|gh|ls|find|nl|echo|wc)\b")
_SEPARATOR = re.compile(r"&&|[;|\n]")
_FAILED_TESTS = re.compile(
    r"^(?:[= ]*|\s*(?:Tests?|Test Files|Test Suites):? +|\d+ examples?, )[1-9]\d* (?:fail|errors? in )"
    r"|^(?:--- FAIL: |FAIL\s|FAILED[ (]|test result: FAILED|FAILURES!|. fail [1-9])",
    re.MULTILINE,
)
_ERROR_START = re.compile(r"E {2,}\S|[\w./\\-]++:\d+:\d+:? |\s*+[×✗✖⨯] |make.{0,4}: \*\*\*")
_ERROR_WORDS = re.compile(
    r"(?i:error|fatal|panic|exception)(?:\[[\w-]+\]| TS\d+)?:\s|\b(?:FAIL|FAILED|ERROR|ERR!|CONFLICT)\b"
    r"|\b\d+ (?:failed|failing|errors?)\b"
    r"|: (?:command )?not found|No such file|Permission denied|timed out|no matches found|\[rejected\]"
)
# In lower case, each of those words holds one of these, which are far quicker to look for.
_ERROR_HINTS = Hints("err|fat|fai|panic|exception|conflict| found|no such|denied|timed out|rejected")
_SHOWS_FILES = re.compile(
    r"(?:^|&&|\|\||[;\n(]|\b(?:do|then|xargs|sudo|-exec)\b) {0,9}"
    r"(?:cat|bat|sed|awk|head|tail|nl|less|e?grep|rg|jq|yq|diff|type|Get-Content|env|printenv"
    r"|git (?:show|diff|grep|blame))\b"
)
_SHELL_ERROR = re.compile(
    r"^(?:fatal|error): |: (?:command not found|No such file|Permission denied|no matches)"
)
_EXIT = re.compile(r"(?:Error: )?Exit code -?\d+")
# A failed edit repeats the text that it looked for.
_REPEATED_EDIT_TEXT = re.compile(
    r"(?:\nString:|(?<=to find expected lines) in |(?<=to find context) ').*", re.DOTALL
)
_TAGS = re.compile(r"</?(?:tool_use_error|error)>")


class Call(Protocol):
    action: ToolAction | None
    target: str


def runs_checks(call: Call) -> bool:
    """Whether the command runs tests or checks.

    Only then is a report of failed tests about this command, and not part of a file that it shows.
    """
    if call.action not in ("shell", "escape") or not _CHECK.search(call.target):
        return False
    parts = (part.strip() for part in _SEPARATOR.split(call.target))
    return any(_CHECK.search(part) and not _VIEWER.match(part) for part in parts if part[:3] != "cd ")


def reports_failure(output: str) -> bool:
    """Whether the output ends in a test runner's report of failures."""
    tail = output[-TAIL:]
    if "fail" not in tail and "FAIL" not in tail and "error" not in tail:
        return False
    return bool(_FAILED_TESTS.search(re.sub(r"\x1b\[[\d;]*m| {9,}|\n\s+(?=\n)", "", tail)))


def start_and_end(output: str) -> str:
    """Returns the start and the end of a long output, in whole lines so that no secret is cut in two."""
    if "\nString:" in output or "to find " in output:  # the pattern alone is slow on a long output
        output = _REPEATED_EDIT_TEXT.sub("", output)
    output = _TAGS.sub("", output)
    if len(output) <= 2 * _CHARACTERS_KEPT_AT_EACH_END:
        return output
    return (
        output[:_CHARACTERS_KEPT_AT_EACH_END].rpartition("\n")[0]
        + "\n"
        + output[-_CHARACTERS_KEPT_AT_EACH_END:].partition("\n")[2]
    )


def error_lines(output: str, call: Call) -> list[str]:
    """Picks the lines of scrubbed output that say why the call failed.

    Where a command prints files, only what reads as a diagnostic is kept.
    """
    lines = [line for line in map(str.rstrip, output.split("\n")) if any(map(str.isalpha, line))]
    if call.action not in ("shell", "escape"):
        picked = lines[:1]
    else:
        status = [lines.pop(0)] if lines and _EXIT.fullmatch(lines[0]) else []
        shows_files = bool(_SHOWS_FILES.search(call.target))
        tells_why = _SHELL_ERROR.search if shows_files and not runs_checks(call) else _is_error
        found = [line for line in dict.fromkeys(lines) if tells_why(line[: 2 * _MAX_LINE_LENGTH])]
        found = [line for line in found if line != "FAIL"] or found
        if len(found) > _MAX_LINES:
            found = found[: _MAX_LINES // 2] + found[-_MAX_LINES // 2 :]
        picked = status + (found or ([] if shows_files else lines[-2:]))
    return [shortened(line.strip(), _MAX_LINE_LENGTH) for line in picked]


def _is_error(line: str) -> bool:
    return bool(_ERROR_START.match(line) or (_ERROR_HINTS.are_in(line.lower()) and _ERROR_WORDS.search(line)))


def shortened(line: str, length: int) -> str:
    """Cuts the line to `length` between words, so that no placeholder is cut in half."""
    if len(line) <= length:
        return line
    return (line[:length].rpartition(" ")[0] or line[:length]) + " …"
