"""Lessons in chat: landing one, taking that back, and its rate week by week."""

from datetime import timedelta

from coach.models.interface import Cost
from coach.models.metered import Caps
from handlers.core.context import Context, profile_in
from handlers.core.events import LessonsDue
from handlers.core.messages import Message
from handlers.lessons import commands as lesson_commands
from handlers.lessons import counting
from storage import people
from storage.export import everything_in
from storage.lessons import keep_ledger, ledger_in
from tests.support.bot import as_text
from tests.support.lessons import (
    DATES,
    PNPM,
    WRONG,
    ask,
    incident,
    incidents,
    routing,
    run_handler,
    saying,
)
from tests.support.player import prompts_in
from transcripts.reading import read_uploads


async def friday(person, logs):
    person.bot.next_week()
    sessions = read_uploads(list(logs.items()), person.bot.services.scrubber).sessions
    ctx = await Context.open(person.bot.services, await person.vault(), person.who)
    news = await counting.count_by_rules(ctx, ledger := await ledger_in(ctx.vault), sessions)
    keep_ledger(ctx.vault, ledger)
    await ctx.commit()
    return as_text(Message(news))


async def friday_with_model(person, logs):
    """What is said after the opening of a retro on these logs."""
    person.bot.next_week()
    return await person.upload(logs)


async def land(person, prompt):
    await person.upload(saying(prompt, count=5) | saying(count=3, first=5))
    await ask(person)
    assert "has landed" in await ask(person, "landed 1")


async def test_without_the_files_chat_says_so_and_gives_no_diff(person):
    await person.upload(saying(PNPM))
    said = await ask(person)
    assert PNPM in said and "could not read this project's instruction files" in said
    assert "```" not in person.notes.text and "Cause" not in person.notes.text
    assert "no change by that number" in await ask(person, "landed 2")


async def test_the_rate_is_kept_up_week_by_week_after_the_logs_expire(person, bot):
    await land(person, PNPM)
    assert "Too early to tell" in await friday(person, saying(count=3, week=1))
    assert await friday(person, saying(count=3, week=2)) == ""
    bot.now += timedelta(days=40)
    await people.clear_expired(bot.services.database)
    assert not await (await person.vault()).uploads.find()
    said = await friday(person, saying(count=8, week=9) | saying(PNPM, week=9, project="blog"))
    assert "less often. It came up in 5 of 8 sessions before it landed, and 0 of 14 sessions since" in said
    assert "(0%, 95% interval 0–22%)" in await ask(person, "ledger")


async def test_a_lesson_that_keeps_being_broken_goes_one_rung_higher(person):
    await land(person, PNPM)
    broken = saying("I told you, use pnpm for installs", count=3, week=1)
    assert "keeps being broken" in await friday(person, broken)
    await person.upload(broken)
    assert "Goes to a hook" in await ask(person)
    assert "It landed in the conventions file and keeps being broken" in person.notes.text


async def test_a_theme_that_a_model_found_is_counted_only_where_a_model_read(coached, bot, model):
    model.play.update(Incidents=incidents, Routes=routing())
    await land(coached, WRONG)
    said = await friday_with_model(coached, saying(WRONG, count=1, week=1) | saying(count=3, week=1, first=1))
    assert "5 of 8 sessions before it landed, and 1 of 4 sessions since" in said
    claude = bot.services.model
    bot.change(model=None)
    assert await friday(coached, saying(WRONG, count=12, week=2)) == ""
    bot.change(model=claude)
    assert "After: 1 of 4 sessions" in await ask(coached, "ledger")


async def test_the_opening_waits_for_no_model_and_the_count_stays_within_the_reviews_cap(coached, bot, model):
    model.play.update(Incidents=incidents, Routes=routing())
    await land(coached, WRONG)
    calls = len(model.requests)
    await friday(coached, saying(WRONG, week=1))
    assert len(model.requests) == calls

    await coached.upload(saying(WRONG, week=1))
    vault = await coached.vault()
    retro = await vault.retros.get((await profile_in(vault)).latest_retro)
    retro.review.cost, calls = Cost(usd=Caps().review - 0.001), len(model.requests)
    vault.retros.put(retro.id, retro)
    vault.answers.clear()
    await vault.commit()
    assert "not all of these sessions are counted" in await coached.send(LessonsDue(retro.id))
    assert len(model.requests) == calls


async def test_mistakes_that_a_model_misquotes_do_not_pass_for_a_drop(coached, model):
    model.play.update(Incidents=incidents, Routes=routing())
    await land(coached, WRONG)
    model.play["Incidents"] = lambda call: {
        "incidents": [
            incident(q | {"quote": "not so"}) for q in prompts_in(call.prompt) if q["quote"] == WRONG
        ]
    }
    said = await friday_with_model(coached, saying(WRONG, count=8, week=1) | saying(count=4, week=1, first=8))
    assert "0 of 12 sessions since. In 8 of those" in said and "less often" not in said


async def test_a_rate_leaves_out_sessions_in_which_nothing_looked_for_the_theme(person):
    await land(person, PNPM)
    await friday(person, saying(DATES, count=6, week=1))  # counted before the theme was known, and not kept
    person.bot.now += timedelta(days=40)
    await person.upload(saying(DATES, count=3, week=7))
    await ask(person)
    await ask(person, "landed 1")
    assert "Before: 3 of 3 sessions" in await ask(person, "ledger")


async def test_a_removed_project_leaves_nothing_in_the_ledger(person):
    await land(person, PNPM)
    await person.upload(saying(count=1, project="blog"))
    await ask(person, "blog")
    await run_handler(person, lesson_commands.withdraw, lambda piece: piece.project == "shop")
    held = await everything_in(await person.vault())
    ledger = held[held.index('"lesson_ledgers"') :].partition("\n ]")[0]
    assert "blog" in ledger and "shop" not in ledger and "pnpm" not in ledger


async def test_a_landing_is_taken_back_in_chat_and_a_later_one_counts_from_its_own_day(person, bot):
    await person.upload(saying(PNPM))
    await person.command("lessons")
    undo = (await person.command("lessons landed 1")).split("/retro ")[-1].split(" takes")[0]
    assert "Name a lesson that has landed" in await person.command("lessons undo 7")
    assert "has not landed" in await person.command(undo)
    assert "No lesson has landed" in await person.command("lessons ledger")
    bot.next_week()
    await person.command("lessons landed 1")
    assert "since Dec 25" in await person.command("lessons ledger")


async def test_only_the_last_of_two_landings_is_taken_back(person, bot):
    await person.upload(saying(PNPM))
    await person.command("lessons")
    await person.command("lessons landed 1")
    bot.next_week()
    await person.upload(saying(PNPM, count=3, week=1))
    await person.command("lessons")
    await person.command("lessons landed 1")
    assert "a hook in your agent since Dec 25" in await person.command("lessons ledger")
    assert "earlier landing on Dec 18" in await person.command("lessons undo 1")
