"""The answer to "is this that work?"."""

import pytest

from tests.support.logs import WEEK, as_log
from tests.support.weeks import busy_week, change, on, on_day


@pytest.mark.parametrize(
    ("verb", "told"), [("same", "stacked-coupons got 75% of your prompts"), ("other", "I see no work on it")]
)
async def test_the_answer_is_stored_and_the_priority_is_weighed_by_it(person, bot, verb, told):
    await person.upload(busy_week(41))
    await person.say("priority expiring coupons")
    bot.next_week()
    assert "Is stacked-coupons that work?" in await person.upload(busy_week(42))
    assert told in await person.say(f"{verb} work")
    assert "no open question" in await person.say(f"{verb} work")
    await person.say("notes")
    assert "that work?" not in person.notes.text
    # A further retro of that week weighs the priority afresh.
    more = on_day(42 * WEEK.days + 2, on("ann/stacked-coupons", *change("Cap the discount")), id="later")
    said = await person.upload({"later.jsonl": as_log(more)})
    assert "Your priority was" in said and "that work?" not in said
