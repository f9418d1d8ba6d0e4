"""Turns a message into plain text and entities, in as many parts as Telegram needs. No text is cut."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity

from bot.chat_common import break_before, utf16_length
from handlers.core.messages import Aside, Block, Button, Buttons, Paragraph, Quote

MAX_TEXT_LENGTH = 4096
MAX_CAPTION_LENGTH = 1024
MAX_ENTITIES = 100
MAX_BUTTONS = 100
MAX_BUTTONS_IN_ROW = 8
ROW_WIDTH = 32  # characters of labels that a phone shows side by side

# A word without the punctuation around it. Chinese and Japanese have no spaces, so their script ends one.
_WORD = re.compile(r"[@#$]?[\w/](?:[^\s\u3000-\u9fff\uff00-\uffef]*[\w/=])?")
# Telegram makes these tappable by itself, except inside code.
_LIVE = re.compile(r"://|@\w|(?<!\w)[/#]\w|\$[A-Z]|\w\.[^\W\d]{2}|\d\.\d+\.\d+\.\d")


@dataclass
class Part:
    """One Telegram message."""

    text: str
    entities: list[MessageEntity] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)

    @property
    def keyboard(self) -> InlineKeyboardMarkup | None:
        rows: list[list[InlineKeyboardButton]] = []
        for button in self.buttons:
            key = InlineKeyboardButton(
                button.label, button.link or None, None if button.link else button.value
            )
            # The keys of a row are equally wide, and a label that does not fit is clipped.
            row = [*rows[-1], key] if rows else []
            if 0 < len(row) <= MAX_BUTTONS_IN_ROW and max(len(k.text) for k in row) * len(row) <= ROW_WIDTH:
                rows[-1].append(key)
            else:
                rows.append([key])
        return InlineKeyboardMarkup(rows) if rows else None


class _Run(NamedTuple):
    style: str
    offset: int
    length: int


@dataclass
class _Styled:
    """Text, with the style of each character and whether it is quoted."""

    text: str = ""
    styles: list[str] = field(default_factory=list)
    quoted: list[bool] = field(default_factory=list)

    def add(self, text: str, style: str = "plain", quoted: bool = False) -> None:
        self.text += text.encode(errors="replace").decode()  # half a surrogate pair cannot be sent
        self.styles += [style] * len(text)
        self.quoted += [quoted] * len(text)


def render(blocks: list[Block], username: str | None = None) -> list[Part]:
    """Returns the parts. A keyboard comes last in its message, so buttons end a part. `username` is ours."""
    parts: list[Part] = []
    for are_buttons, run in groupby(blocks, lambda block: isinstance(block, Buttons)):
        if not are_buttons:
            parts += _split(_styled(list(run)), username)
            continue
        buttons = [button for block in run if isinstance(block, Buttons) for button in block.buttons]
        for start in range(0, len(buttons), MAX_BUTTONS):
            if not parts or parts[-1].buttons:
                parts.append(Part("⋯"))  # a keyboard needs some text to hang from
            parts[-1].buttons = buttons[start : start + MAX_BUTTONS]
    return parts


def _styled(blocks: list[Block]) -> _Styled:
    styled = _Styled()
    for block in blocks:
        styled.add("\n\n" if isinstance(block, Paragraph) else "\n")
        match block:
            case Paragraph(spans):
                for span in spans:
                    styled.add(span.text, span.style)
            case Aside(spans):
                for span in spans:
                    styled.add(span.text, "italic" if span.style == "plain" else span.style)
            case Quote(text, source):
                styled.add(text, quoted=True)
                if source:
                    styled.add("\n")
                    styled.add(source, "italic")
    return styled


def _split(styled: _Styled, username: str | None) -> Iterator[Part]:
    text, start = styled.text.rstrip(), 0
    while start < len(text):
        if text[start].isspace():  # Telegram trims a message
            start += 1
            continue
        end = start + _length_that_fits(text[start : start + MAX_TEXT_LENGTH])
        while True:
            if end < len(text):
                end = break_before(text, start, end)
            piece = text[start:end].rstrip()
            runs = _runs_in(styled, start, start + len(piece), username)
            if len(runs) <= MAX_ENTITIES:
                break
            end = start + runs[MAX_ENTITIES].offset
        entities = [MessageEntity(*run) for run in runs]
        yield Part(piece, list(MessageEntity.adjust_message_entities_to_utf_16(piece, entities)))
        start = end


def _length_that_fits(text: str) -> int:
    return bisect_right(
        range(1, len(text) + 1), MAX_TEXT_LENGTH, key=lambda length: utf16_length(text[:length])
    )


def _runs_in(styled: _Styled, start: int, end: int, username: str | None) -> list[_Run]:
    """Returns the styled runs in order, counted in characters from `start`."""
    text, styles, quoted = styled.text[start:end], styled.styles[start:end], styled.quoted[start:end]
    invitation = re.compile(rf"https://t\.me/{username}\?start=[A-Za-z0-9_-]+")
    for word in _WORD.finditer(text):
        is_ours = username and invitation.fullmatch(word[0]) and not quoted[word.start()]
        if _LIVE.search(word[0]) and not is_ours:
            styles[word.start() : word.end()] = ["code"] * len(word[0])
    quotes = ["blockquote" if each else "plain" for each in quoted]
    return sorted([*_runs(quotes), *_runs(styles)], key=lambda run: run.offset)


def _runs(styles: list[str]) -> Iterator[_Run]:
    at = 0
    for style, run in groupby(styles):
        length = len(list(run))
        if style != "plain":
            yield _Run(style, at, length)
        at += length
