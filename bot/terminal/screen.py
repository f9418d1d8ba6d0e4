"""Shows messages in a terminal. Results go to standard output and progress to standard error."""

import os
import sys
from select import select

from rich.console import Console
from rich.status import Status
from rich.text import Text

from coach_prompts.texts import Span, plain
from handlers.core.messages import Aside, Block, Buttons, Paragraph, Quote
from transcripts.controls import printable

_MAX_WIDTH = 96
_PASTE_SECONDS = 0.02
_STYLES = {"plain": "", "bold": "bold", "code": "cyan"}


class Screen:
    def __init__(self) -> None:
        self.interactive = sys.stdin.isatty()
        # Piped output is not wrapped, so that a quote can be searched for.
        self._wraps = sys.stdout.isatty()
        self._out = Console(highlight=False, markup=False, emoji=False, soft_wrap=not self._wraps)
        self._out.width = min(self._out.width, _MAX_WIDTH)
        self._err = Console(stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True)
        self._status: Status | None = None

    def show(self, blocks: list[Block]) -> None:
        self.end_progress()
        for place, block in enumerate(blocks):
            follows_on = place > 0 and (
                isinstance(block, Quote | Buttons)
                or (isinstance(block, Aside) and isinstance(blocks[place - 1], Aside))
            )
            if not follows_on:
                self._out.print()
            self._block(block)

    def show_markdown(self, text: str) -> None:
        from rich.markdown import Markdown  # slow to import, and only notes need it

        self.end_progress()
        self._out.print()
        text = printable(text).rstrip()
        self._out.print(Markdown(text, hyperlinks=False) if self._wraps else Text(text))

    def rule(self, title: str) -> None:
        self._out.print()
        self._out.rule(Text(title, "bold"))

    def progress(self, spans: list[Span]) -> None:
        line = Text(printable(plain(spans)), "dim")
        if not self._err.is_terminal:
            self._err.print(line)
        elif self._status:
            self._status.update(line)
        else:
            self._status = self._err.status(line)
            self._status.start()

    def end_progress(self) -> None:
        if self._status:
            self._status.stop()
            self._status = None

    def warn(self, spans: list[Span]) -> None:
        self.end_progress()
        self._err.print(self._text(spans))

    def read(self) -> str | None:
        """Returns the next line, or None at the end of input."""
        self.end_progress()
        try:
            line = input("\n> " if self.interactive else "")
            # The lines of a paste are one message.
            while self.interactive and os.name == "posix" and select([sys.stdin], [], [], _PASTE_SECONDS)[0]:
                line += "\n" + input()
        except EOFError:
            return None
        return printable(line.encode(errors="replace").decode()).strip().lstrip("\ufeff")

    def echo(self, line: str) -> None:
        """Shows a line that was not typed at this screen as if it had been."""
        self._out.print()
        self._out.print(Text(f"> {line}", "bold green"))

    def _block(self, block: Block) -> None:
        match block:
            case Paragraph():
                self._out.print(self._text(block.spans))
            case Aside():
                self._out.print(self._text(block.spans), style="dim")
            case Quote():
                self._print_quoted(Text(printable(block.text), "italic"))
                self._print_quoted(Text(f"— {printable(block.source)}", "dim"))
            case Buttons():
                actions = [Text(button.typed_form, "cyan") for button in block.buttons]
                self._out.print(Text("  ") + Text("  ·  ", "dim").join(actions))

    def _print_quoted(self, text: Text) -> None:
        for line in text.wrap(self._out, self._out.width - 4) if self._wraps else text.split("\n"):
            self._out.print(Text.assemble(("  │ ", "dim"), line))

    def _text(self, spans: list[Span]) -> Text:
        def shown(span: Span) -> str:
            return f"`{span.text}`" if span.style == "code" and not self._wraps else span.text

        return Text.assemble(*((printable(shown(span)), _STYLES[span.style]) for span in spans))
