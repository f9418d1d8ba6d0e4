"""Kiro CLI's `<id>.jsonl`. Its folder is only in `<id>.json` beside it."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from msgspec import Raw

from transcripts.draft import Draft
from transcripts.log import Log
from transcripts.readers import loose
from transcripts.readers.conversation import OBJECT, Conversation, kind_of
from transcripts.readers.neighbours import neighbour


def recognises(record: Mapping[str, Raw]) -> bool:
    return "data" in record and kind_of(record, "kind") in ("Prompt", "AssistantMessage")


def read(log: Log) -> list[Draft]:
    talk = Conversation("kiro")
    talk.worked_in(loose.text(log.path and neighbour(log, f"{log.path.stem}.json"), "cwd"))
    # A reply may be written in pieces, all under its one id.
    for (kind, message_id), group in groupby(log.records(OBJECT), key=_kind_and_id):
        records = list(group)
        log.unknown_records += 0 if kind else len(records)
        # The session's own id is only in the file's name, which an upload may lose.
        talk.draft.id = talk.draft.id or message_id
        talk.begin(message_id, loose.at(records[0], "data", "meta", "timestamp"))
        blocks = [block for record in records for block in loose.items(record, "data", "content")]
        texts = [loose.text(data) for data in _data_of(blocks, "text")]
        if kind == "Prompt":
            talk.prompt(*texts)
        elif kind == "AssistantMessage":
            talk.reply("".join(texts))
            for call in _data_of(blocks, "toolUse"):
                talk.call(
                    loose.text(call, "name"), loose.fields(call, "input"), loose.text(call, "toolUseId")
                )
        elif kind == "Compaction":
            talk.compaction()
        for result in _data_of(blocks, "toolResult"):
            _add_result(talk, result)
    return [talk.draft]


def _kind_and_id(record: dict[str, Any]) -> tuple[str, str]:
    return loose.text(record, "kind"), loose.text(record, "data", "message_id")


def _data_of(blocks: list[dict[str, Any]], kind: str) -> list[object]:
    return [block.get("data") for block in blocks if block.get("kind") == kind]


def _add_result(talk: Conversation, result: object) -> None:
    call_id, failed = loose.text(result, "toolUseId"), loose.at(result, "status") == "error"
    blocks = loose.items(result, "content")
    texts = [loose.text(data) for data in _data_of(blocks, "text")]
    for command in _data_of(blocks, "json"):
        texts += [loose.text(command, "stdout"), loose.text(command, "stderr")]
        failed |= loose.text(command, "exit_status").rpartition(" ")[2] not in ("", "0")
    output = "\n".join(filter(None, texts))
    if failed and "denied by the user" in output[:200]:
        talk.stopped("rejected", call_id)
    elif failed and "cancelled by the user" in output[:200]:
        talk.stopped("interrupted", call_id)
    else:
        talk.result(output, failed, call_id)
