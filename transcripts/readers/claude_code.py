"""Claude Code's own JSONL, from 1.0 on."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial
from itertools import groupby

import msgspec
from msgspec import Raw
from msgspec.structs import astuple

from transcripts import envelopes, failures
from transcripts.draft import UNIQUE_LENGTH, Draft, Step, moment, record_result
from transcripts.log import Log, repair_json
from transcripts.readers import loose
from transcripts.readers.claude_queue import Queue
from transcripts.readers.claude_records import (
    Answers,
    Attachment,
    Block,
    Message,
    Record,
    Source,
    Usage,
    is_qwens,
    without_file_copy,
)
from transcripts.readers.claude_text import INTERRUPTED, REJECTED, add_user_text, has_reason, joined, reject
from transcripts.session import Tokens

AGENT = "claude-code"

_FILE_CHANGED = re.compile(r"File has been (?:unexpectedly )?modified")
_STOPPED_WHILE_RUNNING = "this call was stopped while running"
# A log may open with one of these. Left unrecognised, it would be shown to every other reader in turn.
_OPENING_KINDS = (b'"queue-operation"', b'"permission-mode"')
_SENT_BY_OTHERS = ("<scheduled-task", "<teammate-message", "<cross-session-message", "Another Claude session")
_MAX_DECODED_BYTES = 2_000
_COUNTS = Usage.__struct_fields__[:4]  # in the order of Tokens
_RECORD = msgspec.json.Decoder(Record)
_CONTENT: msgspec.json.Decoder[str | list[Block] | None] = msgspec.json.Decoder(str | list[Block] | None)


def recognises(record: Mapping[str, Raw]) -> bool:
    return (
        "type" in record
        and not is_qwens(record)
        and (
            "parentUuid" in record
            or "leafUuid" in record
            or "isSnapshotUpdate" in record
            or ("sessionId" in record and bytes(record["type"]) in _OPENING_KINDS)
            or ("message" in record and ("sessionId" in record or "uuid" in record))
            or (bytes(record["type"]) in (b'"user"', b'"assistant"') and "message" in record)
        )
    )


def read(log: Log) -> list[Draft]:
    threads: dict[tuple[str, str], _Thread] = {}
    thread = _Thread("", "")
    seen: set[str] = set()
    came_from: dict[str, str] = {}  # the project of each worktree that it entered
    for record in log.records(_RECORD, without_file_copy):
        kind, uuid = record.type, record.uuid
        if kind not in ("user", "assistant", "attachment", "system", "queue-operation"):
            # Each release adds kinds of bookkeeping. Only a message in the conversation's chain is a loss.
            log.unknown_records += bool(uuid and record.message)
            if entered := record.worktree_session:
                came_from[loose.text(entered, "worktreePath")] = loose.text(entered, "originalCwd")
            continue
        # A record without a session's id belongs with the one before it.
        session = record.session_id or thread.session
        subagent = f"agent-{record.agent_id or ''}" if record.is_sidechain else ""
        if uuid:
            if len(uuid) < UNIQUE_LENGTH:  # too short to be unique beyond its session
                uuid = f"{session} {uuid}"
            if uuid in seen:
                continue
            seen.add(uuid)
        if session != thread.session or subagent != thread.subagent or not threads:
            if (session, subagent) not in threads:
                threads[session, subagent] = _Thread(session, subagent)
            thread = threads[session, subagent]
        thread.add(record, uuid or "")
    for thread in threads.values():
        thread.draft.visited.update(came_from.values())
        thread.draft.repository = came_from.get(thread.draft.folder, "")
    return [thread.close() for thread in threads.values()]


class _Thread:
    """One conversation in a file: the person's, or a sub-agent's."""

    def __init__(self, session: str, subagent: str) -> None:
        self.session, self.subagent = session, subagent
        self.draft = Draft(AGENT, session)
        if subagent:
            self.draft = Draft(AGENT, subagent.removesuffix("-"), origin="subagent", parent=session)
        self.calls: dict[str, Step] = {}
        self.usage: dict[str, tuple[Usage, Step | None]] = {}
        self.queue = Queue(self.draft)
        self.inserted = 0  # the count of such steps, which must not change the keys of others
        self.last_uuid = ""
        self.branch = ""  # the latest that a record named
        self.from_program: set[bool] = set()
        self.is_scheduled = False  # a timer or another session sent it a message

    def add(self, record: Record, uuid: str) -> None:
        draft = self.draft
        known_steps = len(draft.steps)
        if not draft.folder:
            draft.folder, draft.branch = record.cwd or "", record.git_branch or ""
        elif record.cwd and record.cwd != draft.folder:
            draft.visited.add(record.cwd)
        # In a folder outside the project, the branch is another repository's.
        if record.git_branch and record.git_branch != self.branch and self._is_in_project(record.cwd):
            self.branch = record.git_branch
        if uuid:
            self.last_uuid = uuid
        elif record.timestamp:
            place = len(draft.steps) - self.inserted
            uuid = f"{self.last_uuid or self.session} {moment(record.timestamp)} {place}"
        if isinstance(record.message, Message) and record.type == "assistant":
            self._assistant(record, record.message, uuid)
        elif isinstance(record.message, Message) and record.type == "user":
            self._user(record, record.message.content, uuid)
        elif record.attachment:
            self._attachment(record.attachment, moment(record.timestamp), uuid)
        elif record.type == "queue-operation":
            self.queue.add_row(record, uuid)
        elif record.subtype == "compact_boundary":
            draft.compaction(moment(record.timestamp), uuid)
        elif record.subtype == "local_command" and str(record.content).lstrip().startswith("<command-"):
            add_user_text(draft, str(record.content), moment(record.timestamp), uuid)
            if len(draft.steps) > known_steps:
                self.queue.follow_with(draft.steps[-1])
        if self.branch and self.branch != draft.branch:
            for step in draft.steps[known_steps:]:
                step.branch = self.branch

    def _is_in_project(self, folder: str | None) -> bool:
        return not folder or folder == self.draft.folder or self.draft.relative(folder) != folder

    def close(self) -> Draft:
        draft = self.draft
        for _, calls in groupby(self.usage.values(), key=lambda call: id(call[1])):
            usages, prompts = zip(*calls, strict=True)
            draft.spend(_tokens(usages), prompts[0] or next(iter(draft.steps), None))
        last = draft.steps[-1] if draft.steps else None
        if last and last.text == "ExitPlanMode" and last.outcome == "rejected":
            last.outcome = "unknown"  # accepting a plan into a fresh session is logged the same way
        if draft.origin == "person" and (
            self.from_program == {True} or (self.is_scheduled and not draft.prompt)
        ):
            draft.origin = "scripted"
        if draft.id == "agent":
            draft.id = f"agent-{self.session}"
        return draft

    def _assistant(self, record: Record, message: Message, uuid: str) -> None:
        if message.model == "<synthetic>":
            return
        draft = self.draft
        if self.queue.removed:
            self.inserted += self.queue.answer(moment(record.timestamp))
        if usage := message.usage:
            # One reply is written as one line per block, and the early lines hold partial counts.
            call = message.id or uuid or str(len(self.usage))
            known = self.usage.get(call)
            if not known:
                self.usage[call] = usage, draft.prompt
            elif usage != known[0] and _output_tokens(usage) >= _output_tokens(known[0]):
                self.usage[call] = usage, known[1]
        if isinstance(message.content, str):
            draft.reply(message.content, moment(record.timestamp), uuid)
            return
        for index, block in enumerate(message.content or ()):
            identity = f"{uuid} {index}" if index and uuid else uuid
            if block.type == "tool_use":
                step = draft.call(block.name, block.input or {}, moment(record.timestamp), identity)
                self.calls[block.id] = step
            elif block.type == "text" and block.text != "(no content)":
                draft.reply(block.text, moment(record.timestamp), identity)

    def _user(self, record: Record, content: str | list[Block] | None, uuid: str) -> None:
        if isinstance(content, list):
            for index, block in enumerate(content):
                if block.type == "tool_result":
                    self._result(record, block, uuid and f"{uuid} {index}")
            if len(content) == 1 and content[0].type == "tool_result":
                return
        at = moment(record.timestamp)
        if record.is_compact_summary:
            self.draft.compaction(at, uuid)
        elif len(record.plan_content) > len("null"):
            self.draft.start_from_plan()
        elif not _is_human(record.origin) or record.prompt_source == "system":
            self.is_scheduled |= not self.draft.steps
        elif not record.is_meta:
            self._prompt(record, _message_text(content), at, uuid)

    def _prompt(self, record: Record, text: str, at: datetime | None, uuid: str) -> None:
        draft = self.draft
        before, known_steps = draft.prompt, len(draft.steps)
        self.is_scheduled |= text.startswith(_SENT_BY_OTHERS)
        by_person = bool(record.origin) or record.prompt_source in ("typed", "queued")
        if record.row_source == "harness" and not by_person:
            add_user_text(draft, text, at, uuid, typed_part=lambda _: "")
        else:
            add_user_text(
                draft, text, at, uuid, typed_part=partial(envelopes.typed_part, by_person=by_person)
            )
        if draft.prompt is not before:
            self.from_program.add(_is_scripted(record))
        if len(draft.steps) > known_steps:
            self.queue.follow_with(draft.steps[-1])

    def _result(self, record: Record, block: Block, uuid: str) -> None:
        step = self.calls.pop(block.tool_use_id, None)
        if block.is_error:
            self._error(step, _output(block.content), moment(record.timestamp), uuid)
        elif step is None:
            return
        elif step.action == "ask":
            record_result(step, _output(block.content))
            self._menu(record, uuid and f"{uuid} answer")
        elif _is_long_string(block.content) and not (
            failures.runs_checks(step) and _mentions_failure(block.content)
        ):
            # Most of a log's bytes. Their size as stored is near enough, and saves decoding them.
            step.outcome, step.output_size = "ok", len(block.content) - len('""')
        else:
            record_result(step, _output(block.content))

    def _menu(self, record: Record, uuid: str) -> None:
        answers, notes = _typed_in_menu(record.result)
        if text := "\n".join(dict.fromkeys(answers + notes)).strip():
            self.draft.add_prompt(Step("human", moment(record.timestamp), text, uuid, inserted=not answers))
            self.inserted += not answers

    def _error(self, step: Step | None, output: str, at: datetime | None, uuid: str) -> None:
        if step is None:
            # A session that starts from a plan opens with the end of the one that made the plan.
            if not output.startswith(REJECTED) or not (self.draft.steps or has_reason(output)):
                return
            step = self.draft.call("", {}, at, uuid)
        if output.startswith(REJECTED) and _STOPPED_WHILE_RUNNING in output and not has_reason(output):
            step.outcome = "interrupted"
            if self.draft.steps[-1].action != "interruption":
                self.draft.interruption(at, uuid and f"{uuid} stopped")
                self.draft.steps[-1].inserted = True
                self.inserted += 1
        elif output.startswith(REJECTED):
            reject(self.draft, step, output, at, uuid)
        elif output.startswith(INTERRUPTED):
            step.outcome = "interrupted"
        elif not output.startswith("<tool_use_error>Cancelled"):
            record_result(step, output, failed=True)
            if step.action == "edit" and _FILE_CHANGED.search(output, 0, 80):
                self.draft.outside_edit(step.target, at, uuid and f"{uuid} stale")

    def _attachment(self, attachment: Attachment, at: datetime | None, uuid: str) -> None:
        if attachment.type == "edited_text_file":
            self.draft.outside_edit(attachment.filename or "", at, uuid)
        elif attachment.type == "queued_command":
            is_prompt = attachment.command_mode in (None, "prompt") and not attachment.is_meta
            is_typed = is_prompt and _is_human(attachment.origin)
            self.queue.attach(_text(attachment.prompt) if is_typed else "", at, uuid)


def _is_human(origin: Source | str | None) -> bool:
    return (origin.kind if isinstance(origin, Source) else origin) in (None, "human")


def _output_tokens(usage: Usage) -> int:
    return loose.number(usage.output_tokens)


def _tokens(usages: Sequence[Usage]) -> Tokens:
    *counts, calls = zip(*map(astuple, usages), strict=True)
    tokens = Tokens(*map(loose.total, counts))
    for iterations in map(bytes, filter(len, calls)):
        if b"advisor_message" in iterations:
            for call in loose.items(loose.parsed(iterations)):
                if call.get("type") == "advisor_message":
                    tokens += Tokens(*(loose.count(call, name) for name in _COUNTS))
    return tokens


def _is_scripted(record: Record) -> bool:
    """Whether a program sent the prompt. Editors and the desktop app use the SDK too, but name themselves."""
    if record.origin or record.turn_origin == "human" or record.prompt_source in ("typed", "queued"):
        return False
    if record.entrypoint in (None, "cli"):
        return record.prompt_source == "sdk"
    return str(record.entrypoint).startswith(("sdk", "mcp", "claude-code-github"))


def _is_long_string(content: Raw) -> bool:
    return len(content) > _MAX_DECODED_BYTES and memoryview(content)[0] == ord('"')


def _mentions_failure(content: Raw) -> bool:
    tail = bytes(memoryview(content)[-2 * failures.TAIL :])
    return b"fail" in tail or b"FAIL" in tail or b"error" in tail


def _text(content: str | list[Block] | None) -> str:
    if isinstance(content, list):
        return "\n".join(block.text for block in content if block.type == "text")
    return content or ""


def _message_text(content: str | list[Block] | None) -> str:
    if isinstance(content, list):
        return joined([block.text for block in content if block.type == "text"])
    return content or ""


def _output(content: Raw) -> str:
    try:
        return _text(_CONTENT.decode(content))
    except msgspec.ValidationError:
        return ""
    except ValueError:
        return _output(Raw(repair_json(bytes(content)))) if len(content) else ""


def _typed_in_menu(result: Raw) -> tuple[list[str], list[str]]:
    """Returns what the person wrote in a menu instead of picking from it, and their notes beside a pick."""
    try:
        menu = msgspec.json.decode(result, type=Answers)
    except ValueError:
        return [], []
    labels = {option.label for question in menu.questions for option in question.options}
    answers = menu.answers.values() if labels else ()
    own = [text for text in answers if text and text not in labels and not set(text.split(", ")) <= labels]
    return own, [
        note for one in loose.fields(menu.annotations).values() if (note := loose.text(one, "notes"))
    ]
