"""The same request is typed again and again.

An occasion is a chore that is typed often in one calendar week, or a run started by a saved command.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from coach.evidence import Evidence
from coach.signals import phrases, prose
from coach.signals.dialogue import Dialogue, Exchange
from coach.signals.occasion import Occasion
from coach.signals.relaying import is_sent_again
from coach.signals.rule import Rule

MIN_TIMES = 4
MIN_SESSIONS = 3
# A longer prompt is a task of its own, whatever chore it mentions.
MAX_PROMPT_LENGTH = 200
# With fewer, a prompt is an answer such as "yes, go ahead".
MIN_STEMS = 3


def find(dialogues: Sequence[Dialogue]) -> Iterator[Occasion]:
    typed: defaultdict[tuple[str, int, int], list[Evidence]] = defaultdict(list)
    for dialogue in dialogues:
        for exchange, following in dialogue.with_next():
            prompt = exchange.prompt
            if prompt is None or prompt.at is None or is_sent_again(exchange, following):
                continue
            if exchange.is_command:
                if any(turn.action in ("shell", "edit", "delegate") for turn in exchange.work):
                    yield Occasion("repeated_chore", False, dialogue.asked(exchange), weight=0.1)
            elif chore := chore_of(exchange):
                year, week, _ = prompt.at.isocalendar()
                typed[chore, year, week].append(dialogue.quote(prompt))
    for requests in typed.values():
        if len(requests) >= MIN_TIMES and len({piece.session for piece in requests}) >= MIN_SESSIONS:
            requests.sort(key=lambda piece: piece.at.timestamp() if piece.at else 0)
            weight = round(min(0.3 + 0.03 * len(requests), 0.6), 2)
            yield Occasion("repeated_chore", True, [requests[0], *requests[-2:]], "", len(requests), weight)


def chore_of(exchange: Exchange) -> str:
    """Returns what two requests for one chore share: its name if it is a known one, or else its stems."""
    if exchange.spoken is None or len(exchange.spoken.text) > MAX_PROMPT_LENGTH or exchange.carried:
        return ""
    if known := phrases.find("chore", exchange.claims.strip()):
        return known.lastgroup or ""
    stems = prose.topic(exchange.words)
    return " ".join(sorted(stems)) if len(stems) >= MIN_STEMS else ""


RULE = Rule(find, criterion="context_management", section="friction")
