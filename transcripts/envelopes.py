"""Separates what a person typed or pasted from the tagged blocks that a client puts around it.

Clients add new blocks all the time, so these are told by their form. An envelope is a closed element at the
start or the end of a message, named in several words, as `system-reminder` is, or as a notice. People paste
elements too, so one that looks like source code or their own material stays, and one beside typed words needs
a further sign.
"""

from itertools import takewhile
from typing import NamedTuple

from transcripts.patterns import pattern

_NAME = r"[A-Za-z][A-Za-z0-9_:-]{0,80}+"
_OPENING = rf"\s*+<({_NAME})(\s[^<>]{{0,2000}}+|/)?>"
_CLOSING = rf"</({_NAME})>\Z"
_WORD = r"[A-Z]?[a-z0-9]+|[A-Z0-9]+(?![a-z])"
_PASTE_TAG = r'<pasted_content id="[^"\n]*">\n?|\n?</pasted_content id="[^"\n]*">'
_LABELLED = (
    r"(?i)\[(?:system|automated)(?:(?: (?:message|notice|note|notification|reminder))?:[^\]]*+\]\Z"
    r"| (?:message|notice|note|notification|reminder)\]|\] (?-i:The user(?:'s| has| \w+ed)\b)"
    r"|(?-i: DIRECTIVE)[:\]])|(?-i:Another \w+ session sent a message)(?: while [\w ]+)?:\n"
    r"|(?:<!-- ?(?-i:[A-Z0-9]++_[A-Z0-9_]++) ?-->\s*)+\Z"  # a comment that is a constant is a program's mark
)
_MAX_BLOCKS = 50

# Words in the names of blocks: for a notice, and for what a client reports on.
_NOTICE = (
    r"\b(?:reminders?|notifications?|notice|caveat|nudge|hook|ide|heartbeat|wakeup|timestamp|datetime)\b"
)
_REPORT = r" (?:state|status|context|details|metadata|diagnostics)\Z"
# Nobody starts the name of their own material so, whatever follows.
_ONLY_CLIENTS = r"(?:harness|sandbox|injected|continuation) "
_CLIENTS = (
    r"\A(?:system|editor|client|harness|runtime|workspace|session|environment|(?:sub)?agent|auto|automated"
    r"|scheduled|cron|injected|attached|uploaded|current|turn|tool|terminal|browser|git|repo|memory|open"
    r"|sandbox|permission(?:s| request)|lsp|mcp"
    r"|background (?:task|job|process)|additional (?:data|metadata))\b"
    r"| (?:event|diagnostics)\Z"
)
# Of those, the words with which people start their own tags too.
_SHARED = ("client ", "current ", "environment ", "git ", "memory ", "repo ", "session ", "terminal ")
# Names of blocks that hold the person's own words: the client's, and those that people give them.
_PROMPT = r"user (?:query|request|input|message|prompt)"
_OTHER_SPEAKER = r"(?:assistant|bot|ai|model)\b"
_MATERIAL = (
    r"\A(?:pasted|error|bug|test|expected|actual|acceptance) |\A(?:terminal|console|build) output\Z"
    r"| (?:description|requirements|spec|examples?|logs?|trace|code|snippet|prompt|config|criteria|story"
    r"|behaviou?r|diff|console|name)\Z"
)
_ASKED = (" request", " task", " question", " feedback", " comments", " notes", " constraints")
_WIDGET = (
    r" (?:button|icon|card|banner|tip|badge|header|footer|bar|menu|list|item|dialog|modal|panel|tab|field)\Z"
)
_SOURCE_CODE = (
    r"</?(?:div|span|p|a|ul|li|h[1-6]|button|input|img|form|label|template|slot|table|svg)[\s/>]|\{\{|<!--"
    r"|<[\w-]++\s[^<>]{0,200}?(?:(?:\b(?:class|className|style|slot|href|xmlns|v-\w+)|[:@*]\w+|[\])])=|=\{)"
)
_ABOUT_THE_USER = r"(?:\A|[.>\n])\s{0,20}The user(?:'s| has| is| \w+ed)\b|\b(?:to|by|tell|from) the user\b"
_CHILD = r"(?:\r?\n[ \t]+)?<\w"
_SENTENCE = r"\n|[.!?]\Z|\S+ \S+ \S+ \S"


class _Block(NamedTuple):
    tag: str
    name: str  # the tag's words, in lower case and with spaces between them
    source: str
    content: str

    @property
    def is_data(self) -> bool:
        """Whether it is laid out as a file of XML is: indented, or with nothing between its tags."""
        return bool(pattern(_CHILD).match(self.content))

    @property
    def is_report(self) -> bool:
        """Whether it is named as a client's account of its own state, which may be laid out in any way."""
        return self.is_compound and bool(
            pattern(_REPORT).search(self.name) and pattern(_CLIENTS).search(self.name)
        )

    @property
    def is_named_by_client(self) -> bool:
        """Whether its name is one that a person would hardly give to a tag with underscores."""
        is_shared = self.name.startswith(_SHARED)
        return bool(
            pattern(_NOTICE).search(self.name) or (pattern(_CLIENTS).search(self.name) and not is_shared)
        )

    @property
    def is_compound(self) -> bool:
        """Whether its words are joined as an envelope's are, unlike `task` or `PlantCard`."""
        return "-" in self.tag or "_" in self.tag


def typed_part(text: str, *, by_person: bool = False) -> str:
    """Returns what the person typed or pasted, or an empty string if the client wrote it all.

    `by_person` says that the log marks the message as a person's, so some of it must be theirs.
    """
    text = text.strip()
    if text.startswith("<") or text.endswith(">"):
        text = _without_envelopes(text, by_person)
    if not by_person and text.startswith(("[", "<!--", "Another ")) and pattern(_LABELLED).match(text):
        return ""
    return pattern(_PASTE_TAG).sub("", text).strip() if "pasted_content" in text else text


def mentions_tag(text: str) -> bool:
    """Whether the text is a sentence about the tag that it starts with, and never closes."""
    opening = pattern(_OPENING).match(text)
    return bool(opening and text.startswith(" ", opening.end()) and f"</{opening[1]}" not in text)


def _without_envelopes(text: str, by_person: bool) -> str:
    blocks, rest = _leading_blocks(text)
    if not rest.strip():
        prompts = [
            block.content for block in blocks if pattern(_PROMPT).fullmatch(block.name) and "_" in block.tag
        ]
        if prompts and any(pattern(_OTHER_SPEAKER).match(block.name) for block in blocks):
            return text  # a dialogue that the person is showing
        if prompts:
            return _without_context("\n".join(prompts).strip(), by_person)
        if not by_person and all(map(_is_envelope_alone, blocks)):
            return ""
    return _without_context(text, by_person)


def _without_context(text: str, by_person: bool) -> str:
    """Removes the envelopes before and after the words. If there are no words, nothing is removed."""
    blocks, rest = _leading_blocks(text)
    if blocks and rest.startswith(" ") and not pattern(_SENTENCE).search(blocks[-1].content):
        rest = blocks.pop().source + rest  # it is the subject of the person's sentence
    ahead = list(takewhile(lambda block: not _is_markup(block), blocks))  # nothing is cut from pasted markup
    kept = [block for block in ahead if not _is_envelope_beside_words(block, by_person)]
    kept += blocks[len(ahead) :]
    rest = "".join(block.source for block in kept) + rest
    for _ in range(_MAX_BLOCKS):
        before, block = _trailing_block(rest.rstrip())
        # After a colon or in a code block, it is what the person is showing.
        is_shown = before.rstrip().endswith(":") or before.count("```") % 2
        if not block or is_shown or not _is_envelope_beside_words(block, by_person):
            break
        rest = before
    return rest.strip() or text


def _leading_blocks(text: str) -> tuple[list[_Block], str]:
    """Returns the blocks with which the text starts, and the rest of it."""
    blocks: list[_Block] = []
    start = 0
    while len(blocks) < _MAX_BLOCKS and (opening := pattern(_OPENING).match(text, start)):
        tag, attributes = opening[1], opening[2] or ""
        # Codex has tags of two words, as in `</permissions instructions>`.
        closings = ("",) if attributes.endswith("/") else (f"</{tag}>", f"</{tag}{attributes}>")
        closing = next((one for one in closings if text.find(one, opening.end()) >= 0), None)
        if closing is None or (tag == "pasted_content" and attributes):
            break
        end = _end_of_content(text, opening.end(), tag, closing)
        name = " ".join(pattern(_WORD).findall(tag)).lower()
        blocks.append(_Block(tag, name, text[start : end + len(closing)], text[opening.end() : end]))
        start = end + len(closing)
    return blocks, text[start:]


def _end_of_content(text: str, start: int, tag: str, closing: str) -> int:
    """Finds the closing tag, past those of inner blocks of that name. If none is left, the first."""
    first = end = text.find(closing, start)
    for _ in range(_MAX_BLOCKS):
        if not closing or (start := text.find(f"<{tag}>", start, end) + 1) == 0:
            return end
        if (end := text.find(closing, end + 1)) < 0:
            break
    return first


def _trailing_block(text: str) -> tuple[str, _Block | None]:
    """Returns the text before the block that ends it, and that block, unless it is part of a sentence."""
    closing = pattern(_CLOSING).search(text[-100:])
    start = text.rfind(f"\n<{closing[1]}") if closing else -1
    if closing and start < 0 and "reminder" in closing[1]:
        # A client may append it with nothing between, where a person would type a space.
        start = text.rfind(f"<{closing[1]}>")
        start = start if start > 0 and (text[start - 1].isalnum() or text[start - 1] in ".?!") else -1
    blocks, rest = _leading_blocks(text[start:]) if start >= 0 else ([], text)
    return (text[:start], blocks[0]) if len(blocks) == 1 and not rest else (text, None)


def _is_markup(block: _Block) -> bool:
    # A client's block may quote source code, but only in diagnostics or after words of its own.
    if block.name.endswith(" diagnostics"):
        return False
    opening = block.source[: block.source.index(">") + 1] + block.content.lstrip().partition("\n")[0][:300]
    is_widget = "_" not in block.tag and pattern(_WIDGET).search(block.name)
    return bool(is_widget or pattern(_SOURCE_CODE).search(block.source if block.is_data else opening))


def _is_pasted(block: _Block) -> bool:
    speaks_to_agent = block.content.lstrip().startswith(("The user ", "You are "))
    # People join the words of their own tags with underscores.
    is_material = "_" in block.tag and (
        (pattern(_MATERIAL).search(block.name) and not pattern(_ONLY_CLIENTS).match(block.name))
        or (block.name.endswith(_ASKED) and not (block.is_named_by_client or speaks_to_agent))
    )
    return bool(is_material) or _is_markup(block)


def _is_envelope_alone(block: _Block) -> bool:
    """Whether a block is the client's, in a message that holds nothing but blocks."""
    if _is_pasted(block):
        return False
    if not block.is_compound:
        # `memoryUpdate` may be a client's. `MemoryCard` is a component, and one word is a field's value.
        is_news = block.tag[0].islower() and " " in block.name and " " in block.content.strip()
        is_news = is_news and not pattern(_MATERIAL).search(block.name)
        return not block.is_data and bool(
            pattern(_NOTICE).search(block.name)
            or block.name in ("system", "permissions")
            or (is_news and pattern(_CLIENTS).search(block.name))
        )
    is_plain_text = block.content.strip() and not block.is_data
    return bool(is_plain_text or pattern(_NOTICE).search(block.name) or pattern(_CLIENTS).search(block.name))


def _is_envelope_beside_words(block: _Block, by_person: bool) -> bool:
    if _is_pasted(block):
        return False
    if not block.is_compound:
        # People paste elements named in one word, so it stays in a message that is marked as theirs.
        return not (by_person or block.is_data) and bool(pattern(_NOTICE).search(block.name))
    return bool(
        pattern(_NOTICE).search(block.name)
        or block.is_report
        or (
            not block.is_data
            and (pattern(_CLIENTS).search(block.name) or pattern(_ABOUT_THE_USER).search(block.content[:500]))
        )
    )
