"""Shares out a review's budget, so that what the collectors bring back can always be judged."""

from collections.abc import Sequence

from coach.models.metered import Metered

COLLECTOR_TOKENS = 8000
# The judge and the critic get these if the caps pay for it, and are never asked with less than the minimum.
ANSWER_TOKENS, CRITIC_TOKENS, MIN_ANSWER_TOKENS = 12_000, 8000, 4000
# Beside the facts and the memory, which both are sent. The judge's least holds the rubric and one batch.
MIN_JUDGE_BYTES, MAX_JUDGE_BYTES = 32_000, 320_000
MIN_CRITIC_BYTES, MAX_CRITIC_BYTES = 20_000, 150_000
_MAX_MOMENT_BYTES_A_BATCH = COLLECTOR_TOKENS * 4

# Of what is left once the smallest judgement and critique are paid for.
_MIN_JUDGE_SHARE = 0.3
_CRITIC_SHARE = 0.1
_SIFTER_SHARE = 0.1

# An assumption, not a measurement: a call costs half of its worst case.
LIKELY_SHARE_OF_CEILING = 0.5
_SHORT_SESSION_BYTES = 5000
_USUAL_KNOWN_BYTES = 4000  # the facts and the memory
_USUAL_WEEK = [85_000] * 16  # the bytes of each batch, about as in the 500 prompts of `make bench-week`


def judging_cost(model: Metered, known_bytes: int = 0, answer_tokens: int = MIN_ANSWER_TOKENS) -> float:
    """Returns the worst-case dollars of the smallest judgement and critique."""
    judge = model.ceiling("judge", known_bytes + MIN_JUDGE_BYTES, answer_tokens)
    return judge + model.ceiling("critic", known_bytes + MIN_CRITIC_BYTES, answer_tokens)


def min_review_cost(model: Metered) -> float:
    """Returns the cap in dollars under which not even a short session can be read and judged."""
    return _cap_for_collectors(model, model.ceiling("collector", _SHORT_SESSION_BYTES, COLLECTOR_TOKENS))


def usual_week_cost(model: Metered) -> float:
    """Returns the cap in dollars under which a week of 500 prompts will probably not be read in full."""
    worst = sum(model.ceiling("collector", size, COLLECTOR_TOKENS) for size in _USUAL_WEEK)
    return _cap_for_collectors(model, worst * LIKELY_SHARE_OF_CEILING)


def _cap_for_collectors(model: Metered, usd: float) -> float:
    return judging_cost(model, _USUAL_KNOWN_BYTES) + usd / (
        1 - _MIN_JUDGE_SHARE - _CRITIC_SHARE - _SIFTER_SHARE
    )


async def reserve_for_judging(
    model: Metered, known_bytes: int, moment_bytes: int, batch_bytes: Sequence[int] = ()
) -> None:
    """Reserves money for the sifter, the judge and the critic, in place of any earlier reservation.

    `moment_bytes` is what there is to judge so far, and `batch_bytes` the size of each batch still to be
    read. If the caps leave too little for judging, the collectors get nothing, and no call is made.
    """
    spare = max(await model.available() - judging_cost(model, known_bytes), 0)
    batches = [model.ceiling("collector", size, COLLECTOR_TOKENS) for size in batch_bytes]
    collectors = sum(batches) + 2 * max(batches, default=0)  # and one retry, with twice the tokens
    share = max(spare * _MIN_JUDGE_SHARE, spare * (1 - _SIFTER_SHARE - _CRITIC_SHARE) - collectors)
    model.reserve("sifter", spare * _SIFTER_SHARE)

    least_bytes = known_bytes + MIN_JUDGE_BYTES
    moment_bytes += len(batch_bytes) * _MAX_MOMENT_BYTES_A_BATCH
    most_bytes = known_bytes + min(MIN_JUDGE_BYTES + moment_bytes, MAX_JUDGE_BYTES)
    judge = model.ceiling("judge", least_bytes, MIN_ANSWER_TOKENS) + share
    full_judge = model.ceiling("judge", most_bytes, ANSWER_TOKENS)
    if judge >= full_judge:
        model.reserve("judge", full_judge)
    else:
        # A full answer is paid for first. The moments are sifted down to what the rest pays for.
        affordable = model.affordable_bytes("judge", ANSWER_TOKENS, judge, most_bytes)
        model.reserve("judge", judge, max(affordable, least_bytes))

    critic = model.ceiling("critic", known_bytes + MIN_CRITIC_BYTES, MIN_ANSWER_TOKENS)
    full_critic = model.ceiling("critic", known_bytes + MAX_CRITIC_BYTES, CRITIC_TOKENS)
    model.reserve("critic", min(critic + spare * _CRITIC_SHARE, full_critic))
