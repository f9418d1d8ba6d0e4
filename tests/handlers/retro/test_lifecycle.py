"""When new logs or a new model start a retro, and when they join the open one."""

from datetime import timedelta

from tests.support.logs import first_week, pushes


async def test_one_more_file_joins_a_retro_that_nobody_has_answered(person, bot):
    await person.upload(first_week())
    thread = person.thread
    bot.now += timedelta(minutes=2)
    said = await person.upload(pushes(0, True))
    assert "4 sessions" in said and "Still open" not in said and person.thread == thread


async def test_a_week_reviewed_by_rules_can_be_read_again_once_there_is_a_model(person, bot, model):
    await person.upload(first_week())
    bot.use(model)
    await person.say("retry")
    assert "About moving on" in await person.say("agree")


async def test_a_button_of_a_review_that_was_replaced_says_so(person, bot, model):
    await person.upload(first_week())
    older = person.button("show 1")
    bot.use(model)
    await person.say("retry")
    await person.say("agree")
    assert "no longer in this retro" in await person.send(older)
