"""The bot's messages, in a form for every platform. All text is literal, and never markup."""

from typing import Literal

from msgspec import Struct, field

from coach_prompts.texts import Span, plain


class Paragraph(Struct, tag="Paragraph"):
    spans: list[Span]


class Aside(Struct, tag="Aside"):
    """Small print."""

    spans: list[Span]


class Quote(Struct, tag="Quote"):
    text: str
    source: str  # who said it, and where


class Button(Struct):
    label: str
    value: str  # at most 64 bytes; comes back in Pressed
    typed_form: str = field(name="twin")  # what to type instead
    link: str = ""  # in a group, where the bot cannot write first: the invitation that it opens instead


class Buttons(Struct, tag="Buttons"):
    buttons: list[Button]


Block = Paragraph | Aside | Quote | Buttons


class Attachment(Struct, omit_defaults=True):
    name: str
    text: str
    replaces: list[str] = []  # SHA-256 of its earlier versions; no other file may be overwritten
    whole: bool = True  # false for a small change, which a terminal need not print again
    binary: bytes = b""  # in place of the text
    # For an export: the profile's revision when it was made. After a withdrawal it must not be sent.
    revision: int | None = None

    @property
    def content(self) -> bytes:
        return self.binary or self.text.encode(errors="replace")


class Picture(Struct):
    name: str
    png: bytes
    description: str
    optional: bool = False  # a text has said the same, so it is dropped if the chat will not take it now


class Message(Struct):
    """One chat message. With a file or a picture it holds paragraphs only, which are its caption."""

    blocks: list[Block]
    file: Attachment | None = None
    picture: Picture | None = None
    # Progress is soon replaced, and a heading only leads to its thread. A terminal keeps neither.
    # The home page is shown in place of the last one, and not in the chat.
    purpose: Literal["message", "progress", "heading", "home"] = "message"
    reply_to: str = ""  # in a group's chat: the platform's id of the message to answer under

    @property
    def is_work_in_progress(self) -> bool:
        """Whether this is a progress line that another will replace, such as "Reading…"."""
        lines = [plain(block.spans) for block in self.blocks if isinstance(block, Paragraph)]
        return self.purpose == "progress" and "".join(lines).endswith("…")
