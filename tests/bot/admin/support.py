"""A bot's data folder, and an admin at work on it."""

import shutil
from pathlib import Path

from storage.database import Database
from tests.support.bot import Person, code_in
from tests.support.logs import first_week
from transcripts import seal


async def with_notes(bot, user):
    person = Person(bot, user)
    await person.agree()
    await person.upload(first_week())
    await person.say(f"deliberate 2 {user} has a reason")
    await person.say("accept 1")
    await person.say("notes")
    return person


async def notes_now(person):
    """As the bot gives them out again."""
    before = len(person.messages)
    await person.command("history 1")
    return [message.file.text for message in person.messages[before:] if message.file]


class Site:
    def __init__(self, bot, run):
        self.bot, self.home, self.run = bot, bot.home, run

    async def admin(self, *arguments, code=0, typed=""):
        result = await self.run("admin", *arguments, typed=typed)
        assert result.exit_code == code, result.output
        return result.output

    def restart(self):
        self.bot.services.database.close()
        self.bot.change(database=Database(self.home, None, lambda: self.bot.now))

    def wipe(self, *kept):
        """Everything goes, and what the admin kept elsewhere is put back."""
        self.bot.services.database.close()
        old = self.home.rename(Path("wiped"))
        self.home.mkdir()
        for name in kept:
            (old / name).rename(self.home / name)
        shutil.rmtree(old)


class Device:
    def __init__(self, code):
        self.code, self.keys = seal.read_code(code_in(code)), seal.Keys.generate()

    def file(self):
        label = seal.Label(purpose="file", name="thinkpad", secret=self.code.secret)
        return {"week.sealed": seal.seal(first_week()["orders.jsonl"], label, self.keys, self.code.bot_key)}


FIXTURES = Path(__file__).parents[2] / "fixtures"


RELEASES = sorted(FIXTURES.glob("[0-9]*"))
