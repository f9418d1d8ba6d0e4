"""The terms in RETROCOACH_REDACT, read in one way for the server, the terminal and the local agent."""

import re
from difflib import get_close_matches
from pathlib import Path

from bot.errors import CommandError
from bot.settings import env_file
from bot.settings.env_file import QUOTES, REDACT

_SEPARATOR = r"[,;|\t\r\n，、；]"
# Between two letters it is an apostrophe.
_QUOTE = rf"(?<!\w)[{QUOTES}`]|[{QUOTES}`](?!\w)"
# What follows may be a comment or another term, so it is hidden too. `Project #7` is one term.
_COMMENT_MARK = r"(?:^#(?=\s|$)|\s#(?!\s*\d))"


def read_terms(home: Path) -> list[str]:
    """Returns the terms of both the environment and the settings file, so that neither cancels any."""
    variables, path = env_file.environment(), home / env_file.NAME
    for name in variables.keys() - {REDACT}:
        if name.startswith(REDACT) or get_close_matches(name, [REDACT], 1, 0.9):
            raise CommandError("settings-misspelt-variable", name=name, nearest=REDACT)
    texts = [variables.get(REDACT, "")]
    if env_file.lines_of(path):
        from bot.settings import schema  # slow to import, and most laptops have no such file

        if in_file := env_file.read(path, schema.variables()).get(REDACT):
            texts.append(in_file.value)
    return split_terms("\n".join(texts))


def split_terms(text: str) -> list[str]:
    """Splits a list of terms. Where it can be read in two ways, the reading that hides more wins."""
    if not text:
        return []
    terms: list[str] = []
    for item in re.split(_SEPARATOR, re.sub(r"(?m)^\s*[\[({](.*)[\])}]\s*(?=#|$)", r"\1 ", text)):
        pieces = [piece.strip() for piece in re.split(_QUOTE, item)]
        if pieces[0] and any(pieces[1:]):
            terms.append(item.strip())  # `Project "Tern"` may be one term, or two
        for number, piece in enumerate(pieces):
            is_quoted = number % 2 and number < len(pieces) - 1
            terms += [piece] if is_quoted else [part.strip() for part in re.split(_COMMENT_MARK, piece)]
    # An editor may have curled an apostrophe that is straight in the logs, or the reverse.
    spellings = (each for term in terms for each in (term, term.replace("’", "'"), term.replace("'", "’")))
    return list(dict.fromkeys(filter(None, spellings)))
