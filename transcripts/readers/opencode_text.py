"""What OpenCode's commands and its best-known plugin, Oh My OpenCode, write into a person's message."""

import re

BY_HAND = "The following tool was executed by the user"

_INIT = "Please analyze this codebase and create an AGENTS.md file containing:\n"
_REVIEW = re.compile(r"You are a code reviewer\. [^\n]*+\s++---\s++Input:(.*?)\n---\s++## ", re.DOTALL)
_RULE = "\n\n---\n\n"
# A keyword in the prompt makes the plugin put instructions before or after it, with a rule between.
_MODE = re.compile(
    rf"(?:\A|(?<=\n\n))(?:<ultrawork-mode>.*?(?:</ultrawork-mode>|\Z)"
    rf"|\[(?:search|analyze)-mode\]\n[A-Z]{{4}}.*?(?={_RULE}|\Z))",
    re.DOTALL,
)
_LOOSE_RULES = re.compile(r"\A(?:\s*+---\n)++|(?:(?<!\n)\n++---){1,9}\s*+\Z")


def as_typed(text: str) -> str:
    if _RULE in text and (rest := _MODE.sub("", text)) != text:
        text = _LOOSE_RULES.sub("", rest.strip() + "\n").strip()
    if _REVIEW.match(text):
        return command("review", text)
    return "/init" if text.startswith(_INIT) else text


def command(name: str, expansion: str) -> str:
    """Returns a command as it was typed. Its arguments are known only where its template is."""
    review = _REVIEW.match(expansion)
    return f"/{name} {review[1].strip() if review else ''}".strip()
