from datetime import timedelta

import pytest

from handlers.core.events import Pushed
from storage import logs, people, tables
from storage.export import everything_in
from storage.vault import Vault
from tests.support import player
from tests.support.logs import FOOTER, first_week, pushes, upload_next_week, work
from tests.support.sessions import agent, you
from transcripts.reading import read_uploads

START = [you("Rename the kestrel module"), agent("Renamed.")]
GROWN = [*START, you("Now move the osprey tests"), agent("Moved.")]


async def times_stored(person, *words):
    """How often each is in a session's row, whether or not an upload can still reach it."""
    rows = (await (await person.vault()).sessions.find()).values()
    return [sum(word in turn.text for row in rows for turn in row.turns) for word in words]


async def push(person, name, files):
    extract = read_uploads(files.items(), person.bot.services.scrubber)
    await person.send(Pushed("laptop", name, extract))


@pytest.fixture
def opened(monkeypatch):
    """The table of each record that is decrypted."""
    names, decrypt = [], Vault.decrypt

    def noted(vault, blob, table, row):
        names.append(table.name)
        return decrypt(vault, blob, table, row)

    monkeypatch.setattr(Vault, "decrypt", noted)
    return names


async def test_a_session_that_is_sent_twice_or_has_grown_is_stored_once(person):
    await person.upload({"a.jsonl": work("aaaa1111", START)})
    await push(person, "same", {"a.jsonl": work("aaaa1111", START)})
    await push(person, "grown", {"a.jsonl": work("aaaa1111", GROWN)})
    assert await times_stored(person, "kestrel", "osprey") == [1, 1]
    assert "1 session" in (status := await person.command("status")) and "1 prompt" in status


@pytest.mark.parametrize(("removed", "left"), [("start", [1, 1]), ("grown", [1, 0])])
async def test_removing_an_upload_removes_the_turns_that_no_other_holds(person, removed, left):
    refs = {}
    for name, steps in (("start", START), ("grown", GROWN)):
        await person.upload({f"{name}.jsonl": work("aaaa1111", steps)})
        refs[name] = person.ref
    await person.delete(refs.pop(removed))
    assert await times_stored(person, "kestrel", "osprey") == left
    await person.delete(*refs.values())
    assert await (await person.vault()).sessions.find() == {}


async def test_each_turn_goes_30_days_after_it_last_arrived(person, bot):
    await person.command("pause")
    await push(person, "grown", {"a.jsonl": work("aaaa1111", GROWN)})
    await bot.run_for(timedelta(days=10))
    await push(person, "start", {"a.jsonl": work("aaaa1111", START)})
    bot.now += timedelta(days=21)
    vault = await person.vault()
    (session,) = await logs.read_private(vault, ["aaaa1111-week-0"])
    assert len(session.prompts) == 1  # already before the clean-up
    await bot.run_for(timedelta(0))
    assert await times_stored(person, "kestrel", "osprey") == [1, 0]
    await bot.run_for(timedelta(days=10))
    assert await vault.sessions.find() == {}


async def test_a_log_that_is_sent_again_long_after_it_expired_is_not_reviewed_twice(person, bot):
    await person.upload(first_week())
    for week in range(1, 7):
        await upload_next_week(person, pushes(week, True))
    await people.clear_expired(bot.services.database)
    assert await times_stored(person, FOOTER) == [0]
    await push(person, "again", first_week())
    assert (await logs.private_uploads(await person.vault()))[-1].sessions[0].unreviewed == []
    assert "nothing new" in (await person.upload(first_week())).lower()


async def test_an_event_opens_only_the_sessions_and_retros_that_it_needs(coached, opened):
    await coached.upload(first_week(-1))
    await coached.upload(pushes(0, False))
    await upload_next_week(coached, first_week(1))

    async def cost(happening):
        opened.clear()
        await happening
        return [opened.count(table) for table in ("sessions", "covered")], opened.count("retros")

    assert await cost(coached.command("status")) == ([0, 0], 0)
    assert await cost(coached.command("history")) == ([0, 0], 0)
    assert await cost(coached.say("show 1")) == ([1, 0], 1)
    assert await cost(coached.say("why is that?")) == ([2, 0], 1)  # those that the opening quotes
    assert await cost(push(coached, "new", pushes(2, True))) == ([0, 0], 0)


async def test_the_coach_finds_and_quotes_an_earlier_week_however_many_hits_this_one_has(coached, model):
    await coached.upload({"old.jsonl": work("01d00000", you("the kestrel was first"), agent())})
    steps = [step for number in range(15) for step in (you(f"kestrel {number}"), agent())]
    await upload_next_week(coached, {"new.jsonl": work("0e300000", steps, week=1)})
    found = []

    def search_then_quote(call):
        if (lookup := player.tagged("lookup", call)) is None:
            return player.reply("", lookups=[{"search": "kestrel", "session": None, "turn": None}])
        found.extend(player.prompts_in(lookup))
        return player.reply("It began earlier.", found[-1:])

    model.play["Reply"] = search_then_quote
    assert "> the kestrel was first" in await coached.say("when did that start?")
    assert [hit["session"] for hit in found] == ["0e300000"] * 11 + ["01d00000"]


async def test_removing_a_project_deletes_its_rows(person):
    await person.upload(first_week())
    await person.command("remove project shop")
    assert await times_stored(person, FOOTER, "proration") == [0, 1]
    assert "shipping cost" not in await everything_in(await person.vault())


async def test_a_reply_does_not_write_the_review_again(person, bot):
    await person.upload(first_week())
    stored = await bot.services.database.rows(tables.reviews.select())
    await person.say("wrong 1 it was answered in person")
    assert len(stored) == 1 and await bot.services.database.rows(tables.reviews.select()) == stored


async def test_a_reply_neither_opens_nor_loses_the_signals(coached, opened):
    async def signals():
        (retro,) = (await (await coached.vault()).retros.find()).values()
        return retro.review.signals

    await coached.upload(first_week())
    before = await signals()
    opened.clear()
    await coached.say("why is that?")
    await coached.say("wrong 1 it was answered in person")
    assert "reviews" in opened and "signals" not in opened
    assert before and await signals() == before
