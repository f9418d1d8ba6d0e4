"""Slack's documented limits, and how its blocks read. Shares no code with the bot."""

import json
import re

SCOPES = {
    "assistant.threads.setStatus": "chat:write",
    "auth.test": None,
    "chat.delete": "chat:write",
    "chat.postEphemeral": "chat:write",
    "chat.postMessage": "chat:write",
    "chat.update": "chat:write",
    "conversations.history": "im:history",
    "conversations.info": "channels:read",
    "conversations.open": "im:write",
    "conversations.replies": "im:history",
    "files.completeUploadExternal": "files:write",
    "files.getUploadURLExternal": "files:write",
    "files.info": "files:read",
    "users.info": "users:read",
    "views.publish": None,
}
COHORT_SCOPES = {"channels:read", "groups:read"}
CALLS_PER_MINUTE = {
    "chat.delete": 50,
    "chat.update": 50,
    "conversations.history": 50,
    "conversations.info": 50,
    "conversations.open": 50,
    "conversations.replies": 50,
    "chat.postEphemeral": 100,
    "files.completeUploadExternal": 100,
    "files.getUploadURLExternal": 100,
    "files.info": 100,
    "users.info": 100,
    "views.publish": 100,
}
# What would ping someone or hide a link's target, if Slack acted on it.
LIVE = re.compile(r"<[!@#][^>]*>|<\w+:[^>]*>|@(here|channel|everyone)\b")


class Refused(Exception):
    """Slack answers `ok: false`. With `why`, the caller broke a rule, and that is recorded."""

    def __init__(self, code, why=None, **extra):
        self.code, self.why, self.extra = code, why, extra


def _require(holds, why, code="invalid_blocks"):
    if not holds:
        raise Refused(code, why)


def check_blocks(blocks, max_blocks=50, max_characters=13_000):
    _require(isinstance(blocks, list), "blocks is not a list", "invalid_blocks_format")
    _require(len(blocks) <= max_blocks, f"{len(blocks)} blocks")
    size = len(json.dumps(blocks, ensure_ascii=False))
    _require(size <= max_characters, f"blocks of {size} characters", "msg_blocks_too_long")
    ids = [block["block_id"] for block in blocks if "block_id" in block]
    _require(
        len(ids) == len(set(ids)) and all(len(each) <= 255 for each in ids), "a repeated or long block_id"
    )
    for block in blocks:
        kind, elements = block.get("type"), block.get("elements")
        _require(kind in ("rich_text", "context", "actions"), f"the loopback does not know {kind} blocks")
        _require(elements, f"an empty {kind} block")
        if kind == "rich_text":
            for section in elements:
                _check_section(section)
        elif kind == "context":
            _require(len(elements) <= 10, "over 10 context elements")
            for element in elements:
                _check_plain_text(element, 3000)
        else:
            _check_buttons(elements)


def _check_section(section):
    _require(section.get("type") in ("rich_text_section", "rich_text_quote"), "an unknown rich text section")
    _require(section.get("elements"), "an empty rich text section")
    for element in section["elements"]:
        _require(element.get("type") == "text" and element.get("text"), "an empty or live rich text element")
        style = element.get("style", {})
        _require(set(style) <= {"bold", "italic", "strike", "code"}, f"the style {style}")


def _check_plain_text(element, limit):
    _require(element.get("type") == "plain_text", "text that is not plain_text")
    _require(1 <= len(element.get("text", "")) <= limit, f"plain_text outside 1 to {limit} characters")


def _check_buttons(buttons):
    _require(len(buttons) <= 25, "over 25 buttons")
    _require(len({each.get("action_id") for each in buttons}) == len(buttons), "a repeated action_id")
    for button in buttons:
        _require(button.get("type") == "button", "an action that is not a button")
        _check_plain_text(button["text"], 75)
        _require(1 <= len(button.get("value", "")) <= 2000, "a button value outside 1 to 2,000 characters")


def check_metadata(metadata):
    shaped = isinstance(metadata.get("event_type"), str) and isinstance(metadata.get("event_payload"), dict)
    _require(shaped, "metadata without event_type and event_payload", "invalid_metadata_format")
    flat = not any(isinstance(value, dict) for value in metadata["event_payload"].values())
    _require(flat, "nested metadata", "invalid_metadata_schema")


def hazards(text, blocks):
    """Returns what Slack accepts in a message, but should not have been sent."""
    if len(text) > 4000:
        yield f"text of {len(text)} characters, which Slack may break up or cut"
    for string in [text, *_strings(blocks)]:
        if live := LIVE.search(string):
            yield f"live markup: {live[0]}"


def _strings(node):
    if isinstance(node, list):
        for each in node:
            yield from _strings(each)
    elif isinstance(node, dict):
        if isinstance(node.get("text"), str):
            yield node["text"]
        yield from _strings(list(node.values()))


def read(text, blocks):
    """Returns a message's text as a person reads it: a line for each block, without the buttons."""
    if blocks:
        shown = "\n".join("".join(_strings(block)) for block in blocks if block["type"] != "actions")
    else:
        shown = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return shown.replace("\u2060", "")


def labels(blocks):
    return [e["text"]["text"] for b in blocks if b["type"] == "actions" for e in b["elements"]]


def encode(typed):
    """Returns typed text as Slack stores it: with three escapes, and links around addresses."""
    text = typed.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(
        r"(?P<url>https?://[^\s|]+)|(?<!\S)(?P<host>\w+\.(?:com|org|py))(?!\S)",
        lambda found: f"<{found[0]}>" if found["url"] else f"<http://{found[0]}|{found[0]}>",
        text,
    )
