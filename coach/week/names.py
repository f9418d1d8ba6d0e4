"""Names a work item after the words that it began with."""

import re
from collections.abc import Sequence

from transcripts.session import Turn

_MAX_NAME_LENGTH = 56
_MIN_NAME_LENGTH = 16  # a shorter prompt, such as "go on", tells too little
_MAX_PROMPTS_TRIED = 3
# What requests start with, whatever they are about.
_PREAMBLE = re.compile(
    r"(?:[\s#>*,:-]+|(?:ok(?:ay)?|so|now|hi|hey|hello|please|task|again|help me(?: to)?|let'?s"
    r"|(?:can|could|would) (?:you|we)|i(?:'d| would) like(?: you)? to|i (?:want|need)(?: you)? to|i think"
    r"|tell me|(?:take a )?look at|check(?: if)?|continue|yes|пожалуйста|привет|давай)\b(?![-'’]))*",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r".+?(?=[.?!:](?:\s|$)|[。？！\n]|$)")


def opening_words(prompts: Sequence[Turn]) -> tuple[Turn, str, str] | None:
    """Returns the first prompt that says something, an exact piece of it, and that piece as a name."""
    candidates = []
    for prompt in prompts[:_MAX_PROMPTS_TRIED]:
        text = prompt.text[: 10 * _MAX_NAME_LENGTH]
        preamble = _PREAMBLE.match(text)
        sentence = _SENTENCE.search(text, preamble.end() if preamble else 0) or _SENTENCE.search(text)
        if not sentence or not (words := sentence[0].strip()):
            continue
        if len(words) < _MIN_NAME_LENGTH:
            following = _SENTENCE.search(text, sentence.end() + 1)
            words = max(words, following[0].strip() if following else "", key=len)
        piece = words if len(words) <= _MAX_NAME_LENGTH else words[:_MAX_NAME_LENGTH].rsplit(None, 1)[0]
        name = " ".join(piece.split()).rstrip(",") + ("" if piece == words else "…")
        candidates.append((prompt, piece, name))
    telling = (candidate for candidate in candidates if len(candidate[1]) >= _MIN_NAME_LENGTH)
    return next(telling, candidates[0] if candidates else None)
