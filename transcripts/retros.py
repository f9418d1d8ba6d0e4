"""Leaves out a retro that was held inside the agent, through `retrocoach mcp`. It is not work."""

import re
from collections.abc import Iterator
from datetime import timedelta

from transcripts.draft import Draft, Step

# Each agent puts a prefix of its own before a server's tools.
_OUR_TOOL = re.compile(r"retrocoach_(?:start|say|read|answer|continue|review)\b")
_OUR_COMMANDS = ("/retrocoach:", "/mcp__retrocoach")
_BARE_COMMAND = re.compile(r"/[\w:-]+")
_TALK = (None, "ask", "interruption", "compaction")
_MAX_PAUSE = timedelta(hours=1)


def without_retros(drafts: list[Draft]) -> list[Draft]:
    """Returns the drafts that hold any work. A retro's steps keep their numbers, and make no turns."""
    return [draft for draft in drafts if not any(map(_is_ours, draft.steps)) or _keep_work(draft)]


def _keep_work(draft: Draft) -> bool:
    """Marks the retro's steps, and returns whether any work is left.

    The agent may answer a remark without passing it on, so a retro lasts until a tool of another kind is
    used, or until a long pause.
    """
    last: Step | None = None  # of a retro that is still going on
    for steps in _exchanges(draft.steps):
        first_ours = next((place for place, step in enumerate(steps) if _is_ours(step)), None)
        if first_ours is None and not (last and _only_talks_on(last, steps)):
            last = None
            continue
        # One prompt can ask for a change and for the retro. What the agent says from then on may be either.
        has_work = any(step.action == "edit" for step in steps)
        for place, step in enumerate(steps):
            is_late_reply = step.role == "agent" and place > (first_ours or 0)
            step.copied |= not has_work or _is_ours(step) or is_late_reply
        last = steps[-1]
    return any(not (step.copied or _BARE_COMMAND.fullmatch(step.text)) for step in draft.steps)


def _exchanges(steps: list[Step]) -> Iterator[list[Step]]:
    """Yields each prompt with the steps up to the next."""
    starts = [0, *(place for place, step in enumerate(steps) if place and step.role == "human")]
    return (steps[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))


def _only_talks_on(last: Step, steps: list[Step]) -> bool:
    is_soon = not (last.at and steps[0].at) or steps[0].at - last.at < _MAX_PAUSE
    return is_soon and all(step.action in _TALK for step in steps)


def _is_ours(step: Step) -> bool:
    if step.role == "human":
        return step.text.startswith(_OUR_COMMANDS)
    return step.action == "other" and bool(_OUR_TOOL.search(step.text))
