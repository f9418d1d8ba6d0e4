"""A session outgrows the agent's memory. An occasion is a long session, or any that overflowed.

A compaction that the person asked for is housekeeping, not an overflow.
"""

from collections.abc import Iterator

from coach.signals.dialogue import Dialogue, by_agent, in_order
from coach.signals.occasion import Occasion
from coach.signals.quotes import MIN_QUOTE_LENGTH
from coach.signals.rule import Rule, in_each_session

LONG_SESSION_PROMPTS = 10
MIN_OVERFLOWS_FOR_POINT = 3


def find(dialogue: Dialogue) -> Iterator[Occasion]:
    overflows = []
    for exchange, following in dialogue.with_next():
        for index, turn in enumerate(exchange.work):
            if turn.action != "compaction":
                continue
            # Logs put the command before or after the compaction that it caused.
            asked = exchange.asks_to_compact and not any(map(by_agent, exchange.work[:index]))
            asked_after = following.asks_to_compact and not any(map(by_agent, exchange.work[index:]))
            # With no prompt before it, it is the summary that a continued session starts from.
            if exchange.prompt and not asked and not asked_after:
                overflows.append((exchange, turn))
    spoken = [exchange for exchange in dialogue.exchanges if exchange.spoken]
    if overflows:
        exchange, turn = overflows[-1]
        # "go on" would not show what the session had come to.
        telling = [
            one
            for one in spoken
            if one.prompt and one.prompt.n < turn.n and len(one.words.strip()) >= MIN_QUOTE_LENGTH
        ]
        prompts = [piece for one in telling[:1] + telling[-1:] or [exchange] for piece in dialogue.asked(one)]
        evidence = in_order(*prompts, dialogue.quote(turn))
        # Any long task overflows once or twice, so that weighs too little for a point.
        is_a_point = telling and len(overflows) >= MIN_OVERFLOWS_FOR_POINT
        weight = round(0.14 + 0.1 * min(len(overflows), 4), 2) if is_a_point else 0.24
        yield Occasion(
            "context_overflow",
            True,
            evidence,
            dialogue.about(turn),
            len(overflows),
            weight,
            tokens=dialogue.tokens_read,
        )
    elif len(spoken) >= LONG_SESSION_PROMPTS and any(turn.outcome == "ok" for turn in dialogue.session.turns):
        yield Occasion("context_overflow", False, dialogue.asked(spoken[-1]), weight=0.1)


RULE = Rule(in_each_session(find), criterion="context_management", section="friction", over_when_it_ends=True)
