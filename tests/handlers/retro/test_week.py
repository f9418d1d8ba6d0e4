"""The week in chat: ahead of the review, on request, and after a withdrawal."""

import asyncio

import msgspec
import pytest

from coach.review.pipeline import Reviewer
from handlers.core.chat import SendLater
from handlers.core.events import HomeOpened
from storage import logs
from tests.support.bot import as_text
from tests.support.logs import as_log
from tests.support.player import collected_quotes, judgement, observation
from tests.support.sessions import you
from tests.support.weeks import busy_week, change, on, on_day

HEADING = "Week 10 · Mar"


async def stored_retros(person):
    return msgspec.json.encode(await (await person.vault()).retros.find()).decode()


async def test_the_week_is_in_the_thread_before_the_review_starts_and_only_once(person, bot, monkeypatch):
    threads, posted, post, review = [], asyncio.Event(), bot.chat.post, Reviewer.review

    async def watching(user, message, **how):
        if as_text(message).startswith(HEADING):
            threads.append(how["thread"])
            posted.set()
        return await post(user, message, **how)

    async def review_after_the_post(*given):
        await asyncio.wait_for(posted.wait(), 10)
        return await review(*given)

    bot.chat.post = watching
    monkeypatch.setattr(Reviewer, "review", review_after_the_post)
    said = await person.upload(busy_week())
    assert "stacked-coupons (shop)\n75% · 3 prompts · 8 min · pushed, Mon" in said
    assert "[Write the notes]" in said and threads == [person.thread]
    assert [m.picture.png[:4] for m in person.messages if m.picture] == [b"\x89PNG"]


async def test_a_review_that_is_made_again_does_not_repeat_the_week(person, bot, model):
    await person.upload(busy_week())
    bot.use(model)
    await person.agree()
    assert HEADING not in await person.say("retry") and model.requests


async def test_a_picture_that_the_chat_puts_off_holds_up_nothing(person, bot):
    post = bot.chat.post

    async def limited(user, message, **how):
        if message.picture:
            raise SendLater(60)
        return await post(user, message, **how)

    bot.chat.post = limited
    said = await person.upload(busy_week())
    assert HEADING in said and "[Write the notes]" in said


async def test_the_retro_and_its_notes_take_the_week_of_the_logs(person, bot):
    bot.next_week()
    assert "week 10" in await person.upload(busy_week())
    await person.say("notes")
    assert person.notes.name == "retro-notes-2026-W10.md"


async def test_the_command_shows_the_latest_week_and_opens_no_older_sessions(person, bot, monkeypatch):
    assert "no logs" in await person.command("week")
    await person.upload(busy_week(-4) | {f"last-{name}": log for name, log in busy_week(-1).items()})
    await person.upload(busy_week())
    opened, read = [], logs.read_in_batches
    monkeypatch.setattr(logs, "read_in_batches", lambda *given: opened.extend(given[2]) or read(*given))
    said = await person.command("week")
    assert said.startswith(HEADING) and "Before that (Feb 23, 2026 to Feb 24, 2026): 4 prompts" in said
    assert sorted(opened) == ["coupons--1", "coupons-0", "invoices--1", "invoices-0"]
    assert "stacked-coupons" in await person.send(HomeOpened())
    await person.command("report")
    assert "stacked-coupons" in person.notes.text


@pytest.mark.parametrize("how", ["upload", "project"])
async def test_removed_logs_leave_no_work_item_name_or_figure(person, bot, how):
    await person.upload(busy_week())
    ref = person.ref
    await person.say("priority ship PAY-7")
    bot.next_week()
    await person.upload(busy_week(1))
    second = person.ref
    assert "stacked-coupons" in await stored_retros(person)
    if how == "project":
        await person.command("remove project shop")
    else:
        for each in (ref, second):
            await person.edit(each, "", [f"{each}-invoices.jsonl"])
    stored = await stored_retros(person)
    assert "stacked-coupons" not in stored and "invoice-footer" in stored
    for said in (await person.command("week"), await person.send(HomeOpened())):
        assert "coupons" not in said and "\n1 prompt · 2 min" in said and "): 1 prompt · 2 min" in said


async def test_a_week_that_waits_to_be_sent_is_dropped_with_its_logs(person, bot):
    post = bot.chat.post

    async def down(user, message, **how):
        raise SendLater(60)

    bot.chat.post = down
    await person.upload(busy_week())
    await person.delete(person.ref)
    bot.chat.post = post
    bot.next_week()
    await bot.settle()
    assert "Withdrawn" in person.transcript and "stacked-coupons" not in person.transcript
    assert not any(message.picture for message in person.messages)


async def test_a_retro_shows_a_short_week_and_one_count_of_prompts(person):
    steps = [on(f"ann/feature-{name}", *change()) for name in "abcde"]
    said = await person.upload({"log.jsonl": as_log(on_day(0, *steps, you("/exit"), id="a"))})
    assert "\n5 prompts" in said and "1 session, 5 prompts" in said
    assert "And 2 more" in said and "Housekeeping" not in said
    whole = await person.command("week")
    assert whole.count("feature-") == 5 and "Housekeeping" in whole


def pasting(week, times):
    comments = [change(f"nit: the name of helper {week}{n} hides what it returns") for n in range(times)]
    return {"log.jsonl": as_log(on_day(7 * week, change(), *comments, id=f"week-{week}"))}


@pytest.mark.parametrize("pasted_again", [0, 3])
async def test_a_habit_is_still_open_only_if_the_new_logs_show_it(person, bot, pasted_again):
    assert "1. You carry review comments" in await person.upload(pasting(0, 3))
    bot.next_week()
    said = await person.upload(pasting(1, pasted_again))
    assert "helper 0" not in said
    expected = "Still open from week 10: You carry review comments to the agent by hand. It happened 3 more"
    assert expected in said and "helper 1" in said if pasted_again else "Still open" not in said


async def test_a_signal_does_not_count_towards_what_a_model_made_of_it(person, bot, model):
    def about_a_comment(call):
        quote = next(one for one in collected_quotes(call) if "helper" in one["quote"])
        point = observation(quote, "mistaken_comment", signal="review_relayed")
        return judgement(call) | {"observations": [point]}

    bot.use(model)
    await person.agree()
    model.play["Judgement"] = about_a_comment
    assert "1. About" in await person.upload(pasting(0, 3))
    *_, retro = (await (await person.vault()).retros.find()).values()
    assert retro.review.observations[0].signal == "review_relayed"
    bot.next_week()
    model.play["Judgement"] = lambda call: judgement(call) | {"observations": []}
    assert "It happened 3 more" not in await person.upload(pasting(1, 3))


async def test_another_repeated_instruction_is_not_taken_for_last_weeks(person, bot):
    def saying(week, wish):
        steps = [change(f"Add the {part}, and {wish}") for part in ("refunds", "taxes")]
        return {"log.jsonl": as_log(on_day(7 * week, *steps, id=f"week-{week}"))}

    assert "You said “keep it simple” twice" in await person.upload(saying(0, "keep it simple"))
    bot.next_week()
    said = await person.upload(saying(1, "no duplicate code"))
    assert "“no duplicate code” twice" in said and "also came up" not in said and "Still open" not in said


async def test_removing_one_checkout_removes_the_item_that_it_shared_with_another(person):
    sessions = [
        on_day(day, on("ann/coupons", *change()), id=f"coupons{day}", project=project)
        for day, project in enumerate(["shop", "shop-2"])
    ]
    await person.upload({f"{one.id}.jsonl": as_log(one) for one in sessions})
    assert "shop-2" in await stored_retros(person)
    await person.command("remove project shop-2")
    assert "shop-2" not in await stored_retros(person)


async def test_a_later_week_counts_the_time_of_a_session_that_only_carries_out_a_plan(person, bot):
    await person.upload(busy_week())
    await person.say("notes")
    bot.next_week()
    planned = as_log(on_day(9, on("ann/stacked-coupons", *change("Implement the plan")), id="planned"))
    planned = planned.replace(b'"type": "user",', b'"type": "user", "planContent": "# Coupons",', 1)
    said = await person.upload(busy_week(1) | {"planned.jsonl": planned})
    assert "stacked-coupons (shop)\n75% · 3 prompts · 9 min" in said


async def test_the_week_before_has_the_projects_that_this_week_lacks(person, bot):
    await person.upload(busy_week())
    await person.say("notes")
    bot.next_week()
    said = await person.upload({"coupons.jsonl": busy_week(1)["coupons.jsonl"]})
    assert "Before that (Mar 2, 2026 to Mar 3, 2026): 4 prompts · 10 min." in said
    *_, retro = (await (await person.vault()).retros.find()).values()
    assert retro.review.week.previous.prompts == 4


async def test_the_command_shows_a_retros_week_that_ran_into_monday_until_more_work_comes(person):
    tax = {f"{day}.jsonl": as_log(on_day(day, on("ann/tax", *change()), id=f"tax-{day}")) for day in (4, 7)}
    await person.upload(busy_week() | tax)
    assert "6 prompts" in (await person.command("week")).splitlines()[1]
    await person.upload(busy_week(1))
    assert (await person.command("week")).startswith("Week 11")


async def test_the_notes_say_where_the_work_went_and_not_how_long_it_took(person):
    await person.upload(busy_week())
    await person.say("notes")
    assert "(shop)**: 75% · 3 prompts · pushed, Mon" in person.notes.text
    assert " min" not in person.notes.text


async def test_months_of_logs_are_not_titled_as_a_week(person):
    said = await person.upload(busy_week() | {f"old-{name}": log for name, log in busy_week(-9).items()})
    assert "Your review · 4 sessions" in said


async def test_a_week_with_nothing_to_raise_still_ends_on_something_to_do(person):
    said = await person.upload({"quiet.jsonl": as_log(on_day(0, change(), id="quiet"))})
    assert "found nothing" in said and "priority <what matters most>" in said
