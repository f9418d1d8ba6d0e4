"""One short session, as each of the less common agents would log it.

The person attaches a file and asks for a fix. The tests fail, the agent edits a file and answers, and the
person writes again. Each function returns the log's first `n` records, so that it can be seen to grow.
"""

import json
import sqlite3
from datetime import UTC, datetime

from tests.support.log_formats import jsonl, uid

FOLDER = "/home/kim/garden"
FILE = f"{FOLDER}/pump.py"
FIRST, REPLY, SECOND = "Fix the pump", "It pumps again.", "Now the valve"
CONTENTS = "text of a private file"
START = 1_772_442_000_000
SESSION = uid("more agents")


def iso(n):
    return datetime.fromtimestamp(START / 1000 + n, UTC).isoformat()


def text(words, **more):
    return {"type": "text", "text": words, **more}


def use(call_id, name, **arguments):
    return {"type": "tool_use", "id": call_id, "name": name, "input": arguments}


def result(call_id, content):
    return {"type": "tool_result", "tool_use_id": call_id, "content": content}


def opencode_tool(name, arguments, status="completed", **state):
    return {"type": "tool", "tool": name, "state": {"status": status, "input": arguments, **state}}


def opencode_messages(*messages, start=START, prefix="msg"):
    """Each message is its role, or its whole `info`, followed by its parts."""
    return [
        {
            "info": {"id": f"{prefix}_{n}", "time": {"created": start + 1000 * n}}
            | ({"role": info} if isinstance(info, str) else info),
            "parts": parts,
        }
        for n, (info, *parts) in enumerate(messages)
    ]


OPENCODE = (
    ("user", text(FIRST), text(CONTENTS, synthetic=True)),
    ("assistant", opencode_tool("bash", {"command": "pytest"}, output="no", metadata={"exit": 1})),
    ("assistant", opencode_tool("write", {"filePath": FILE, "content": CONTENTS}), text(REPLY)),
    ("user", text(SECOND)),
)


def opencode_export(n=None, messages=None):
    messages = messages or opencode_messages(*OPENCODE[:n])
    return json.dumps({"info": {"id": "ses_1", "directory": FOLDER}, "messages": messages}).encode()


def opencode_tables(database):
    database.executescript(
        "create table session (id, parent_id, directory, time_created, time_updated);"
        "create table message (id, session_id, time_created, data);"
        "create table part (id, message_id, data);"
        f"create table credential (value); insert into credential values ('{CONTENTS}');"
    )
    return database


def add_opencode_session(database, session, messages, created=START, parent=None):
    database.execute("insert into session values (?,?,?,?,?)", (session, parent, FOLDER, created, created))
    for message in messages:
        info = dict(message["info"])
        name = info.pop("id")
        row = (name, session, info["time"]["created"], json.dumps(info))
        database.execute("insert into message values (?,?,?,?)", row)
        for n, part in enumerate(message["parts"]):
            database.execute("insert into part values (?,?,?)", (f"{name}_{n}", name, json.dumps(part)))
    database.commit()
    return database


def opencode_database(n=None):
    database = opencode_tables(sqlite3.connect(":memory:"))
    return add_opencode_session(database, "ses_1", opencode_messages(*OPENCODE[:n])).serialize()


def opencode_upgraded(n=None):
    """A database of OpenCode 2, which still has the session's start in the older tables."""
    database = opencode_tables(sqlite3.connect(":memory:"))
    add_opencode_session(database, "ses_1", opencode_messages(*OPENCODE[:1]))
    database.executescript(
        f"create table session_v2 (id, directory); insert into session_v2 values ('ses_1', '{FOLDER}');"
        "create table session_message (id, session_id, type, seq, time_created, data);"
    )
    run = {"status": "error", "input": {"command": "pytest"}, "error": {"message": "no"}}
    write = {"status": "completed", "input": {"path": FILE, "content": CONTENTS}}
    rows = [
        ("user", {"text": FIRST}),
        ("synthetic", {"text": CONTENTS}),
        ("assistant", {"content": [{"type": "tool", "name": "shell", "state": run}]}),
        ("assistant", {"content": [{"type": "tool", "name": "write", "state": write}, text(REPLY)]}),
        ("user", {"text": SECOND}),
    ]
    for seq, (kind, data) in enumerate(rows[:n]):
        row = (f"msg_{seq}", kind, seq, START + seq, json.dumps(data))
        database.execute("insert into session_message values (?,'ses_1',?,?,?,?)", row)
    database.commit()
    return database.serialize()


def copilot_events(*events):
    events = [("session.start", {"sessionId": SESSION, "context": {"cwd": FOLDER}}), *events]
    return jsonl(
        {"type": kind, "data": data, "id": uid(n), "timestamp": iso(n)}
        for n, (kind, data) in enumerate(events)
    )


def copilot_cli(n=None):
    def call(name, arguments, output):
        yield "tool.execution_start", {"toolCallId": name, "toolName": name, "arguments": arguments}
        yield "tool.execution_complete", {"toolCallId": name, "success": True, "result": {"content": output}}

    events = [
        ("user.message", {"content": FIRST, "transformedContent": CONTENTS}),
        ("user.message", {"content": CONTENTS, "source": "skill-pumps"}),
        *call("bash", {"command": "pytest"}, "no\n<shellId: 0 completed with exit code 1>"),
        *call("apply_patch", f"*** Begin Patch\n*** Add File: {FILE}\n+{CONTENTS}\n*** End Patch", CONTENTS),
        ("assistant.message", {"content": CONTENTS, "parentToolCallId": "helper"}),
        ("assistant.message", {"content": REPLY}),
        ("user.message", {"content": SECOND}),
    ]
    return copilot_events(*events[:n])


def cline(n=None):
    attached = {"type": "file", "path": FILE, "content": CONTENTS}
    messages = [
        ("user", [text(f'<user_input mode="act">{FIRST}</user_input>'), attached]),
        ("assistant", [use("1", "run_commands", commands=["pytest"])]),
        ("user", [result("1", [{"query": "pytest", "error": "no", "success": False}])]),
        ("assistant", [use("2", "editor", path=FILE, new_text=CONTENTS)]),
        ("user", [result("2", json.dumps({"result": CONTENTS, "success": True}))]),
        ("assistant", [text(REPLY)]),
        ("user", [text(f'<user_input mode="act"><mode_notice>Act now.</mode_notice>{SECOND}</user_input>')]),
    ]
    rows = [
        {"id": f"m{i}", "role": r, "content": c, "ts": START + i} for i, (r, c) in enumerate(messages[:n])
    ]
    about = {"sessionId": "17_a", "system_prompt": f"4. Working Directory: {FOLDER}\n"}
    return json.dumps({"version": 1, "agent": "lead", **about, "messages": rows}).encode()


def cline_entries(*entries):
    rows = [
        {
            "ts": START + n,
            "type": "say",
            "say": say,
            "text": said if isinstance(said, str) else json.dumps(said),
        }
        for n, (say, said) in enumerate(entries)
    ]
    return json.dumps(rows).encode()


def cline_task(n=None):
    entries = [
        ("text", FIRST),
        ("api_req_started", {"request": f"{CONTENTS}\n# Current Working Directory ({FOLDER}) Files"}),
        ("command", "pytestREQ_APP"),
        ("command_output", "no"),
        ("api_req_started", {"request": "[execute_command] Result:\n\nCommand failed with exit code 1."}),
        ("tool", {"tool": "editedExistingFile", "path": "pump.py", "content": CONTENTS}),
        ("api_req_started", {"request": f"[replace_in_file for 'pump.py'] Result:\n{CONTENTS}"}),
        ("completion_result", REPLY),
        ("user_feedback", SECOND),
    ]
    return cline_entries(*entries[:n])


def pi_entries(*messages, session=SESSION):
    entries = [
        {"type": "message", "id": f"{n:08x}", "timestamp": iso(n), "message": message}
        for n, message in enumerate(messages)
    ]
    return jsonl([{"type": "session", "version": 3, "id": session, "cwd": FOLDER}, *entries])


def pi(n=None, session=SESSION):
    def call(name, failed, **arguments):
        block = {"type": "toolCall", "id": name, "name": name, "arguments": arguments}
        yield {"role": "assistant", "content": [block]}
        yield {"role": "toolResult", "toolCallId": name, "isError": failed, "content": [text("no")]}

    messages = [
        {"role": "user", "content": f'<file name="{FILE}">\n{CONTENTS}\n</file>\n{FIRST}'},
        {"role": "custom", "content": CONTENTS},
        *call("bash", True, command="pytest"),
        *call("write", False, path=FILE, content=CONTENTS),
        {"role": "assistant", "content": [text(REPLY)]},
        {"role": "user", "content": [text(SECOND)]},
    ]
    return pi_entries(*messages[:n], session=session)


def antigravity(n=None):
    def planned(name, **arguments):
        args = {key: json.dumps(value) for key, value in arguments.items()}
        return "MODEL", "PLANNER_RESPONSE", {"tool_calls": [{"name": name, "args": args}]}

    def typed(words):
        context = f"<ADDITIONAL_METADATA>\n{CONTENTS}\n</ADDITIONAL_METADATA>"
        return (
            "USER_EXPLICIT",
            "USER_INPUT",
            {"content": f"<USER_REQUEST>\n{words}\n</USER_REQUEST>\n{context}"},
        )

    steps = [
        typed(FIRST),
        planned("run_command", CommandLine="pytest", Cwd=FOLDER),
        ("MODEL", "RUN_COMMAND", {"content": "\t\t\t\tThe command failed with exit code: 1"}),
        planned("write_to_file", TargetFile=FILE, CodeContent=CONTENTS),
        ("MODEL", "CODE_ACTION", {"content": CONTENTS}),
        ("SYSTEM", "CHECKPOINT", {"content": CONTENTS}),
        ("MODEL", "PLANNER_RESPONSE", {"content": REPLY}),
        typed(SECOND),
    ]
    lines = [
        {"step_index": i, "source": source, "type": kind, "status": "DONE", "created_at": iso(i), **more}
        for i, (source, kind, more) in enumerate(steps)
    ]
    lines[1], lines[2] = lines[2], lines[1]  # a result may be written before its call
    return jsonl(lines[:n])


def qwen(n=None):
    def call(name, output, **args):
        yield "assistant", [{"functionCall": {"id": name, "name": name, "args": args}}], {}
        yield "tool_result", [{"functionResponse": {"id": name, "response": {"output": output}}}], {}

    records = [
        (
            "user",
            [{"text": FIRST}, {"text": "--- Content from referenced files ---"}, {"text": CONTENTS}],
            {},
        ),
        *call("run_shell_command", "Output: no\nExit Code: 1", command="pytest"),
        *call("write_file", CONTENTS, file_path=FILE, content=CONTENTS),
        ("user", [{"text": CONTENTS}], {"subtype": "notification"}),
        ("assistant", [{"text": CONTENTS, "thought": True}, {"text": REPLY}], {}),
        ("user", [{"text": SECOND}], {"provenance": "real_user"}),
    ]
    common = {"parentUuid": None, "sessionId": SESSION, "cwd": FOLDER}
    return jsonl(
        {"uuid": uid(i), "timestamp": iso(i), "type": kind, "message": {"parts": parts}, **common, **more}
        for i, (kind, parts, more) in enumerate(records[:n])
    )


def kiro(n=None):
    def call(name, output, **arguments):
        yield "AssistantMessage", name, "toolUse", {"toolUseId": name, "name": name, "input": arguments}
        ended = {"toolUseId": name, "status": "success", "content": [{"kind": "json", "data": output}]}
        yield "ToolResults", f"{name} result", "toolResult", ended

    records = [
        ("Prompt", "first", "text", FIRST),
        *call("shell", {"exit_status": "exit status: 1"}, command="pytest"),
        *call("write", {}, command="create", path="pump.py", content=CONTENTS),
        ("AssistantMessage", "reply", "text", REPLY[:5]),
        ("AssistantMessage", "reply", "text", REPLY[5:]),
        ("Prompt", "second", "text", SECOND),
    ]
    return jsonl(
        {"kind": kind, "data": {"message_id": uid(name), "content": [{"kind": block, "data": data}]}}
        for kind, name, block, data in records[:n]
    )


def droid(n=None):
    messages = [
        ("user", [text(FIRST), text(f"Contents of {FILE} (lines 1-1 of 1):\n{CONTENTS}")]),
        ("assistant", [use("1", "Execute", command="pytest")]),
        ("user", [result("1", "no\n\n[Process exited with code 1]")]),
        ("assistant", [use("2", "Create", file_path=FILE, content=CONTENTS)]),
        ("user", [result("2", CONTENTS)]),
        ("assistant", [text(REPLY)]),
        ("user", [text(f"<system-reminder>{CONTENTS}</system-reminder>"), text(SECOND)]),
    ]
    records = [
        {"type": "message", "id": uid(i), "timestamp": iso(i), "message": {"role": role, "content": content}}
        for i, (role, content) in enumerate(messages[:n])
    ]
    return jsonl([{"type": "session_start", "id": SESSION, "cwd": FOLDER}, *records])


def amp(n=None):
    def done(call_id, **outcome):
        return {"type": "tool_result", "toolUseID": call_id, "run": {"status": "done", "result": outcome}}

    messages = [
        ("user", [text(FIRST)]),
        ("assistant", [use("1", "Bash", cmd="pytest")]),
        ("user", [done("1", output="no", exitCode=1)]),
        ("assistant", [use("2", "edit_file", path=FILE, new_str=CONTENTS)]),
        ("user", [done("2", diff=CONTENTS)]),
        ("assistant", [text(REPLY)]),
        ("user", [text(SECOND)]),
    ]
    rows = [
        {"messageId": i, "role": role, "content": blocks} for i, (role, blocks) in enumerate(messages[:n])
    ]
    env = {"initial": {"trees": [{"uri": f"file://{FOLDER}"}]}}
    return json.dumps({"v": 9, "id": f"T-{SESSION}", "created": START, "env": env, "messages": rows}).encode()


def windsurf(n=None):
    steps = [
        ("user_input", {"user_response": FIRST}),
        ("run_command", {"command": "pytest", "cwd": FOLDER, "exit_code": 1}),
        ("code_action", {"path": f"file://{FILE}", "new_content": CONTENTS}),
        ("planner_response", {"response": REPLY}),
        ("user_input", {"user_response": SECOND}),
    ]
    return jsonl({"type": kind, "status": "done", kind: details} for kind, details in steps[:n])


def aider(*exchanges, started=datetime(2026, 3, 2, 9, tzinfo=UTC)):
    """Each exchange is a prompt, the reply and Aider's output after it. `$` stands for two spaces."""
    history = f"\n# aider chat started at {started:%F %T}\n\n> Aider v0.86.2$\n"
    for prompt, reply, output in exchanges:
        history += "\n#### " + prompt.replace("\n", "$\n#### ").replace("$$\n#### ", "$\n") + "$\n"
        history += (reply and f"\n{reply}\n\n") + output
    return history.replace("$", "  ")


JSON_LOGS = (
    opencode_export,
    copilot_cli,
    cline,
    cline_task,
    pi,
    antigravity,
    qwen,
    kiro,
    droid,
    amp,
    windsurf,
)
