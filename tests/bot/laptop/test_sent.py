"""A push goes by what was sent: no clock can hide a turn from it, and nothing removed returns."""

import hashlib
import json
import os
from datetime import timedelta

import msgspec
import pytest

from bot.laptop.state import Pairing, Progress
from bot.local import files
from tests.support.command import write
from tests.support.log_formats import specstory
from tests.support.logs import first_week
from tests.support.sessions import agent, shell, you
from transcripts import formats

DAY = timedelta(days=1)
HISTORY = ".specstory/history"
PUSHES = [("push", "--yes"), ("agent", "run", "--now")]


@pytest.fixture
async def pushed(laptop):
    laptop.works("a", you("first"), agent())
    await laptop.ok("push", "--yes")
    return laptop


def copy_in(laptop, name, days, **how):
    path = laptop.works(name, you(name), start=laptop.today() - days * DAY, **how)
    written = (laptop.today() - days * DAY).timestamp() + 3600
    os.utime(path, (written, written))


@pytest.mark.parametrize("push", PUSHES)
async def test_a_log_that_is_copied_in_late_is_sent(pushed, push):
    copy_in(pushed, "copied", 4)
    copy_in(pushed, "before-pairing", 20)
    await pushed.ok(*push)
    assert await pushed.prompts() == ["copied", "first"]
    said = await pushed.ok("push", "--yes")
    assert "Nothing new" in said and f"before {pushed.today() - 14 * DAY:%Y-%m-%d}" in said


@pytest.mark.parametrize("chosen", ["--all", "FOLDER"])
async def test_a_push_of_chosen_logs_reads_only_those_that_changed(laptop, monkeypatch, chosen):
    chosen = laptop.home / ".claude" if chosen == "FOLDER" else chosen
    copy_in(laptop, "old", 40)
    copy_in(laptop, "older", 50)
    await laptop.ok("push", "--yes", chosen)
    read, names = formats.read, []
    monkeypatch.setattr(formats, "read", lambda log: names.append(log.path and log.path.stem) or read(log))
    assert "Nothing new" in await laptop.ok("push", "--yes", chosen) and not any(names)
    copy_in(laptop, "new", 30)
    await laptop.ok("push", "--yes", chosen)
    assert list(filter(None, names)) == ["new"] and await laptop.prompts() == ["new", "old", "older"]


async def test_a_push_up_to_a_day_leaves_the_rest_to_a_later_one(laptop):
    laptop.works("a", you("early"), start=laptop.today() - 8 * DAY)
    laptop.works("b", you("late"))
    await laptop.ok("push", "--yes", "--until", f"{laptop.today() - 6 * DAY:%Y-%m-%d}")
    assert await laptop.prompts() == ["early"]
    await laptop.ok("push", "--yes", "--all")
    assert await laptop.prompts() == ["early", "late"]


@pytest.mark.parametrize("days", [45, 400, -400])
@pytest.mark.parametrize("push", PUSHES)
async def test_a_run_with_a_wrong_clock_hides_nothing_and_brings_nothing_back(pushed, person, push, days):
    assert await pushed.prompts() == ["first"]
    await person.command("remove project shop")
    pushed.set_clock(pushed.today() + days * DAY)
    await pushed.ok(*push)
    await pushed.ok("seal", "-o", "out", "--yes")
    pushed.set_clock(pushed.today())
    pushed.works("a", you("first"), agent(), you("second"))
    await pushed.ok("agent", "run")
    assert await pushed.prompts() == ["second"]


@pytest.mark.parametrize("period", [(), ("--since", "2099-01-01")])
async def test_pairing_and_a_first_push_with_the_clock_ahead(unpaired, period):
    unpaired.works("a", you("first"))
    unpaired.set_clock(unpaired.today() + 45 * DAY)
    await unpaired.pair()
    await unpaired.ok("push", "--yes", *period)
    unpaired.set_clock(unpaired.today())
    await unpaired.ok("push", "--yes")
    assert await unpaired.prompts() == ["first"]


@pytest.mark.parametrize("ahead", [3, 10**6 * 86400 * 365 * 60])
async def test_a_sequence_number_that_fell_behind_the_bots_catches_up(pushed, ahead):
    backup, pairing = Pairing.path().read_bytes(), Pairing.load()
    pairing.sequence += ahead
    pairing.save()
    await pushed.ok("push", "--yes")
    Pairing.path().write_bytes(backup)
    pushed.works("b", you("second"))
    await pushed.ok("agent", "run", "--now")
    assert await pushed.prompts() == ["first", "second"]


async def test_a_removed_call_does_not_return_when_it_ends(laptop, person):
    steps = [you("secret plan"), shell("pytest")]
    laptop.works("a", *steps, cut=1)
    await laptop.ok("push", "--yes")
    assert len(await laptop.held()) == 1
    await person.command("remove project shop")
    laptop.works("a", *steps, you("later"))
    await laptop.ok("agent", "run", "--now")
    assert [turn.text for session in await laptop.held() for turn in session.turns] == ["later"]


async def test_pairing_again_brings_back_nothing_removed(pushed, person):
    await pushed.held()
    await person.command("remove project shop")
    await pushed.pair()
    await pushed.ok("push", "--yes")
    assert await pushed.held() == []


async def test_an_account_that_was_erased_gets_its_logs_again_only_after_a_yes(pushed, person):
    await person.command("forget")
    await person.command("forget everything")
    await person.agree()
    await pushed.pair()
    await pushed.ok("agent", "run", "--now")
    assert await pushed.held() == []
    await pushed.ok("push", "--yes")
    assert await pushed.prompts() == ["first"]


async def test_what_was_written_while_a_project_was_excluded_needs_a_yes(pushed):
    copy_in(pushed, "closed", 4, project="payroll")
    await pushed.ok("push", "--yes", "--all-projects", "--exclude", "payroll")
    await pushed.ok("projects", "--forget", "payroll")
    await pushed.ok("agent", "run", "--now")
    assert await pushed.prompts() == ["first"] and "wait for your yes" in await pushed.ok("agent", "status")
    assert "which scheduled pushes left out" in await pushed.ok("push", "--yes")
    assert await pushed.prompts() == ["closed", "first"]


async def test_replies_that_were_kept_back_do_not_follow_unseen(laptop):
    laptop.works("a", you("first"), agent(), start=laptop.today() - 5 * DAY)
    await laptop.ok("push", "--yes", "--prompts-only")
    await laptop.ok("push", "--yes", "--with-replies", "--days", "1")
    await laptop.ok("agent", "run", "--now")
    assert [turn.role for session in await laptop.held() for turn in session.turns] == ["human"]


async def test_another_tools_copy_of_a_sent_log_is_not_new(pushed, tmp_path):
    copy = specstory(("User", "first"), ("Agent", "Done."), session="a")
    write({"a.md": copy.replace("2026-03-02", f"{pushed.today():%Y-%m-%d}").encode()}, tmp_path / HISTORY)
    assert "Nothing new" in await pushed.ok("push", "--yes")
    assert "first" in await pushed.ok("extract", HISTORY)


async def test_a_lost_record_of_what_was_sent_makes_the_timer_send_nothing_old(pushed):
    (files.device_folder() / "sent.db").unlink()
    await pushed.ok("agent", "run", "--now")
    assert len(await pushed.uploads()) == 1


@pytest.mark.parametrize("push", PUSHES)
async def test_only_the_logs_that_changed_are_parsed(pushed, monkeypatch, push):
    pushed.works("w", you("waits"), project="blog")
    await pushed.ok(*push)
    parsed, read = [], formats.read
    monkeypatch.setattr(formats, "read", lambda log: parsed.append(log.path and log.path.stem) or read(log))
    await pushed.ok(*push)
    assert parsed == []
    pushed.works("b", you("second"))
    await pushed.ok(*push)
    assert set(filter(None, parsed)) == {"b"} and "second" in await pushed.prompts()


async def test_a_log_that_could_not_be_read_is_named_by_every_push(pushed):
    pushed.works("b", you("second")).write_text("not a log")
    await pushed.ok("agent", "run", "--now")
    for _ in range(2):
        assert "b.jsonl" in await pushed.ok("push", "--yes")


async def test_a_notes_folder_that_cannot_be_written_holds_up_no_log(pushed, person, tmp_path):
    await person.upload(first_week())
    await person.say("notes")
    (tmp_path / "file").touch()
    pushed.works("b", you("second"))
    result = await pushed.run("push", "--yes", "--notes-dir", "file/notes")
    assert "Pushed" in result.stdout and "cannot be used" in result.stderr
    assert "Nothing new" in await pushed.ok("push", "--yes", "--notes-dir", "notes")
    assert len(list((tmp_path / "notes").iterdir())) == 1


async def as_0_2_0_left_it(laptop, due_from, synced_at):
    turns = [turn for session in await laptop.held() for turn in session.turns]
    digests = {t.key: hashlib.blake2s(msgspec.json.encode(t), digest_size=6).hexdigest() for t in turns}
    sent = {key: [digest, laptop.today().toordinal()] for key, digest in digests.items()}
    (files.device_folder() / "sent.db").unlink()
    (files.device_folder() / "sent.json").write_text(json.dumps({"turns": sent, "version": 1}))
    marks = {"due_from": due_from.isoformat(), "synced_at": synced_at.isoformat()}
    Progress.path().write_text(json.dumps(marks | {"waiting": {}, "trouble": "", "version": 1}))


@pytest.mark.parametrize("ahead", [0, 45])
async def test_the_state_of_0_2_0_goes_on_and_what_it_missed_is_offered(pushed, person, ahead):
    last = pushed.today() + ahead * DAY
    await as_0_2_0_left_it(pushed, last - 2 * DAY, last)
    await person.command("remove project shop")
    copy_in(pushed, "missed", 4)
    pushed.works("b", you("second"))
    await pushed.ok("agent", "run", "--now")
    assert await pushed.prompts() == ["second"] and "wait for your yes" in await pushed.ok("agent", "status")
    await pushed.ok("push", "--yes")
    assert await pushed.prompts() == ["missed", "second"]
    assert "wait for your yes" not in await pushed.ok("agent", "status")


async def test_a_short_first_push_of_0_2_0_is_not_widened_and_its_open_call_is_completed(laptop, bot):
    laptop.works("a", you("recent"), shell("pytest"), cut=1)
    copy_in(laptop, "earlier", 9)
    await laptop.ok("push", "--yes", "--days", "3")
    await as_0_2_0_left_it(laptop, laptop.today() - 3 * DAY, laptop.today())
    laptop.works("a", you("recent"), shell("pytest"))
    bot.now += timedelta(minutes=1)
    await laptop.ok("push", "--yes")
    (session,) = await laptop.held()
    assert [turn.outcome for turn in session.turns] == [None, "ok"]
