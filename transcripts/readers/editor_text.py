"""What Cursor and Copilot Chat write as the user with no tag, in their own logs and in renderings of them."""

import re

from transcripts import envelopes

_CANNED = re.compile(
    r"Briefly inform the user about the task result"
    r'|@(?:agent|workspace) (?:Try Again|(?:Continue|Pause|Enable|Accept|Dismiss)(?:: "[^\n]*)?)\s*\Z'
    r"|@agent (?:Continue|Enable): "
)
_COMMAND_START, _COMMAND_END = "--- Cursor Command: ", "--- End Command ---"


def typed_part(text: str, *, by_person: bool = False) -> str:
    """Returns the person's words: none for a click or a notice, and a command without its expansion."""
    text = envelopes.typed_part(text, by_person=by_person)
    if _CANNED.match(text):
        return ""
    before, _, command = text.partition(_COMMAND_START)
    expansion, end, after = command.partition(_COMMAND_END)
    if not end:
        return text
    name, words = "/" + expansion.partition(" ---")[0].removesuffix(".md"), (before + after).strip()
    return words if name in words else f"{name} {words}".strip()
