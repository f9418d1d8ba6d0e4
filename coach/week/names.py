"""Names a work item after the first words that tell its subject."""

import re
from collections.abc import Sequence

from coach.signals import phrases, prose
from transcripts.session import Turn

_MAX_NAME_LENGTH = 56
_MIN_NAME_LENGTH = 16  # a shorter sentence, such as "go on", tells too little
_MIN_TOPIC_WORDS = 2
_MAX_PROMPTS_TRIED = 3
_MAX_SENTENCES_TRIED = 2  # of each prompt
# What requests start with, whatever they are about.
_PREAMBLE = re.compile(
    r"(?:[\s#>❯*,:-]+|(?:claude|codex|gemini),|(?:ok(?:ay)?|so|now|hi|hey|hello|please|task|again|let'?s"
    r"|help me(?: to)?|(?:can|could|would) (?:you|we)|i(?:'d| would) like(?: you)? to"
    r"|i (?:want|need)(?: you)? to|i think|i (?:would have )?expected that|(?:tell|give|do) me"
    r"|(?:take a )?look at|check(?: if)?|continue|yes|пожалуйста|привет|давай)\b(?![-'’]))*",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"^```.*|(?P<words>.+?)(?:[.?!:](?=\s|$)|[。？！]|$)", re.MULTILINE)
# What follows it says why the agent had stopped, unless it is a new request.
_GO_ON = re.compile(
    r"(?:continue|go on|go ahead|carry on|keep going|resume|retry|try again|продолжай|повтори)\s*[,.!:;—-]"
)
_POINTS_AT_A_PASTE = re.compile(
    r"\b(?:(?:this|these|the following) (?:error|failure|warning|output)s?|(?:эт|так)\w+ ошибк\w+)\b",
    re.IGNORECASE,
)
_FOLDERS = re.compile(r"(?<![^\s`'\"(@])(?:[\w.~\[\]-]*/){3,}(?=[\w.-]{4})")


def opening_words(prompts: Sequence[Turn]) -> tuple[Turn, str, str] | None:
    """Returns the first prompt that says something, an exact piece of it, and that piece as a name."""
    candidates = [
        (prompt, *_shortened(words))
        for prompt in sorted(prompts[:_MAX_PROMPTS_TRIED], key=_only_resumes)
        for words in _sentences(prompt.text[: 10 * _MAX_NAME_LENGTH])[:_MAX_SENTENCES_TRIED]
    ]
    return min(candidates, key=lambda one: (len(one[2]) < _MIN_NAME_LENGTH, _is_vague(one[2])), default=None)


def _only_resumes(prompt: Turn) -> bool:
    words = prose.after_filler(phrases.fold(prompt.text[:_MAX_NAME_LENGTH]))
    if not (go_on := _GO_ON.match(words)):
        return False
    rest = prose.after_filler(words[go_on.end() :])
    return not (phrases.opens("task", rest) or phrases.opens("pivot", rest))


def _sentences(text: str) -> list[str]:
    """Returns the sentences without their preambles, unless that leaves nothing."""
    found = (match["words"] or "" for match in _SENTENCE.finditer(text))
    sentences = [words.strip() for words in found if re.search(r"\w", words)]
    rests = (words[preamble.end() :] for words in sentences if (preamble := _PREAMBLE.match(words)))
    return list(filter(None, rests)) or sentences


def _shortened(words: str) -> tuple[str, str]:
    """Returns the start of the words that makes a name, and that name. A long path shows only its end."""

    def shown(piece: str) -> str:
        return " ".join(_FOLDERS.sub("", piece).split()).rstrip(",")

    if len(name := shown(words)) <= _MAX_NAME_LENGTH:
        return words, name
    piece = words[:_MAX_NAME_LENGTH]  # for a script with no spaces
    for word in re.finditer(r"\S+", words):
        if len(shown(words[: word.end()])) >= _MAX_NAME_LENGTH:
            break
        piece = words[: word.end()]
    return piece, f"{shown(piece)}…"


def _is_vague(name: str) -> bool:
    return bool(_POINTS_AT_A_PASTE.search(name)) or len(prose.topic(phrases.fold(name))) < _MIN_TOPIC_WORDS
