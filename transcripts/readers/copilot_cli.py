"""Copilot CLI's events.jsonl. VS Code writes the same events beside its own chats."""

from collections.abc import Mapping
from typing import Any

from msgspec import Raw, structs

from transcripts.draft import Draft, Step
from transcripts.log import Log
from transcripts.readers import editor_text, loose
from transcripts.readers.conversation import OBJECT, Conversation, kind_of, tokens_including_cache
from transcripts.session import Tokens

_SENT_BY_MACHINE = ("skill-", "agent-", "system", "schedule")


def recognises(record: Mapping[str, Raw]) -> bool:
    return "data" in record and kind_of(record) in ("session.start", "session.resume", "user.message")


def read(log: Log) -> list[Draft]:
    talk = Conversation("copilot-cli")
    usage = _Usage(talk.draft)
    for event in log.records(OBJECT):
        kind, data = loose.text(event, "type"), loose.fields(event, "data")
        log.unknown_records += not kind
        if kind == "session.usage_record":
            usage.add_record(data.get("usage"))
        if event.get("agentId") or data.get("agentId") or data.get("parentToolCallId"):
            continue  # a sub-agent's
        talk.begin(event.get("id"), event.get("timestamp"))
        call_id = loose.text(data, "toolCallId")
        if kind in ("session.start", "session.resume", "session.context_changed"):
            _add_context(talk, data)
        elif kind == "user.message":
            if not (
                data.get("isAutopilotContinuation") or loose.text(data, "source").startswith(_SENT_BY_MACHINE)
            ):
                editor_text.add_prompt(talk.draft, loose.text(data, "content"), talk.at, talk.key())
        elif kind == "assistant.message":
            talk.reply(loose.text(data, "content"))
            usage.add_reply()
        elif kind == "tool.execution_start" and not talk.has_call(call_id):
            arguments = data.get("arguments")  # a patch is given as bare text
            talk.call(loose.text(data, "toolName"), loose.fields(arguments) or {"input": arguments}, call_id)
        elif kind == "tool.user_requested":
            talk.escape(loose.text(data, "arguments", "command"), call_id)
        elif kind == "tool.execution_complete":
            if loose.at(data, "error", "code") == "rejected":
                talk.stopped("rejected", call_id)
            else:
                output = loose.text(data, "error", "message") or loose.text(data, "result", "content")
                failed = data.get("success") is False or bool(loose.at(data, "shellExecution", "exitCode"))
                talk.result(output, failed, call_id)
        elif kind == "permission.completed":
            _add_decision(talk, loose.fields(data, "result"), call_id)
        elif kind == "abort" and not any(step.outcome == "rejected" for step in talk.draft.steps[-1:]):
            talk.interruption()
        elif kind == "session.compaction_complete" and data.get("success") is not False:
            talk.compaction()
        elif kind == "session.shutdown":
            usage.add_totals(list(loose.fields(data, "modelMetrics").values()))
    usage.share_out()
    return [talk.draft]


def _add_decision(talk: Conversation, result: dict[str, Any], call_id: str) -> None:
    if result.get("kind") in ("denied-interactively-by-user", "cancelled") and talk.has_call(call_id):
        talk.stopped("rejected", call_id)
        # Leaving the question with Escape is logged as a stop too, before or after this.
        last = talk.draft.steps[-1]
        last.copied = last.action == "interruption"
        talk.prompt(loose.text(result, "feedback"))


def _add_context(talk: Conversation, data: dict[str, Any]) -> None:
    draft, context = talk.draft, data.get("context", data)
    draft.id = draft.id or loose.text(data, "sessionId")
    draft.branch = draft.branch or loose.text(context, "branch")
    repository = loose.text(context, "repository")
    if repository.count("/") == 1 and ":" not in repository:  # only the owner and the name
        repository = f"{loose.text(context, 'repositoryHost') or 'github.com'}/{repository}"
    draft.remote = draft.remote or repository
    talk.worked_in(loose.text(context, "gitRoot"))
    talk.worked_in(loose.text(context, "cwd"))
    if "vscodeVersion" in data:
        draft.via = "events"  # so that it merges with the editor's own copy of the chat


class _Usage:
    """Counts tokens. Older releases log only totals, which are shared evenly among the model's replies."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._prompts: list[Step | None] = []  # of each reply
        self._counted = 0  # the replies that the totals cover
        self._totals = Tokens()
        self._has_records = False

    def add_reply(self) -> None:
        self._prompts.append(self._draft.prompt)

    def add_record(self, used: object) -> None:
        self._has_records = True
        self._draft.spend(tokens_including_cache(used))

    def add_totals(self, models: list[object]) -> None:
        if self._has_records:
            return
        # After a resume the totals either start again or include the earlier calls.
        if sum(loose.count(model, "requests", "count") for model in models) >= len(self._prompts):
            self._totals = Tokens()
        self._totals = sum((tokens_including_cache(loose.at(one, "usage")) for one in models), self._totals)
        self._counted = len(self._prompts)

    def share_out(self) -> None:
        for index, prompt in enumerate(self._prompts[: self._counted]):
            shares = ((total + index) // self._counted for total in structs.astuple(self._totals))
            self._draft.spend(Tokens(*shares), prompt)
