"""What Cursor and Copilot Chat write as the user with no tag, in their own logs and in renderings of them."""

import re
from datetime import datetime

from transcripts import envelopes
from transcripts.draft import Draft
from transcripts.readers import canned

_CANNED = re.compile(
    r"Briefly inform the user about the task result"
    r'|@(?:agent|workspace) (?:Try Again|(?:Continue|Pause|Enable|Accept|Dismiss)(?:: "[^\n]*)?)\s*\Z'
    r"|@agent (?:Continue|Enable): "
    r"|\[Terminal [\w-]+ notification: .*\]\s*(?:\n|\Z)"
    r"|Issue reproduced, please proceed\.?\Z"
    r"|The issue has been fixed\. Please clean up the instrumentation\.\Z"
)
_COMMAND_START, _COMMAND_END = "--- Cursor Command: ", "--- End Command ---"


def add_prompt(
    draft: Draft, text: str, at: datetime | None = None, record: str = "", *, by_person: bool = False
) -> None:
    draft.human(text, at, record, own_words(text, by_person=by_person))
    if canned.is_plan(text.strip()):
        draft.start_from_plan()


def own_words(text: str, *, by_person: bool = False) -> str:
    """Returns the person's words: none for a click or a notice, and a command without its expansion."""
    text = envelopes.typed_part(text, by_person=by_person)
    if _CANNED.match(text) or canned.is_plan(text):
        return ""
    before, _, command = text.partition(_COMMAND_START)
    expansion, end, after = command.partition(_COMMAND_END)
    if not end:
        return text
    name, words = "/" + expansion.partition(" ---")[0].removesuffix(".md"), (before + after).strip()
    return words if name in words else f"{name} {words}".strip()
