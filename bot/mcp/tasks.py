"""Tasks: the model's requests as the host reads them, and its answers on their way back.

Both wait in the person's encrypted answer cache, since a sub-agent may start a server of its own.
"""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from pkgutil import resolve_name
from typing import Any

import msgspec
from msgspec import Struct
from pydantic import BaseModel, ValidationError

from bot.mcp import directions
from bot.mcp.directions import Misuse
from bot.mcp.model import DECLINED, ROOM
from coach.models.interface import Request
from coach.models.shapes import closed_schema, in_shape, with_schema
from storage.model_cache import StoredAnswerCache
from storage.vault import Vault
from transcripts.scrub import Scrubber

KEEP = timedelta(days=1)
_MAX_BATCHES = 4  # in one task, so that each still gets a close reading
_MAX_FAULTS = 8
_MIN_LEFT_OUT = 600  # a shorter section is as quickly read again


class Task(Struct):
    """Requests that differ only in their last part, to be read and answered in one go."""

    keys: list[str]  # of its requests
    shape: str  # as `module:name`
    shared: list[str]  # the instructions, and the other sections that come again in later tasks
    batches: list[str]
    is_bulk: bool  # it is the small model's work, which a sub-agent can do
    delegated: bool = False

    @property
    def id(self) -> str:
        return hashlib.sha256("".join(self.keys).encode()).hexdigest()[:8]

    @property
    def size(self) -> int:
        return sum(len(text.encode()) for text in (*self.shared, *self.batches))

    def text(self, known: Mapping[str, str]) -> str:
        """Returns it whole, but for the sections that `known` gives an earlier task's id for."""
        shared = [
            directions.same_as(known[text], text) if text in known and len(text) > _MIN_LEFT_OUT else text
            for text in self.shared
        ]
        return directions.task(self.id, shared, self.batches)


def make_tasks(requests: Mapping[str, Request]) -> list[Task]:
    """Packs the requests, given by key, into few tasks. The same requests give the same tasks."""
    tasks: list[Task] = []
    for key, request in sorted(requests.items(), key=lambda pair: (-pair[1].size, pair[0])):
        *parts, batch = request.parts
        shared = [with_schema(request.instructions, closed_schema(request.shape)), *parts]
        fitting = (
            task
            for task in tasks
            if task.shared == shared
            and len(task.batches) < _MAX_BATCHES
            and task.size + len(batch.encode()) <= ROOM
        )
        if (task := next(fitting, None)) is None:
            shape = f"{request.shape.__module__}:{request.shape.__qualname__}"
            tasks.append(task := Task([], shape, shared, [], is_bulk=request.tier == "small"))
        task.keys.append(key)
        task.batches.append(batch)
    return tasks


@dataclass(frozen=True)
class TaskStore:
    vault: Vault

    @property
    def cache(self) -> StoredAnswerCache:
        return StoredAnswerCache(self.vault, KEEP)

    async def put(self, tasks: Iterable[Task]) -> None:
        for task in tasks:
            await self.cache.record(f"mcp task {task.id}", msgspec.json.encode(task).decode(), 0)

    async def find(self, id: str) -> Task | None:
        stored = await self.cache.recall(f"mcp task {id}")
        return msgspec.json.decode(stored, type=Task) if stored else None

    async def get(self, id: str) -> Task:
        if (task := await self.find(id)) is None:
            raise Misuse(directions.NO_SUCH_TASK)
        return task

    async def remove(self, ids: Iterable[str], keys: Collection[str]) -> None:
        """Removes these tasks, and the answers with these keys."""
        await self.cache.remove([*(f"mcp task {id}" for id in ids), *keys])

    async def answer(self, task: Task, answers: list[dict[str, Any]], scrubber: Scrubber) -> None:
        """Stores one answer for each batch, or with none, that the host declines. Raises Misuse."""
        if answers and len(answers) != len(task.batches):
            raise Misuse(directions.wrong_count(len(task.batches), len(answers)))
        shape, shown = resolve_name(task.shape), task.text({})
        texts = [
            _checked(json.dumps(_scrubbed(answer, shown, scrubber), ensure_ascii=False), shape, number)
            for number, answer in enumerate(answers, 1)
        ]
        for key, text in zip(task.keys, texts or [DECLINED] * len(task.keys), strict=True):
            await self.cache.record(key, text, 0)


def _scrubbed(value: Any, shown: str, scrubber: Scrubber) -> Any:
    """Scrubs the host's own words: unlike any other model, it may have seen the person's files."""
    if isinstance(value, dict):
        return {name: _scrubbed(one, shown, scrubber) for name, one in value.items()}
    if isinstance(value, list):
        return [_scrubbed(one, shown, scrubber) for one in value]
    return scrubber.text(value).text if isinstance(value, str) and value not in shown else value


def _checked(text: str, shape: type[BaseModel], number: int) -> str:
    try:
        # Written out again, which drops any field that the shape does not have.
        return shape.model_validate_json(in_shape(text, shape) or text).model_dump_json()
    except ValidationError as error:
        faults = [f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors()[:_MAX_FAULTS]]
        raise Misuse(directions.out_of_shape(number, faults)) from None
