"""Aider's `.aider.chat.history.md`: every session of one project, as Markdown."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby

from transcripts.draft import Draft
from transcripts.log import Log
from transcripts.readers.conversation import Conversation
from transcripts.session import Tokens

_START = re.compile(r"^# aider chat started at (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)\s*?$", re.MULTILINE)
_NOT_TYPED = re.compile(r"<blank>\Z|.* \(Y\)es/\(N\)o.*\]: ?\w*\Z")  # an empty input, a remembered answer
_ESCAPE = re.compile(r"(?:!|/run |/test |/(?=git ))(.+)", re.DOTALL)
_MODE = re.compile(r"/(?:ask|code|architect|context) +")
_SCRIPTED = re.compile(r"aider\S* (?:.* )?(?:-m|--msg|--message|--message-file)[ =]")
_TOKENS = re.compile(r"([\d.]+)([kM]?) (sent|received|cache hit|cache write)")
# Every edit format puts a file's contents between fences, so no fenced text is kept.
_CONTENTS = (
    re.compile(r"<(thinking-content-\w+)>.*?(?:</\1>|\Z)", re.DOTALL),
    re.compile(r"^<{5,9} SEARCH.*?(?:^>{5,9} REPLACE|\Z)", re.DOTALL | re.MULTILINE),
    re.compile(r"^\*\*\* Begin Patch.*?(?:^\*\*\* End Patch|\Z)", re.DOTALL | re.MULTILINE),
    re.compile(r"^<(source|code|pre|codeblock|sourcecode)>.*?(?:^</\1>|\Z)", re.DOTALL | re.MULTILINE),
    re.compile(r"^(`{3,}+).*?(?:^\1 *$|\Z)", re.DOTALL | re.MULTILINE),
)


def recognises_text(head: str) -> bool:
    return bool(_START.match(head))


def read_text(log: Log) -> Iterator[Draft]:
    folder, _, name = log.location.rpartition("/")
    _, *pieces = _START.split(log.text().replace("\r\n", "\n"))
    for started, body in zip(pieces[::2], pieces[1::2], strict=True):
        talk = Conversation("aider", "aider-" + re.sub(r"\D", "-", started))
        talk.worked_in(folder if name.startswith(".aider") else "")
        talk.begin(None, datetime.fromisoformat(started).astimezone().isoformat())
        for speaker, group in groupby(_speakers(body), key=lambda pair: pair[0]):
            lines = [line for _, line in group]
            if speaker == "person":
                _add_input(talk, "\n".join(line for line in lines if not _NOT_TYPED.match(line)))
            elif speaker == "aider":
                for line in lines:
                    _add_output(talk, line)
            else:
                talk.reply(_without_contents("\n".join(lines)))
        yield talk.draft


def _speakers(body: str) -> Iterator[tuple[str, str]]:
    """Yields each line with who wrote it. Aider ends its own and the person's lines in two spaces."""
    trimmed = "  \n" not in body  # by an editor
    ended = in_output = False
    for line in body.split("\n"):
        follows_aider, ended = ended, trimmed or line.endswith("  ")
        if in_output:  # a long message has the prefix on its first line only, and may show a file
            in_output = not ended
        elif ended and f"{line} ".startswith("#### "):
            yield "person", line[5:].rstrip()
        elif f"{line} ".startswith("> ") and (ended or follows_aider):
            in_output = not ended
            yield "aider", line[2:].rstrip()
        else:
            yield "model", line


def _add_input(talk: Conversation, text: str) -> None:
    last = talk.draft.steps[-1] if talk.draft.steps else None
    if escape := _ESCAPE.match(text):
        talk.escape(escape[1])
    # `/ask why` is written again as `why`.
    elif not (last and (mode := _MODE.match(last.text)) and last.text[mode.end() :] == text):
        talk.draft.human(text, talk.at)


def _add_output(talk: Conversation, line: str) -> None:
    if line.startswith("Applied edit to "):
        talk.call("Edit", {"path": line.removeprefix("Applied edit to ")})
        talk.result("")
    elif line.startswith("The LLM did not conform to the edit format"):
        talk.call("Edit", {})
        talk.result(line, failed=True)
    elif re.match(r"Commit [0-9a-f]{7,} ", line):
        talk.call("Shell", {"command": "git commit"})
        talk.result("")
    elif line.startswith("Running "):
        talk.call("Shell", {"command": line.removeprefix("Running ")})
    elif line.startswith("^C") and talk.draft.steps and talk.draft.steps[-1].role == "human":
        talk.interruption()
    elif line.startswith("Tokens: "):
        talk.draft.spend(_tokens(line))
    elif not talk.draft.steps and _SCRIPTED.search(line[:2000]):
        talk.draft.origin = "scripted"


def _tokens(line: str) -> Tokens:
    used = dict.fromkeys(("sent", "received", "cache hit", "cache write"), 0)
    for number, unit, name in _TOKENS.findall(line):
        used[name] = round(float(number) * {"": 1, "k": 1e3, "M": 1e6}[unit])
    sent, received, read, written = used.values()
    return Tokens(max(0, sent - read - written), received, read, written)


def _without_contents(reply: str) -> str:
    for pattern in _CONTENTS:
        reply = pattern.sub("", reply)
    return reply
