"""Translates Slack's message events into ours."""

import re
from hashlib import sha256
from typing import Any

from bot.chat_common import Arrival, looks_like_a_log, without_link_label
from bot.slack.channels import is_channel
from bot.slack.download import as_file
from bot.slack.markup import decode, without_names
from handlers import commands
from handlers.core.events import Command, Deleted, Edited, InGroup, Said, SaidInGroup

Json = dict[str, Any]

_TYPED_SUBTYPES = {None, "file_share", "thread_broadcast", "me_message"}
_SLACKBOT = "USLACKBOT"


def from_event(event: Json) -> Arrival | None:
    """Translates a message event. Returns None for all that a person did not do in their DM with the bot."""
    channel = event.get("channel", "")
    if event.get("channel_type", "im") != "im" or not channel.startswith("D"):
        return None
    before = event.get("previous_message") or {}
    match event.get("subtype"):
        case "message_deleted":
            return _deleted(channel, before, event["deleted_ts"])
        case "message_changed" if event["message"].get("subtype") == "tombstone":
            # A deleted message that has replies stays in place, emptied.
            return _deleted(channel, before, event["message"]["ts"])
        case "message_changed":
            return _edited(channel, before, event["message"])
        case _:
            return from_message(channel, event)


def is_log_in_channel(event: Json) -> bool:
    """Whether someone posted a log in a channel, by the files' names. The text is never looked at."""
    return event.get("channel_type") in ("channel", "group") and _by_a_person(event) and _has_log(event)


def for_bot_in_channel(event: Json, bot_user: str) -> Arrival | None:
    """Translates a mention of the bot, or a reply in the thread of its message. All else is passed over.

    A mention comes as two events if the app may read the channel, and both give the same key.
    """
    place, ts = event.get("channel", ""), event.get("ts")
    if not (is_channel(place) and _by_a_person(event)) or _has_log(event):
        return None
    text, mentions = re.subn(rf"<@{re.escape(bot_user)}(?:\|[^>]*)?>[,:]?", "", event.get("text") or "")
    parent = event.get("parent_user_id") or event.get("root", {}).get("user")
    if not (mentions or (text and parent == bot_user)):
        return None
    said = SaidInGroup(place, decode(text).strip(), event.get("thread_ts") or event["ts"], bool(mentions))
    return Arrival(event["user"], said, f"slack:message:{place}:{ts}")


def from_command(body: Json, title: str) -> Arrival:
    """Translates a slash command. Only one about a group carries its channel, whose name is `title`."""
    text, place = without_link_label(decode(body.get("text") or "").strip()), body["channel_id"]
    in_channel = is_channel(place) and not title.startswith("mpdm-")  # a DM among several people
    name = entry.name.split() if (entry := commands.named(text)) else []
    if "invite" in name:
        text = decode(without_names(body["text"])).strip()
    about_group = name[:1] in (["cohort"], ["team"], ["announce"])
    event = InGroup(place, title, text) if in_channel and about_group else Command(text)
    return Arrival(body["user_id"], event, f"slack:command:{body['trigger_id']}")


def from_message(channel: str, message: Json) -> Arrival | None:
    """Translates a message, from an event or from the history: both give the same key."""
    if not _by_a_person(message):
        return None
    ts, thread = message["ts"], message.get("thread_ts")
    files = [as_file(entry) for entry in _files(message)]
    said = Said(decode(message.get("text") or ""), ts, None if thread == ts else thread, files)
    return Arrival(message["user"], said, f"slack:message:{channel}:{ts}") if said.text or files else None


def as_edited(channel: str, message: Json, files: list[str]) -> Arrival:
    """Returns an edit. Its key names the message's state, so an event and the history give the same one."""
    edited = Edited(message["ts"], decode(message.get("text") or ""), files)
    state = sha256(repr((edited, message.get("edited", {}).get("ts"))).encode()).hexdigest()
    return Arrival(message["user"], edited, f"slack:edit:{channel}:{state}")


def _edited(channel: str, before: Json, now: Json) -> Arrival | None:
    if not _by_a_person(now):
        return None
    text, files = now.get("text") or "", [entry["id"] for entry in _files(now)]
    # Link previews and reply counts change a message too.
    reworded = text != (before.get("text") or "") if before else "edited" in now
    lost_a_file = len(files) < max(len(now.get("files", [])), len(before.get("files", [])))
    if not (reworded or lost_a_file):
        return None
    return as_edited(channel, now, files)


def _deleted(channel: str, before: Json, ts: str) -> Arrival | None:
    if not _by_a_person(before):
        return None
    return Arrival(before["user"], Deleted(ts), f"slack:delete:{channel}:{ts}")


def _by_a_person(message: Json) -> bool:
    return (
        message.get("subtype") in _TYPED_SUBTYPES
        and not message.get("bot_id")
        and message.get("user") not in (None, _SLACKBOT)
    )


def _files(message: Json) -> list[Json]:
    return [entry for entry in message.get("files", []) if entry.get("mode") != "tombstone"]


def _has_log(message: Json) -> bool:
    return any(looks_like_a_log(entry.get("name")) for entry in _files(message))
