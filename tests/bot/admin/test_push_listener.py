"""The TLS listener for pushes, and its place in `init` and `doctor`."""

import asyncio
import zipfile
from contextlib import asynccontextmanager

import httpx2
import pytest

from bot.http import listener
from bot.laptop.state import Pairing
from bot.network import pinning
from bot.settings.schema import read_settings
from storage import devices
from tests.bot.laptop.support import Laptop
from tests.loopback.proxy import CompanyNetwork, resolve_to_loopback, write_certificate
from tests.loopback.telegram import LoopbackTelegram
from tests.support.sessions import you
from transcripts import seal


@pytest.fixture
def laptop(bot, person, home, monkeypatch):
    bot.now = Laptop.today()
    laptop = Laptop(home, person, monkeypatch)
    laptop.works("a", you("rename the basket"))
    return laptop


@asynccontextmanager
async def taking_pushes(bot, port=0):
    async with listener.listening_for_pushes(bot.services, "127.0.0.1", port) as port:
        bot.change(public_url=f"https://127.0.0.1:{port}", is_url_pinned=True)
        yield port


async def test_a_laptop_pushes_with_no_authority_and_the_port_serves_nothing_else(bot, laptop):
    async with taking_pushes(bot) as port:
        await laptop.pair()
        await laptop.ok("push", "--yes")
        context = pinning.client_context(Pairing.load().code.pin)
        async with httpx2.AsyncClient(verify=context, trust_env=False) as client:
            for path in ("health", "ready", "metrics"):
                assert (await client.get(f"https://127.0.0.1:{port}/{path}")).status_code == 404
    assert await laptop.prompts() == ["rename the basket"]


@pytest.mark.parametrize("other", ["bot", "trusted by the laptop"])
async def test_another_certificate_gets_nothing(bot, laptop, tmp_path, monkeypatch, other):
    async with taking_pushes(bot) as port:
        await laptop.pair()
    authority, context = write_certificate(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(authority))
    if other == "bot":
        pinning.load_key(context := pinning.server_context(), pinning.Ed25519PrivateKey.generate())
    connected = []
    async with await asyncio.start_server(
        lambda *ends: connected.append(ends), "127.0.0.1", port, ssl=context
    ):
        result = await laptop.run("push", "--yes")
    assert result.exit_code == 3 and "does not have your bot's certificate" in result.output
    assert connected == []


@pytest.mark.parametrize("proxy", ["is the only way", "refuses", "opens TLS"])
async def test_the_pin_holds_with_a_proxy(bot, laptop, tmp_path, monkeypatch, proxy):
    resolve_to_loopback(monkeypatch)
    async with taking_pushes(bot) as port, CompanyNetwork(tmp_path) as company:
        monkeypatch.setenv("HTTPS_PROXY", company.proxy)
        monkeypatch.setenv("SSL_CERT_FILE", str(company.ca))
        address = f"coach.corp.test:{port}" if proxy == "refuses" else "coach.other.test:8711"
        if proxy == "is the only way":
            company.lead_to(address, port)
        elif proxy == "opens TLS":
            front = await company.publish("front", f"http://127.0.0.1:{port}")
            company.lead_to(address, int(front.rpartition(":")[2]))
        bot.change(public_url=f"https://{address}")
        said = (await laptop.pair()).output
    assert Pairing.load().registered == (proxy != "opens TLS") and company.ways == {}
    assert ("your bot's certificate" in said) == (proxy == "opens TLS")


async def test_the_pin_outlasts_both_rotations_and_a_restore(site, bot, laptop):
    async with taking_pushes(bot) as port:
        laptop.becomes_another("laptop")
        await laptop.pair()
    laptop.becomes_another(bot.home)
    await site.admin("rotate-sealing-key")
    await site.admin("backup", "today.backup")
    await site.admin("rotate-master-key")
    await site.admin("restore", "today.backup", "--replace")
    site.restart()
    laptop.becomes_another("laptop")
    async with taking_pushes(bot, port):
        await laptop.ok("push", "--yes")
    assert await laptop.prompts() == ["rename the basket"]


async def test_destroying_the_old_keys_changes_the_certificate_while_the_bot_runs(
    site, bot, laptop, monkeypatch
):
    monkeypatch.setattr(listener, "KEY_CHECK_SECONDS", 0.02)
    async with taking_pushes(bot), asyncio.timeout(30):
        old = await devices.tls_pin(bot.services.database)
        await site.admin("rotate-sealing-key", "--destroy-old", "--yes")
        laptop.becomes_another("laptop")
        code = await laptop.code()
        while not (await laptop.pair(code)).exit_code and not Pairing.load().registered:
            pass
    assert Pairing.load().registered and Pairing.load().code.pin != old


async def test_only_a_code_with_a_pin_is_too_new_for_the_last_release(bot, laptop):
    assert seal.read_code(await laptop.code()).version == 1
    bot.change(public_url="https://coach.corp.test:8711", is_url_pinned=True)
    assert seal.read_code(await laptop.code()).version == 2


def test_a_code_of_the_last_release_has_no_pin():
    old = [1, b"secret", bytes(32), 5, "slack", "ada", "https://coach.corp.test"]
    assert seal.read_code(seal.write_code(old)) == seal.Code(*old, pin=None)


@pytest.fixture
async def telegram(monkeypatch):
    async with LoopbackTelegram() as telegram:
        monkeypatch.setenv("RETROCOACH_TELEGRAM_API_URL", telegram.url)
        monkeypatch.setenv("TELEGRAM_BOT_TOKEN", telegram.token)
        monkeypatch.setenv("RETROCOACH_ADMINS", "telegram:1")
        yield


async def test_init_turns_it_on_only_after_a_yes(site, bot, run, telegram):
    await run("init", typed="\n" * 5)
    assert read_settings().push_address is None and read_settings().push_url.startswith("http://127.")
    async with taking_pushes(bot) as port:
        said = (await run("init", typed=f"\n\n\nretrocoach\n\ny\n0.0.0.0\n127.0.0.1:{port}\n")).output
    assert "never a package's name" in said and "this computer's name or IP" in said
    assert "The TLS listener answers" in said and read_settings().push_url == f"https://127.0.0.1:{port}"
    assert "where nothing answers now" in (await run("doctor")).output


async def test_doctor_looks_into_the_install_source(run, telegram, tmp_path, monkeypatch):
    wheel = tmp_path / "parrot-1-py3-none-any.whl"
    monkeypatch.setenv("RETROCOACH_INSTALL_SOURCE", str(wheel))
    assert "No such file" in (await run("doctor")).output
    with zipfile.ZipFile(wheel, "w") as contents:
        contents.writestr("parrot-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: parrot\nVersion: 1")
        contents.writestr("parrot-1.dist-info/WHEEL", "Wheel-Version: 1.0")
    result = await run("doctor")
    assert result.exit_code == 2 and "holds parrot 1" in result.output
