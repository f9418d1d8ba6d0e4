"""OpenCode's sessions, in the shape of its export: messages, each with a list of parts."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Raw

from transcripts.draft import Draft, Step, moment
from transcripts.extract import Unreadable
from transcripts.log import Log
from transcripts.readers import loose, opencode_2, opencode_text
from transcripts.readers.conversation import Conversation
from transcripts.session import Tokens

Fields = dict[str, Any]

_REJECTED = ("The user rejected permission", "The user dismissed this question")
_STOPPED = "User aborted the command\n</"  # in a note after the output of a "completed" call
_FEEDBACK = "with the following feedback:"
# `opencode export` says this on standard error, which people often save too.
_BANNER = re.compile(r'Exporting session: [\w-]++\s*+\{\s*+"info"')
_END = {"type": "end of message"}


def recognises_document(document: Mapping[str, Raw]) -> bool:
    return "info" in document and "messages" in document


def read_document(document: bytes, log: Log) -> list[Draft]:
    return _read_export(loose.parsed(document))


def _read_export(export: object) -> list[Draft]:
    session = loose.fields(export, "info")
    messages: list[Fields] = []
    for message in loose.items(export, "messages"):
        messages += [message] if "info" in message else opencode_2.as_version_1(message)
    return [draft_of("opencode", loose.fields(session, "location") | session, messages)]


def recognises_text(head: str) -> bool:
    return bool(_BANNER.match(head))


def read_text(log: Log) -> list[Draft]:
    export = loose.parsed(b"{" + log.document().partition(b"{")[2])
    if export is None:
        raise Unreadable("damaged")
    return _read_export(export)


def draft_of(agent: str, session: Fields, messages: list[Fields]) -> Draft:
    talk = Conversation(agent, loose.text(session, "id"), loose.text(session, "directory"))
    if parent := loose.text(session, "parentID"):
        talk.draft.origin, talk.draft.parent = "subagent", parent
    elif _forbids_questions(session):
        talk.draft.origin = "scripted"
    by_hand = False
    for time, message, part in sorted(_timed_parts(messages), key=lambda timed: timed[0]):
        info = loose.fields(message, "info")
        talk.begin(info.get("id"), time)
        if info.get("role") == "user":
            by_hand = _add_user_message(talk, loose.items(message, "parts"))
        elif part.get("type") == "text" and not info.get("summary") and not part.get("synthetic"):
            talk.reply(loose.text(part, "text"))
        elif part.get("type") == "tool":
            _add_call(talk, part, by_hand)
        elif part is _END:
            by_hand = False
            talk.draft.spend(_tokens(info.get("tokens")))
            if loose.at(info, "error", "name") == "MessageAbortedError":
                talk.interruption()
    return talk.draft


def _forbids_questions(session: Fields) -> bool:
    """Whether `opencode run` started the session. Nobody is there to answer, so it denies that tool."""
    rules = loose.items(session, "permission")
    return any(rule.get("permission") == "question" and rule.get("action") == "deny" for rule in rules)


def _timed_parts(messages: list[Fields]) -> Iterator[tuple[int, Fields, Fields]]:
    """Yields each part of a reply, and then the end of each message, with a time to sort by.

    A prompt can be sent while the reply before it still gains parts, which must not change its number.
    """
    for message in messages:
        time = _milliseconds(loose.at(message, "info", "time", "created"))
        if loose.at(message, "info", "role") != "user":
            for part in loose.items(message, "parts"):
                time = max(time, _milliseconds(loose.at(part.get("state", part), "time", "start")))
                if loose.at(part, "state", "status") != "pending":  # its arguments are still arriving
                    yield time, message, part
            if loose.at(message, "info", "error"):
                time = max(time, _milliseconds(loose.at(message, "info", "time", "completed")))
        yield time, message, _END


def _milliseconds(time: object) -> int:
    at = moment(time)
    return round(at.timestamp() * 1000) if at else 0


def _add_user_message(talk: Conversation, parts: list[Fields]) -> bool:
    """Adds the prompt or compaction. Returns whether the next call is a command that the person ran."""
    if any(part.get("type") == "compaction" for part in parts):
        talk.compaction()
    texts = [part for part in parts if part.get("type") == "text"]
    own = [part for part in texts if not (part.get("synthetic") or part.get("ignored"))]
    talk.prompt(*loose.texts(own), unwrap=opencode_text.as_typed)
    for part in parts:
        if part.get("type") == "subtask" and (name := loose.text(part, "command")):  # run by a sub-agent
            typed = opencode_text.command(name, loose.text(part, "prompt"))
            talk.draft.add_prompt(Step("human", talk.at, typed, talk.key(), inserted=True))
    return any(part.get("synthetic") and part.get("text") == opencode_text.BY_HAND for part in texts)


def _add_call(talk: Conversation, part: Fields, by_hand: bool) -> None:
    state = loose.fields(part, "state")
    if by_hand:
        talk.escape(loose.text(state, "input", "command"))
    else:
        talk.call(loose.text(part, "tool"), loose.fields(state, "input"))
    error = loose.text(state, "error").removeprefix("Error: ")
    output = loose.text(state, "output")
    if error.startswith(_REJECTED):
        talk.stopped("rejected")
        talk.prompt(error.partition(_FEEDBACK)[2])
    elif error == "Tool execution aborted" or _STOPPED in output[-200:]:
        talk.stopped("interrupted")
    elif state.get("status") in ("completed", "error"):
        failed = state["status"] == "error" or bool(loose.at(state, "metadata", "exit"))
        talk.result(error or output, failed)
        talk.prompt(*_own_answers(state))


def _own_answers(state: Fields) -> list[str]:
    """Returns the answers to a menu that the person typed, and did not pick."""
    questions = loose.items(state, "input", "questions")
    offered = [option.get("label") for question in questions for option in loose.items(question, "options")]
    answers = loose.at(state, "metadata", "answers")
    lists = [one for one in answers if isinstance(one, list)] if isinstance(answers, list) else []
    return [answer for one in lists for answer in one if isinstance(answer, str) and answer not in offered]


def _tokens(used: object) -> Tokens:
    return Tokens(
        loose.count(used, "input"),
        loose.count(used, "output") + loose.count(used, "reasoning"),
        loose.count(used, "cache", "read"),
        loose.count(used, "cache", "write"),
    )
