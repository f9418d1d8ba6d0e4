"""OpenCode 2's messages, which its database and its export hold in the same flat shape."""

from collections.abc import Iterator
from typing import Any

from transcripts.readers import loose
from transcripts.readers.opencode_text import BY_HAND


def as_version_1(message: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yields the messages that OpenCode 1 would have written for this one."""
    kind = message.get("type")
    user, assistant = message | {"role": "user"}, message | {"role": "assistant"}
    if kind in ("user", "compaction"):
        yield {"info": user, "parts": [message | {"type": "text" if kind == "user" else kind}]}
    elif kind == "assistant":
        yield {"info": assistant, "parts": list(map(_part, loose.items(message, "content")))}
    elif kind == "shell":
        yield {"info": user, "parts": [{"type": "text", "text": BY_HAND, "synthetic": True}]}
        yield {"info": assistant, "parts": [{"type": "tool", "state": {"input": message}}]}


def _part(block: dict[str, Any]) -> dict[str, Any]:
    state: dict[str, Any] = loose.fields(block, "state")
    state = {
        "metadata": state.get("structured"),
        "output": "\n".join(loose.texts(state.get("content"))),
    } | state
    state["error"] = loose.text(state, "error") or loose.text(state, "error", "message")
    return block | {"tool": block.get("name"), "state": state}
