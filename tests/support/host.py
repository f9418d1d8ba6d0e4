"""Plays an agent that hosts `retrocoach mcp`. It knows only what the results tell it."""

import json
import re
from contextlib import asynccontextmanager

from mcp import Client
from mcp.types import ElicitResult, Implementation

from bot.mcp.server import make_server
from tests.loopback.model import Call
from tests.support.player import Player


def delegated(result):
    """Returns the ids of the tasks that a result hands to sub-agents."""
    found = re.search(r"in these tasks: (.*)\.", result)
    return found[1].split(", ") if found else []


def later_pages(result):
    """Returns the arguments with which to read the rest of a result."""
    found = re.search(r'\[Page 1 of (\d+)\..*?task="(\w+)"', result)
    return [{"task": found[2], "page": page} for page in range(2, int(found[1]) + 1)] if found else []


def joined(pages):
    return "".join(re.sub(r"\A\[Page \d+ of .*\n", "", page) for page in pages)


def for_the_person(result):
    return "\n".join(re.findall(r"<for_the_person>\n(.*?)\n</for_the_person>", result, re.DOTALL))


class Answerer:
    """Answers tasks through a Player. Like a model, it looks back for a section that it is referred to."""

    def __init__(self, play=None):
        self.play, self._tasks = play or Player(), {}

    def __call__(self, result):
        """Returns the arguments that answer the task in a result, or None if it holds none."""
        if not (
            found := re.search(r"^Task (\w+)\..*?<task>\n\n(.*)\n\n</task>", result, re.DOTALL | re.MULTILINE)
        ):
            return None
        id, text = found.groups()
        sections = re.findall(r"\[Here stands the section of task (\w+) that begins “(.*?)”", text)
        if text.startswith("[Here stands"):
            schema, rest = self._tasks[sections.pop(0)[0]][0], text
        else:
            schema, _, rest = text.partition("Answer in JSON of this schema: ")[2].partition("\n")
        rest = "".join(self._tasks[earlier][1] for earlier, _ in sections) + rest
        self._tasks[id] = schema, rest
        prompts = re.findall(r"<batch n=\d+>\n(.*?)\n</batch>", text, re.DOTALL) or [rest]
        calls = [Call("host", "", [prompt], json.loads(schema), 0, {}, {}) for prompt in prompts]
        return {"task": id, "answers": [self.play(call) for call in calls]}


class Host:
    def __init__(self, client, play):
        self.client, self.answerer = client, Answerer(play)
        self.agrees = True  # what the person answers in its dialog
        self.results = []  # all that reached its model
        self.questions = []  # all that its dialog asked the person

    async def call(self, tool, **arguments):
        result = await self.client.call_tool(f"retrocoach_{tool}", arguments)
        self.results.append(result.content[0].text)
        return self.results[-1]

    async def whole(self, tool, **arguments):
        first = await self.call(tool, **arguments)
        return joined([first, *[await self.call("read", **page) for page in later_pages(first)]])

    async def follow(self, tool, sub_agent=None, **arguments):
        """Calls the tool, does all that the results ask for, and returns what the person is shown."""
        result, shown = await self.whole(tool, **arguments), []
        while True:
            shown.append(for_the_person(result))
            if tasks := delegated(result):
                for task in tasks:
                    await (sub_agent or self).do(task)
                result = await self.whole("continue")
            elif answer := self.answerer(result):
                result = await self.whole("answer", **answer)
            elif "a dialog ask the person" in result:
                result = await self.whole("continue")
            else:
                return "\n".join(filter(None, shown)) or result

    async def do(self, task):
        assert "Stored" in await self.call("answer", **self.answerer(await self.whole("read", task=task)))

    async def say(self, message):
        return await self.follow("say", message=message)


@asynccontextmanager
async def hosting(server=None, *, name="parrot", agrees=True, play=None, mode="auto"):
    """Yields a host of a new server. With `agrees=None` it has no dialog."""

    async def dialog(context, question):
        host.questions.append(question.message)
        return ElicitResult(action="accept", content={"agree": host.agrees})

    async with Client(
        server or make_server("default", None),
        client_info=Implementation(name=name, version="1"),
        elicitation_callback=None if agrees is None else dialog,
        mode=mode,
    ) as client:
        host = Host(client, play)
        host.agrees = agrees
        yield host
