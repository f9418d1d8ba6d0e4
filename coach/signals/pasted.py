"""Finds what a prompt carries from elsewhere: a review comment, a failing check or terminal output."""

import re
from typing import Literal, NamedTuple

from coach.signals import phrases, prose

MIN_COMMENT_LENGTH = 40
MIN_UNMARKED_COMMENT_LENGTH = 250
MAX_UNMARKED_COMMENT_LENGTH = 1600
MAX_SEARCHED_LENGTH = 4000

ERROR = re.compile(
    r"Traceback \(most recent|\b[A-Z]\w*(?:Error|Exception)(?::| at )|^[^\w\n]{0,8}(?:[Ee]rror|ERROR|fatal"
    r"|panic)\b(?:[:\[]| (?![A-Z][a-z]))"
    r"|\bFAILED\b|npm ERR!|\berror TS\d|: error\b|\bUncaught \w|Failed to (?:compile|load|fetch|resolve)",
    re.MULTILINE,
)
# What review bots and GitHub put around a comment.
_REVIEW_MARK = re.compile(
    r"^\W{0,4}(?:(?:Critical|High|Medium|Low) Severity\W*$|P[0-3](?:\]| Badge)|Potential issue\W*(?:$|\|)"
    r"|Suggested change\W*$|Comment on lines? |nit:|Code Review (?:for|of) )"
    r"|^In @?\S+ (?:around|at) lines? \d",
    re.MULTILINE,
)
_CODE_NAME = re.compile(r"\b[A-Za-z][a-z]+[A-Z]\w+|\b[a-z]+_\w+|\w\(\)|`\w|\blines? \d+")
_PERSONAL = re.compile(r"\b(?:i(?!\.e)|me|my|we|our|you|let'?s|я|мы|ты|давай)\b|\?(?:\s|$)")
_CHECK_OUTPUT = re.compile(
    r"##\[error\]|Process completed with exit code [1-9]"
    r"|^\s{0,8}(?:--- FAIL: |FAIL[ \t]+\S|FAILED \S+::)"
    r"|^\W{0,40}(?:Tests?:? +)?[1-9]\d* failed\b",
    re.MULTILINE,
)
_CI_STEP = re.compile(r"^Run \S+/\S+@v\d", re.MULTILINE)
_TERMINAL_LINE = re.compile(
    r"^[ \t]{0,8}(?:(?:[$❯➜]|\S+@\S+ ?\S* ?[$%#]) +[a-z./~]\S*.*\n+.|={3,} \w.* ={3,}\s*$"
    r"|\S+\.\w{1,4}:\d+:\d+:? \S|\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d\S* +\W?[A-Z]{4,5}\b"
    r"|(?:zsh|bash): \S)",
    re.MULTILINE,
)
_FULL_STOP = re.compile(r"\.(?:\s|$)")
_WORD = re.compile(r"\w")

What = Literal["review", "check", "output"]


class Carried(NamedTuple):
    what: What
    at: int  # the position to quote


def find(text: str, claims: str) -> Carried | None:
    """Returns what the prompt carries, as the narrowest of the three. `claims` is the `Exchange`'s."""
    if (at := _review_comment(text)) is not None:
        return Carried("review", at)
    if (at := _failing_check(text, claims)) is not None:
        return Carried("check", at)
    if (at := _terminal_output(text)) is not None:
        return Carried("output", at)
    return None


def _review_comment(text: str) -> int | None:
    """Finds a reviewer's words. A request to go and read the comments carries none."""
    text = text[:MAX_SEARCHED_LENGTH]
    folded = phrases.fold(text)
    if mark := _REVIEW_MARK.search(text):
        # The comment's title stands before a mark that has a line of its own.
        is_first = not text[: mark.start()].strip()
        return _next_word(text, mark.end()) if is_first else 0
    lead_in = phrases.find("feedback", folded[: prose.TAIL])
    if lead_in and len(prose.own_words(text)[lead_in.end() :].strip()) >= MIN_COMMENT_LENGTH:
        return _next_word(text, lead_in.end())
    return 0 if _reads_as_comment(text, folded) else None


def _failing_check(text: str, claims: str) -> int | None:
    """Finds a report that CI, a test, a linter or a build fails."""
    for sentence in prose.sentences(claims[: prose.TAIL]):
        report = phrases.find("red", sentence[0])
        # A question such as "why is CI red?" sends the agent to look for itself, unless the output follows.
        if report and (not sentence[0].startswith("why") or _terminal_output(text) is not None):
            return sentence.start() + report.start()
    head = text[:MAX_SEARCHED_LENGTH]
    output = _CHECK_OUTPUT.search(head)
    if not output and _CI_STEP.search(head):
        # A job's log opens with its set-up, which says less than its error or the words before it.
        output = _CHECK_OUTPUT.search(text) or ERROR.search(text)
        return output.start() if output else 0
    return output.start() if output else None


def _terminal_output(text: str) -> int | None:
    """Finds lines that a program printed. An error is quoted if there is one, or else the prompt's start."""
    text = text[:MAX_SEARCHED_LENGTH]
    if "\n" not in text.strip():
        return None
    if error := ERROR.search(text):
        return error.start()
    return 0 if _TERMINAL_LINE.search(text) else None


def _reads_as_comment(text: str, folded: str) -> bool:
    """Whether the text is an impersonal finding about named code, as a review bot writes with no mark."""
    if not MIN_UNMARKED_COMMENT_LENGTH <= len(text) <= MAX_UNMARKED_COMMENT_LENGTH:
        return False
    words = prose.unquoted(folded)
    if not _FULL_STOP.search(words.strip().partition("\n")[0]):
        return False  # a brief opens with a title, and a comment with a sentence
    is_request = phrases.opens("task", prose.after_filler(words)) or words.lstrip().startswith(("#", "<"))
    # The person's own remark often follows the comment, so only the opening has to be impersonal.
    if (
        is_request
        or _PERSONAL.search(words[:MIN_UNMARKED_COMMENT_LENGTH])
        or _terminal_output(text) is not None
    ):
        return False
    return bool(_CODE_NAME.search(text) and phrases.find("finding", words))


def _next_word(text: str, at: int) -> int:
    word = _WORD.search(text, at)
    return word.start() if word else 0
