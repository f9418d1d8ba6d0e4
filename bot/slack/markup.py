"""Slack's markup: keeping it out of what we send, and taking it out of what we receive."""

import html
import re

JOINER = "\u2060"  # invisible, and no place for a line break

_BROADCAST = r"(?<=@)(?=here|channel|everyone|group)"
_IN_BROADCAST = re.compile(_BROADCAST, re.IGNORECASE)
# The point just after the first character of anything that Slack might act on.
_IN_SEQUENCE = re.compile(rf"(?<=<)(?=\S)|(?<=&)(?=amp;|lt;|gt;)|{_BROADCAST}", re.IGNORECASE)
_INCOMING = re.compile(r"<(?P<target>(?:[@#!]|[a-zA-Z][\w+.-]*:)[^<>|]*)(?:\|(?P<label>[^<>]*))?>")


def harmless_runs(text: str) -> list[str]:
    """Splits the text so that no piece holds a whole mention, link or entity."""
    return [run for run in _IN_SEQUENCE.split(text) if run]


def defuse(text: str) -> str:
    """Breaks up mentions and links with an invisible character, for `plain_text`, which is one string."""
    return JOINER.join(harmless_runs(text))


def escape(text: str) -> str:
    """Escapes text for the `text` argument."""
    return _IN_BROADCAST.sub(JOINER, html.escape(text, quote=False))


def unlink(text: str) -> str:
    """Breaks up addresses, for calls that cannot turn previews off: Slack fetches what looks like one."""
    return re.sub(r"(?<=:)(?=//)|(?<=\w\.)(?=[^\W\d]{2})", JOINER, text)


def decode(text: str) -> str:
    """Returns what the person typed, from what Slack made of it."""
    text = _INCOMING.sub(_as_typed, text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def without_names(text: str) -> str:
    """Drops the names from mentions, so that `decode` gives each as `@` and its id, as in a message."""
    return re.sub(r"<(@\w+)\|[^<>]*>", r"<\1>", text)


def mentioned_ids(decoded: str) -> list[str]:
    """Returns each mentioned id once. An id has a digit, which tells it from a name in capitals."""
    return list(dict.fromkeys(re.findall(r"(?<!\w)@([UW](?=[A-Z]*\d)[A-Z\d]+)\b", decoded)))


def _as_typed(match: re.Match[str]) -> str:
    target, label = match["target"], match["label"]
    if target[0] in "@#":
        return target[0] + (label or target[1:])
    if target[0] == "!":
        name = target[1:]
        return label if label and "^" in name else f"@{name}"
    if not label:
        return target
    # Slack links `settings.py` and e-mail addresses by itself; the label is then all that was typed.
    linked_by_slack = label in (target, target.partition(":")[2].removeprefix("//"))
    return label if linked_by_slack or target.startswith("tel:") else f"{label} ({target})"
