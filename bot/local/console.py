"""Prints texts from the catalogue, and asks the person at the terminal."""

import getpass
import sys
from collections.abc import Callable

import click

from coach_prompts.texts import Catalogue, Value
from transcripts.controls import printable

_YES = ("y", "yes")


def tell(key: str, /, **values: Value) -> None:
    """Prints to standard output, which is for results."""
    click.echo(printable(Catalogue().text(key, **values)))


def warn(key: str, /, **values: Value) -> None:
    """Prints to standard error, which is for progress, warnings and questions."""
    click.echo(printable(Catalogue().text(key, **values)), err=True)


def ask(key: str, /, *, secret: bool = False, **values: Value) -> str:
    """Returns the answer, typed on the question's line. Raises EOFError at the end of input."""
    question = Catalogue().text(key, **values) + " "
    if secret and sys.stdin.isatty():
        return getpass.getpass(question).strip()
    click.echo(question, nl=False, err=True)
    line = sys.stdin.readline()
    if not (line and sys.stdin.isatty()):  # no typed newline has ended the question's line
        click.echo(err=True)
    if not line:
        raise EOFError
    return line.strip()


def confirm(key: str, /, **values: Value) -> bool:
    """Asks for a yes or no. The end of input is a no."""
    try:
        return ask(key, secret=False, **values).lower() in _YES
    except EOFError:
        return False


def read_yes_or_no() -> bool | None:
    """Reads the answer to a question that is already printed. Returns None at the end of input."""
    line = sys.stdin.readline()
    return line.strip().lower() in _YES if line else None


def agrees(key: str, /, **values: Value) -> bool:
    """Asks for a yes or no on a line of its own. Raises EOFError at the end of input."""
    warn(key, **values)
    if (answer := read_yes_or_no()) is None:
        raise EOFError
    return answer


def confirm_or_show(key: str, show: Callable[[], None]) -> bool | None:
    """Asks for a yes or no, and returns None at the end of input. The answer `show` calls `show` first."""
    while True:
        warn(key)
        line = sys.stdin.readline()
        if (answer := line.strip().lower()) not in ("show", "s"):
            return answer in _YES if line else None
        show()
