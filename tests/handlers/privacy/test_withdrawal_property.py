"""Whatever a person takes back is in no record, export, message or model request, whatever came before.

Each message and each log has a word of its own. The model repeats every such word that it is shown, in every
place where it can write.
"""

import itertools
import json
import random
import re
import shutil
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

import pytest

from handlers.core.events import Edited
from storage.export import everything_in
from tests.loopback.model import Status
from tests.support import player
from tests.support.bot import Person, as_text
from tests.support.logs import MONDAY, WEEK, work
from tests.support.sessions import agent, edit, shell, you

STEPS = 30
MARKER = re.compile(r"(?:quokka|wombat)\d{3}")
REPLIES = [
    "{}",
    "1: it was about {} really",
    "it all came down to {}. Nothing else.",
    "right 1 because of {}",
    "wrong 1 ask {} about it",
    "deliberate 2 {} wants it so",
    "reword 1 Check with {} first",
    "accept 1 but only for {}",
    "priority {}",
    "/retro priority finish {}",
    "I run the tests for {} elsewhere",
    "это всё из-за {}",
]
ACTIONS = [
    "notes",
    "notes",
    "accept 1",
    "advice",
    "wrong 2",
    "right 1",
    "remember everywhere",
    "retry",
    "skip",
]


def repeat(call, only=""):
    seen = dict.fromkeys(word for word in MARKER.findall(call.prompt) if word.startswith(only))
    return "".join(f" Think of {word} again." for word in list(seen)[-12:])


def advice(call, text):
    return {"text": text + repeat(call), "trigger": "Always." + repeat(call), "check": "It shows."}


def judge(call):
    judged = player.judgement(call)
    for found in judged["observations"]:
        own = MARKER.search(found["evidence"][0]["quote"])
        found["topic"] += f"_{own[0]}" if own else ""
        found["wording"]["text"] += repeat(call)
        found["wording"]["question"] += repeat(call, "quokka")
        found["advice"] = advice(call, found["advice"]["text"])
    for score in judged["scores"]:
        score["reason"] += repeat(call)
    return judged


def answer(call):
    quotes = player.prompts_in(call.prompt)[:1]
    proposal = {"evidence": quotes, "advice": advice(call, "Pause first.")} if quotes else None
    said = player.last_line(call)
    heard = [player.heard("fact", said, signal="unverified_ship")] if "elsewhere" in said else []
    return player.reply("I see." + repeat(call), proposal=proposal, heard=heard)


def write_notes(call):
    written = player.notes(call)
    for entry in written["entries"]:
        entry["text"] += repeat(call)
    return written | {"question": written["question"] + repeat(call)}


@dataclass
class Story:
    site: object
    person: Person
    model: object
    chance: random.Random
    numbers: object = field(default_factory=lambda: itertools.count(100))
    messages: dict = field(default_factory=dict)  # each one's word, by its id
    uploads: dict = field(default_factory=dict)  # each one's files with their project and word, by its id
    backups: list = field(default_factory=list)
    withdrawn: set = field(default_factory=set)
    was_held: set = field(default_factory=set)

    def word(self, kind):
        return f"{kind}{next(self.numbers)}"

    async def upload(self):
        bot, files, logs = self.person.bot, {}, {}
        for project in self.chance.sample(["shop", "billing", "payroll"], self.chance.randint(1, 2)):
            word = self.word("wombat")
            steps = [
                you(f"Add {word}"),
                edit("src/a.py"),
                agent(),
                you(f"push it for {word}"),
                shell("git push"),
            ]
            name, hour = f"log-{word[-3:]}.jsonl", (bot.now - MONDAY) / timedelta(hours=1)
            files[name] = (project, word)
            logs[name] = work(f"{word[-3:]}aabbc", *steps, agent(), hour=hour, project=project)
        caption = self.word("quokka") if self.chance.random() < 0.3 else ""
        await self.person.upload(logs, caption and f"mind {caption}")
        self.uploads[self.person.ref] = files
        if caption:
            self.messages[self.person.ref] = caption

    async def reply(self):
        word = self.word("quokka")
        await self.person.say(self.chance.choice(REPLIES).format(word))
        self.messages[self.person.ref] = word

    async def reply_that_fails(self):
        self.model.play["Reply"] = lambda call: Status(400)
        await self.reply()
        self.model.play["Reply"] = answer

    async def act(self):
        await self.person.say(self.chance.choice(ACTIONS))

    async def edit(self):
        if self.messages:
            ref, new = self.chance.choice(list(self.messages)), self.word("quokka")
            files = [f"{ref}-{name}" for name in self.uploads.get(ref, ())]
            self.withdrawn.add(self.messages[ref])
            self.messages[ref] = new
            await self.person.send(Edited(ref, self.chance.choice(REPLIES).format(new), files))

    async def delete(self):
        if refs := sorted({*self.messages, *self.uploads}):
            ref = self.chance.choice(refs)
            self.withdrawn |= {
                self.messages.pop(ref, ""),
                *(w for _, w in self.uploads.pop(ref, {}).values()),
            }
            await self.person.delete(ref)

    async def delete_one_file(self):
        if refs := [ref for ref, files in self.uploads.items() if files and ref not in self.messages]:
            files = self.uploads[ref := self.chance.choice(refs)]
            self.withdrawn.add(files.pop(self.chance.choice(list(files)))[1])
            await self.person.edit(ref, "", [f"{ref}-{name}" for name in files])

    async def remove_upload(self):
        if listed := re.findall(r"(\d+)\. log-(\d+)", await self.person.command("remove")):
            number, digits = self.chance.choice(listed)
            assert "Removed" in await self.person.command(f"remove {number}")
            self.withdrawn.add(f"wombat{digits}")

    async def remove_project(self):
        project = self.chance.choice(["shop", "billing", "payroll"])
        if "Removed" in await self.person.command(f"remove project {project}"):
            self.withdrawn |= {
                w for files in self.uploads.values() for p, w in files.values() if p == project
            }

    async def delete_from_memory(self):
        listed = await self.person.command("memory")
        if own := re.findall(r"(\d+)\. (?:Your context|Priority),.*?(quokka\d+)", listed):
            number, word = self.chance.choice(own)
            if listed.count(word) == 1:
                await self.person.command(f"memory delete {number}")
                self.withdrawn.add(word)
                self.messages = {ref: each for ref, each in self.messages.items() if each != word}

    async def next_week(self):
        await self.person.bot.run_for(WEEK)
        await self.upload()

    async def let_logs_expire(self):
        await self.person.bot.run_for(timedelta(days=31))

    async def back_up(self):
        self.backups.append(file := Path(f"{len(self.backups)}.backup"))
        await self.site.admin("backup", file)

    async def restore(self):
        if self.backups:
            await self.site.admin("restore", self.chance.choice(self.backups), "--replace", "--tell-nobody")
            self.site.restart()

    async def put_database_back_by_hand(self):
        if self.backups:
            self.person.bot.services.database.close()
            shutil.copy(self.chance.choice(self.backups), self.site.home / "retrocoach.db")
            self.site.restart()
            await self.person.command("status")

    async def step(self):
        weights = {
            self.reply: 10,
            self.act: 6,
            self.upload: 1,
            self.next_week: 3,
            self.reply_that_fails: 1,
            self.edit: 2,
            self.delete: 3,
            self.delete_one_file: 1,
            self.remove_upload: 1,
            self.remove_project: 0.5,
            self.delete_from_memory: 1,
            self.let_logs_expire: 1,
            self.back_up: 1.5,
            self.restore: 1.5,
            self.put_database_back_by_hand: 0.5,
        }
        (action,) = self.chance.choices(list(weights), list(weights.values()))
        gone, sent, asked = set(self.withdrawn), len(self.person.messages), len(self.model.requests)
        self.person.bot.now += timedelta(minutes=self.chance.choice([0, 1, 20]))
        await action()
        held = set(MARKER.findall(await everything_in(await self.person.vault())))
        assert not held & self.withdrawn, f"held after {action.__name__}"
        self.was_held |= held
        assert not self.went_out(sent, asked) & gone, f"sent during {action.__name__}"

    def went_out(self, sent, asked):
        texts = [as_text(m) + (m.file.text if m.file else "") for m in self.person.messages[sent:]]
        return set(MARKER.findall(json.dumps([texts, [call.prompt for call in self.model.requests[asked:]]])))


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(n, marks=pytest.mark.long) for n in range(2, 10))])
async def test_withdrawn_words_are_nowhere(site, bot, model, seed):
    if seed % 3:
        model.play.update(Judgement=judge, Reply=answer, Notes=write_notes)
        bot.use(model)
    person = Person(bot)
    await person.agree()
    story = Story(site, person, model, random.Random(seed))
    await story.upload()
    for _ in range(STEPS):
        await story.step()
    while not story.withdrawn & story.was_held:  # so that no run passes by withdrawing nothing
        await story.step()

    sent, asked = len(person.messages), len(model.requests)
    await story.next_week()
    for line in ("and now?", "scores", "notes", "/retro history 1", "/retro report", "/retro export"):
        await person.say(line)
    assert (out := story.went_out(sent, asked)) and not out & story.withdrawn
