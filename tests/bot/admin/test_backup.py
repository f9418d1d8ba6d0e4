import base64
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import sqlalchemy as sa
from filelock import FileLock

from handlers.core.events import Command, InGroup
from handlers.intake import receive
from storage import people, tables
from storage.admin import backup, restore
from storage.groups import groups
from storage.tables import metadata
from tests.bot.admin.support import notes_now, with_notes
from tests.bot.laptop.support import Laptop
from tests.support.bot import Person, as_text
from tests.support.logs import FOOTER
from tests.support.sessions import agent, you

FILE = Path("friday.backup")


async def accounts(bot):
    return sorted(await people.accounts_on(bot.services.database, "slack"))


def alter(statement):
    with closing(sqlite3.connect(FILE)) as file, file:
        file.execute(statement)


async def test_after_backup_wipe_restore_and_rotation_every_note_opens(site, bot):
    ada, bo, cy = [await with_notes(bot, user) for user in ("Ada", "Bo", "Cy")]
    await site.admin("backup", FILE)
    await cy.command("forget")
    await cy.command("forget everything")
    site.wipe("master.key", "erasures")
    said = await site.admin("restore", FILE, "--tell-nobody")
    assert "erased since: 1" in said and "Notes: 2" in said
    await site.admin("rotate-master-key")
    await site.admin("rotate-sealing-key")
    shutil.rmtree(site.home / "retired-keys")
    assert "People: 2" in await site.admin("verify")
    site.restart()
    assert await accounts(bot) == ["Ada", "Bo"]
    for person in (ada, bo):
        written = person.notes.text
        assert f"{person.who.user} has a reason" in written and await notes_now(person) == [written]


async def test_a_backup_is_private_and_holds_neither_text_nor_the_master_key(site, bot):
    await with_notes(bot, "Ada")
    await site.admin("backup", FILE)
    key, held = (site.home / "master.key").read_bytes().strip(), FILE.read_bytes()
    assert not any(secret in held for secret in (key, base64.b64decode(key), FOOTER.encode()))
    assert FILE.stat().st_mode & 0o077 == 0
    assert "will not write over it" in await site.admin("backup", FILE, code=2)
    assert FILE.read_bytes() == held


async def test_a_backup_is_of_one_moment_while_the_bot_writes(site, person, bot):
    def erase_halfway(connection, cursor, statement, *_):
        if "profiles.body" in statement and not erased:
            with closing(sqlite3.connect(site.home / "retrocoach.db")) as live, live:
                erased.append(live.execute("DELETE FROM profiles").rowcount)

    erased = []
    sa.event.listen(sa.Engine, "before_cursor_execute", erase_halfway)
    try:
        await site.admin("backup", FILE)
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", erase_halfway)
    assert erased == [1] and backup.read_manifest(FILE).rows["profiles"] == 1


async def test_no_migrated_table_is_left_out_of_a_backup(bot):
    made = await bot.services.database.run(lambda connection: sa.inspect(connection).get_table_names())
    assert set(made) - {"alembic_version"} == {table.name for table in metadata.sorted_tables}


async def test_a_mistyped_folder_gives_no_empty_backup(run):
    result = await run("admin", "backup", FILE)
    assert result.exit_code == 2 and "There is no database" in result.output and not FILE.exists()


async def test_data_is_replaced_only_when_asked_and_never_under_a_running_bot(site, person, bot):
    await site.admin("backup", FILE)
    await Person(bot, "U2").agree()
    assert "--replace" in await site.admin("restore", FILE, code=2)
    with FileLock(site.home / "serve.lock"):
        assert "Stop every" in await site.admin("restore", FILE, "--replace", code=2)
    assert await accounts(bot) == ["U1", "U2"]
    await site.admin("restore", FILE, "--replace")
    assert await accounts(bot) == ["U1"] and not (site.home / "restoring").exists()


async def test_a_restore_that_fails_halfway_leaves_what_was_there(site, person, bot, monkeypatch):
    def failing_disk(source, target):
        raise OSError(5, "Input/output error")

    await site.admin("backup", FILE)
    await Person(bot, "U2").agree()
    monkeypatch.setattr(restore, "copy_rows", failing_disk)
    assert "Input/output error" in await site.admin("restore", FILE, "--replace", code=2)
    assert await accounts(bot) == ["U1", "U2"]


async def test_without_its_key_or_the_record_of_erasures_nothing_is_restored(site, person, bot):
    await site.admin("backup", FILE)
    key = (site.home / "master.key").read_bytes()
    site.wipe()
    assert "needs master key" in await site.admin("restore", FILE, code=2)
    assert list(site.home.iterdir()) == []
    (site.home / "master.key").write_bytes(key)
    (site.home / "erasures").mkdir()
    assert "record of erasures" in await site.admin("restore", FILE, code=2)
    assert "People: 1" in await site.admin("restore", FILE, "--erasures-lost")


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda: FILE.write_bytes(FILE.read_bytes()[:20_000]), "not a whole"),
        (lambda: FILE.write_text("some notes"), "not a whole"),
        (lambda: alter("DELETE FROM memories"), "not a whole"),
        (lambda: alter("UPDATE profiles SET body = zeroblob(99)"), "do not open (in: profiles)"),
        (lambda: alter("UPDATE alembic_version SET version_num = '9999'"), "newer Retrocoach"),
    ],
)
async def test_a_bad_backup_replaces_nothing(site, person, bot, damage, why):
    await site.admin("backup", FILE)
    damage()
    assert why in await site.admin("restore", FILE, "--replace", code=2)
    assert "People: 1" in await site.admin("verify")


async def test_nothing_old_is_sent_again_and_what_was_waiting_can_be_retried(site, bot):
    bot.now = datetime.now(UTC) - timedelta(days=9)
    person = Person(bot)
    await person.agree()
    await receive(bot.services, person.who, Command("help"), "asked")
    await receive(bot.services, person.who, person.message(files={"a.jsonl": b"{}"}), "receipt due")
    assert await bot.services.database.rows(sa.select(tables.outbox))
    await site.admin("backup", FILE)
    await site.admin("restore", FILE, "--replace")
    bot.now, before = datetime.now(UTC), len(person.messages)
    await bot.tick()
    (notice,) = map(as_text, person.messages[before:])
    assert f"backup of {bot.now:%Y-%m-%d}" in notice and "type retry" in notice
    bot.next_week()
    await bot.tick()
    assert len(person.messages) == before + 2  # the schedule goes on
    assert "Drop your logs" in await person.say("retry")


async def test_someone_who_returns_with_a_disk_snapshot_is_erased_again(site, person, bot):
    await site.admin("backup", FILE)
    await site.admin("remove", "slack:U1", "--yes")
    site.wipe("master.key", "erasures")
    shutil.copy(FILE, site.home / "retrocoach.db")
    site.restart()
    assert await accounts(bot) == ["U1"]
    await people.clear_expired(bot.services.database)
    assert await accounts(bot) == []


async def test_a_leaver_is_erased_only_on_a_yes_and_nobody_else_is(site, person, bot):
    await Person(bot, "U2").agree()
    assert "Nothing is kept about slack:U9" in await site.admin("remove", "slack:U9", "--yes", code=2)
    for typed in ("", "n\n"):
        assert "Nothing was changed" in await site.admin("remove", "slack:U1", typed=typed)
    assert await accounts(bot) == ["U1", "U2"]
    leaver = (await person.vault()).person
    await site.admin("remove", "slack:U1", typed="y\n")
    assert await accounts(bot) == ["U2"] and leaver.encode() not in bot.on_disk()


async def test_a_restore_revives_no_revoked_device_destroyed_key_or_invitation(
    site, bot, person, home, monkeypatch
):
    bot.now, laptop, database = Laptop.today(), Laptop(home, person, monkeypatch), bot.services.database
    laptop.works("a", you("first"), agent())
    await laptop.pair()
    await laptop.ok("seal", "-o", "week.sealed", "--yes")
    sealed = {"week.sealed": Path("week.sealed").read_bytes()}
    await person.upload(sealed)
    vault = await person.vault()
    code = groups.invite(vault, "reviewer", None, timedelta(days=7))
    await vault.commit()
    await site.admin("backup", FILE)

    await person.command("devices revoke 1")
    await site.admin("restore", FILE, "--replace", "--tell-nobody")
    assert await person.send() == ""
    assert "was revoked" in await person.upload(sealed)
    assert await groups.invitation(database, code) is None

    await site.admin("rotate-sealing-key", "--destroy-old", "--yes")
    await site.admin("restore", FILE, "--replace", "--tell-nobody")
    assert "sealed for another bot" in await person.upload(sealed)


async def test_a_group_that_was_ended_stays_ended(site, bot, person):
    bot.change(admins=frozenset({person.who}))
    await person.command("cohort new Autumn")
    await site.admin("backup", FILE)
    assert backup.read_manifest(FILE).rows["groups"] == 1
    (row,) = await bot.services.database.rows(sa.select(tables.groups))
    groups.delete(vault := await people.open_vault(bot.services.database, row.id))
    await vault.commit()
    await site.admin("restore", FILE, "--replace")
    assert not await bot.services.database.rows(sa.select(tables.groups))


async def test_an_invitation_that_was_shared_is_not_renewed_after_a_restore(site, bot, person):
    bot.change(admins=frozenset({person.who}))
    await person.send(InGroup("C1", "class", "cohort new Autumn"))
    await person.command("cohort share")
    await site.admin("backup", FILE)
    await site.admin("restore", FILE, "--replace", "--tell-nobody")
    await person.command("cohort period Module 1 2027-03-01")
    assert "Ask your instructor" in as_text(Person(bot, "C1").messages[-1])


@pytest.mark.parametrize("kind", ["team", "cohort"])
async def test_only_who_runs_a_group_is_told_that_its_invitation_has_ended(site, bot, person, kind):
    bot.now = datetime.now(UTC)
    bot.change(admins=frozenset({person.who}))
    code = (await person.command(f"{kind} new Autumn")).split("join ")[-1][:20]
    await (member := Person(bot, "U2")).agree()
    await member.command(f"join {code}")
    assert "You are in" in await member.say("agree")
    await site.admin("backup", FILE)
    await site.admin("restore", FILE, "--replace")
    bot.now = datetime.now(UTC)
    await bot.tick()
    assert f"/retro {kind} invite makes a new" in as_text(person.messages[-1])
    notice = as_text(member.messages[-1])
    assert "backup of" in notice and "invit" not in notice
