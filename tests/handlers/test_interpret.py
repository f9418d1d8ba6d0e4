"""What a typed message is taken to mean."""

from datetime import timedelta

import pytest

from coach_prompts.texts import Catalogue
from handlers.commands import TABLE
from handlers.core.entry import Entry
from handlers.privacy import export
from storage import people
from tests.loopback.model import Status
from tests.support.logs import first_week


async def is_known(person):
    return await people.is_known(person.bot.services.database, "slack", person.who.user)


@pytest.mark.parametrize(
    "typed", ["forget everything", '"Forget everything", please', "забыть всё", "`/retro forget everything`"]
)
@pytest.mark.parametrize("with_retro", [False, True])
async def test_forget_is_confirmed_with_or_without_the_prefix(person, typed, with_retro):
    if with_retro:
        await person.upload(first_week())
    await person.command("forget")
    assert "destroyed your key" in await person.say(typed)
    assert not await is_known(person)


async def test_forget_needs_both_steps_and_says_what_has_not_happened(person):
    assert "Nothing is erased yet" in await person.say("forget everything")
    assert "Nothing is erased yet" in await person.say("yes")
    assert await person.say("no") == "Nothing is erased."
    assert "Nothing is erased yet" in await person.say("forget everything")
    assert await is_known(person)


@pytest.mark.parametrize("typed", ["retro status", "`/retro status`", "`coach status`", "/coach status"])
async def test_a_command_can_be_typed_in_a_thread(person, bot, typed):
    bot.change(catalogue=Catalogue(command="/coach"))
    await person.upload(first_week())
    assert "I hold 3 sessions" in await person.say(typed, thread=person.thread)


@pytest.mark.parametrize("typed", ["retro prompts were vague", "Retro history is what I care about most"])
async def test_a_sentence_that_starts_with_the_commands_name_is_conversation(person, typed):
    await person.upload(first_week())
    assert "Kept for the notes" in await person.say(typed)


@pytest.fixture
def broken_export(monkeypatch):
    async def fail(ctx, args):
        raise RuntimeError

    monkeypatch.setitem(TABLE, "export", Entry("export", fail))


async def test_an_event_that_was_set_aside_does_not_capture_the_retros_retry(coached, model, broken_export):
    await coached.upload(first_week())
    assert "type retry" in await coached.command("export")
    answer, model.play["Reply"] = model.play["Reply"], lambda call: Status(400)
    assert "Type retry" in await coached.say("was that so bad?")
    model.play["Reply"] = answer
    assert await coached.say("retry") == "What would you do next time?"


async def test_an_event_that_fails_again_is_left_to_its_number(coached, model, broken_export, monkeypatch):
    await coached.upload(first_week())
    answer, model.play["Reply"] = model.play["Reply"], lambda call: Status(400)
    await coached.say("was that so bad?")
    model.play["Reply"] = answer
    await coached.command("export")
    assert "That failed again" in await coached.say("retry")
    assert await coached.say("retry") == "What would you do next time?"
    monkeypatch.setitem(TABLE, "export", Entry("export", export.export))
    assert "Everything I hold" in await coached.press("/retro retry")
    assert "Nothing is waiting" in await coached.press("/retro retry")


async def test_any_other_answer_to_forget_is_told_that_nothing_is_erased(person):
    await person.command("forget")
    assert "Nothing is erased" in await person.say("delete it all") and await is_known(person)


@pytest.mark.parametrize(
    ("said", "outcome"),
    [
        *((said, "Paused") for said in ("yes, I am on leave", "Please do", "go ahead", "sí")),
        *((said, "Next retro") for said in ("no", "keep them coming")),
        ("давай паузу", "Пауза."),
        ("нет, не надо", "Следующее ретро"),
        ("no, pause it", "until you turn them back on.\n[Yes] [No]"),
        ("нет, поставь на паузу", "[Да] [Нет]"),
        ("ok, I am back", "back on: resume\n[Yes] [No]"),
        ("the cat sat on it", "[Pause]"),
    ],
)
async def test_an_unclear_answer_to_shall_i_pause_decides_nothing_silently(person, bot, said, outcome):
    for _ in range(4):
        await bot.run_for(timedelta(weeks=1))
    assert "Shall I pause?" in person.transcript and outcome in await person.say(said)
