"""The less common agents: what holds for all of them, then what is particular to each."""

import json
import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from tests.support import more_agents as logs
from tests.support.extract_command import run, save, turns, typed
from tests.support.log_formats import causes, jsonl, only, outline, prompts, read
from tests.support.more_agents import CONTENTS, FIRST, FOLDER, REPLY, SECOND, SESSION, START, text
from transcripts.extract import encode
from transcripts.files.discovery import project_places, usual_places
from transcripts.merge import merge
from transcripts.session import Tokens

_ROO = "User/globalStorage/rooveterinaryinc.roo-cline/tasks/7"
_PLACES = {
    logs.opencode_database: ".local/share/opencode/opencode.db",
    logs.opencode_upgraded: ".local/share/kilo/kilo.db",
    logs.copilot_cli: ".copilot/session-state/s/events.jsonl",
    logs.cline: ".cline/data/sessions/s/s.messages.json",
    logs.cline_task: f"EDITORS/Cursor/{_ROO}/ui_messages.json",
    logs.pi: ".pi/agent/sessions/--garden--/s.jsonl",
    logs.antigravity: ".gemini/antigravity-cli/brain/s/.system_generated/logs/transcript.jsonl",
    logs.qwen: ".qwen/projects/garden/chats/s.jsonl",
    logs.kiro: ".kiro/sessions/cli/s.jsonl",
    logs.droid: ".factory/sessions/garden/s.jsonl",
    logs.amp: ".local/share/amp/threads/T-1.json",
    logs.windsurf: f".windsurf/transcripts/{SESSION}.jsonl",
}
_STORY = [
    ("human", FIRST),
    ("shell", "pytest", "failed"),
    ("edit", "pump.py", "ok"),
    ("agent", REPLY),
    ("human", SECOND),
]
every_agent = pytest.mark.parametrize("log", [logs.opencode_export, *_PLACES], ids=lambda log: log.__name__)


@every_agent
def test_a_session_is_read_with_its_outcomes_and_no_file_contents(log):
    extract = read(log())
    (session,) = extract.sessions
    assert outline(session) == _STORY
    assert (extract.skipped, extract.unknown_records) == ([], 0)
    assert CONTENTS.encode() not in encode(extract)
    assert len({turn.key for turn in session.turns}) == len(_STORY)


@every_agent
def test_turns_keep_their_numbers_and_keys_as_the_log_grows(log):
    def addresses(n):
        session = only((_PLACES.get(log, "export.json"), log(n)))
        return [(session.id, turn.n, turn.key) for turn in session.turns]

    whole = addresses(None)
    for n in range(1, 9):
        assert (early := addresses(n)) == whole[: len(early)]


@pytest.mark.parametrize("log", _PLACES, ids=lambda log: log.__name__)
def test_an_excluded_project_is_left_out(home, log):
    path = save(home / _PLACES[log], log())
    save(home / ".kiro/sessions/cli/s.json", json.dumps({"cwd": FOLDER}).encode())
    assert typed(path, "--project", "garden") == [FIRST, SECOND]
    assert FIRST not in run(path, "--exclude", "garden").stdout


@pytest.mark.parametrize(
    ("platform", "editors"),
    [("linux", ".config"), ("darwin", "Library/Application Support"), ("win32", "AppData/Roaming")],
)
def test_logs_are_found_and_what_lies_beside_them_is_not(home, platform, editors):
    wanted = {save(home / path.replace("EDITORS", editors), b"") for path in _PLACES.values()}
    wanted.add(save(home / f".vscode-server/data/{_ROO}/ui_messages.json", b""))
    for other in (
        ".local/share/opencode/auth.json",
        ".local/share/opencode/opencode.db-wal",
        ".local/share/amp/secrets.json",
        ".kiro/sessions/cli/s.json",
        ".cline/data/sessions/s/s.json",
        f"{editors}/Cursor/{_ROO}/api_conversation_history.json",
    ):
        save(home / other, b"")
    assert {file for place in usual_places({}, home, platform) for file in place.files()} == wanted


def test_the_real_samples_agree_with_their_model_labelled_counts(shared):
    folder = shared / "more-logs"
    expected = json.loads((folder / "samples/expected.json").read_text(encoding="utf-8"))
    wanted = {f"samples/{name}": one for name, one in expected.items() if not name.startswith("gemini/")}
    wanted["cases/copilot-cli-skill.jsonl"] = {"typed": 2, "first": "Draft the release notes"}
    for name, one in wanted.items():
        extract = read((folder / name).read_bytes())
        found = prompts(extract)
        assert (len(found), "".join(found[:1])[:40].strip()) == (one["typed"], one["first"].strip()), name
        assert extract.unknown_records == extract.dropped == 0, name
        assert [skipped.cause for skipped in extract.skipped] == ([] if found else ["automated"]), name


def test_opencode_shows_a_refusal_a_command_by_hand_a_stop_and_a_compaction():
    refusal = (
        "The user rejected permission to use this specific tool call with the following feedback: keep it"
    )
    stopped = "<shell_metadata>\nUser aborted the command\n</shell_metadata>"
    menu = {"questions": [{"question": "Which?", "options": [{"label": "Brass"}]}]}
    messages = logs.opencode_messages(
        ("user", text(FIRST)),
        ("assistant", logs.opencode_tool("bash", {"command": "rm pump.py"}, "error", error=refusal)),
        ("assistant", logs.opencode_tool("question", menu, metadata={"answers": [["Brass", "or steel"]]})),
        ("user", text("The following tool was executed by the user", synthetic=True)),
        ("assistant", logs.opencode_tool("bash", {"command": "ls"})),
        ("assistant", logs.opencode_tool("bash", {"command": "sleep 9"}, output=stopped)),
        ({"role": "assistant", "error": {"name": "MessageAbortedError"}},),
        ("user", {"type": "compaction"}),
        ({"role": "assistant", "summary": True}, text("A summary")),
    )
    assert outline(only(logs.opencode_export(messages=messages)))[1:] == [
        ("shell", "rm pump.py", "rejected"),
        ("human", "keep it"),
        ("ask", "Which?", "ok"),
        ("human", "or steel"),
        ("escape", "ls", "ok"),
        ("shell", "sleep 9", "interrupted"),
        ("interruption", "", "interrupted"),
        ("compaction", "", "ok"),
    ]


def test_a_prompt_sent_to_opencode_during_a_reply_keeps_its_number():
    late = text(REPLY, time={"start": START + 5000})
    messages = logs.opencode_messages(("user", text(FIRST)), ("assistant", late), ("user", text(SECOND)))
    assert [turn.text for turn in only(logs.opencode_export(messages=messages)).turns] == [
        FIRST,
        SECOND,
        REPLY,
    ]


_REVIEW = f"You are a code reviewer. Look.\n\n---\n\nInput: main\n\n---\n\n## Steps\n\n{CONTENTS}"
_SEARCH = f"[search-mode]\nLOOK hard.\n---\n{CONTENTS}"
_ULTRA = f"<ultrawork-mode>\nWork.\n\n---\n\n{CONTENTS}\n</ultrawork-mode>\n\n---\n\n"
_OWN = f"{FIRST}\n\n---\n\n{SECOND}"


@pytest.mark.parametrize(
    ("logged", "wanted"),
    [
        (_REVIEW, "/review main"),
        (_REVIEW.replace("main", ""), "/review"),
        (f"{_SEARCH}\n\n---\n\n{_REVIEW}", "/review main"),
        (f"Please analyze this codebase and create an AGENTS.md file containing:\n{CONTENTS}", "/init"),
        (f"{_SEARCH}\n\n[analyze-mode]\nTHINK.\n\n---\n\n{_OWN}", _OWN),
        (f"{_ULTRA}\n\n{_SEARCH}\n\n---\n\n{_OWN}", _OWN),
        (f"{_OWN}\n\n---\n\n{_ULTRA}\n\n{_SEARCH}", _OWN),
        (f"[dark-mode]\n{_OWN}", None),
        ("mend it\n\n---\n\n[strict-mode]\nERROR in line 3", None),
        ("You are a code reviewer. Read pump.py", None),
    ],
)
def test_opencodes_commands_and_plugins_leave_only_what_was_typed(logged, wanted):
    log = logs.opencode_export(messages=logs.opencode_messages(("user", text(logged))))
    assert prompts(read(log)) == [wanted or logged]


def joins_what_was_stored(session, stored):
    """Whether a copy that lacks a turn, as an earlier release's does, is the same session."""
    return merge([stored, session]) == merge([session, stored]) == [session]


def test_a_command_that_opencode_gives_to_a_subagent_is_a_prompt():
    def log(*parts):
        messages = logs.opencode_messages(
            ("user", *parts), ("assistant", text(REPLY)), ("user", text(SECOND))
        )
        return logs.opencode_export(messages=messages)

    session = only(log({"type": "subtask", "command": "review", "prompt": _REVIEW}))
    assert outline(session) == [("human", "/review main"), ("agent", REPLY), ("human", SECOND)]
    assert joins_what_was_stored(session, only(log()))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", ""])
def test_an_opencode_export_is_read_with_the_line_that_announces_it(end, encoding):
    export = f"Exporting session: ses_1{end}{json.dumps(json.loads(logs.opencode_export()), indent=2)}"
    assert outline(only(export.encode(encoding))) == _STORY
    assert causes(read(export[:-9].encode(encoding))) == [("log0", "damaged")]


def test_a_command_run_by_hand_in_amp_is_shown():
    thread = json.loads(logs.amp())
    ended = {"status": "done", "result": {"output": "no", "exitCode": 2}}
    block = {"type": "manual_bash_invocation", "args": {"cmd": "make"}, "toolRun": ended}
    thread["messages"].insert(1, {"messageId": 99, "role": "info", "content": [block]})
    session = only(json.dumps(thread))
    assert outline(session) == [_STORY[0], ("escape", "make", "failed"), *_STORY[1:]]
    assert joins_what_was_stored(session, only(logs.amp()))


def test_a_command_run_by_hand_in_qwen_is_no_prompt():
    said = "I ran the following shell command:\n```sh\ncat a\n```\n\n"
    said += f"This produced the following result:\n```\n{CONTENTS}\n```"
    records = [json.loads(line) for line in logs.qwen().splitlines()]
    records[-1]["message"]["parts"] = [{"text": said}]
    assert outline(only(jsonl(records))) == [*_STORY[:-1], ("escape", "cat a", "ok")]


def test_an_extensions_flags_and_menus_are_nobodys_words():
    menu = {"question": "Which?", "suggest": [{"answer": "Brass"}]}
    log = logs.cline_entries(
        ("text", FIRST),
        ("followup", menu),
        ("user_feedback", "Brass"),
        ("followup", menu),
        ("user_feedback", "Steel"),
        ("completion_result", f"{REPLY}HAS_CHANGES"),
        ("user_feedback", "Brass"),
    )
    spoken = [(turn.n, turn.text) for turn in only(log).turns if turn.role != "tool"]
    assert spoken == [(1, FIRST), (5, "Steel"), (6, REPLY), (7, "Brass")]


def test_roo_tells_an_outcome_only_by_its_mark_of_approval():
    edit, request = ("tool", {"tool": "appliedDiff", "path": "a"}), ("api_req_started", {"tokensIn": 1})
    entries = json.loads(
        logs.cline_entries(("text", FIRST), edit, request, edit, ("diff_error", ""), edit, request)
    )
    entries[1]["isAnswered"] = entries[3]["isAnswered"] = True
    assert [turn.outcome for turn in only(json.dumps(entries)).turns[1:]] == ["ok", "failed", "unknown"]


def test_a_live_opencode_database_is_read_without_its_copies_and_subagents(home):
    with closing(sqlite3.connect(home / "opencode.db")) as database:
        database.execute("pragma journal_mode = wal")
        logs.opencode_tables(database)
        logs.add_opencode_session(database, "ses_1", logs.opencode_messages(*logs.OPENCODE))
        fork = logs.opencode_messages(*logs.OPENCODE, ("user", text("Try brass")), prefix="fork")
        logs.add_opencode_session(database, "ses_2", fork, created=START + 3500)
        helper = logs.opencode_messages(("user", text("Look around")), prefix="helper")
        logs.add_opencode_session(database, "ses_3", helper, parent="ses_1")
        assert typed(home / "opencode.db") == [FIRST, SECOND, "Try brass"]


def test_an_opencode_export_and_the_database_are_one_session():
    assert outline(only(logs.opencode_export(), logs.opencode_database())) == _STORY


@pytest.mark.parametrize(("calls", "used"), [(1, 100), (2, 200)], ids=["afresh", "cumulative"])
def test_copilots_totals_count_once_after_a_resume(calls, used):
    def sitting(calls, used):
        usage = {"inputTokens": used, "cacheReadTokens": used // 2, "outputTokens": used}
        yield "user.message", {"content": FIRST}
        yield "assistant.message", {"content": REPLY}
        yield "session.shutdown", {"modelMetrics": {"m": {"requests": {"count": calls}, "usage": usage}}}

    assert only(logs.copilot_events(*sitting(1, 100), *sitting(calls, used))).tokens == Tokens(100, 200, 100)


def test_copilots_usage_records_go_to_their_own_prompts_and_not_twice():
    log = logs.copilot_events(
        ("user.message", {"content": FIRST}),
        ("session.usage_record", {"usage": {"inputTokens": 9}}),
        ("assistant.message", {"content": REPLY}),
        ("user.message", {"content": SECOND}),
        ("session.usage_record", {"usage": {"inputTokens": 1}}),
        ("session.shutdown", {"modelMetrics": {"m": {"usage": {"inputTokens": 10}}}}),
    )
    assert [prompt.tokens for prompt in only(log).prompts] == [Tokens(9), Tokens(1)]


def test_a_fork_in_pi_counts_shared_turns_once():
    assert prompts(read(logs.pi(), logs.pi(4, session="fork"))) == [FIRST, SECOND]


def test_a_skill_in_pi_reads_as_its_command():
    expanded = f'<skill name="mend" location="/s/SKILL.md">\n{CONTENTS}\n</skill>\n\nthe pump'
    assert prompts(read(logs.pi_entries({"role": "user", "content": expanded}))) == ["/skill:mend the pump"]


def test_a_task_of_an_extension_shows_a_refusal_and_takes_its_folder_from_beside_it(home):
    denied = {"request": "[execute_command for 'rm x'] Result:\n\nThe user denied this operation."}
    path = save(
        home / _ROO / "ui_messages.json",
        logs.cline_entries(("text", FIRST), ("command", "rm x"), ("api_req_started", denied)),
    )
    save(home / _ROO / "history_item.json", json.dumps({"workspace": FOLDER}).encode())
    (session,) = json.loads(run(path, "--format", "json").stdout)["sessions"]
    assert (session["agent"], session["project"]) == ("roo-code", "garden")
    assert session["turns"][1]["outcome"] == "rejected"


@pytest.mark.parametrize(
    ("name", "listing"),
    [
        ("history.jsonl", {"conversationId": "s", "workspace": FOLDER}),
        ("cache/last_conversations.json", {FOLDER: "s"}),
        (
            "cache/conversation_metadata.json",
            {"conversations": {"s": {"summary": {"WorkspaceURIs": [f"file://{FOLDER}"]}}}},
        ),
    ],
)
def test_antigravitys_whole_prompt_and_project_come_from_the_files_near_its_log(home, name, listing):
    path = save(home / _PLACES[logs.antigravity], logs.antigravity(1).replace(b" the pump", b""))
    save(path.with_name("transcript_full.jsonl"), logs.antigravity(1))
    save(home / ".gemini/antigravity-cli" / name, json.dumps(listing).encode())
    assert typed(path, "--project", "garden") == [FIRST]


_AIDER = f"""
# aider chat started at 2026-03-02 09:00:00

> Aider v0.86.2$

#### {FIRST}$
#### and be quick$

#### What I did
> a quotation

pump.py
```python
<<<<<<< SEARCH
```
{CONTENTS}
=======
>>>>>>> REPLACE
```

> Applied edit to pump.py$
> Commit 1a2b3c4 Mend the pump$

#### Add valve.py to the chat? (Y)es/(N)o [Yes]: y$

#### <blank>$

#### /run cat pump.py$
> first line
{CONTENTS}$

# aider chat started at 2026-03-03 09:00:00

#### /ask why$

#### why$

whole.py
```
{CONTENTS}
```

# aider chat started at 2026-03-04 09:00:00

> /usr/bin/aider --yes-always --message Tidy up$

#### Tidy up$
""".replace("$", "  ")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_aiders_history_is_split_into_sessions_of_its_project(newline):
    extract = read(("garden/.aider.chat.history.md", _AIDER.replace("\n", newline)))
    first, second = extract.sessions
    assert outline(first) == [
        ("human", f"{FIRST}\nand be quick"),
        ("agent", "#### What I did\n> a quotation\n\npump.py"),
        ("edit", "pump.py", "ok"),
        ("shell", "git commit", "ok"),
        ("escape", "cat pump.py", "unknown"),
    ]
    assert outline(second) == [("human", "/ask why"), ("agent", "whole.py")]
    assert (first.project, extract.automated) == ("garden", 1)


_COUNT = "> Tokens: 9 sent, 2 received.$\n"
_FILES = {
    "inner block": f"a.md\n```\n# A\n```sh\nmake\n```\n{CONTENTS}\n```",
    "bare inner block": f"**a.md**\n```\n# A\n```\n{CONTENTS}\n```\nend\n```",
    "inner block first": f"a.md\n```\n```\n{CONTENTS}\n```\n```",
    "last quotation": f"a.md\n```\nA$\n> {CONTENTS}\n\n{CONTENTS}$\n```",
    "no name": f"```markdown\n# A\n```\n{CONTENTS}\n```\n```",
    "heading": f"a.md\n```\n# A\n#### B$\n{CONTENTS}\n```",
    "heading set apart": f"a.md\n```\n# A\n\n\n#### {CONTENTS}$\n\n{CONTENTS}\n```",
    "quotation": f"a.md\n```\n# A\n\n> Running {CONTENTS}$\n\n{CONTENTS}\n```",
    "tags": f"a.md\n<source>\n# A\n\n#### B$\n\n{CONTENTS}\n</source>",
    "in a list": f"1. Write\n   ```python\n   {CONTENTS}\n   ```",
    "edit": f"a.md\n```\n<<<<<<< SEARCH\n=======\n\n#### B$\n\n{CONTENTS}\n>>>>>>> REPLACE\n```",
}


# With no counts, as in early releases, a heading set apart looks just like a prompt after a stop.
@pytest.mark.parametrize(
    ("name", "count"),
    [*((name, _COUNT) for name in _FILES), *((name, "") for name in _FILES if "apart" not in name)],
)
def test_a_file_in_aiders_reply_stays_out_whatever_its_markdown(name, count):
    reply = f"Here.\n\n{_FILES[name]}\n\n{REPLY}"
    session = only(logs.aider((FIRST, reply, f"{count}> Applied edit to a.md$\n"), (SECOND, "", "")))
    first, said, edit, second = outline(session)
    assert [first, edit, second] == [("human", FIRST), ("edit", "a.md", "ok"), ("human", SECOND)]
    assert said[1].startswith("Here.") and said[1].endswith(REPLY) and CONTENTS not in said[1]


@pytest.mark.parametrize("reply", ["Plan:\n\n#### One$\nDig", "Plan:\n\n#### One$\n\nDig", "#### One$\nDig"])
def test_a_heading_in_aiders_reply_is_no_prompt_and_changes_no_address(reply):
    session = only(logs.aider((FIRST, reply, _COUNT), (SECOND, "", "")))
    assert outline(session) == [("human", FIRST), ("agent", reply.replace("$", "")), ("human", SECOND)]
    assert session.prompts[0].tokens == Tokens(9, 2)
    # As 0.3.0 stored it.
    assert (session.turns[-1].n, session.turns[-1].key) == (
        (5, "47b3773f9a45a0") if "Plan" in reply else (4, "ee2f82cba03e1e")
    )


def test_a_prompt_after_aider_was_stopped_in_a_file_is_kept():
    log = logs.aider(
        ("Hello", "Hello.", _COUNT),
        (f"{FIRST}$\n> ^C again to exit", f"a.py\n```\n{CONTENTS}", ""),
        (SECOND, f"a.py\n```\n{CONTENTS}", "> litellm.APIError: the line was cut$\n"),
        ("Again", REPLY, _COUNT),
    )
    assert prompts(read(log)) == ["Hello", FIRST, SECOND, "Again"]


@pytest.mark.parametrize(
    ("prompt", "reply", "handed_on"),
    [
        ("/code\nDig\ndeep", "", "Dig\ndeep"),
        ("/lint", "", f"# Fix any errors below, if possible.\n\n1 {CONTENTS}"),
        ("/help why", "", f"# Question: why\n\n{CONTENTS}"),
        ("Dig", f"Write:\n```\n{CONTENTS}\n```", f"Write:\n```\n{CONTENTS}\n```"),
    ],
)
def test_what_aider_hands_to_its_model_is_no_prompt(prompt, reply, handed_on):
    session = only(logs.aider((prompt, reply, _COUNT if reply else ""), (handed_on, REPLY, _COUNT)))
    assert [turn.text for turn in session.prompts] == [prompt]
    assert (session.turns[-1].text, session.turns[-1].n) == (REPLY, 4 if reply else 3)


@pytest.mark.parametrize(
    ("question", "action"), [("Run shell command", "shell"), ("Create new file", "edit")]
)
def test_a_refusal_in_aider_is_shown_and_changes_no_key(question, action):
    def log(answer):
        asked = f"> mend$\n> {question}? (Y)es/(N)o [Yes]: {answer}$\n"
        return logs.aider((FIRST, REPLY, _COUNT + asked), (SECOND, REPLY, _COUNT))

    session = only(log("n"))
    assert outline(session)[2] == (action, "mend", "rejected")
    assert joins_what_was_stored(session, only(log("y")))
    assert len(only(log("n").replace("Aider v0.86.2", "/bin/aider --yes-always")).turns) == 4


def test_aiders_prompts_are_dated_by_its_input_history(home):
    def ago(days):
        return datetime.now(UTC).replace(microsecond=0) - timedelta(days=days)

    opened = logs.aider(("go", REPLY, ""), ("dig\ndeep", REPLY, ""), ("go", REPLY, ""), started=ago(30))
    path = save(home / ".aider.chat.history.md", (opened + logs.aider(started=ago(1))).encode())
    inputs = [(ago(40), "go"), (ago(29), "go"), (first := ago(3), "dig\n+deep"), (second := ago(2), "go")]
    history = "".join(f"\n# {at:%F %T}.000000\n+{words}\n" for at, words in inputs)
    save(home / ".aider.input.history", history.encode())
    recent = [(turn["text"], turn["at"]) for turn in turns(path, "--days", 14) if turn["role"] == "human"]
    assert recent == [("dig\ndeep", f"{first:%FT%T}Z"), ("go", f"{second:%FT%T}Z")]


def test_without_an_input_history_aiders_last_session_counts_when_it_was_written(home):
    long_ago = datetime.now(UTC) - timedelta(days=30)
    log = logs.aider((FIRST, REPLY, ""), started=long_ago - timedelta(days=1))
    path = save(home / "chat.md", (log + logs.aider((SECOND, REPLY, ""), started=long_ago)).encode())
    assert typed(path, "--days", 14) == [SECOND]
    os.utime(path, (long_ago.timestamp(),) * 2)
    assert SECOND not in run(path, "--days", 14).stdout


def test_aiders_history_is_found_from_a_subfolder_of_the_checkout(home):
    history = save(home / "garden/.aider.chat.history.md", b"")
    save(home / "garden/.git/HEAD", b"")
    assert [file for place in project_places(home / "garden/src") for file in place.files()] == [history]


@pytest.mark.parametrize(
    ("before", "result", "typed"),
    [
        ([("abort", {})], {"kind": "cancelled"}, []),
        ([], {"kind": "cancelled"}, []),  # and the stop after it
        ([], {"kind": "denied-interactively-by-user", "feedback": "keep it"}, [("human", "keep it")]),
    ],
)
def test_copilot_cli_shows_a_refusal_once(before, result, typed):
    log = logs.copilot_events(
        ("user.message", {"content": FIRST}),
        ("tool.execution_start", {"toolCallId": "1", "toolName": "bash", "arguments": {"command": "rm a"}}),
        *before,
        ("permission.completed", {"toolCallId": "1", "result": result}),
        *([] if before or typed else [("abort", {})]),
    )
    assert outline(only(log))[1:] == [("shell", "rm a", "rejected"), *typed]


def test_a_sign_in_beside_the_logs_is_not_opened(tmp_path):
    save(tmp_path / "opencode/opencode.db", logs.opencode_database())
    save(tmp_path / "opencode/auth.json", logs.pi())  # which would show, if it were read
    assert typed(tmp_path / "opencode") == [FIRST, SECOND]


def test_the_login_in_droids_header_is_removed():
    log = logs.droid().replace(b'"cwd"', b'"owner": "zorvik", "cwd"')
    assert b"zorvik" not in encode(
        read(log.replace(SECOND.encode(), b"ssh zorvik@box, see github.com/zorvik/x"))
    )


def test_an_extensions_other_file_is_refused_with_the_right_ones_name(home):
    path = save(home / "api_conversation_history.json", b'[{"role": "user", "content": "Dig"}]')
    assert "ui_messages.json" in run(path).stderr


def test_an_export_of_opencode_2_is_read():
    messages = [
        {"type": "synthetic", "text": CONTENTS},
        {"type": "user", "text": "dig", "skills": [{"text": CONTENTS}]},
        {"type": "assistant", "content": [{"type": "text", "text": "Dug."}]},
        {"type": "shell", "command": "make"},
    ]
    timed = [
        one | {"id": f"m{n}", "time": {"created": 1_800_000_000_000 + n}} for n, one in enumerate(messages)
    ]
    session = only(
        json.dumps({"info": {"id": "a", "location": {"directory": "/srv/shed"}}, "messages": timed})
    )
    assert session.project == "shed"
    assert outline(session) == [("human", "dig"), ("agent", "Dug."), ("escape", "make", "unknown")]


@pytest.mark.parametrize(("reply", "count"), [("<code>dig</code> is its name.\n", ""), (SECOND, _COUNT)])
def test_a_prompt_in_aider_is_kept_after_a_reply_that_looks_open_or_says_the_same(reply, count):
    log = logs.aider(("Hello", "Hello.", _COUNT), (FIRST, reply, count), (SECOND, REPLY, _COUNT))
    assert [turn.text for turn in only(log).prompts] == ["Hello", FIRST, SECOND]


def test_a_fence_in_a_file_of_code_lets_none_of_it_into_aiders_reply():
    reply = f"a.py\n```\nHELP = '''\n```\n{CONTENTS}\n```\n'''\n```"
    assert only(logs.aider((FIRST, reply, _COUNT))).turns[1].text == "a.py"


def test_aiders_words_between_a_file_and_a_command_stay():
    reply = f"a.py\n```\n{CONTENTS}\n```\n\nI ran no tests.\n\n```sh\nmake\n```"
    assert only(logs.aider((FIRST, reply, _COUNT))).turns[1].text.split() == [
        "a.py",
        "I",
        "ran",
        "no",
        "tests.",
    ]
