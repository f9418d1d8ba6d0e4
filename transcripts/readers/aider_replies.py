"""Finds the model's replies in Aider's history, and the files in them.

Nothing in a reply is escaped, so its Markdown can look like a prompt or like Aider's output.
"""

import re
from collections.abc import Iterator
from itertools import groupby

Line = tuple[str, str]  # who seems to have written it, and its text without the prefix

_BARE = ("model", "shown")  # lines that have no prefix
_TAGS = "source|code|pre|codeblock|sourcecode"
_THINKING = re.compile(r"<(thinking-content-\w+)>.*?(?:</\1>|\Z)", re.DOTALL)
# Every edit format puts a file's contents between fences, so no fenced text is kept.
_EDITS = (
    re.compile(r"^<{5,9} SEARCH.*?(?:^>{5,9} REPLACE|\Z)", re.DOTALL | re.MULTILINE),
    re.compile(r"^\*\*\* Begin Patch.*?(?:^\*\*\* End Patch|\Z)", re.DOTALL | re.MULTILINE),
    re.compile(rf"^<({_TAGS})>.*?(?:^</\1>|\Z)", re.DOTALL | re.MULTILINE),
)
_PLAIN_BLOCK = re.compile(r"^(`{3,}+).*?(?:^\1 *$|\Z)", re.DOTALL | re.MULTILINE)
_BLOCK = re.compile(r"^([ \t]*+`{3,}+)([^\n`]*+)$(.*?)(?:^\1 *$|\Z)", re.DOTALL | re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*+`{3,}+(.*)", re.MULTILINE)
_ANY_FENCE = re.compile(rf" *+```[^\n]*+(?<!\w```)|</?(?:{_TAGS})>(?!.*</(?:{_TAGS})>)")
_FILE_NAME = re.compile(r"^[#*` ]*+[^\s*`]+\.\w+[*`: ]*\n\Z", re.MULTILINE)
_AFTER_REPLY = re.compile(
    r"(?:> )?Tokens: |Applied edit to |Commit [0-9a-f]{7}|\^C|The LLM |Model .* token limit|[\w.]+Error\b"
    r"|.* \(Y\)es/\(N\)o"
)


def in_replies(lines: list[Line]) -> Iterator[bool]:
    """Says for each line whether it is part of a reply.

    Aider puts one blank line between a reply and its own output, and two before a prompt. It follows each
    reply with a count of tokens, unless it was stopped or is an early release.
    """
    counts = any(who != "model" and text.startswith(("Tokens: ", "> Tokens: ")) for who, text in lines)
    inside = fenced = stopped = False
    gap = 0
    for blank, group in groupby(lines, key=lambda line: line[0] in _BARE and not line[1].strip()):
        paragraph = list(group)
        who, said = paragraph[0][0], [text for speaker, text in paragraph if speaker in _BARE]
        if blank:
            gap = len(paragraph)
        elif who == "person":
            may_follow = (gap > 1 and (stopped or not fenced)) if counts else (gap > 1 or not fenced)
            is_heading = all(speaker != "aider" for speaker, _ in paragraph) and bool(said)
            inside = is_heading or (inside and not may_follow)
        elif who == "model" or not inside:
            inside = who == "model"
        elif not any(speaker != "model" and _AFTER_REPLY.match(text) for speaker, text in paragraph):
            inside = fenced or counts or bool(said)
        else:
            inside = False
        if inside:
            fenced ^= sum(bool(_ANY_FENCE.match(text)) for text in said) % 2 == 1
        elif not blank:
            fenced, stopped = False, any(text.startswith("^C") for _, text in paragraph)
        yield from [inside] * len(paragraph)


def without_thinking(reply: str) -> str:
    return _THINKING.sub("", reply)


def seems_to_speak(piece: str) -> bool:
    """Whether a piece of a reply takes a turn's number. Stored addresses depend on this very rule."""
    return bool(_PLAIN_BLOCK.sub("", _without_edits(piece)).strip())


def without_contents(reply: str) -> str:
    has_edits, reply = "> REPLACE" in reply, _without_edits(reply)
    for block in _BLOCK.finditer(reply):
        start, (fence, language, content) = block.start(), block.groups()
        is_file = language.strip() in ("md", "markdown") or _FILE_NAME.search(
            reply[max(0, start - 300) : start]
        )
        is_edit = has_edits and content != "\n" and not content.strip()  # and already emptied
        # If what seems to end the block opened one in the file, the next fence closes that, so it is bare.
        may_go_on = not ((following := _FENCE.search(reply, block.end())) and following[1].strip())
        if (is_file and may_go_on and not is_edit) or f"\n{fence}" in content:
            # A file may have fences of its own, so only the reply's last one surely ends it.
            fences = list(_FENCE.finditer(reply, start))
            is_closed = len(fences) % 2 == 0 and not fences[-1][1].strip()
            reply = reply[:start] + (reply[fences[-1].end() :] if is_closed else "")
            break
    return _PLAIN_BLOCK.sub("", _BLOCK.sub("", reply)).strip()


def _without_edits(reply: str) -> str:
    reply = without_thinking(reply)
    for pattern in _EDITS:
        reply = pattern.sub("", reply)
    return reply
