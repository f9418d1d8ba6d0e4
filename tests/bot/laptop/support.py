"""A computer with logs and the real commands, run in process, and a relay between it and the bot."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from click.testing import CliRunner

from bot.cli.main import app
from bot.laptop import state
from storage import logs
from tests.support.bot import code_in
from tests.support.logs import as_log
from tests.support.sessions import session


class Relay:
    def __init__(self, port):
        self.port, self.wire, self.requests = port, bytearray(), []
        self.offline = self.loses_answers = False

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()

    @property
    def parcels(self):
        return [bytes(request).partition(b"\r\n\r\n")[2] for request in self.requests]

    async def _serve(self, reader, writer):
        if self.offline:
            writer.close()
            return
        self.requests.append(request := bytearray())
        answers, onward = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(
            self._copy(reader, onward, request), self._copy(answers, writer, bytearray(), self.loses_answers)
        )

    async def _copy(self, source, sink, record, lose=False):
        with suppress(ConnectionError):
            while (data := await source.read(1 << 16)) and not lose:
                record += data
                self.wire += data
                sink.write(data)
        sink.close()


def write_log(root, name, *steps, project="shop", start=None, cut=0):
    """`cut` leaves off the last records, as if they were not written yet."""
    made = session(*steps, id=name, project=project, start=start or Laptop.today() - timedelta(hours=5))
    lines = as_log(made).splitlines(keepends=True)
    path = root / "projects" / f"-srv-{project}" / f"{name}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"".join(lines[: len(lines) - cut]))
    return path


class Laptop:
    _TODAY = datetime.now(UTC).replace(microsecond=0)

    def __init__(self, home, person, monkeypatch):
        self.home, self.person, self._patch = home, person, monkeypatch

    @classmethod
    def today(cls):
        return cls._TODAY

    def set_clock(self, at):
        class Clock(datetime):
            @classmethod
            def now(cls, zone=None):
                return at

        self._patch.setattr(state, "datetime", Clock)

    def becomes_another(self, name):
        self._patch.setenv("RETROCOACH_HOME", str(self.home / name))

    def works(self, name, *steps, **how):
        return write_log(self.home / ".claude", name, *steps, **how)

    async def run(self, *arguments, typed=""):
        words = list(map(str, arguments))
        return await asyncio.to_thread(CliRunner().invoke, app, words, input=typed, catch_exceptions=False)

    async def ok(self, *arguments, typed=""):
        result = await self.run(*arguments, typed=typed)
        assert result.exit_code == 0, result.output
        return result.output

    async def code(self):
        return code_in(await self.person.command("pair"))

    async def pair(self, code=None, name="thinkpad"):
        return await self.run("pair", code or await self.code(), "--name", name)

    async def uploads(self):
        await self.person.send()
        stored = await logs.private_uploads(await self.person.vault())
        return sorted(stored, key=lambda upload: (upload.at, upload.sessions[0].last_turn))

    async def held(self):
        """The sessions as the bot now has them."""
        return await logs.read(await self.person.vault(), await self.uploads())

    async def prompts(self):
        return sorted(turn.text for session in await self.held() for turn in session.prompts)
