"""Separates what the person typed from what Codex and its app write as the user."""

import re

from transcripts import envelopes
from transcripts.patterns import pattern
from transcripts.readers import canned, loose
from transcripts.readers.claude_text import inside

_ANSWERS = "send_user_message_question_reply"
_INJECTED = re.compile(
    r"</?(?:environment_context|user_instructions|recommended_plugins|subagent_notification|user_action"
    r"|turn_aborted|user_shell_command|skill|image|hook_prompt|goal_context|codex_internal_context)[ >]"
    r"|# AGENTS\.md instructions|Another language model started to solve this problem"
    r"|Warning: (?:apply_patch was requested|The maximum number of unified exec)"
)
_REQUEST = r"(?m)^## My request(?: for Codex)?:"
_TIMER = r"Automation: .*\nAutomation ID: |<heartbeat>\s*<automation_id>"
_COMMENTS = r"(?m)^# (?:Diff|Browser) comments:$"
_COMMENT = r"(?m)^## (User Comment|Comment|Requested annotation) \d+$"
_NEXT_SECTION = r"(?m)^(?:##? [A-Z].*:$|</?[a-z-]+-context\b)"
_FINDING = r"\[P\d\] "
_CAPTION = r"(?m)^The next image (?:is untrusted page|.*\bComment \d+\.).*\n?"


def request(text: str) -> str:
    """Removes the files and editor context that the app puts first. Returns "" for an injected block.

    Stored turn numbers go by this, so a new rule belongs in `own_words`.
    """
    return _split(text)[1]


def own_words(text: str) -> str:
    """Returns the person's part: their comments and request, or their answers to the agent's questions."""
    if "The next image " in text:
        text = pattern(_CAPTION).sub("", text)
    context, asked = _split(text)
    if asked.startswith(("# Diff comments:", "# Browser comments:")) and "\nComment:\n" in asked:
        context, asked = context + asked, ""
    if asked.startswith(f"<{_ANSWERS}>"):
        return "\n".join(_values(asked, _ANSWERS, "answer")).strip()
    if canned.is_plan(asked) or is_timer(asked) or not envelopes.typed_part(asked):
        asked = ""
    # Codex sends its own blocks apart, so one beside words is likelier the person's.
    asked = canned.as_typed(envelopes.typed_part(asked, by_person=True))
    parts = [*_values(context, "response-annotations", "annotation"), *_comments(context), asked]
    return "\n\n".join(filter(None, map(str.strip, parts)))


def is_timer(text: str) -> bool:
    """Whether the text is the prompt of an automation, which the app sends on a schedule."""
    return text.startswith(("Automation: ", "<heartbeat>")) and bool(pattern(_TIMER).match(text))


def _split(text: str) -> tuple[str, str]:
    """Returns the sections that the app puts first, and the request after them."""
    text = text.strip()
    if _INJECTED.match(text) and not envelopes.mentions_tag(text):
        return "", ""
    heading = text.startswith(("#", "<")) and "## My request" in text and pattern(_REQUEST).search(text)
    return (text[: heading.start()], text[heading.end() :].strip()) if heading else ("", text)


def _values(text: str, tag: str, field: str) -> list[str]:
    """Returns a field of each item of the JSON list in a tag."""
    listed = inside(tag, text)
    return [loose.text(item, field) for item in loose.items(loose.parsed(listed))] if listed else []


def _comments(context: str) -> list[str]:
    """Returns what the person wrote on a diff or a page, without the lines or elements that they marked."""
    section = " comments:" in context and pattern(_COMMENTS).search(context)
    if not section or "## Active selection" in context[: section.start()]:  # then it is the file's text
        return []
    _, *pieces = pattern(_COMMENT).split(context[section.end() :])
    comments = []
    for heading, entry in zip(pieces[::2], pieces[1::2], strict=True):
        body = pattern(_NEXT_SECTION).split(entry.partition("\nComment:\n")[2])[0]
        # A review's findings are sent back under the heading that older apps give the person's comments.
        if not (heading == "Comment" and pattern(_FINDING).match(body)):
            comments.append(body)
    return comments
