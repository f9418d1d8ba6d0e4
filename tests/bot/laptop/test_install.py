"""The pasted line, and the libraries that it installs. benchmarks/install.py runs the install itself."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions, requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bot.errors import CommandError
from bot.laptop import installer
from bot.settings.schema import read_settings
from bot.telegram.render import render
from handlers.devices.install_line import install_line
from tests.support.bot import code_in

ROOT = Path(__file__).parents[3]
SHELLS = [path for name in ("sh", "bash", "zsh", "pwsh") if (path := shutil.which(name))]


def source_from(text, monkeypatch):
    monkeypatch.setenv("RETROCOACH_INSTALL_SOURCE", text)
    return read_settings().install_source


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("git+https://git.corp.test/ai/coach.git@v1", "git+https://git.corp.test/ai/coach.git@v1"),
        ("https://git.corp.test/ai/coach", "git+https://git.corp.test/ai/coach"),
        ("git@git.corp.test:ai/coach.git", "git+ssh://git@git.corp.test/ai/coach.git"),
        ("https://files.corp.test/a b.whl?v=1&w=2", "https://files.corp.test/a%20b.whl?v=1&w=2"),
        ("http://files.corp.test/a.whl#sha256=ab", "http://files.corp.test/a.whl#sha256=ab"),
        ("/srv/our wheels/a.whl", "file:///srv/our%20wheels/a.whl"),
    ],
)
def test_a_source_is_read_as_admins_write_it(monkeypatch, text, source):
    assert source_from(text, monkeypatch) == source == source_from(source, monkeypatch)


@pytest.mark.parametrize(
    "text",
    [
        *("retrocoach", "retrocoach==0.2.0", "retrocoach.whl", ".", "--index-url=https://a.test/a.whl"),
        *(
            "http://a.test/a.whl",
            "git+http://a.test/a",
            "https://me:sesame@a.test/a",
            "https://sesame@a.test/a",
        ),
    ],
)
def test_a_name_a_sign_in_or_plain_http_is_no_source(monkeypatch, text):
    with pytest.raises(CommandError) as refused:
        source_from(text, monkeypatch)
    assert refused.value.values["name"] == "RETROCOACH_INSTALL_SOURCE"
    assert "sesame" not in str(refused.value.values)


@pytest.mark.parametrize("shell", SHELLS)
def test_every_shell_hands_python_the_source_as_text(shell, tmp_path, monkeypatch):
    source = source_from("https://a.test/$HOME `id` $(id);\"'\\!“*\n.whl?a=1&b=[2]#c", monkeypatch)
    (tmp_path / "python3").write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    (tmp_path / "python3").chmod(0o755)
    line = install_line(source, "CODE")
    env = {"PATH": f"{tmp_path}:{os.defpath}", "HOME": tmp_path, "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
    got = subprocess.check_output([shell, "-c", line], env=env, text=True)
    assert got.splitlines() == ["-c", line.split('"')[1], source, "CODE"] and "!" not in line


def test_the_line_runs_the_installer_from_the_fetched_wheel(tmp_path):
    wheel = tmp_path / "retrocoach-9-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as contents:
        contents.writestr("bot/__init__.py", "")
        contents.writestr("bot/laptop/__init__.py", "")
        contents.writestr(
            "bot/laptop/installer.py", "import sys\ndef main(): print(sys.path[0], sys.argv[2])"
        )
        contents.writestr(
            "retrocoach-9.dist-info/METADATA", "Metadata-Version: 2.1\nName: retrocoach\nVersion: 9"
        )
        contents.writestr("retrocoach-9.dist-info/WHEEL", "Wheel-Version: 1.0")
    env = {"PATH": Path(sys.executable).parent, "HOME": tmp_path, "PIP_NO_INDEX": "1"}
    said = subprocess.check_output(install_line(wheel.as_uri(), "CODE"), shell=True, env=env, text=True)
    assert said.endswith(f"/{wheel.name} CODE\n") and not Path(said.split()[0]).exists()


async def test_the_chat_gives_the_line_once_there_is_a_source(bot, person):
    assert "RETROCOACH_INSTALL_SOURCE" in await person.command("pair")
    bot.change(install_source="git+https://git.corp.test/coach", public_url="https://coach.corp.test")
    said = await person.command("pair")
    assert install_line("git+https://git.corp.test/coach", code_in(said)) in said and "needs git" in said
    assert '\npy -c "' in await person.command("pair windows")


async def test_telegram_gets_the_line_whole_as_one_piece_of_code_which_a_tap_copies(bot, person):
    bot.change(install_source="git+ssh://git@git.corp.test/coach@v1")
    line = install_line(bot.services.install_source, code_in(await person.command("pair")))
    (part,) = render(person.messages[-1].blocks)
    assert line in [part.text[e.offset : e.offset + e.length] for e in part.entities if e.type == "code"]


async def test_a_device_is_revoked_in_russian_too(laptop, person):
    assert "is revoked" in await person.command("устройства удалить 1")


def laptop_extra():
    return tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]["laptop"]


def with_dependencies(names):
    for name in names:
        yield canonicalize_name(name)
        needs = map(Requirement, (requires(name) or []) if name != "userpath" else [])
        yield from with_dependencies(
            need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})
        )


ON_A_LAPTOP = """
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))
import bot.laptop, transcripts
for package in (bot.laptop, transcripts):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)
import bot.local.logs, bot.local.repository, bot.settings.schema, bot.terminal.screen, reports.extract
from bot.cli.main import main
sys.argv[1:] = ["serve"]
main()
"""


def test_the_laptops_code_needs_only_the_laptops_libraries_and_another_command_says_what_to_add():
    present = {"retrocoach", *with_dependencies(laptop_extra())}
    absent = [
        module
        for module, names in packages_distributions().items()
        if module.isidentifier() and present.isdisjoint(map(canonicalize_name, names))
    ]
    assert {"sqlalchemy", "matplotlib", "anthropic"} <= set(absent)
    done = subprocess.run([sys.executable, "-c", ON_A_LAPTOP, *absent], capture_output=True, text=True)
    assert done.returncode == 2, done.stderr
    assert len(done.stderr.splitlines()) == 1 and "retrocoach add-libraries" in done.stderr


def test_the_installer_needs_only_the_standard_library():
    imported = re.findall(r"^\s*(?:from|import) (\w+)", Path(installer.__file__).read_text(), re.MULTILINE)
    assert set(imported) <= sys.stdlib_module_names


def test_each_of_the_laptops_libraries_has_a_tested_version():
    pinned = re.findall(r"^(.+?)==", (ROOT / "constraints.txt").read_text(), re.MULTILINE)
    assert {*map(canonicalize_name, laptop_extra())} - {*map(canonicalize_name, pinned)} == {"pip"}
