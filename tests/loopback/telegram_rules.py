"""Telegram's documented limits. Shares no code with the bot."""

import math
import re
import time
from collections import defaultdict, deque

MAX_DOWNLOAD = 20 * 1024 * 1024
# What Telegram makes tappable outside code.
LIVE = re.compile(r"\b\w+://\S+|(?<!\w)@\w{4,}|(?<![\w/])/[A-Za-z]\w*|\b[\w-]+\.(?:com|org|io|me|py|md)\b")


class Refused(Exception):
    """Telegram answers `ok: false`. With `why`, the caller broke a rule, and that is recorded."""

    def __init__(self, status, description, why=None, **parameters):
        self.status, self.description, self.why, self.parameters = status, description, why, parameters


def need(holds, description):
    if not holds:
        raise Refused(400, f"Bad Request: {description}", description)


def check_text(text, entities, limit):
    raw = text.encode("utf-16-le")
    need(len(raw) // 2 <= limit, "message is too long")
    need(len(entities) <= 100, "entities past the 100th are ignored")
    for entity in entities:
        start, end = entity["offset"], entity["offset"] + entity["length"]
        need(0 <= start < end <= len(raw) // 2, "an entity lies outside the text")
        halves = [raw[2 * at + 1 : 2 * at + 2] for at in (start, end)]
        need(not any(b"\xdc" <= half <= b"\xdf" for half in halves), "an entity splits a character")


def covered(text, entity):
    """Returns the part of the text that an entity covers. Offsets count UTF-16 units."""
    start = 2 * entity["offset"]
    return text.encode("utf-16-le")[start : start + 2 * entity["length"]].decode("utf-16-le")


def live_in(text, entities):
    """Returns what Telegram would make tappable in the text, outside code."""
    raw = bytearray(text.encode("utf-16-le"))
    for entity in entities:
        if entity["type"] in ("code", "pre"):
            raw[2 * entity["offset"] : 2 * (entity["offset"] + entity["length"])] = b" \0" * entity["length"]
    return LIVE.findall(raw.decode("utf-16-le"))


def keys_of(markup):
    return [key for row in (markup or {}).get("inline_keyboard", []) for key in row]


def check_keyboard(markup):
    need(len(keys_of(markup)) <= 100, "reply markup is too long")
    for key in keys_of(markup):
        if "url" in key:  # a button has exactly one of its optional fields
            need(key["text"] and set(key) == {"text", "url"}, "BUTTON_TYPE_INVALID")
            need(re.fullmatch(r"(?:https?|tg)://\S+", key["url"]), "BUTTON_URL_INVALID")
        else:
            need(key["text"] and 1 <= len(key.get("callback_data", "").encode()) <= 64, "BUTTON_DATA_INVALID")


class Flood:
    """The flood limits: one a second in a chat after a burst, 20 a minute in a group, 30 a second in all."""

    def __init__(self, second, burst):
        self.second, self._burst = second, burst
        self._allowance = {}  # chat: (messages left, when that was so)
        self._sent_at = defaultdict(deque)

    def count(self, chat):
        if not self.second:
            return
        now = time.monotonic() / self.second
        left, then = self._allowance.get(chat, (self._burst, now))
        left = min(self._burst, left + now - then)
        if left < 1:
            self._refuse(1 - left, "too fast in one chat")
        windows = [("all", 30, 1), *([(chat, 20, 60)] if chat < 0 else [])]
        for name, most, seconds in windows:
            sent = self._sent_at[name]
            while sent and now - sent[0] >= seconds:
                sent.popleft()
            if len(sent) >= most:
                self._refuse(sent[0] + seconds - now, f"over {most} messages in {seconds} s")
        for name, _, _ in windows:
            self._sent_at[name].append(now)
        self._allowance[chat] = (left - 1, now)

    def _refuse(self, seconds, why):
        wait = math.ceil(seconds * self.second)
        raise Refused(429, f"Too Many Requests: retry after {wait}", why, retry_after=wait)
