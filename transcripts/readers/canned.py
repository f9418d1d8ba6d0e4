"""Prompts that an agent writes for the person when they pick a command, and logs with no mark."""

import re

from transcripts.patterns import pattern

_INIT = (
    "Generate a file named AGENTS.md that serves as a contributor guide for this repository.\n",
    "You are an AI agent that brings the power of Gemini directly into the terminal. Your task is",
    "Create or update `AGENTS.md` for this repository.\n",
    "You are Qwen Code, an interactive CLI agent. Analyze the current directory and generate",
)
# Spec Kit's commands put what was typed after them into a template. Nothing says which command it was.
_SPEC_KIT_HINT = "You **MUST** consider the user input before proceeding"
_SPEC_KIT = r"(?s)(?:---\n.{0,2000}?\n---\s+)?## User Input\n\n```text\n(.*?)```\n\nYou \*\*MUST"
_PLAN = re.compile(r"PLEASE IMPLEMENT THIS PLAN:\s+#|A previous agent produced the plan below to accomplish")
# Cursor's Build button, after the plan's title if any.
_BUILD = (
    r"(?:.*\n\n)?Implement the (?:plan as specified, it is attached.*\s++.*"
    r"|following to-dos from the plan \(the plan is attached(?s:.*))"
    r"completed all the (?:assigned )?to-dos\.\Z"
)


def as_typed(text: str) -> str:
    """Returns the command if the text is its expansion, and otherwise the text."""
    is_filled_in = _SPEC_KIT_HINT in text and "```text\n$ARGUMENTS" not in text  # or else it was pasted
    if is_filled_in and (expansion := pattern(_SPEC_KIT).match(text)):
        return f"/speckit {expansion[1].strip()}".strip()
    return "/init" if text.startswith(_INIT) else text


def is_plan(text: str) -> bool:
    """Whether the text hands the agent a plan of its own, once the person has approved that."""
    return bool(_PLAN.match(text) or (text.endswith(" to-dos.") and pattern(_BUILD).match(text)))
