"""Separates what a person typed or pasted from the tagged blocks that a client puts around it.

Clients add new blocks all the time, so these are told by their form. An envelope is a closed element at the
start or the end of a message, whose name has several words, as `system-reminder` does. People paste such
elements too, so one that looks like source code stays, and one beside typed words needs a further sign.
"""

import re
from typing import NamedTuple

_NAME = r"[a-z]++(?:[-_][a-z]++)++|[A-Z]++(?:_[A-Z]++)++"
_OPENING = re.compile(rf"\s*+<({_NAME})(?:\s[^<>]{{0,2000}}+)?>")
_CLOSING = re.compile(rf"</({_NAME})>\Z")
_PASTE_TAG = re.compile(r'<pasted_content id="[^"\n]*">\n?|\n?</pasted_content id="[^"\n]*">')
_MAX_BLOCKS = 50

# Names of blocks that hold the person's own words: the client's, and those that people give them.
_HOLDS_PROMPT = re.compile(r"user_(?:query|request|input|message|prompt)")
_HOLDS_MATERIAL = re.compile(
    r"pasted_|.*_(?:description|requirements|spec|examples?|logs?|trace|code|snippet|prompt|config)\Z"
)
_SOURCE_CODE = re.compile(
    r"</?(?:div|span|p|a|ul|li|h[1-6]|button|input|img|form|label|template|slot|table|svg)[\s/>]|\{\{|<!--"
    r"|<[\w-]++\s[^<>]{0,200}?(?:\b(?:class|className|style|slot|href|xmlns|v-\w+)|[:@*]\w+|[\])])="
)
_NOTICE_NAME = re.compile(r"(?:\A|_)(?:reminders?|notifications?|notice|caveat|nudge|hook|ide)(?:_|\Z)")
_CLIENT_NAME = re.compile(
    r"(?:system|editor|client|harness|runtime|workspace|session|environment|(?:sub)?agent|additional|auto"
    r"|automated|background|scheduled|injected|attached|current|turn|tool)_"
)
_ABOUT_THE_USER = re.compile(
    r"(?:\A|[.>\n])\s{0,20}The user(?:'s| has| is| \w+ed)\b|\b(?:to|by|tell|from) the user\b"
)
_INDENTED_CHILD = re.compile(r"\r?\n[ \t]+<\w")


class _Block(NamedTuple):
    name: str  # in lower case, with underscores
    source: str
    content: str


def typed_part(text: str, *, by_person: bool = False) -> str:
    """Returns what the person typed or pasted, or an empty string if the client wrote it all.

    `by_person` says that the log marks the message as a person's, so some of it must be theirs.
    """
    text = text.strip()
    if not text.startswith("<") and not text.endswith(">"):
        return _without_paste_tags(text)
    blocks, rest = _leading_blocks(text)
    if not rest.strip():
        if prompts := [block.content for block in blocks if _HOLDS_PROMPT.fullmatch(block.name)]:
            return _without_context("\n".join(prompts).strip())
        if not by_person and all(map(_is_envelope_alone, blocks)):
            return ""
    return _without_context(text)


def _without_context(text: str) -> str:
    """Removes the envelopes before and after the words. If there are no words, nothing is removed."""
    blocks, rest = _leading_blocks(text)
    rest = "".join(block.source for block in blocks if not _is_envelope_beside_words(block)) + rest
    for _ in range(_MAX_BLOCKS):
        before, block = _trailing_block(rest.rstrip())
        # After a colon or in a code block, it is what the person is showing.
        is_shown = before.rstrip().endswith(":") or before.count("```") % 2
        if not block or is_shown or not _is_envelope_beside_words(block):
            break
        rest = before
    return _without_paste_tags(rest.strip() or text)


def _without_paste_tags(text: str) -> str:
    return _PASTE_TAG.sub("", text).strip() if "pasted_content" in text else text


def _leading_blocks(text: str) -> tuple[list[_Block], str]:
    """Returns the blocks with which the text starts, and the rest of it."""
    blocks: list[_Block] = []
    start = 0
    while len(blocks) < _MAX_BLOCKS and (opening := _OPENING.match(text, start)):
        closing = f"</{opening[1]}>"
        if (end := text.find(closing, opening.end())) < 0:
            break
        name = opening[1].lower().replace("-", "_")
        blocks.append(_Block(name, text[start : end + len(closing)], text[opening.end() : end]))
        start = end + len(closing)
    return blocks, text[start:]


def _trailing_block(text: str) -> tuple[str, _Block | None]:
    """Returns the text before the block that ends it, and that block, if it starts a line."""
    closing = _CLOSING.search(text[-100:])
    start = text.rfind(f"\n<{closing[1]}") if closing else -1
    blocks, rest = _leading_blocks(text[start:]) if start >= 0 else ([], text)
    return (text[:start], blocks[0]) if len(blocks) == 1 and not rest else (text, None)


def _is_pasted(block: _Block) -> bool:
    # A client's block may quote source code, but only after words of its own.
    opening = block.source[: block.source.index(">") + 1] + block.content.lstrip().partition("\n")[0][:300]
    is_markup = _SOURCE_CODE.search(block.source if _INDENTED_CHILD.match(block.content) else opening)
    return bool(is_markup or _HOLDS_MATERIAL.match(block.name))


def _is_envelope_alone(block: _Block) -> bool:
    """Whether a block is the client's, in a message that holds nothing but blocks."""
    if _INDENTED_CHILD.match(block.content):  # laid out as a file of XML is
        return bool(_NOTICE_NAME.search(block.name) or _CLIENT_NAME.match(block.name)) and not _is_pasted(
            block
        )
    return not _is_pasted(block)


def _is_envelope_beside_words(block: _Block) -> bool:
    is_data = bool(_INDENTED_CHILD.match(block.content))
    return not _is_pasted(block) and bool(
        _NOTICE_NAME.search(block.name)
        or (not is_data and (_CLIENT_NAME.match(block.name) or _ABOUT_THE_USER.search(block.content[:500])))
    )
