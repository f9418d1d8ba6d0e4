"""Collects the coach's messages as Markdown, for the host to show."""

from bot.terminal.screen import Screen
from coach_prompts.texts import Span
from handlers.core.messages import Aside, Block, Buttons, Paragraph, Quote
from reports.backticks import backticks_around
from reports.rendering import as_markdown
from transcripts.controls import printable


class HostScreen(Screen):
    def __init__(self) -> None:
        super().__init__()
        self.interactive = False
        self._shown: list[str] = []

    def take(self) -> str:
        """Returns what was shown since the last call."""
        shown, self._shown = self._shown, []
        return printable("\n\n".join(shown))

    def show(self, blocks: list[Block]) -> None:
        self._shown += map(_markdown, blocks)

    def show_markdown(self, text: str) -> None:
        self._shown.append(text.rstrip())

    def warn(self, spans: list[Span]) -> None:
        self.show([Aside(spans)])

    def progress(self, spans: list[Span]) -> None:
        """The host shows its own."""

    def read(self) -> None:
        """Standard input is the protocol's."""


def _markdown(block: Block) -> str:
    match block:
        case Paragraph() | Aside():
            return "".join(map(_span, block.spans))
        case Quote():
            return f"> {as_markdown(block.text)}\n> — {as_markdown(block.source)}"
        case Buttons():
            return " · ".join(_code(button.typed_form) for button in block.buttons)


def _span(span: Span) -> str:
    if span.style == "code":
        return _code(span.text)
    if span.style == "bold":  # it starts no line, so the 1 of "1. Title" needs no escape
        return f"**{as_markdown([Span(' ' + span.text)])[1:]}**"
    return "\n".join(as_markdown([Span(line)]) for line in span.text.split("\n"))


def _code(text: str) -> str:
    ticks, padding = backticks_around(text), " " if "`" in text else ""
    return f"{ticks}{padding}{' '.join(text.split())}{padding}{ticks}"
