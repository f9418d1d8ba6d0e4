"""A request that is typed again and again becomes a skill, which the person starts by its name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from coach.evidence import Evidence
from coach.lessons import skills
from coach.lessons.finding import Edit, Finding
from coach.lessons.guides import has_placeholder
from coach.lookup import Logs
from coach.results import make_id
from coach.signals import phrases, prose
from coach.signals.dialogue import Dialogue, Exchange, completed
from coach.signals.occasion import Occasion
from coach.signals.repeated_chore import chore_of
from coach_prompts.texts import Catalogue

# Not the names of the agents' own commands, such as `/review`.
_NAMES = {
    "review": "review_changes",
    "comments": "address_comments",
    "tests": "add_tests",
    "rebase": "rebase_branch",
    "pull_request": "open_pull_request",
    "commit": "commit_changes",
}
_POLITE = re.compile(r"(?:ok,? )?(?:can|could) (?:we|you) (?:please )?([^?]+)\??", re.I)
_MAX_NAME_WORDS = 3
_MAX_STEPS = 6
_MAX_STEP_LENGTH = 80

Run = tuple[Dialogue, Exchange]


def find(signals: Sequence[Occasion], logs: Logs, catalogue: Catalogue) -> Iterator[Finding]:
    """Yields one finding for each chore, however many weeks it was typed in.

    Its edit is the skill that rules can write: the request in the person's words, and its usual commands.
    """
    typed = {signal.evidence[0].key for signal in signals if signal.kind == "repeated_chore"}
    runs: dict[str, list[Run]] = {}
    for dialogue in map(Dialogue, logs.sessions if typed else ()):
        for exchange in dialogue.exchanges:
            if exchange.agent_acted and (chore := chore_of(exchange)):
                runs.setdefault(chore, []).append((dialogue, exchange))
    for chore, own in runs.items():
        asked = [piece for dialogue, exchange in own for piece in dialogue.asked(exchange)]
        if not typed.isdisjoint(piece.key for piece in asked):
            asked.sort(key=lambda piece: piece.at.timestamp() if piece.at else 0)
            yield _finding(chore, own, asked, logs, catalogue)


def _finding(chore: str, runs: list[Run], asked: list[Evidence], logs: Logs, catalogue: Catalogue) -> Finding:
    wordings = [" ".join(logs.text_of(piece).split()) for piece in asked]
    request = _most_typical([text for text in wordings if not has_placeholder(text)] or wordings)
    if polite := _POLITE.fullmatch(request):
        request = f"{polite[1][0].upper()}{polite[1][1:]}."
    lines = [request, "", catalogue.text("skill-arguments")]
    if steps := _usual_commands(runs):
        lines += ["", catalogue.text("skill-usual-commands"), *(f"- `{step}`" for step in steps)]
    # A skill's name must be in Latin letters.
    id, words = make_id("chore", chore), re.findall(r"[a-z]{3,}", phrases.blank("common", request.lower()))
    name = _NAMES.get(chore) or "_".join(words[:_MAX_NAME_WORDS]) or f"chore_{id[:4]}"
    return Finding(
        id=id,
        source="session",
        kind="chore",
        title=catalogue.text("lesson-chore-title", times=len(asked)),
        what=catalogue.text("lesson-chore-what", sessions=len({piece.session for piece in asked})),
        evidence=[asked[0], *asked[1:][-2:]],
        rule=request,
        repeats=len(asked),
        theme=name,
        edit=Edit(skills.path_for(name, runs[0][0].session.agent), "\n".join(lines)),
    )


def _most_typical(wordings: list[str]) -> str:
    """Returns the one that has most in common with the rest, and so the least of one day's detail."""
    topics = [prose.topic(prose.own_words(text)) for text in wordings]
    shared = [sum(prose.likeness(own, other) for other in topics) for own in topics]
    return wordings[shared.index(max(shared))]


def _usual_commands(runs: list[Run]) -> list[str]:
    """Returns the commands that worked in at least half of the runs, in the order of their first use."""
    counts: Counter[str] = Counter()
    for _, exchange in runs:
        # As typed, since a parsed command has lost its wrapper, such as `uv run`.
        lines = (turn.target for turn in exchange.work if turn.action == "shell" and completed(turn))
        steps = (step.partition(" 2>&1")[0].strip() for line in lines for step in line.split(" && "))
        counts.update(dict.fromkeys(filter(_is_plain, steps), 1))
    return [step for step, count in counts.items() if 2 * count >= len(runs)][:_MAX_STEPS]


def _is_plain(step: str) -> bool:
    is_short = 0 < len(step) <= _MAX_STEP_LENGTH and not {"`", "\n"} & set(step)
    return is_short and not step.startswith("cd ") and not has_placeholder(step)
