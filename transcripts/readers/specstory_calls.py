"""A tool call as SpecStory renders it: its name, what it worked on, and how it ended."""

import re
from datetime import datetime

from transcripts import tools
from transcripts.draft import Draft, Step, record_result
from transcripts.readers import claude_text, loose
from transcripts.readers.codex_calls import record_output
from transcripts.session import SPECSTORY

_NAME = re.compile(r'data-tool-name="([^"\n]{1,80})"|Tool use: \*\*([^*\n]{1,80})\*\*')
_DESCRIBED = re.compile(r"\b(Read|Edit|Delete) file: ([^<\n]{1,1000})")
_PATCHED = re.compile(r"^\*\*(?:Add|Update|Delete): `([^`\n]+)`", re.MULTILINE)
_WRITTEN = re.compile(
    r"^(?:The file (.{1,500}?) has been updated|File created successfully at: (.+))", re.MULTILINE
)
_TITLE = re.compile(r"(?:\*\* `|Run command: )([^\n]{1,4000}?)`?(?:</summary>|$)", re.MULTILINE)
_INLINE = re.compile(r"^ ?(?:path `[^`\n]*` )?(?:pattern )?`([^`\n].*)`[ \t]*$", re.MULTILINE)
_FENCE = re.compile(r"^(`{3,})(\w*)[ \t]*$", re.MULTILINE)
_BARE = {"```bash": "Bash", "```diff": "Edit"}
_SHELLS = ("bash", "sh", "shell", "zsh", "powershell")


def add_call(draft: Draft, block: str, at: datetime | None) -> None:
    lead, fences = _fenced(block)
    named, described = _NAME.search(lead), _DESCRIBED.search(lead)
    last = draft.steps[-1] if draft.steps else None
    if block.startswith("<details") and not named and last and last.role == "tool" and not last.target:
        last.target = draft.relative(described[2]) if described else ""  # the body of the call before it
        return
    if named:
        name = named[1] or named[2]
    else:
        name = described[1] if described else _BARE.get(block.partition("\n")[0], "Tool")
    is_second_rendering = last and last.text == name and "**</summary>\n\n</details>" in lead
    if is_second_rendering and draft.agent == "cursor":
        return
    action = tools.action_of(name)
    output = fences[-1][1] if fences and fences[-1][0] in ("", "text") else ""
    step = draft.call(name, _arguments(block, lead, fences, action, described), at)
    _record_outcome(draft, step, output, at)
    if is_second_rendering and draft.agent == SPECSTORY:  # Cursor's too, but stored turn numbers count it
        step.typed = ""


def _arguments(
    block: str, lead: str, fences: list[tuple[str, str]], action: str, described: re.Match[str] | None
) -> dict[str, object] | str:
    language, first = fences[0] if fences else ("", "")
    if described:
        return described[2].strip()
    if action == "shell" and language in _SHELLS:
        return first
    if language == "json" and action != "edit" and action != "read":
        return loose.fields(loose.parsed(first))
    if action == "edit":
        written = _WRITTEN.search(block)
        return ", ".join(_PATCHED.findall(block)) or (written[1] or written[2] if written else "")
    inline = _TITLE.search(lead, 0, 4_200) or _INLINE.search(lead)
    if inline:
        return inline[1]
    return loose.fields(loose.parsed(lead.strip().rpartition("\n")[2]))


def _record_outcome(draft: Draft, step: Step, output: str, at: datetime | None) -> None:
    if output.startswith(claude_text.REJECTED):
        claude_text.reject(draft, step, output, at)
    elif output.startswith(claude_text.INTERRUPTED):
        step.outcome = "interrupted"
    elif draft.agent == "codex" and output:
        record_output(step, output)
    elif output or draft.agent == "claude-code":
        record_result(step, output, failed=output.startswith(("Exit code ", "<tool_use_error>")))


def _fenced(block: str) -> tuple[str, list[tuple[str, str]]]:
    """Returns the text before the first code block, and each block's language and content."""
    marks = list(_FENCE.finditer(block))
    fences = []
    opened = None
    for mark in marks:
        if opened is None:
            opened = mark
        elif not mark[2] and len(mark[1]) >= len(opened[1]):
            fences.append((opened[2], block[opened.end() + 1 : mark.start()].rstrip("\n")))
            opened = None
    return block[: marks[0].start()] if marks else block, fences
