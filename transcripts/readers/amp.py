"""Amp's threads: one document with messages in Anthropic's shape."""

from collections.abc import Mapping

from msgspec import Raw

from transcripts.draft import Draft
from transcripts.log import Log
from transcripts.readers import loose
from transcripts.readers.conversation import Conversation, blocks_of, user_texts
from transcripts.session import Tokens

_TOKENS = ("inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")


def recognises_document(document: Mapping[str, Raw]) -> bool:
    return {"v", "id", "messages"} <= document.keys()


def read_document(document: bytes, log: Log) -> list[Draft]:
    thread = loose.fields(loose.parsed(document))
    talk = Conversation("amp", loose.text(thread, "id"))
    draft = talk.draft
    for tree in loose.items(thread, "env", "initial", "trees"):
        talk.worked_in(loose.text(tree, "uri"))
        draft.remote = draft.remote or loose.text(tree, "repository", "url")
        draft.branch = draft.branch or loose.text(tree, "repository", "ref").removeprefix("refs/heads/")
    if parent := loose.text(thread, "mainThreadID"):
        draft.origin, draft.parent = "subagent", parent
    for message in loose.items(thread, "messages"):
        content = message.get("content")
        time = loose.at(message, "meta", "sentAt") or loose.at(message, "usage", "timestamp")
        talk.begin(message.get("messageId"), time or (None if draft.steps else thread.get("created")))
        if message.get("role") == "assistant":
            talk.assistant_blocks(content)
            draft.spend(Tokens(*(loose.count(message, "usage", name) for name in _TOKENS)))
            if loose.at(message, "state", "type") == "cancelled":
                talk.interruption()
        elif message.get("role") == "user":
            for block in blocks_of(content, "tool_result"):
                _add_result(talk, block.get("run"), loose.text(block, "toolUseID"))
            talk.prompt(*user_texts(content))
        elif blocks_of(content, "summary"):
            talk.compaction()
        # A turn that earlier releases missed needs an id, to leave the keys of those after it alone.
        for block in blocks_of(content, "manual_bash_invocation") if "messageId" in message else ():
            talk.escape(loose.text(block, "args", "cmd")).inserted = True
            _add_result(talk, block.get("toolRun"), "")
    return [draft]


def _add_result(talk: Conversation, run: object, call_id: str) -> None:
    status, result = loose.at(run, "status"), loose.at(run, "result")
    if status in ("rejected-by-user", "cancelled"):
        talk.stopped("interrupted" if status == "cancelled" else "rejected", call_id)
    elif status == "error":
        talk.result(loose.text(run, "error", "message"), True, call_id)
    elif status == "done":
        output = loose.text(result) or loose.text(result, "output") or loose.text(result, "content")
        talk.result(output, bool(loose.at(result, "exitCode")), call_id)
