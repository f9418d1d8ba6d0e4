"""Claude Code's screen, copied from the terminal or saved with /export. It has no times or ids."""

import re
from itertools import pairwise

from msgspec import Struct

from transcripts import tools
from transcripts.draft import Draft, Step, record_result
from transcripts.log import Log

_KINDS = {
    "prompt": r"[>❯](?:\s|$)",
    "escape": r"!\s",
    "reply": r"[⏺●](?:\ufe0f|\ufe0e)?\s",
    "result": r"\s{0,8}⎿\s*",
    "compaction": r"[\s═✻]{0,200}(?:Conversation compacted|Previous Conversation Compacted)",
    "banner": r"[^\w\n]{0,60}(?:Claude Code v\d|Welcome to Claude Code)",
    "rule": r"[─━═╌]{10}|[╭│╰]",
    "status": r"[✻※∴✽✶✳✢·]\s|  (?:⏵⏵|⏸|\? for shortcuts)|  [A-Z][\w ,]{5,120}\(ctrl\+o to expand\)$",
}
_MARK = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
_REPLY = re.compile(r"^[⏺●]\W{1,2}(?!\S+\.(?:service|socket|timer|target)\b)\S", re.MULTILINE)
_PROMPT = re.compile(r"^[>❯]\s\S", re.MULTILINE)
_CLAUDE_CODE_MARK = re.compile(
    r"^ *⎿|^⏺|Claude Code v\d|Welcome to Claude Code|^✻ \w+ for \d|^ *⏵⏵ ", re.MULTILINE
)
_CALL = re.compile(r"([A-Z][A-Za-z]*(?: [A-Z][a-z]+)?)\(|([\w:. -]{1,80}) \(MCP\)")
_ARGUMENT = re.compile(r'(\w+): "((?:[^"\\]|\\.){0,2000})"')
_FOLDER = re.compile(r"(?:\s{2}|cwd: )((?:~|/|[A-Z]:\\)[^\s│]*)[\s│]*$")
_FOLDED = re.compile(r"… \+\d+ lines.*|\(ctrl\+\w to \w+\)")
# Since 2.1, a run of calls may be shown as one line such as "Read 3 files".
_FOLDED_TOOLS = {"Read": "Read", "Searched for": "Search", "Listed": "List", "Ran": "Bash"}
_FOLDED_CALLS = re.compile(rf"({'|'.join(_FOLDED_TOOLS)}) \d+ [\w ,]{{1,120}}\(ctrl\+o to expand\)")
_ANSWERS = ("reply", "result", "status", "compaction")
_WORD = re.compile(r"\W{0,3}(?:[A-Z]?[a-z']{1,14}|[^\x00-\x7f]{1,20})\W{0,3}")
_MIN_WIDTH = 60


class Block(Struct):
    kind: str
    lines: list[str]


def recognises_text(head: str) -> bool:
    """Whether this is Claude Code's screen.

    Shells prompt with ❯ and Markdown quotes with >, so a prompt mark alone proves nothing.
    """
    reply, prompt = _REPLY.search(head), _PROMPT.search(head)
    if _CLAUDE_CODE_MARK.search(head):
        return bool(reply or (prompt and "⎿" in head))
    return bool(reply and prompt and prompt.start() < reply.start())


def read_text(log: Log) -> list[Draft]:
    lines = [line.replace("\xa0", " ").rstrip() for line in log.text().split("\n")]
    blocks = _blocks(lines)
    width = _width(blocks)
    draft = Draft("claude-code", via="scrollback")
    call: Step | None = None
    for block, typed in zip(blocks, _typed(blocks), strict=True):
        if block.kind in ("banner", "rule") and not draft.folder and not draft.steps:
            folders = (_FOLDER.search(line[-300:]) for line in block.lines[:4])
            draft.folder = next((folder[1] for folder in folders if folder), "")
        elif block.kind == "compaction":
            draft.compaction()
        elif block.kind == "prompt" and typed:
            draft.human(_unwrapped(block.lines, width))
            call = None
        elif block.kind == "escape" and typed:
            call = draft.escape(_unwrapped(block.lines, width))
        elif block.kind == "reply":
            call = _add_reply(draft, _own_lines(block.lines), width)
        elif block.kind == "result":
            _add_result(draft, call, _own_lines(block.lines))
            call = None
    return [draft]


def _blocks(lines: list[str]) -> list[Block]:
    blocks = [Block("other", [])]
    for line in lines:
        mark = _MARK.match(line)
        if mark and mark.lastgroup:
            blocks.append(Block(mark.lastgroup, [line if mark.lastgroup == "rule" else line[mark.end() :]]))
        else:
            blocks[-1].lines.append(line)
    return blocks


def _typed(blocks: list[Block]) -> list[bool]:
    """Says for each block whether it is a prompt that was sent to Claude Code.

    The other prompt marks are its input box, or the shell around it.
    """
    typed = [False] * len(blocks)
    answered = None  # None at the end of the capture
    for index in range(len(blocks) - 1, 0, -1):
        block, before = blocks[index], blocks[index - 1]
        if block.kind not in ("prompt", "escape"):
            answered = block.kind in _ANSWERS or (None if block.kind == "rule" else False)
            continue
        in_box = before.kind == "rule" and len(before.lines) == 1
        if in_box and index + 1 < len(blocks) and blocks[index + 1].kind == "rule":
            continue
        # A shell's prompt is followed by unindented output, or comes after Claude Code's last screen.
        alone = (
            before.kind in _ANSWERS
            and _own_lines(before.lines) == before.lines
            and not _has_unindented_lines(block)
        )
        is_command = re.match(r"/[\w:-]+(?: |$)", block.lines[0]) and before.kind != "other"
        typed[index] = bool(
            answered or is_command or (answered is None and alone and not _after_exit(blocks, index))
        )
    return typed


def _has_unindented_lines(block: Block) -> bool:
    return any(line[:1].strip() for line in block.lines[1:])


def _after_exit(blocks: list[Block], index: int) -> bool:
    return any(block.lines[:1] in (["/exit"], ["/quit"]) for block in blocks[max(0, index - 2) : index])


def _own_lines(lines: list[str]) -> list[str]:
    """Cuts off the shell's output. Claude Code indents its own, so the shell's starts at the margin."""
    for index, (line, following) in enumerate(pairwise(lines), 1):
        if not line and following[:1].strip():
            return lines[:index]
    return lines


def _add_reply(draft: Draft, lines: list[str], width: int) -> Step | None:
    text = _unwrapped(lines, width)
    if folded := _FOLDED_CALLS.match(text):
        return draft.call(_FOLDED_TOOLS[folded[1]], "")
    match = _CALL.match(text)
    if not match or not (match[2] or tools.action_of(match[1]) != "other" or text.endswith(")")):
        draft.reply(text)
        return None
    inner = text[match.end() :]
    inner = inner.rpartition(")")[0] or inner
    named = tools.action_of(match[1] or "") == "search" and dict(_ARGUMENT.findall(inner[:4000]))
    return draft.call(match[1] or match[2], named or inner)


def _add_result(draft: Draft, call: Step | None, lines: list[str]) -> None:
    output = _FOLDED.sub("", "\n".join(line.removeprefix("     ") for line in lines)).strip()
    if output.startswith("Interrupted"):
        if call:
            call.outcome = "interrupted"
        draft.interruption()
    elif call and output.startswith(
        ("User rejected", "Tool use rejected", "No (tell Claude", "User declined")
    ):
        call.outcome = "rejected"
        if said := output.partition("with user message:")[2]:
            draft.human(" ".join(said.split()))
    elif call and not output.startswith(("Running", "Waiting")):
        record_result(call, output, failed=output.startswith("Error"))


def _width(blocks: list[Block]) -> int:
    """Estimates the terminal's width from its ruled lines, or else from the longest line."""
    prose = (line for block in blocks if block.kind in ("prompt", "reply") for line in block.lines[:1])
    rules = [len(block.lines[0]) for block in blocks if block.kind == "rule" and block.lines[0][0] == "─"]
    return max(_MIN_WIDTH, max(rules, default=0) or max(map(len, prose), default=0) + 2)


def _unwrapped(lines: list[str], width: int) -> str:
    """Undoes the screen's wrapping, so that quotes run on and a wrapped key is whole for the scrubber."""
    room = width - 2
    rows = [lines[0], *(line.removeprefix("  ") for line in lines[1:])]
    parts = [rows[0]]
    for row, following in pairwise(rows):
        last, first = row.rpartition(" ")[2], following.lstrip().partition(" ")[0]
        if (
            not (row and first)
            or len(row) + 1 + len(first) < room - 2
            or re.match(r"\s*(?:[-*]|\d+\.) ", following)
        ):
            parts += ("\n", following)
        else:
            long = len(last + first) > room - 8
            cut_word = (
                len(row) >= room - 6 and (long or _is_token(last + first)) and _is_one_word(last, first)
            )
            parts += ("" if cut_word else " ", following.lstrip())
    return "".join(parts)


def _is_token(word: str) -> bool:
    return len(word) >= 20 and sum(map(str.isdigit, word)) >= 2


def _is_one_word(start: str, end: str) -> bool:
    """Whether the end of one row and the start of the next are halves of one word.

    Gluing an ordinary word to a key would hide the key from the scrubber, just as leaving it cut does.
    """
    return not (_WORD.fullmatch(start) or _WORD.fullmatch(end) or start.endswith((",", ";")))
