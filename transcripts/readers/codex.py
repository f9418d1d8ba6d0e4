"""Codex's rollout files, in all three generations."""

import re
from collections import Counter
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

import msgspec
from msgspec import Raw

from transcripts.draft import UNIQUE_LENGTH, Draft, Step, moment
from transcripts.log import Log
from transcripts.readers import canned, codex_text, loose
from transcripts.readers.claude_text import inside
from transcripts.readers.codex_calls import Calls, record_output
from transcripts.session import Tokens

AGENT = "codex"

_CALLS = ("function_call", "custom_tool_call", "local_shell_call", "web_search_call")
_IMPORTED_TURN = "external-import-turn-"
_UUID7 = re.compile(r"([0-9a-f]{8})-([0-9a-f]{4})-7")
_MAX_COPY_DURATION = timedelta(seconds=0.5)
_LINE = msgspec.json.Decoder(dict[str, Any])


def recognises(record: Mapping[str, Raw]) -> bool:
    return (
        record.keys() >= {"type", "payload"}
        or record.keys() >= {"id", "timestamp", "instructions"}
        or "record_type" in record
        or (record.keys() >= {"type", "role", "content"} and bytes(record["type"]) == b'"message"')
    )


def read(log: Log) -> list[Draft]:
    rollout = _Rollout()
    for line in log.records(_LINE):
        log.unknown_records += not rollout.add(line)
    rollout.flush()
    draft = rollout.draft
    if draft.origin == "person" and not draft.prompt and rollout.is_scheduled:
        draft.origin = "scripted"
    return [draft]


class _Rollout:
    """Builds a draft from a rollout file, one line at a time."""

    def __init__(self) -> None:
        self.draft = Draft(AGENT)
        self.calls = Calls()
        self.at: datetime | None = None
        self.turn = ""
        self.identified = 0
        self.ordinals: Counter[str] = Counter()
        # A fork opens with a copy of its parent, under new times.
        self.opened: datetime | None = None
        self.forked: datetime | None = None
        self.copying = False
        # Most messages are written twice, as an event and as an item. Events hold only what was typed.
        self.waiting: dict[str, list[tuple[Step, str]]] = {"event": [], "item": []}
        self.replies: Counter[str] = Counter()
        self.has_events = False
        self.turn_opening = False
        self.reviewing = False
        self.is_scheduled = False  # a timer started it, or sent it a message
        self.total: object = None

    def add(self, line: dict[str, Any]) -> bool:
        """Takes in one line, and returns False if it is a message of an unknown kind."""
        self.at = moment(line.get("timestamp")) or self.at
        envelope = loose.text(line, "type") or loose.text(line, "record_type")
        item = loose.fields(line, "payload") or line
        kind = loose.text(item, "type")
        if self.copying and not self.turn and self.at and self.opened:
            self.copying = self.at - self.opened < _MAX_COPY_DURATION
        if envelope == "session_meta" or (not envelope and "id" in line):
            self._meta(item)
        elif envelope == "turn_context" or kind in ("task_started", "turn_started"):
            self._turn(item)
        elif envelope == "compacted" or kind == "context_compacted":
            self.flush()
            self.draft.compaction(self.at)
        elif envelope == "event_msg":
            self._event(kind, item)
        elif kind == "message":
            self._message(item)
            if loose.at(line, "metadata", "compaction_output"):  # the summary, which the person never saw
                for step in self.draft.steps[self.identified :]:
                    step.copied |= step.role == "agent"
        elif kind in _CALLS:
            self.flush()
            self.calls.start(item, lambda name, arguments: self.draft.call(name, arguments, self.at))
        elif kind.endswith("_output"):
            self.calls.end(item)
        else:
            return item.get("role") not in ("user", "assistant")
        self._assign_record_ids()
        return True

    def flush(self) -> None:
        """Adds the waiting prompts to the draft. Called when the agent acts, since they are complete then."""
        events, items = self.waiting["event"], self.waiting["item"]
        # An inserted prompt must not displace items that have stored numbers.
        has_numbers = any(not step.inserted for step, _ in events)
        for step, turn in events if has_numbers else items or events:
            step.record = self._next_identity(turn, " inserted" if step.inserted else "")
            self.draft.add_prompt(step)
            if canned.is_plan(step.text):
                self.draft.start_from_plan()
            self.replies.clear()
        self.waiting = {"event": [], "item": []}
        self.turn_opening = False

    def _assign_record_ids(self) -> None:
        for step in self.draft.steps[self.identified :]:
            if step.role != "human":
                step.record, step.copied = self._next_identity(self.turn), step.copied or self.copying
        self.identified = len(self.draft.steps)

    def _next_identity(self, turn: str, series: str = "") -> str:
        # A long turn id is the same in a fork's copy. A short one is a counter, and means nothing alone.
        scope = turn if len(turn) >= UNIQUE_LENGTH else self.draft.id
        self.ordinals[scope + series] += 1
        return f"{scope}{series} {self.ordinals[scope + series]}" if scope else ""

    def _meta(self, meta: dict[str, Any]) -> None:
        draft = self.draft
        if draft.id:
            return
        draft.id, draft.folder = loose.text(meta, "id"), loose.text(meta, "cwd")
        draft.branch = loose.text(meta, "git", "branch")
        draft.remote = loose.text(meta, "git", "repository_url")
        source = meta.get("source")
        if loose.fields(source).keys() & {"subagent", "internal"} or meta.get("thread_source") == "subagent":
            draft.origin = "subagent"
            draft.parent = loose.text(source, "subagent", "thread_spawn", "parent_thread_id")
        elif source in ("exec", "mcp") or meta.get("originator") == "codex_exec":
            draft.origin = "scripted"
        self.is_scheduled = meta.get("thread_source") == "automation"
        if meta.get("forked_from_id"):
            self.opened, self.copying = self.at, True
            self.forked = _uuid_time(draft.id) or moment(meta.get("timestamp")) or self.at

    def _turn(self, item: dict[str, Any]) -> None:
        self.draft.folder = self.draft.folder or loose.text(item, "cwd")
        self.draft.visited.add(loose.text(item, "cwd"))
        turn = loose.text(item, "turn_id")
        if turn and turn != self.turn:
            self.turn, self.turn_opening = turn, True
            made = _uuid_time(turn)
            # A turn whose id tells no time is kept; its key drops it when the parent is there.
            self.copying = bool(made and self.forked and made < self.forked)
            # Imported turns are another agent's, under the time of the import and with tool output as prose.
            self.copying |= turn.startswith(_IMPORTED_TURN)

    def _event(self, kind: str, event: dict[str, Any]) -> None:
        text = loose.text(event, "message")
        if kind == "item_completed":
            kind = loose.text(event, "item", "type")
            text = "\n".join(loose.texts(loose.at(event, "item", "content")))
        if kind in ("user_message", "UserMessage"):
            self.has_events = True
            self._said("event", [text])
        elif kind in ("agent_message", "AgentMessage"):
            self._replied("event", text)
        elif kind == "token_count":
            self._tokens(loose.fields(event, "info"))
        elif kind == "exec_command_end":
            self.calls.exited(event)
        elif kind == "CommandExecution":
            self.calls.command_ended(loose.fields(event, "item"))
        elif kind in ("entered_review_mode", "EnteredReviewMode"):
            self.reviewing = True
        elif kind in ("exited_review_mode", "ExitedReviewMode", "task_complete", "turn_complete"):
            self.flush()
            self.reviewing = False
        elif kind == "turn_aborted" and event.get("reason", "interrupted") == "interrupted":
            self._interrupted()

    def _message(self, item: dict[str, Any]) -> None:
        blocks = loose.texts(item.get("content"))
        if item.get("role") == "assistant":
            self._replied("item", "\n".join(blocks))
        if item.get("role") != "user":
            return
        for block in blocks:
            if block.startswith("<environment_context>"):
                self.draft.folder = self.draft.folder or inside("cwd", block)
            elif block.startswith("<turn_aborted>"):
                self._interrupted()
            elif block.startswith("<user_shell_command>"):
                self.flush()
                step = self.draft.escape(block.partition("<command>")[2].partition("</command>")[0], self.at)
                record_output(step, inside("result", block))
        if self.turn_opening or not self.has_events:
            self._said("item", blocks)

    def _said(self, source: str, blocks: list[str]) -> None:
        if self.reviewing:
            return
        text = "\n".join(filter(None, map(codex_text.request, blocks)))
        typed = "\n".join(filter(None, map(codex_text.own_words, blocks)))
        self.is_scheduled |= codex_text.is_timer(text)
        if self.is_scheduled and not (self.draft.steps or self.waiting[source]):
            typed = ""  # an automation's first message is the timer's, whatever it says
        if text or typed:
            # Releases up to 0.3.0 missed comments that were sent with no request.
            step = Step("human", self.at, text or typed, copied=self.copying, inserted=not text, typed=typed)
            self.waiting[source].append((step, self.turn))

    def _replied(self, source: str, text: str) -> None:
        self.flush()
        if text.strip():
            self.replies[source] += 1
            # A reply is usually in both sources, so only the source that is ahead adds it.
            if 2 * self.replies[source] > self.replies.total():
                self.draft.reply(text, self.at)

    def _interrupted(self) -> None:
        self.flush()
        self.reviewing = False
        last = self.draft.steps[-1] if self.draft.steps else None
        if last and last is self.calls.declined:
            # Declining ends the turn too. 0.2.0 made a turn of that, so it keeps its number.
            self.draft.interruption(self.at)
            self.draft.steps[-1].copied = True
        elif not last or last.outcome != "rejected":
            self.draft.interruption(self.at)

    def _tokens(self, info: dict[str, Any]) -> None:
        total, last = info.get("total_token_usage"), info.get("last_token_usage")
        if total is None or total == self.total:
            return
        self.total = total
        if not self.copying:
            cached = loose.count(last, "cached_input_tokens")
            fresh = max(0, loose.count(last, "input_tokens") - cached)
            self.draft.spend(Tokens(fresh, loose.count(last, "output_tokens"), cached))


def _uuid_time(identifier: str) -> datetime | None:
    """Returns the time with which a version 7 UUID starts, or None for another id."""
    match = _UUID7.match(identifier)
    return moment(int(match[1] + match[2], 16)) if match else None
