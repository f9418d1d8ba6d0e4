"""What each `retrocoach admin` command does and says."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec

import sqlalchemy as sa

from bot import wiring
from bot.errors import CommandError
from bot.local.console import confirm, tell
from bot.settings.schema import Settings, read_settings
from coach_prompts.texts import Catalogue
from handlers.privacy import replay
from storage import erasures, people, withdrawals
from storage.admin import backup, moving, restore, rotation
from storage.admin.verification import Tally, open_everything
from storage.database import Database
from storage.groups import groups
from storage.keys import MasterKeyError
from storage.serving import InUse
from transcripts.scrub import Scrubber

Arguments = ParamSpec("Arguments")


def run(
    command: Callable[Concatenate[Settings, Arguments], Coroutine[None, None, None]],
    *arguments: Arguments.args,
    **options: Arguments.kwargs,
) -> None:
    """Runs one of the commands below with the settings, and turns storage errors into CommandError."""
    try:
        asyncio.run(command(read_settings(), *arguments, **options))
    except backup.BackupError as error:
        raise CommandError(f"backup-{error.cause}", **error.values) from None
    except MasterKeyError as error:
        raise CommandError(f"setup-key-{error.cause}", path=str(error.path)) from None
    except InUse:
        raise CommandError("admin-in-use") from None
    except OSError as error:
        raise CommandError("admin-file", path=str(error.filename or ""), why=error.strerror or "") from None
    except sa.exc.DBAPIError as error:
        raise CommandError("admin-database", why=type(error.orig).__name__) from None


def is_set_up(settings: Settings) -> bool:
    return bool(settings.database_url) or (settings.home / "retrocoach.db").exists()


async def back_up(settings: Settings, file: Path) -> None:
    with _open_existing(settings) as database:
        manifest = await backup.back_up(database, file)
        tell("backup-written", path=str(file), rows=sum(manifest.rows.values()))
        key = database.master_key
        tell("backup-keep", key=str(key.path), id=key.id, folder=str(erasures.folder_of(database)))


async def restore_backup(
    settings: Settings, file: Path, *, replace: bool, erasures_lost: bool, notify: bool
) -> None:
    manifest = backup.read_manifest(file)
    key = restore.key_for(manifest, settings.home)
    if not erasures_lost:
        restore.check_record(manifest, settings.home)
    with closing(wiring.open_database(settings)) as database:
        revise = partial(_apply_withdrawals, settings, withdrawals.folder_of(database))
        restored = await restore.restore(database, file, key, replace=replace, revise=revise)
        for person in restored.were_waiting:
            if vault := await people.open_vault(database, person):
                await replay.queue_again(vault)
        at = f"{manifest.taken_at:%Y-%m-%d %H:%M %Z}"
        tell("restore-done", at=at, left_out=restored.left_out)
        _tell_opened(restored.tally)
        if notify:
            from bot.admin.restore_notice import tell_everyone  # loads every chat platform

            catalogue = Catalogue(command=settings.slack_command)
            tell("restore-told", count=await tell_everyone(database, catalogue, at, restored.were_waiting))


async def _apply_withdrawals(settings: Settings, folder: Path, copy: Database) -> None:
    services = wiring.make_services(settings, copy, {}, Scrubber(), None, settings.slack_command)
    await replay.catch_up_everyone(services, folder)


async def move_to_postgresql(settings: Settings) -> None:
    if settings.database_url is None:
        raise CommandError("move-no-target")
    if not (settings.home / moving.SQLITE).exists():
        raise CommandError("move-no-source", path=str(settings.home))
    with (
        _open_existing(settings.model_copy(update={"database_url": None})) as source,
        _open_existing(settings) as target,
    ):
        if target.is_sqlite or not await moving.is_empty(target):
            raise CommandError("move-no-target")
        tally = await moving.move(source, target)
    _tell_opened(tally)
    tell("move-done", path=str(settings.home / moving.MOVED))


async def verify(settings: Settings) -> None:
    with _open_existing(settings) as database:
        tally = await open_everything(database)
    if tally.damaged:
        raise CommandError("verify-damaged", count=str(len(tally.damaged)), tables=tally.damaged_tables)
    _tell_opened(tally)


async def rotate_master_key(settings: Settings) -> None:
    with _open_existing(settings) as database:
        retired = await rotation.rotate_master_key(database)
        tell("rotated-master", path=str(database.master_key.path), retired=str(retired))


async def rotate_sealing_key(settings: Settings, *, destroy_old: bool, yes: bool) -> None:
    with _open_existing(settings) as database:
        if destroy_old and not (yes or confirm("rotate-sealing-confirm")):
            tell("admin-unchanged")
            return
        id = await rotation.rotate_sealing_key(database, destroy_old=destroy_old)
    tell("rotated-sealing-destroyed" if destroy_old else "rotated-sealing", id=id)


async def remove(settings: Settings, who: str, *, yes: bool) -> None:
    platform, _, account = who.partition(":")
    with _open_existing(settings) as database:
        if not await people.is_known(database, platform, account):
            raise CommandError("leaver-unknown", who=who)
        vault = await people.vault_of(database, platform, account)
        for role in await groups.members(database, person_id=vault.person, role="reviewer"):
            reviewers = await groups.members(database, group_id=role.group, role="reviewer")
            if len(reviewers) == 1 and (group := await groups.record_of(database, role.group)):
                tell("leaver-last-reviewer", who=who, group=group.name)
        if not (yes or confirm("leaver-confirm", who=who)):
            tell("admin-unchanged")
            return
        await people.erase(vault)
    tell("leaver-erased", who=who)
    if (platform, account) in settings.admin_accounts:
        tell("leaver-still-admin", who=who)


def _open_existing(settings: Settings) -> closing[Database]:
    """Opens the database, but never makes one: a backup of a mistyped folder would look like success."""
    if not is_set_up(settings):
        raise CommandError("admin-no-database", path=str(settings.home))
    if not (key := settings.home / "master.key").exists():
        raise CommandError("admin-no-key", path=str(key))
    return closing(wiring.open_database(settings))


def _tell_opened(tally: Tally) -> None:
    tell("verify-opened", people=tally.people, records=tally.records, notes=tally.notes)
