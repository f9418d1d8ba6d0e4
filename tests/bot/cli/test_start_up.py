"""What a command may skip when it starts."""

from contextlib import closing
from importlib.metadata import version
from importlib.resources import files

import sqlalchemy as sa
from alembic.script import ScriptDirectory

from bot.wiring import now
from storage.database import Database, latest_revision
from tests.support.command import run


def test_the_latest_migration_is_known_from_the_file_names():
    assert latest_revision() == ScriptDirectory(files("storage") / "migrations").get_current_head()


async def test_a_command_on_a_current_database_loads_no_migration_model_chat_or_chart_library():
    await run("memory")
    result = await run("memory", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in result.err.splitlines()}
    assert result.code == 0 and "sqlalchemy" in imported
    assert imported & {"alembic", "anthropic", "dbos", "matplotlib", "slack_sdk", "telegram"} == set()


async def test_a_database_from_a_later_version_is_refused(tmp_path):
    with closing(Database(tmp_path / "data", None, now)) as database:
        await database.write(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    result = await run("memory", RETROCOACH_HOME=str(tmp_path / "data"))
    assert result.code == 2 and "newer" in result.err


async def test_it_tells_its_version():
    result = await run("--version")
    assert result.code == 0 and result.out.split() == ["retrocoach", version("retrocoach")]
