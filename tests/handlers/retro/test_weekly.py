import asyncio
import random
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from handlers.core.events import HomeOpened, Pushed
from handlers.intake import receive
from scheduler.alarms import tick
from scheduler.inline import run_inline
from storage.database import Database
from storage.queue import attempts, inbox
from tests.support.bot import Person, as_text
from tests.support.logs import FRIDAY, KEY_QUESTION, WEEK, as_log, first_week, pushes
from tests.support.weeks import change, on, on_day
from transcripts.reading import read_uploads

NEXT_FRIDAY = FRIDAY + WEEK
HOUR = timedelta(hours=1)


async def run_due(services):
    for person in dict.fromkeys(due.person for due in await attempts.due(services.database, ["slack"])):
        await run_inline(services, person)


async def at(person, moment):
    """What the bot says unasked when the clock reaches that moment."""
    before, person.bot.now = len(person.messages), moment
    await person.bot.tick()
    return "\n".join(map(as_text, person.messages[before:]))


async def push(person, files):
    extract = read_uploads(files.items(), person.bot.services.scrubber)
    return await person.send(Pushed("laptop", "".join(files), extract))


async def test_the_schedule_is_offered_at_enrolment_and_no_earlier_slot_is_owed(bot):
    bot.chat.zone, bot.now = "Europe/Berlin", FRIDAY + HOUR
    person = Person(bot)
    await person.command("")
    assert "Fridays at 15:00, Europe/Berlin" in await person.say("agree")
    assert await at(person, NEXT_FRIDAY - 2 * HOUR) == ""
    said = await at(person, NEXT_FRIDAY - HOUR)
    assert "no new logs" in said and "[Snooze a day]" in said


async def test_a_push_opens_no_retro_and_friday_does_whatever_its_dates(person):
    assert await push(person, first_week(-4)) == ""
    said = await at(person, NEXT_FRIDAY)
    assert KEY_QUESTION in said and "Reading" not in said
    assert await at(person, NEXT_FRIDAY + HOUR) == ""


async def test_one_reminder_then_quiet(person):
    await push(person, first_week())
    await at(person, NEXT_FRIDAY)
    assert "won't remind you again" in await at(person, NEXT_FRIDAY + 72 * HOUR)
    assert await at(person, NEXT_FRIDAY + 144 * HOUR) == ""


async def test_someone_who_answered_gets_no_reminder(person):
    await push(person, first_week())
    await at(person, NEXT_FRIDAY)
    await person.say("show 1")
    assert await at(person, NEXT_FRIDAY + 72 * HOUR) == ""


async def test_after_three_ignored_weeks_it_asks_once_and_waits(person):
    said = [await at(person, FRIDAY + weeks * WEEK) for weeks in range(1, 7)]
    assert ["no new logs" in text for text in said[:3]] == [True] * 3
    assert "Shall I pause?" in said[3] and said[4:] == ["", ""]
    await person.press("/retro resume")
    assert "no new logs" in await at(person, FRIDAY + 7 * WEEK)


@pytest.mark.parametrize(
    ("language", "answer", "goes_on"),
    [("en", "yes", False), ("en", "No.", True), ("ru", "да", False), ("ru", "нет", True)],
)
async def test_a_plain_answer_to_shall_i_pause_does_what_it_says(person, language, answer, goes_on):
    await person.command(f"language {language}")
    said = [await at(person, FRIDAY + weeks * WEEK) for weeks in range(1, 5)]
    assert {"en": "Shall I pause?", "ru": "Сделать паузу?"}[language] in said[3]
    await person.say(answer)
    assert bool(await at(person, FRIDAY + 5 * WEEK)) == goes_on


async def test_an_unfinished_retro_is_offered_for_notes_before_the_next(person):
    await person.upload(first_week())
    await push(person, pushes(1, True))
    said = await at(person, NEXT_FRIDAY)
    assert said.index("week 51 has no notes") < said.index("Week 52")
    offer = next(message for message in person.messages if "has no notes" in as_text(message))
    await push(person, pushes(2, True))
    later = await at(person, NEXT_FRIDAY + WEEK)
    assert "Week 53" in later and "has no notes" not in later
    await person.send(person.button_in(offer))
    assert person.notes.name == "retro-notes-2026-W51.md"


async def test_a_retro_held_by_hand_just_before_is_not_followed_by_a_note(person, bot):
    bot.now = NEXT_FRIDAY - 5 * HOUR
    await person.upload(first_week())
    assert await at(person, NEXT_FRIDAY) == ""


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("fri 16:00 Europe/Berlin", "Dec 25, 2026, 16:00 (Fridays at 16:00, Europe/Berlin)"),
        ("Mondays at 9 am, new york", "Dec 21, 2026, 09:00 (Mondays at 09:00, America/New_York)"),
        ("sun", "Dec 20, 2026, 15:00 (Sundays at 15:00, UTC)"),
        ("fri 25:00", "can't read “25:00”"),
        ("thu UTC+3", "nothing has changed"),
    ],
)
async def test_any_day_time_and_zone(person, words, answer):
    assert answer in await person.command(f"schedule {words}")


async def test_moving_the_day_gives_no_second_message_that_week(person):
    await at(person, NEXT_FRIDAY)
    assert "Jan 2, 2027" in await person.command("schedule sat")
    assert await at(person, NEXT_FRIDAY + 25 * HOUR) == ""


async def test_a_missing_time_zone_is_asked_for_and_can_wait(bot):
    bot.chat.zone = None
    person = Person(bot)
    await person.command("")
    assert "What is your time zone?" in await person.say("agree")
    assert KEY_QUESTION in await person.upload(first_week())
    assert "Asia/Tokyo" in await person.say("Tokyo")
    assert "Kept for the notes" in await person.say("Berlin")


async def test_skip_snooze_and_pause(person):
    await person.command("skip")
    assert await at(person, NEXT_FRIDAY) == ""
    await person.command("snooze 3h")
    assert await at(person, NEXT_FRIDAY + WEEK + 2 * HOUR) == ""
    assert "no new logs" in await at(person, NEXT_FRIDAY + WEEK + 3 * HOUR)
    await person.command("pause")
    assert await at(person, NEXT_FRIDAY + 3 * WEEK + HOUR) == ""
    await person.command("resume")
    assert await at(person, NEXT_FRIDAY + 3 * WEEK + 2 * HOUR) == ""
    assert "no new logs" in await at(person, NEXT_FRIDAY + 4 * WEEK)


async def test_after_a_pause_with_an_end_the_next_friday_comes_by_itself(person):
    await person.command(f"pause {NEXT_FRIDAY + WEEK + 48 * HOUR:%Y-%m-%d}")
    assert await at(person, NEXT_FRIDAY + WEEK) == ""
    assert await at(person, NEXT_FRIDAY + WEEK + 72 * HOUR) == ""
    assert "no new logs" in await at(person, NEXT_FRIDAY + 2 * WEEK)


async def test_snoozing_a_waiting_retro_brings_it_up_again(person):
    await push(person, first_week())
    await at(person, NEXT_FRIDAY)
    await person.command("snooze")
    assert "still here" in await at(person, NEXT_FRIDAY + 24 * HOUR)


@pytest.mark.parametrize("pressed", [True, False])
async def test_friday_leads_with_the_headline_and_can_be_snoozed_and_skipped(person, pressed):
    answer = person.press if pressed else person.say
    await push(person, pushes(1, True))
    headline, _, buttons, *_ = (await at(person, NEXT_FRIDAY)).splitlines()
    assert headline.startswith("All your prompts went to “") and headline.endswith("Shipped: pushed, Mon.")
    assert buttons == "[Snooze a day] [Skip]"
    assert "Dec 26" in await answer("snooze")
    assert "still here" in await at(person, NEXT_FRIDAY + 24 * HOUR)
    await answer("snooze")
    assert "Skipped" in await answer("skip")
    assert await at(person, NEXT_FRIDAY + 73 * HOUR) == ""
    assert "no new logs" in await at(person, NEXT_FRIDAY + WEEK)


async def test_a_scattered_week_is_led_by_its_project_and_old_buttons_leave_the_new_retro_alone(person):
    work = {"proration": "billing", "refunds": "billing", "coupons": "shop", "on-call": "handbook"}
    made = (on_day(41 * 7, on(name, *change()), id=name, project=project) for name, project in work.items())
    await push(person, {f"{one.id}.jsonl": as_log(one) for one in made})
    assert (await at(person, NEXT_FRIDAY)).startswith("billing got 50% of your prompts.\n")
    snooze, skip = person.button("snooze"), person.button("skip")
    await push(person, pushes(2, False))
    await at(person, NEXT_FRIDAY + WEEK)
    assert "nothing to snooze" in await person.send(snooze)
    await person.send(skip)
    assert "is open" in await person.command("status")


async def test_a_scheduled_retro_sends_nothing_to_a_provider_that_was_not_agreed_to(person, bot, model):
    await push(person, first_week())
    bot.use(model)
    assert "asking again" in await at(person, NEXT_FRIDAY)
    assert model.requests == []


@pytest.mark.parametrize("weeks_late", [0, 1])
async def test_the_retro_that_waited_for_a_new_yes_opens_after_it(person, bot, model, weeks_late):
    await push(person, first_week())
    bot.use(model)
    for week in range(weeks_late + 1):
        await at(person, NEXT_FRIDAY + week * WEEK)
    said = await person.say("ok that is fine, I agree")
    assert said.count("Your retro for week") == 1 and "Drop your logs" not in said
    assert model.requests


async def test_the_home_page_shows_the_next_retro_recommendations_trajectory_and_settings(coached):
    await coached.upload(first_week())
    await coached.say("accept 1")
    page = await coached.send(HomeOpened())
    for part in ("Next retro: Dec 25", "Answer an open question", "Task framing: 3", "Directness: direct"):
        assert part in page
    assert "[Keep going]" in await coached.press("/retro pause")


# Two of these fall in the hour that a clock change skips or repeats, and one has a half-hour change.
PEOPLE = [
    ("Europe/Berlin", 4, time(15)),
    ("America/New_York", 6, time(1, 30)),
    ("Australia/Lord_Howe", 6, time(2, 15)),
    ("Pacific/Kiritimati", 0, time(0, 30)),
    ("Asia/Kolkata", 4, time(23, 45)),
]


def slots_of(zone, weekday, hour, start, end):
    days = (start.date() + timedelta(days=n) for n in range(-1, (end - start).days + 2))
    every = (datetime.combine(day, hour, ZoneInfo(zone)) for day in days if day.weekday() == weekday)
    return [slot for slot in every if start < slot.astimezone(UTC) <= end]


@pytest.mark.parametrize("seed", [1])
@pytest.mark.long
async def test_a_year_with_two_schedulers_and_downtime(bot, seed):
    rng, start = random.Random(seed), datetime(2026, 7, 1, tzinfo=UTC)
    end, bot.now = start + timedelta(days=365), start
    second = replace(bot.services, database=Database(bot.home, None, lambda: bot.now))
    people, slots = [], []
    for number, (zone, weekday, hour) in enumerate(PEOPLE):
        people.append(person := Person(bot, f"U{number}"))
        await person.agree()
        await person.command(f"schedule {['mon', '', '', '', 'fri', '', 'sun'][weekday]} {hour:%H:%M} {zone}")
        slots.append(slots_of(zone, weekday, hour, start, end))

    new_year = datetime(2027, 1, 1, 14, tzinfo=UTC)
    outages = [
        (begin := start + timedelta(days=rng.uniform(0, 350)), begin + rng.choice([1, 30, 100, 400]) * HOUR)
        for _ in range(14)
    ]
    outages = [(down, up) for down, up in outages if not down <= new_year <= up]
    # The clock stops around each slot, an hour later for the repeated hour, and on each recovery.
    near = (-timedelta(seconds=10), timedelta(seconds=15), HOUR + timedelta(seconds=15))
    moments = {slot.astimezone(UTC) + step for own in slots for slot in own for step in near} | {
        up for _, up in outages
    }
    moments = sorted(now for now in moments if not any(down <= now < up for down, up in outages))

    sent = [[] for _ in people]
    for bot.now in moments:
        before = [len(person.messages) for person in people]
        await asyncio.gather(tick(bot.services), tick(second))
        await run_due(rng.choice([bot.services, second]))
        for person, count, own in zip(people, before, sent, strict=True):
            if new := person.messages[count:]:
                own += [bot.now] * len(new)
                await person.command("schedule")  # an answer, so that the bot does not offer to pause
    second.database.close()

    catch_ups = 0
    for own_slots, own_sent in zip(slots, sent, strict=True):
        # Each slot is served at the first moment that the bot is up; slots in one outage share that moment.
        first_chances = [next((now for now in moments if now >= slot), None) for slot in own_slots]
        assert own_sent == sorted(set(filter(None, first_chances)))
        served = [max(slot for slot in own_slots if slot <= now) for now in own_sent]
        assert max(Counter(slot.isocalendar()[:2] for slot in served).values()) == 1
        catch_ups += sum(
            now - slot > timedelta(minutes=1) for now, slot in zip(own_sent, served, strict=True)
        )
    assert catch_ups > 5 and new_year + timedelta(seconds=15) in sent[0]
    assert new_year.isocalendar()[:2] == (2026, 53)


async def test_a_skipped_friday_that_has_passed_stays_skipped(person, bot):
    await person.command("skip")
    bot.now = NEXT_FRIDAY + 24 * HOUR
    assert "Jan 8, 2027" in await person.command("skip")
    assert "Jan 1, 2027" in await person.command("resume")
    assert await at(person, bot.now + HOUR) == ""


async def test_a_zone_alone_does_not_end_a_pause_and_a_snooze_rings_through_one(person):
    await person.command("pause")
    assert "paused" in await person.command("schedule Москва")
    await person.upload(first_week())
    assert "Dec 19, 2026, 18:00" in await person.command("snooze")
    assert "still here" in await at(person, FRIDAY + 24 * HOUR)


async def test_a_week_that_fails_is_owned_once(person, monkeypatch):
    monkeypatch.setattr("handlers.retro.lifecycle.has_fresh_prompts", None)
    assert "went wrong" in await at(person, NEXT_FRIDAY)
    assert await at(person, NEXT_FRIDAY + 2 * HOUR) == ""


async def test_a_removed_project_does_not_come_back_with_a_push_that_was_set_aside(person, bot):
    await person.upload(first_week())
    extract = read_uploads(pushes(1, False).items(), bot.services.scrubber)
    await receive(bot.services, person.who, Pushed("laptop", "late", extract), "push")
    (waiting,) = await inbox.unhandled(await person.vault())
    await inbox.set_aside_quietly(bot.services.database, waiting.id)
    assert "Removed shop" in await person.command("remove project shop")
    assert "Nothing is waiting" not in await person.say("retry")
    held = (await (await person.vault()).uploads.find()).values()
    assert {session.project for upload in held for session in upload.sessions} == {"billing"}


async def test_snoozing_a_friday_with_no_logs_puts_off_that_one_and_not_the_next(person):
    assert "no new logs" in await at(person, NEXT_FRIDAY)
    assert "Dec 28" in await person.command("snooze 3d")
    await push(person, first_week())
    assert KEY_QUESTION in await at(person, NEXT_FRIDAY + 72 * HOUR)
    assert "Next retro: Jan 1, 2027" in await person.command("status")


async def test_a_skip_and_a_move_are_taken_back_in_a_sentence(person):
    for command, sentence in (
        ("skip", "actually no, I do want it this friday"),
        ("schedule thu", "hmm no put it back to friday"),
    ):
        assert "Dec 25" not in await person.command(command)
        await person.say(sentence)
        await person.say("yes")
        assert "Next retro: Dec 25" in await person.command("status")
