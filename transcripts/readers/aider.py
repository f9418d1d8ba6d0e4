"""Aider's `.aider.chat.history.md`: every session of one project, as Markdown."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import groupby, pairwise, zip_longest
from operator import itemgetter

from transcripts.draft import Draft, Step, moment
from transcripts.log import Log
from transcripts.readers import aider_replies as replies
from transcripts.readers.aider_replies import Line
from transcripts.readers.conversation import Conversation
from transcripts.readers.neighbours import neighbour_bytes
from transcripts.session import Tokens

Times = dict[str, list[datetime]]

_START = re.compile(r"^# aider chat started at (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)\s*?$", re.MULTILINE)
_NOT_TYPED = re.compile(r"<blank>\Z|.* \(Y\)es/\(N\)o.*\]: ?\w*\Z")  # an empty input, a remembered answer
_ESCAPE = re.compile(r"(?:!|/run |/test |/(?=git ))(.+)", re.DOTALL)
_MODE = re.compile(r"/(?:ask|code|architect|context)(?=\s)")
_SCRIPTED = re.compile(r"aider\S* (?:.* )?(?:-m|--msg|--message|--message-file)[ =]")
_SAYS_YES = re.compile(r"^> \S*aider.* --yes", re.MULTILINE)
_TOKENS = re.compile(r"([\d.]+)([kM]?) (sent|received|cache hit|cache write)")
_DECLINED = re.compile(r"(?:(Run shell command)|Create new file|Allow edits to).*\(N\)o.*\]: [nsd]\Z")
_LINT_REPORT = "# Fix any errors below, if possible."  # it shows the file
_INPUT = re.compile(r"^# (\d{4}-[\d :.-]++)\n((?:\+.*\n)++)", re.MULTILINE)
_PREFIX = {"person": "#### ", "aider": "> "}


def recognises_text(head: str) -> bool:
    return bool(_START.match(head))


def read_text(log: Log) -> Iterator[Draft]:
    folder, _, name = log.location.rpartition("/")
    _, *pieces = _START.split(log.text().replace("\r\n", "\n"))
    starts, times = [_local(started) for started in pieces[::2]], _input_times(log)
    for started, body, end in zip_longest(pieces[::2], pieces[1::2], starts[1:]):
        talk = Conversation("aider", "aider-" + re.sub(r"\D", "-", started))
        talk.worked_in(folder if name.startswith(".aider") else "")
        talk.at = _local(started)
        if not (end or times) and log.since and talk.at and talk.at < log.since:
            talk.at = None  # it may still be going on, so it goes by when the file was written
        lines, reply, has_architect = list(_speakers(body)), "", "architect" in body
        for is_reply, run in groupby(zip(replies.in_replies(lines), lines, strict=True), key=itemgetter(0)):
            own = [line for _, line in run]
            if is_reply:
                reply = "\n".join(_PREFIX.get(speaker, "") + text for speaker, text in own)
                _add_reply(talk, own, replies.without_contents(reply))
            else:
                # A person may well send a short reply back, such as a task that it suggested.
                handed_on = reply if "```" in reply or has_architect else ""
                _add_lines(talk, own, replies.without_thinking(handed_on), times, end)
        if _SAYS_YES.search(body, 0, 2000):  # then it declines commands by itself
            talk.draft.steps = [step for step in talk.draft.steps if not step.inserted]
        yield talk.draft


def _local(time: str) -> datetime | None:
    with suppress(ValueError, OverflowError, OSError):
        return moment(datetime.fromisoformat(time).timestamp())
    return None


def _input_times(log: Log) -> Times:
    """Returns when each input was typed, which only the history of the input line tells."""
    history = neighbour_bytes(log, ".aider.input.history").decode(errors="replace").replace("\r\n", "\n")
    times: Times = {}
    for time, text in _INPUT.findall(history):
        if at := _local(time):
            times.setdefault(_words(text[1:].replace("\n+", "\n")), []).append(at)
    return times


def _words(text: str) -> str:
    return " ".join(text.split())


def _speakers(body: str) -> Iterator[Line]:
    """Yields each line with its seeming writer. Aider ends its own and the person's in two spaces."""
    trimmed = "  \n" not in body  # by an editor
    ended = in_output = False
    for line in body.split("\n"):
        follows_aider, ended = ended, trimmed or line.endswith("  ")
        if in_output:  # a long message has the prefix on its first line only, and may show a file
            in_output = not ended
            yield "shown", line
        elif ended and f"{line} ".startswith("#### "):
            yield "person", line[5:].rstrip()
        elif f"{line} ".startswith("> ") and (ended or follows_aider):
            in_output = not ended
            yield "aider", line[2:].rstrip()
        else:
            yield "model", line


def _add_reply(talk: Conversation, lines: list[Line], text: str) -> None:
    """Adds a reply as one turn. Lines in it that seem to be another speaker's keep their stored numbers."""
    draft = talk.draft
    known, prompt = len(draft.steps), draft.prompt
    _add_lines(talk, lines, "", {}, None)
    draft.prompt = prompt
    for step in draft.steps[known:]:
        step.typed = ""
        if text and step.role == "agent":
            step.text, step.typed, text = text, None, ""


def _add_lines(talk: Conversation, lines: list[Line], reply: str, times: Times, end: datetime | None) -> None:
    for speaker, group in groupby((line for line in lines if line[0] != "shown"), key=itemgetter(0)):
        texts = [text for _, text in group]
        if speaker == "person":
            text = "\n".join(line for line in texts if not _NOT_TYPED.match(line))
            typed_at = (at for at in times.get(_words(text), ()) if not end or at < end)
            talk.at = next((at for at in typed_at if not talk.at or at >= talk.at), talk.at)
            _add_input(talk, text, reply)
        elif speaker == "aider":
            for before, line in pairwise(["", *texts]):
                _add_output(talk, line)
                if declined := _DECLINED.match(line[:200]):
                    _add_refusal(talk, "Shell" if declined[1] else "Edit", before)
        elif replies.seems_to_speak("\n".join(texts)):
            talk.draft.steps.append(Step("agent", talk.at, "", typed=""))


def _add_input(talk: Conversation, text: str, reply: str) -> None:
    last = talk.draft.steps[-1].text if talk.draft.steps else ""
    # `/ask why` is written again as `why`, and an architect's reply as the editor's prompt.
    again = last[mode.end() :] if (mode := _MODE.match(last)) else reply
    if escape := _ESCAPE.match(text):
        talk.escape(escape[1])
    elif not (mode and again.startswith(" ") and again.lstrip(" ") == text):  # this never had a number
        is_handed_on = text.startswith("# Question: " if last.startswith("/help ") else _LINT_REPORT)
        talk.draft.human(text, talk.at, typed="" if is_handed_on or _words(text) == _words(again) else None)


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


def _add_refusal(talk: Conversation, tool: str, subject: str) -> None:
    draft = talk.draft
    record = f"{draft.id} refusal {len(draft.steps)} {tool}"
    step = draft.call(tool, {"command" if tool == "Shell" else "path": subject}, talk.at, record)
    step.outcome, step.inserted = "rejected", True


def _tokens(line: str) -> Tokens:
    used = dict.fromkeys(("sent", "received", "cache hit", "cache write"), 0)
    for number, unit, name in _TOKENS.findall(line):
        used[name] = round(float(number) * {"": 1, "k": 1e3, "M": 1e6}[unit])
    sent, received, read, written = used.values()
    return Tokens(max(0, sent - read - written), received, read, written)
