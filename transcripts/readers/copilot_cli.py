"""Copilot CLI's events.jsonl. VS Code writes the same events beside its own chats."""

from collections.abc import Mapping
from typing import Any

from msgspec import Raw

from transcripts.draft import Draft, Step
from transcripts.log import Log
from transcripts.readers import loose
from transcripts.readers.conversation import OBJECT, Conversation, kind_of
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
                talk.prompt(loose.text(data, "content"))
        elif kind == "assistant.message":
            talk.reply(loose.text(data, "content"))
            usage.add_call()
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
                talk.result(output, data.get("success") is False, call_id)
        elif kind == "abort":
            talk.interruption()
        elif kind == "session.compaction_complete" and data.get("success") is not False:
            talk.compaction()
        elif kind == "session.shutdown":
            usage.add_totals(list(loose.fields(data, "modelMetrics").values()))
    usage.share_out()
    return [talk.draft]


def _add_context(talk: Conversation, data: dict[str, Any]) -> None:
    draft, context = talk.draft, data.get("context", data)
    draft.id = draft.id or loose.text(data, "sessionId")
    draft.branch = draft.branch or loose.text(context, "branch")
    draft.remote = draft.remote or loose.text(context, "repository")
    talk.worked_in(loose.text(context, "gitRoot"))
    talk.worked_in(loose.text(context, "cwd"))
    if "vscodeVersion" in data:
        draft.via = "events"  # so that it merges with the editor's own copy of the chat


class _Usage:
    """Shares the session's tokens evenly among its model calls, since the log has only totals."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._prompts: list[Step | None] = []  # of each call
        self._counted = 0  # the calls that the totals cover
        self._totals = [0, 0, 0, 0]

    def add_call(self) -> None:
        self._prompts.append(self._draft.prompt)

    def add_totals(self, models: list[object]) -> None:
        names = ("inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens")
        totals = [sum(loose.count(model, "usage", name) for model in models) for name in names]
        totals[0] = max(0, totals[0] - totals[2] - totals[3])
        # After a resume the totals either start again or include the earlier calls.
        if sum(loose.count(model, "requests", "count") for model in models) < len(self._prompts):
            totals = [earlier + more for earlier, more in zip(self._totals, totals, strict=True)]
        self._totals, self._counted = totals, len(self._prompts)

    def share_out(self) -> None:
        for index, prompt in enumerate(self._prompts[: self._counted]):
            self._draft.spend(Tokens(*((total + index) // self._counted for total in self._totals)), prompt)
