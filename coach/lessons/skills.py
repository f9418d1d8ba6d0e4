"""Whether a workflow is worth a skill. All three measures are read from the log, none from a model."""

import json
import re
from collections.abc import Sequence

from coach.lessons.finding import Finding, Merit
from coach.lookup import Logs
from transcripts.session import Turn

MIN_MERITS = 2
MIN_STEPS = 5
_FRONT_MATTER = re.compile(r"\A\s*---\n.*?^---$", re.DOTALL | re.MULTILINE)


def merits_of(findings: Sequence[Finding], logs: Logs) -> list[Merit]:
    runs = [_calls(finding, logs) for finding in findings]
    high: dict[Merit, bool] = {
        "frequent": len({piece.session for finding in findings for piece in finding.evidence}) > 1
        or len({run[0].key for run in runs if run}) > 2,
        "complex": any(map(_is_complex, runs)),
        "brittle": any(turn.outcome in ("failed", "rejected") for run in runs for turn in run),
    }
    return [merit for merit, is_high in high.items() if is_high]


def body_of(draft: str) -> str:
    """Removes a model's own front matter, which may not parse, or may grant the skill tools."""
    return _FRONT_MATTER.sub("", draft).strip()


def path_for(name: str, agent: str) -> str:
    """Returns where this agent looks for a repository's skill."""
    return f"{'.claude' if agent == 'claude-code' else '.agents'}/skills/{name.replace('_', '-')}/SKILL.md"


def with_front_matter(name: str, description: str, body: str, *, by_name: bool) -> str:
    """With `by_name` only the person starts it, and it takes no room in the agent's context until then."""
    fields = [f"name: {name}", f"description: {json.dumps(description, ensure_ascii=False)}"]
    return "\n".join(["---", *fields, *["disable-model-invocation: true"] * by_name, "---", "", body])


def _calls(finding: Finding, logs: Logs) -> list[Turn]:
    """Returns the tool calls from the finding's first quote to its last, within one session."""
    first = finding.evidence[0]
    cited = [piece.turn for piece in finding.evidence if piece.session == first.session]
    return [
        turn
        for session, _ in logs.turns_at(first.session, first.turn)
        for turn in session.turns
        if turn.role == "tool" and min(cited) <= turn.n <= max(cited)
    ]


def _is_complex(run: list[Turn]) -> bool:
    steps = {(turn.action, turn.target) for turn in run if turn.action not in ("read", "search")}
    # A sub-agent's steps are not in the log.
    return len(steps) >= MIN_STEPS or any(turn.action == "delegate" for turn in run)
