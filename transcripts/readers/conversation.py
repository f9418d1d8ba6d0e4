"""What the readers of several agents share: turn keys, calls paired with results, Anthropic's blocks."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Raw

from transcripts.draft import Draft, Step, moment, record_result
from transcripts.envelopes import typed_part
from transcripts.readers import call_names, canned, loose
from transcripts.session import Outcome, Tokens

OBJECT = msgspec.json.Decoder(dict[str, Any])

# Several agents mark a failed command as a success, and give its exit code in a line of the output.
_EXIT_CODE = re.compile(
    r"^\W{0,9}(?:(?:shellId: \S+ completed|(?:Process |(?:The )?command )?(?:exited|failed)) with )"
    r"(?:exit )?code:? (-?\d+)|^Exit Code: (-?\d+)",
    re.MULTILINE | re.IGNORECASE,
)


class Conversation:
    """Builds a draft. A reader calls `begin` for each record, and then says what the record holds."""

    def __init__(self, agent: str, session: str = "", folder: str = "") -> None:
        self.draft = Draft(agent, session, folder)
        self.at: datetime | None = None
        self._record = ""
        self._steps_of: Counter[str] = Counter()
        self._calls: dict[str, Step] = {}

    def begin(self, record_id: object, time: object = None) -> None:
        self._record = "" if record_id is None else self.draft.identity(str(record_id))
        self.at = moment(time)

    def key(self) -> str:
        """Returns the identity of the record's next step."""
        self._steps_of[self._record] += 1
        return self._record and f"{self._record} {self._steps_of[self._record]}"

    def prompt(self, *texts: str, unwrap: Callable[[str], str] = str) -> None:
        """Adds what the person typed of a message's texts, as one prompt.

        `unwrap` removes what only this agent puts into a text. Unlike cutting it first, that moves no number.
        """
        if whole := "\n\n".join(texts).strip():
            typed = "\n\n".join(filter(None, map(typed_part, map(unwrap, texts))))
            self.draft.human(whole, self.at, self.key(), canned.as_typed(typed))

    def reply(self, text: str) -> None:
        if text.strip():
            self.draft.reply(text, self.at, self.key())

    def call(self, tool: str, arguments: Mapping[str, Any], call_id: str = "") -> Step:
        known = call_names.known_arguments(arguments)
        step = self.draft.call(call_names.known_tool(tool), known, self.at, self.key())
        step.text = tool or step.text
        self._calls[call_id] = step
        return step

    def has_call(self, call_id: str) -> bool:
        return call_id in self._calls

    def escape(self, command: str, call_id: str = "") -> Step:
        step = self._calls[call_id] = self.draft.escape(command, self.at, self.key())
        return step

    def result(self, output: str, failed: bool = False, call_id: str = "") -> None:
        """Records how a call ended. With no id, it is the latest call that had none."""
        if step := self._calls.pop(call_id, None):
            codes = _EXIT_CODE.findall(output) if step.action in ("shell", "escape") else []
            record_result(step, output, failed or bool(codes and "".join(codes[-1]) != "0"))

    def stopped(self, outcome: Outcome, call_id: str = "") -> None:
        """Records that the person rejected or interrupted a call."""
        if step := self._calls.pop(call_id, None):
            step.outcome = outcome

    def interruption(self) -> None:
        self.draft.interruption(self.at, self.key())

    def compaction(self) -> None:
        self.draft.compaction(self.at, self.key())

    def assistant_blocks(self, content: object) -> None:
        """Adds the replies and calls of a message in Anthropic's shape. Thinking is left out."""
        if isinstance(content, str):
            self.reply(content)
        for block in loose.items(content):
            if block.get("type") == "text":
                self.reply(loose.text(block, "text"))
            elif block.get("type") in ("tool_use", "toolCall"):
                arguments = loose.fields(block, "input") or loose.fields(block, "arguments")
                self.call(loose.text(block, "name"), arguments, loose.text(block, "id"))

    def worked_in(self, folder: str) -> None:
        """Notes a folder of the session. The first one is its project."""
        if folder := call_names.path_of(folder):
            if self.draft.folder:
                self.draft.visited.add(folder)
            else:
                self.draft.locate(folder)


def kind_of(record: Mapping[str, Raw], field: str = "type") -> str:
    """Returns a text field of a record that is not yet decoded."""
    return loose.text(loose.parsed(bytes(record.get(field, b""))))


def blocks_of(content: object, kind: str) -> list[dict[str, Any]]:
    return [block for block in loose.items(content) if block.get("type") == kind]


def user_texts(content: object) -> list[str]:
    """Returns a message's `text` blocks. Files, images and results are blocks of other kinds."""
    return loose.texts(content if isinstance(content, str) else blocks_of(content, "text"))


def tokens_including_cache(used: object) -> Tokens:
    """Reads a usage whose `inputTokens` includes the cached part."""
    read, written = loose.count(used, "cacheReadTokens"), loose.count(used, "cacheWriteTokens")
    fresh = max(0, loose.count(used, "inputTokens") - read - written)
    return Tokens(fresh, loose.count(used, "outputTokens"), read, written)
