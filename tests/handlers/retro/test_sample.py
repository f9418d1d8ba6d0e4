import json
from datetime import timedelta

from handlers.core.events import Command, HomeOpened
from storage import export, people, tables
from storage.vault import OWN
from tests.support import player
from tests.support.bot import Person, as_text
from tests.support.logs import first_week

WORDS = "the zebra pipeline runs those tests"
ANSWERS = [f"wrong 2 {WORDS}", "yes", "right 1", "show 1", "more", "priority zebra", "notes", "accept all"]


async def held(person):
    """Returns their records, but for the profile and the sample."""
    rows = json.loads(await export.everything_in(await person.vault()))
    kept = [table.name for table in tables.RECORD_TABLES if table.name not in ("profiles", "samples")]
    return {name: [row["body"] for row in rows[name]] for name in kept}


async def test_a_newcomer_is_offered_it_first_and_answers_it_with_no_consent_and_no_model(bot, model):
    bot.use(model)
    person = Person(bot)
    assert "[See a sample]" in await person.send(HomeOpened())
    assert (await person.command("start")).endswith("[See a sample] [Agree]")
    opening = await person.press("/retro sample")
    assert opening.startswith("Sample retro.") and "I see no passing check" in opening
    assert "Pushed as" in await person.press("show 2")
    assert "once you have agreed" in await person.say("I agree")
    assert "withdrawn 2" in await person.say(f"wrong 2 {WORDS}")
    await person.say("notes")
    assert person.notes.name.startswith("sample-") and person.notes.text.startswith("Sample retro.")
    assert WORDS in person.notes.text
    assert "Type agree" in await person.say("how do I install it?")
    assert model.requests == []
    assert (await (await person.vault()).profiles.get(OWN)).agreed_to is None


async def test_it_changes_no_record_of_someone_with_a_retro_of_their_own(bot, coached, model):
    await coached.upload(first_week())
    before, latest = await held(coached), (await (await coached.vault()).profiles.get(OWN)).latest_retro
    await coached.command("sample")
    heard = len(coached.messages)
    model.play["Reply"] = lambda call: player.reply("And then?")
    assert "And then?" in await coached.say("We had a release that day")
    assert "push that too" in model.requests[-1].prompt
    for line in ANSWERS:
        await coached.say(line)
    assert all("Sample retro" in as_text(message) for message in coached.messages[heard:])
    assert await held(coached) == before
    assert (await (await coached.vault()).profiles.get(OWN)).latest_retro == latest
    await coached.command("export")
    for message in coached.messages[-2:]:
        assert "zebra" not in message.file.text and "push that too" not in message.file.text


async def test_their_own_retro_takes_over_and_its_thread_is_never_the_samples(bot, person):
    await person.command("sample")
    press = person.button("show 2")
    bot.now += timedelta(minutes=1)
    await person.upload(first_week())
    thread = person.thread
    for line in ("right 1", "can you give me an example?"):
        assert "Sample" not in await person.say(line)
    assert "Sample" in await person.send(press)
    assert "Sample" not in await person.say("show 1", thread=thread)
    bot.now += timedelta(minutes=1)
    await person.send(press)
    assert "Sample" in await person.say("show 1")
    bot.now += timedelta(hours=2)
    assert "Sample" not in await person.say("show 1")


async def test_answers_go_with_their_message_at_its_end_and_after_a_day(bot, person):
    async def holds_words():
        return "zebra" in await export.everything_in(await person.vault())

    async def a_day():
        bot.now += timedelta(days=1, hours=1)
        await people.clear_expired(bot.services.database)

    for take_back in (lambda: person.delete(person.ref), lambda: person.press("/retro sample end"), a_day):
        await person.command("sample")
        await person.say(f"wrong 2 {WORDS}")
        assert await holds_words()
        await take_back()
        assert not await holds_words()
    assert "Pushed as" in await person.press("show 2")


async def test_it_is_in_the_newcomers_language(bot):
    person = Person(bot)
    await person.send(Command("start", "ru"))
    assert (await person.command("пример")).startswith("Пример ретро.")
    assert "Это пример" in await person.say("верно 1")


async def test_a_conversation_pasted_before_consent_is_their_own_log_and_no_answer_to_the_sample(bot):
    person = Person(bot)
    await person.command("sample")
    await person.say("ok how do I do mine? I'm on my phone")
    assert "paste a conversation" in person.transcript
    pasted = "User: fix the login\nAssistant: Fixed.\nUser: push it\nAssistant: Pushed."
    asked = await person.say(pasted)
    assert "Paste it again" in asked and "[Agree]" in asked and "Sample retro" not in asked
    await person.say("agree")
    assert "1 session, 2 prompts" in await person.say(pasted)
