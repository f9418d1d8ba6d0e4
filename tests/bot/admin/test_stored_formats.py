"""What each release wrote must go on opening. tests/fixtures/write.py makes a release's folder."""

import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from importlib.metadata import version
from itertools import count

import pytest
from filelock import FileLock

from bot.laptop.state import Pairing
from storage import devices
from tests.bot.admin.support import FIXTURES, RELEASES
from tests.support.bot import Person
from transcripts import seal


def test_this_release_has_its_fixtures():
    assert FIXTURES / version("retrocoach") in RELEASES, "Run: .venv/bin/python -m tests.fixtures.write"


@pytest.mark.parametrize("from_backup", [False, True], ids=["database", "backup"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
async def test_what_a_release_stored_still_opens(site, bot, release, from_backup):
    site.wipe()
    shutil.copytree(release, site.home, dirs_exist_ok=True)
    if from_backup:
        (site.home / "retrocoach.db").unlink()
        await site.admin("restore", release / "backup.db", "--tell-nobody")
    assert "People: 2" in await site.admin("verify")
    site.restart()
    bot.refs = (f"later-{ref}" for ref in count())  # the stored events' keys are taken

    ada = Person(bot, "Ada")
    vault = await ada.vault()
    notes = [retro.notes_file.text for retro in (await vault.retros.find()).values() if retro.notes_file]
    assert notes == [(release / "notes.md").read_text(encoding="utf-8")]
    assert "Ada has a reason" in await ada.command("memory")
    assert "Ada" in await Person(bot, "Teacher").command("cohort queue")

    (device,) = await devices.devices_of(vault)
    pairing = Pairing.load()
    assert device.id == seal.device_id(pairing.keys.signer)
    assert pairing.code.bot_key == await devices.public_key(bot.services.database)
    await ada.upload({"week.sealed": (release / "week.sealed").read_bytes()})
    held = [session.id for upload in (await vault.uploads.find()).values() for session in upload.sessions]
    assert "5e2c80f2-week-2" in held


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
async def test_a_stored_submission_expires_and_its_student_stays_out_of_an_older_backup(site, bot, release):
    site.wipe()
    shutil.copytree(release, site.home, dirs_exist_ok=True)
    bot.change(database=bot.open_database())
    bot.refs = (f"later-{ref}" for ref in count())
    ada = Person(bot, "Ada")
    await bot.run_for(timedelta(days=29))
    assert await (await ada.vault()).submissions.find()
    await bot.run_for(timedelta(days=1))
    assert await (await ada.vault()).submissions.find() == {}

    await ada.command("cohort leave yes")
    await site.admin("restore", release / "backup.db", "--replace", "--tell-nobody")
    assert await (await ada.vault()).submissions.find() == {}
    assert "0 joined" in await Person(bot, "Teacher").command("cohort")


async def test_nothing_is_migrated_under_an_older_bot_that_still_serves(site, run):
    site.wipe()
    shutil.copytree(FIXTURES / "0.2.0", site.home, dirs_exist_ok=True)
    with FileLock(site.home / "serve.lock"):
        assert "older Retrocoach is still serving" in await site.admin("backup", "today.backup", code=2)
        assert "older Retrocoach is still serving" in (await run("doctor")).output
    with closing(sqlite3.connect(site.home / "retrocoach.db")) as stored:
        assert stored.execute("SELECT version_num FROM alembic_version").fetchall() == [("0005",)]
    assert "People: 2" in await site.admin("verify")
    site.restart()
