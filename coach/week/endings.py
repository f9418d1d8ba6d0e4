"""Reads how a work item ended from its last turns. Where they show little, it says little."""

import re
from collections.abc import Sequence

from coach.evidence import Evidence
from coach.signals import commands
from coach.signals.dialogue import edited
from coach.signals.quotes import quote
from coach.week.assignment import Stretch
from coach.week.values import Ending
from transcripts.session import Turn

SHIPPED: tuple[Ending, ...] = ("merged", "released", "pull_request", "pushed")  # the furthest first
UNFINISHED: tuple[Ending, ...] = ("failed_check", "question", "interrupted")

_MAY_SHIP_OR_COMMIT = re.compile(r"push|commit|merge|create|publish|upload|deploy|--prod|railway")
_SHIPPING: list[tuple[Ending, re.Pattern[str]]] = [
    ("merged", re.compile(r"(?:gh pr|glab mr) merge(?!.* --(?:auto|disable-auto))")),
    ("pull_request", re.compile(r"(?:gh pr|glab mr) create")),
    ("pushed", re.compile(r"git push")),
    ("released", re.compile(r"(?!gh pr|glab mr)")),
]
# Notes and scratch files outside the project are not changes to it. Paths inside it are relative.
_OUTSIDE_PROJECT = re.compile(r"(?:/private)?/(?:tmp|var)/|\S*\.claude/(?:plans|projects)/")
_COURTESY = re.compile(
    r"anything else|something else|any (?:other|specific|further)|что-(?:то|нибудь) ещ", re.I
)


def ending_of(stretches: Sequence[Stretch]) -> tuple[Ending, Evidence | None]:
    """Returns the ending of a work item, and the turn that shows it. The stretches are in order of time."""
    last = stretches[-1]
    change, change_evidence = _last_change(stretches)
    if change not in SHIPPED and (stop := _stop(last)):
        ending, turn = stop
        return ending, quote(last.session, turn, len(turn.text) - 1 if ending == "question" else 0)
    return change, change_evidence


def _last_change(stretches: Sequence[Stretch]) -> tuple[Ending, Evidence | None]:
    """Returns the furthest that the work went after its last edit."""
    reached: dict[Ending, Evidence] = {}
    for stretch, turn in ((s, turn) for s in reversed(stretches) for turn in reversed(s.turns)):
        if _is_edit(turn):
            reached.setdefault("edits", quote(stretch.session, turn))
            break
        for step, position in reversed(_steps(turn)):
            # A push does not hold a commit that was made after it.
            if "committed" not in reached or reached.keys() & set(SHIPPED):
                reached.setdefault(step, quote(stretch.session, turn, position))
    furthest: tuple[Ending, ...] = (*SHIPPED, "committed", "edits")
    for ending in furthest:
        if ending in reached:
            return ending, reached[ending]
    last = stretches[-1]
    spoken = [turn for turn in last.turns if turn.text.strip()]
    return "no_edits", quote(last.session, spoken[-1]) if spoken else None


def _steps(turn: Turn) -> list[tuple[Ending, int]]:
    """Returns the commits and shipping that a turn is seen to have done, each with its place in the text."""
    if turn.action not in ("shell", "escape") or turn.outcome != "ok" or not turn.text.strip():
        return []
    if not _MAY_SHIP_OR_COMMIT.search(turn.target):
        return []
    steps: list[tuple[Ending, int]] = []
    for command in commands.parse(turn.target):
        if command.does in ("ship", "force_push"):
            shipping = (ending for ending, pattern in _SHIPPING if pattern.match(command.text))
            steps += [(ending, command.position(turn.text)) for ending in shipping][:1]
        elif command.does == "save" and command.text.startswith("git commit"):
            steps.append(("committed", command.position(turn.text)))
    return steps


def _stop(stretch: Stretch) -> tuple[Ending, Turn] | None:
    """Returns what a stretch stopped on, if it plainly stopped short."""
    turns = [t for t in stretch.turns if t.text.strip() and t.action not in ("outside_edit", "compaction")]
    if not turns or stretch.is_followed:
        return None
    final = turns[-1]
    if final.action == "ask" and not final.target:
        return "plan", final
    if final.action == "interruption" or final.outcome in ("rejected", "interrupted"):
        return "interrupted", final
    if final.role != "agent":
        return None  # the log was copied while the agent was at work
    # After a change, a question is mostly an offer of more. Without one, the agent waits for a decision.
    last_line = final.text.rstrip(" *_\n").rpartition("\n")[2]
    if last_line.endswith(("?", "？")) and not _COURTESY.search(last_line) and not any(map(_is_edit, turns)):
        return "question", final
    for turn in reversed(turns):
        if _is_edit(turn):
            break
        if turn.action == "shell" and any(c.does in ("test", "build") for c in commands.parse(turn.target)):
            return ("failed_check", turn) if turn.outcome == "failed" else None
    return None


def _is_edit(turn: Turn) -> bool:
    return edited(turn) and bool(turn.text.strip()) and not _OUTSIDE_PROJECT.match(turn.target)
