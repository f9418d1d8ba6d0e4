"""The shapes of Claude Code's records."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypedDict

from msgspec import Raw, Struct, field

from transcripts import tools
from transcripts.readers import loose

_RESULT, _AFTER_RESULT = b',"toolUseResult":', b',"sourceToolAssistantUUID":'
# How the results of editing, reading or writing, searching and running a command start.
_FILE_RESULTS = tuple(b'%s{"%s":' % (_RESULT, key) for key in (b"filePath", b"type", b"mode", b"stdout"))
_CALL_ID = slice(len('{"parentUuid":'), len('{"parentUuid":"') + 36)
_TIME = b'"timestamp":'
_TIME_BYTES = len(_TIME) + len('"2026-01-01T00:00:00.000Z"')
_MAX_BYTES_AFTER_RESULT = 1_000

# Only declared fields are decoded. Tool output, file contents and images never become objects.
if TYPE_CHECKING:
    Arguments = dict[str, Any]
else:
    Arguments = TypedDict("Arguments", dict.fromkeys(tools.ARGUMENTS, Any), total=False)


class Block(Struct, gc=False):
    type: str = ""
    text: str = ""
    id: str = ""
    name: str = ""
    input: Arguments | str | None = None
    tool_use_id: str = ""
    is_error: bool | None = None
    content: Raw = Raw()


class Usage(Struct, gc=False):
    """Token counts. They are untyped so that a malformed count does not lose the record that holds it."""

    input_tokens: Any = 0
    output_tokens: Any = 0
    cache_read_input_tokens: Any = 0
    cache_creation_input_tokens: Any = 0
    iterations: Raw = Raw()  # the calls behind the counts above, and an advisor's, which they leave out


class Message(Struct, gc=False):
    content: str | list[Block] | None = None
    id: str | None = None
    model: str | None = None
    usage: Usage | None = None


class Source(Struct, gc=False):
    kind: str = "human"


class Attachment(Struct, gc=False, rename="camel"):
    type: str = ""
    prompt: str | list[Block] | None = None
    command_mode: str | None = None
    origin: Source | str | None = None
    is_meta: bool | None = None
    filename: str | None = None


class Record(Struct, gc=False, rename="camel"):
    # The usual fields are in the order in which they are written, as each is sought from the one before.
    is_sidechain: bool | None = None
    cwd: str | None = None
    session_id: str | None = None
    git_branch: str | None = None
    message: Message | str | None = None
    type: str = ""
    uuid: str | None = None
    timestamp: str | float | None = None
    result: Raw = field(default=Raw(), name="toolUseResult")
    worktree_session: Any = None
    agent_id: str | None = None
    is_meta: bool | None = None
    is_compact_summary: bool | None = None
    plan_content: Raw = Raw()
    prompt_source: str | None = None
    origin: Source | str | None = None
    turn_origin: Any = None
    row_source: Any = None
    entrypoint: str | None = None
    subtype: str | None = None
    content: Any = None
    attachment: Attachment | None = None
    operation: str | None = None
    reason: Any = None


class Option(Struct):
    label: str = ""


class Question(Struct):
    options: list[Option] = []


class Answers(Struct):
    questions: list[Question] = []
    answers: dict[str, str] = {}
    annotations: Any = None  # by question; `notes` are typed beside an option


def is_qwens(record: Mapping[str, Raw]) -> bool:
    """Whether the record is Qwen Code's, which has the same outline around a message in Gemini's shape."""
    return "parentUuid" in record and (
        "systemPayload" in record
        or ("message" in record and "parts" in loose.fields(loose.parsed(bytes(record["message"]))))
    )


def without_file_copy(line: bytes) -> bytes:
    """Cuts the copy of a file out of a tool's result. Such copies are half of a log, and slow to pass over.

    Only a line in Claude Code's own layout is cut: the id of the call, the message, the time, the result, and
    that id again. Quotes in a string are escaped, so no text can pass for these keys.
    """
    end = line.rfind(_AFTER_RESULT + line[_CALL_ID], -_MAX_BYTES_AFTER_RESULT)
    if end < 0:
        return line
    start = line.find(_RESULT, 0, end)
    is_in_order = line.find(b'"message":', 0, start) > 0 and line.startswith(_TIME, start - _TIME_BYTES)
    return line[:start] + line[end:] if is_in_order and line.startswith(_FILE_RESULTS, start) else line
