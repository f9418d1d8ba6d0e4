"""Deleting a file in the chat withdraws its logs."""

from datetime import timedelta

from tests.support.logs import FOOTER, KEY_QUESTION, first_week, pushes


async def test_a_deleted_upload_is_withdrawn_and_can_be_sent_again(person):
    await person.upload(first_week())
    assert "Withdrawn" in await person.delete(person.ref)
    assert "you have none yet" in await person.say("show 1")
    assert FOOTER not in await person.command("memory")
    assert KEY_QUESTION in await person.upload(first_week())


async def test_deleting_one_file_keeps_the_rest_and_their_numbers(person):
    await person.upload(first_week())
    ref = person.ref
    await person.edit(ref, "", [f"{ref}-cart.jsonl", f"{ref}-billing.jsonl"])
    assert "no such observation" in await person.say("show 1")
    assert "git push" in await person.say("show 2")
    await person.say("notes")
    assert FOOTER not in person.notes.text and "settings.py" not in person.notes.text


async def test_a_file_sent_twice_stays_until_both_copies_are_deleted(person):
    await person.upload(pushes(0, False))
    first = person.ref
    await person.upload(pushes(0, False))
    second = person.ref
    assert await person.delete(first) == ""
    assert "Withdrawn" in await person.delete(second)


async def test_withdrawing_the_newest_retro_leaves_the_one_before_open(person, bot):
    await person.upload(first_week())
    bot.now += timedelta(hours=1)
    await person.upload(pushes(0, False))
    await person.delete(person.ref)
    assert FOOTER in await person.say("show 1")
