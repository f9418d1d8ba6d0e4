"""The conversion of what 0.1.0 and 0.2.0 stored, on whichever database the tests use."""

import asyncio
import shutil
import signal
import sys
import time
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from storage import erasures, logs, people, tables
from storage.admin.verification import open_everything
from storage.conversions.documents import Documents
from storage.database import Database, parse_url
from storage.keys import Key, MasterKey
from storage.serving import InUse
from tests.support.logs import FRIDAY
from transcripts.session import Session

ROOT = Path(__file__).parents[2]
KILLED_HALF_WAY = """
import os, signal, sys
from datetime import UTC, datetime
from pathlib import Path
from storage.conversions.documents import Documents
from storage.database import Database

write = Documents.write

def write_then_die(documents, table, *rest):
    write(documents, table, *rest)
    if table.name == "submissions":  # by now rows have been added, and others rewritten
        os.kill(os.getpid(), signal.SIGKILL)

Documents.write = write_then_die
Database(Path(sys.argv[1]), sys.argv[2] or None, lambda: datetime.now(UTC))
"""


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "old"


def connect(folder):
    return sa.create_engine(f"sqlite:///{folder / 'retrocoach.db'}", poolclass=sa.NullPool).begin()


def records_of_ada(connection, folder):
    """With her key as the releases wrapped it."""
    owner = connection.scalar(sa.text("SELECT person_id FROM identities WHERE account = 'Ada'"))
    wrapped = connection.scalar(sa.select(tables.people.c.wrapped_key).filter_by(id=owner))
    return Documents(connection, owner, Key(MasterKey(folder / "master.key").decrypt(wrapped, owner)))


def copy_to_postgresql(folder, url):
    """As that release would have stored it there."""
    with connect(folder) as source, sa.create_engine(parse_url(url), poolclass=sa.NullPool).begin() as target:
        config = Config(attributes={"connection": target})
        config.set_main_option("script_location", "storage:migrations")
        command.upgrade(config, source.scalar(sa.text("SELECT version_num FROM alembic_version")))
        (schema := sa.MetaData()).reflect(target)
        for table in schema.sorted_tables:
            rows = source.execute(sa.text(f"SELECT * FROM {table.name}").columns(*table.c)).mappings().all()
            if rows and table.name != "alembic_version":
                target.execute(table.insert(), [dict(row) for row in rows])


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGKILL")
@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
async def test_every_turn_is_there_after_a_kill_in_the_middle(folder, database_url, release):
    shutil.copytree(ROOT / "tests" / "fixtures" / release, folder)
    with connect(folder) as connection:
        ada = records_of_ada(connection, folder)
        submitted = [upload for _, one in ada.read(tables.submissions) for upload in one["uploads"]]
        uploads = [*submitted, *(upload for _, upload in ada.read(tables.uploads))]
        before = {upload["id"]: msgspec.convert(upload["sessions"], list[Session]) for upload in uploads}
    if database_url:
        copy_to_postgresql(folder, database_url)

    arguments = ("-c", KILLED_HALF_WAY, folder, database_url or "")
    killed = await asyncio.create_subprocess_exec(sys.executable, *arguments, cwd=ROOT)
    assert await killed.wait() == -signal.SIGKILL

    with closing(Database(folder, database_url, lambda: FRIDAY)) as database:
        assert (await open_everything(database)).damaged == []
        vault = await people.vault_of(database, "slack", "Ada")
        after = {upload.id: await logs.read(vault, [upload]) for upload in await logs.all_uploads(vault)}
        assert submitted and after == before
        (head,) = await vault.reviewed_retros()
        assert head.notes_written == 1 and head.projects == ["shop", "billing"]


async def test_the_unsent_dispute_and_the_revoked_device_of_0_1_0_take_todays_form(folder):
    shutil.copytree(ROOT / "tests" / "fixtures" / "0.1.0", folder)
    with connect(folder) as connection:
        ada = records_of_ada(connection, folder)
        ((id, retro),) = ada.read(tables.retros)
        point = retro["review"]["observations"][1]
        retro["lines"].append({"speaker": "coach", "text": f"Send this about “{point['title']}”?"})
        ada.write(tables.retros, id, retro | {"unsent_dispute": "it ran in CI"})
        device = connection.scalar(sa.text("UPDATE devices SET revoked_at = 1 RETURNING id"))
    with closing(Database(folder, None, lambda: FRIDAY)) as database:
        vault = await people.vault_of(database, "slack", "Ada")
        assert (await vault.retros.get(id)).unsent_disputes == {point["id"]: "it ran in CI"}
        assert erasures.is_recorded(database, erasures.DEVICE + device)


def test_a_live_process_on_postgresql_holds_the_migration_off(folder, database_url):
    if database_url is None:
        pytest.skip("needs PostgreSQL")
    shutil.copytree(ROOT / "tests" / "fixtures" / "0.2.0", folder)
    with connect(folder) as connection:
        connection.execute(tables.workers.insert().values(id="old", master_key_id="", seen_at=time.time()))
    copy_to_postgresql(folder, database_url)
    with pytest.raises(InUse):
        Database(folder, database_url, lambda: FRIDAY)
