"""A pull request's retro is discussed and corrected as any other is."""

from datetime import timedelta

from handlers.core.services import Provider
from storage.lessons import ledger_in
from tests.bot.github.scenes import CAUGHT
from tests.support.logs import first_week
from tests.support.player import prompts_in, reply

PLACED = f"> {CAUGHT} (a reviewer · thread on cart.py:1"


async def hits(person):
    return [len(theme.hits) for theme in (await ledger_in(await person.vault())).themes]


async def test_a_point_is_discussed_withdrawn_and_brought_back(bot, author, shop, reader):
    await author.upload(first_week())
    bot.now += timedelta(minutes=5)
    url = shop.pull().merge().url
    assert "[Right] [Wrong] [Deliberate] [Show me]" in await author.command(f"pr {url}")
    bot.now += timedelta(hours=3)
    assert PLACED in await author.say("show 1")
    reader.play["Reply"] = lambda call: reply("It came up in review.", prompts_in(call.prompt)[:1])
    assert PLACED in await author.say("was that really on me?")
    assert "a reviewer · thread on cart.py:1" in reader.requests[-1].prompt

    assert "withdrawn 1" in await author.say("wrong 1 the ticket asked for floats")
    assert await hits(author) == [0]
    await author.press("right 1")
    assert await hits(author) == [1]
    await author.say("notes")
    assert "Pull request acme/shop#" in author.notes.text and "a reviewer" in author.notes.text
    assert "a pull request" in await author.command("history")
    assert "8 prompts" in await author.command("week")  # the weekly retro is still the latest of its kind


async def test_what_was_deliberate_is_not_raised_in_the_next_pull_request(author, shop):
    await author.command(f"pr {shop.pull().merge().url}")
    await author.press("deliberate 1")
    assert CAUGHT not in await author.command(f"pr {shop.pull().merge().url}")
    assert await hits(author) == [0]


async def test_with_no_model_a_comment_is_a_point_and_goes_with_its_project(bot, author, shop):
    services = bot.services
    bot.change(model=None, provider=Provider())
    await author.command(f"pr {shop.pull().merge().url}")
    assert "Kept for the notes" in await author.say("1: the ticket never said which unit")
    await author.say("notes")
    assert "which unit" in author.notes.text and "a reviewer" in author.notes.text
    for command in ("status", "report", "week", "trajectory", "scores", "more", "advice", "export"):
        assert "went wrong" not in await author.command(command)
    await author.command("remove project shop")
    await author.command("export")
    assert not any(gone in author.notes.text for gone in (CAUGHT, "cart.py", "acme/shop"))
    bot.services = services
