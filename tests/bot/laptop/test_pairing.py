import socket
from datetime import timedelta

import pytest

from bot.laptop.state import Pairing
from bot.local import files
from storage import devices
from tests.support.bot import Person, code_in
from tests.support.sessions import agent, you
from transcripts import seal


async def test_pairing_names_the_account_and_the_chat_announces_the_device(unpaired, person):
    result = await unpaired.pair()
    assert result.exit_code == 0 and "will go to U1 on Slack" in result.stdout
    assert "A new device is paired: thinkpad" in await person.send()
    assert "1. thinkpad" in await person.command("devices")


async def test_a_wrapped_code_still_pairs_and_a_cut_one_is_named(unpaired):
    code = await unpaired.code()
    cut = await unpaired.run("pair", code[:-3])
    assert cut.exit_code == 2 and "not a whole pairing code" in cut.stderr
    await unpaired.ok("pair", code[:70], code[70:] + "\n")


async def test_a_code_works_once(unpaired, person):
    code = await unpaired.code()
    await unpaired.pair(code)
    for computer in ("first", "second"):
        again = await unpaired.pair(code)
        assert again.exit_code == 2 and "already been used" in again.stderr, computer
        unpaired.becomes_another("other")
    assert Pairing.find() is None and len(await devices.devices_of(await person.vault())) == 1


async def test_a_code_expires(unpaired, bot):
    code = await unpaired.code()
    bot.now += timedelta(minutes=31)
    result = await unpaired.pair(code)
    assert result.exit_code == 2 and "has expired" in result.stderr and Pairing.find() is None


async def test_pairing_whose_answer_was_lost_can_be_repeated(unpaired, relay, person):
    code, relay.loses_answers = await unpaired.code(), True
    assert "first sealed file" in (await unpaired.pair(code)).stdout
    relay.loses_answers = False
    assert "retrocoach push" in (await unpaired.pair(code)).stdout
    assert len(await devices.devices_of(await person.vault())) == 1


@pytest.mark.parametrize("scheme", ["http", "https"])
async def test_a_loopback_address_with_no_bot_behind_it_leads_to_sealed_files(unpaired, bot, scheme):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        bot.change(public_url=f"{scheme}://127.0.0.1:{closed.getsockname()[1]}")
        assert "no address that other computers can reach" in (await unpaired.pair()).stderr


async def test_pairing_again_takes_the_place_of_the_old_device(laptop, person):
    await laptop.pair(name="renamed")
    assert "takes the place of device 1" in await person.send()
    assert [device.name for device in await devices.devices_of(await person.vault())] == ["renamed"]


async def test_revoking_shuts_out_that_device_alone(laptop, person, tmp_path):
    laptop.works("a", you("first"), agent())
    await laptop.ok("seal", "-o", "week.sealed", "--yes")
    stranger = Person(person.bot, "U2")
    await stranger.agree()
    assert "names none of your devices" in await stranger.command("devices revoke 1")
    assert "Already paired: thinkpad." in await person.command("pair")
    assert "thinkpad is revoked" in await person.press("/retro devices revoke 1")
    refused = await laptop.run("push", "--yes")
    assert refused.exit_code == 3 and "was revoked" in refused.stderr
    assert "was revoked" in await person.upload({"week.sealed": (tmp_path / "week.sealed").read_bytes()})
    assert await laptop.held() == []
    laptop.becomes_another("desktop")
    await laptop.pair(name="desktop")
    await laptop.ok("push", "--yes")
    assert "2. desktop" in await person.command("devices") and await laptop.prompts() == ["first"]


async def test_a_code_in_a_log_or_the_chat_is_scrubbed_like_a_key(laptop, person, bot):
    code = code_in(await person.command("pair"))
    laptop.works("a", you(f"why does retrocoach pair {code} fail"), agent(code))
    await laptop.ok("push", "--yes")
    assert await laptop.prompts() == ["why does retrocoach pair [API_KEY_1] fail"]
    assert "API key" in await person.say(f"retrocoach pair {code}")
    for clear in (code.encode(), seal.read_code(code).secret, b"thinkpad"):
        assert clear not in bot.on_disk()


async def test_the_bots_key_is_kept_wrapped(laptop, bot):
    database = bot.services.database
    private = await devices.private_key(database, seal.key_id(Pairing.load().code.bot_key))
    assert seal.public_key(private) == await devices.public_key(database) and private not in bot.on_disk()


async def test_device_files_are_private_and_versioned(laptop):
    laptop.works("a", you("first"), agent())
    await laptop.ok("push", "--yes")
    kept = list(files.device_folder().glob("*.json"))
    assert len(kept) >= 4 and {path.stat().st_mode & 0o777 for path in kept} == {0o600}
    assert all(b'"version":1' in path.read_bytes() for path in kept)
    Pairing.path().write_text('{"version": 2}')
    assert "newer Retrocoach" in (await laptop.run("push", "--yes")).stderr


@pytest.mark.parametrize(
    "host", ["bot.invalid", "localhost.invalid", "127.0.0.1.invalid", "localhost@bot.invalid"]
)
async def test_plain_http_off_loopback_is_refused_before_any_connection(unpaired, bot, monkeypatch, host):
    tried = []

    def no_network(*arguments, **_):
        tried.append(arguments)
        raise OSError

    monkeypatch.setattr(socket, "getaddrinfo", no_network)
    monkeypatch.setattr(socket.socket, "connect", no_network)
    unpaired.works("a", you("first"), agent())
    bot.change(public_url=f"http://{host}")
    assert "plain HTTP is refused" in (await unpaired.pair()).stderr
    for command in (["push", "--yes"], ["agent", "run"]):
        result = await unpaired.run(*command)
        assert result.exit_code == 2 and "plain HTTP is refused" in result.stderr
    assert tried == []
    bot.change(public_url=f"https://{host}")
    assert "could not be reached" in (await unpaired.pair()).stderr and tried
