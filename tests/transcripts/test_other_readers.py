import json
import sqlite3
from datetime import UTC, datetime

import pytest

from tests.support.log_formats import (
    REJECTED,
    SCRUBBER,
    TOKEN,
    causes,
    cursor_database,
    jsonl,
    only,
    outline,
    prompts,
    read,
    samples,
    specstory,
    uid,
)
from transcripts.extract import encode
from transcripts.reading import read_paths
from transcripts.selection import Selection

RULE = "─" * 80


@pytest.mark.parametrize("name", samples())
def test_every_format_is_chosen_by_content(name):
    session = only(("misleading.md", samples()[name]))
    assert [turn.text for turn in session.turns if turn.role != "tool"] == [
        "Water the roses",
        "Roses done.",
        "Now the tulips",
        "Tulips done.",
    ]


def test_a_cursor_transcript_takes_id_and_project_from_its_path_and_time_from_its_prompt():
    asked = "<timestamp>Monday, Mar 2, 2026, 2:30 PM (UTC+5:30)</timestamp>\n<user_query>dig</user_query>"
    call = {"type": "tool_use", "name": "Read", "input": {"path": "/Users/kim/my.work/rose-bed/a.py"}}
    log = jsonl(
        [
            {"role": "user", "message": {"content": asked}},
            {"role": "assistant", "message": {"content": [call]}},
        ]
    )
    folder = "projects/Users-kim-my-work-rose-bed/agent-transcripts"
    extract = read((f"{folder}/{uid(1)}.jsonl", log), (f"{folder}/subagents/{uid(2)}.jsonl", log))
    (session,) = extract.sessions
    assert (session.id, session.project, session.turns[1].target, extract.automated) == (
        uid(1),
        "rose-bed",
        "a.py",
        1,
    )
    assert session.turns[1].at == datetime(2026, 3, 2, 9, tzinfo=UTC)


def test_a_cursor_text_transcript_leaves_out_thoughts_and_contents():
    log = "user:\n<user_query>dig</user_query>\n\nassistant:\n[Thinking] PRIVATE\nPRIVATE\n"
    log += "[Tool call] Write\n  path: a.py\n  contents: PRIVATE\nPRIVATE\n\n[Tool result] Write\n\nDug.\n"
    assert outline(only(log)) == [("human", "dig"), ("edit", "a.py", "unknown"), ("agent", "Dug.")]


def test_cursors_database_gives_chats_and_nothing_else():
    call = {"name": "run_terminal_cmd", "rawArgs": '{"command": "rm -r x"}', "userDecision": "rejected"}
    image = cursor_database(
        [{"type": 1, "text": "tidy"}, {"type": 2, "toolFormerData": call}],
        text="PRIVATE",
        encryptionKey="PRIVATE",
    )
    assert outline(only(image)) == [("human", "tidy"), ("shell", "rm -r x", "rejected")]
    assert b"PRIVATE" not in encode(read(image))


def test_cursors_database_is_read_while_in_use_and_left_as_it_was(tmp_path):
    path = tmp_path / "store" / "state.vscdb"
    path.parent.mkdir()
    path.write_bytes(cursor_database([{"type": 1, "text": "old"}]))
    cursor = sqlite3.connect(path, isolation_level=None)
    cursor.execute("pragma journal_mode=wal")
    cursor.execute("update cursorDiskKV set value = replace(value, 'old', 'new')")
    assert prompts(read_paths([path], Selection(), SCRUBBER)) == ["new"]
    cursor.close()
    before = path.read_bytes()
    assert prompts(read_paths([path], Selection(), SCRUBBER)) == prompts(read(before)) == ["new"]
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


def test_a_view_in_place_of_cursors_table_is_never_run():
    database = sqlite3.connect(":memory:")
    endless = "with recursive n(i) as (select 1 union all select i + 1 from n) select 'a' key, i value from n"
    database.execute(f"create view cursorDiskKV as {endless}")
    assert causes(read(("db", database.serialize()))) == [("db", "unknown_format")]
    database.close()


def test_gemini_keeps_rewound_prompts_and_the_last_form_of_each_message():
    result = [{"functionResponse": {"response": {"output": "error: dry\nExit Code: 1"}}}]
    call = {"name": "run_shell_command", "args": {"command": "water"}, "status": "success", "result": result}
    attached = [
        {"text": "see @a.py"},
        {"text": "\n--- Content from referenced files ---"},
        {"text": "PRIVATE"},
    ]
    lines = [
        {"sessionId": uid("g"), "projectHash": "0" * 64},
        {"id": "1", "type": "user", "content": attached},
        {"id": "2", "type": "gemini", "content": ""},
        {"id": "2", "type": "gemini", "content": "Trying.", "toolCalls": [call]},
        {"id": "3", "type": "user", "content": "System: Please continue."},
        {"$rewindTo": "1"},
        {"$set": {"lastUpdated": "2026-03-02T09:00:00Z"}},
        {"id": "4", "type": "user", "content": "again"},
    ]
    session = only(("tmp/garden/chats/s.jsonl", jsonl(lines)))
    assert session.project == "garden"
    assert outline(session) == [
        ("human", "see @a.py"),
        ("agent", "Trying."),
        ("shell", "water", "failed"),
        ("human", "again"),
    ]


def test_copilots_changes_are_applied_and_its_draft_is_no_prompt():
    call = {"kind": "toolInvocationSerialized", "toolId": "run_in_terminal", "isConfirmed": {"type": 5}}
    call["toolSpecificData"] = {"commandLine": {"original": "rm -r x"}}
    changes = [
        {"kind": 0, "v": {"sessionId": uid("c"), "requests": []}},
        {"kind": 1, "k": ["inputState"], "v": {"inputText": "unsent"}},
        {"kind": 2, "k": ["requests"], "v": [{"requestId": "a", "message": {"text": "tidy"}}]},
        {"kind": 2, "k": ["requests", 0, "response"], "v": [{"value": "Tid"}]},
        {"kind": 2, "k": ["requests", 0, "response"], "v": [{"value": "Tidying."}, call], "i": 0},
        {"kind": 1, "k": ["requests", 0, "isCanceled"], "v": True},
        {"kind": 2, "k": ["requests"], "v": [{"requestId": "b", "message": {"text": "gently"}}], "i": 0},
    ]
    assert outline(only(jsonl(changes))) == [
        ("human", "tidy"),
        ("agent", "Tidying."),
        ("shell", "rm -r x", "rejected"),
        ("interruption", "", "interrupted"),
        ("human", "gently"),
    ]


def test_specstory_drops_noise_thoughts_and_tool_output():
    def tool(name, body):
        return f'<tool-use data-tool-name="{name}"><details>\n{body}\n</details></tool-use>'

    log = specstory(
        ("User", "above\n\n---\n\nbelow"),
        ("Agent", "<think><details>PRIVATE</details></think>\n\nLooking."),
        ("Agent", tool("Bash", "`cat notes.md`\n\n```text\n_**User**_\n\nPRIVATE\n```")),
        ("Agent - sidechain", "PRIVATE"),
        ("Agent", tool("Bash", f"`git push`\n\n```text\n{REJECTED}\n```")),
        ("User", "[Request interrupted by user for tool use]"),
        ("User", "<local-command-stdout>bye</local-command-stdout>"),
    )
    session = only(("garden/.specstory/history/a.md", log))
    assert (session.agent, session.project) == ("claude-code", "garden")
    assert outline(session) == [
        ("human", "above\n\n---\n\nbelow"),
        ("agent", "Looking."),
        ("shell", "cat notes.md", "ok"),
        ("shell", "git push", "rejected"),
    ]


def test_specstory_before_tool_tags_leaves_out_diffs_too():
    sections = [
        "<!-- Generated by SpecStory -->\n\n_**User**_\n\ndig",
        "_**Assistant**_\n\nDigging.",
        "Tool use: **edit_file**\n\n<details><summary>Edit file: a.py</summary>\n\n+PRIVATE\n</details>",
        "Tool use: **run_terminal_cmd**\n\n```bash\nmake\n```\n\n```\n---\nPRIVATE\n```",
        "Dug.",
    ]
    assert outline(only("\n\n---\n\n".join(sections))) == [
        ("human", "dig"),
        ("agent", "Digging."),
        ("edit", "a.py", "unknown"),
        ("shell", "make", "ok"),
        ("agent", "Dug."),
    ]


def test_in_specstory_a_shown_heading_is_no_prompt_and_a_cut_block_hides_none():
    shown = "It looks like this:\n\n```\n_**User**_\n\nsample\n```"
    log = specstory(
        ("User", "one"),
        ("Agent", shown),
        ("Agent", "<details><summary>Edit file: a.py</summary>"),
        ("User", "two"),
        ("Agent", "<details>x</details>\n\n```never closed"),
        ("User", "three"),
    )
    assert prompts(read(log)) == ["one", "two", "three"]
    assert only(log).turns[1].text == shown


def test_scrollback_leaves_out_the_shell_around_it_and_the_input_box():
    screen = f"""❯ cd garden
❯ claude

 ▐▛███▜▌   Claude Code v2.1.9
▝▜█████▛▘  Opus
  ▘▘ ▝▝    ~/work/garden

❯ plant two rows

  and water them
● Bash(plant --rows 2)
  ⎿  Error: Exit code 1
     error: no seeds

● Update(rows.py)
  ⎿  User rejected update to rows.py
       1 + PRIVATE

● Read 3 files (ctrl+o to expand)
  ⎿ \xa0Interrupted · What should Claude do instead?

❯ buy seeds first

● Bought.

{RULE}
❯\xa0half a thought
{RULE}
  ? for shortcuts
❯ git status
On branch main
"""
    session = only(screen)
    assert session.project == "garden"
    assert outline(session) == [
        ("human", "plant two rows\n\nand water them"),
        ("shell", "plant --rows 2", "failed"),
        ("edit", "rows.py", "rejected"),
        ("read", "", "interrupted"),
        ("interruption", "", "interrupted"),
        ("human", "buy seeds first"),
        ("agent", "Bought."),
    ]


@pytest.mark.parametrize("cut", [0, *range(5, len(TOKEN), 3), len(TOKEN)])
def test_a_key_wrapped_by_the_screen_is_still_scrubbed(cut):
    first = f"> {'use ' * 19}"[: 79 - cut] + f" {TOKEN[:cut]}"
    text = only(f"{first}\n  {(TOKEN[cut:] + ' please').strip()}\n\n⏺ Done.\n\n{RULE}\n").turns[0].text
    assert text.endswith("[GITHUB_TOKEN_1] please")


@pytest.mark.parametrize(
    "text",
    [
        "# Notes\n\n> a quotation\n\nand prose\n",
        "❯ systemctl status cron\n● cron.service - Background jobs\n",
        json.dumps({"name": "package", "version": "1.0.0"}, indent=2),
        '{"level": "info"}\n{"level": "warning"}\n',
        "\0" * 1000,
    ],
)
def test_other_files_are_not_taken_for_logs(text):
    assert causes(read(("file", text))) == [("file", "unknown_format")]


def test_a_screen_whose_start_has_scrolled_away_is_read():
    screen = "● Watered.\n\n✻ Baked for 1s\n\n❯ Now the tulips\n\n● Tulips done.\n"
    assert prompts(read(screen)) == ["Now the tulips"]


def copilot_events(*messages, **context):
    start = {"sessionId": uid("events"), "vscodeVersion": "1", "context": context}
    events = [("session.start", start)]
    for message in messages:
        events += [("user.message", {"content": message}), ("assistant.message", {"content": "ok"})]
    return jsonl({"type": kind, "id": uid(n), "data": data} for n, (kind, data) in enumerate(events))


BUILD = "Implement the plan as specified, it is attached.\n\nGo on until you have completed all the to-dos."
BUILD_SOME = (
    "Implement the following to-dos from the plan (the plan is attached).\n\n1. Dig\n\n"
    "Go on until you have completed all the assigned to-dos."
)
EDITORS = ("cursor", "cursor text", "cursor export", "cursor database", "copilot", "specstory")


@pytest.mark.parametrize(
    "sent",
    [
        BUILD,
        f"Rose beds\n\n{BUILD}",
        BUILD_SOME,
        "[Terminal 4f-2a notification: command is done.]\nTerminal output:\nPRIVATE",
        "@agent Try Again",
        "Issue reproduced, please proceed.",
        "The issue has been fixed. Please clean up the instrumentation.",
    ],
)
def test_an_editors_button_or_notice_is_no_prompt_in_any_rendering(sent):
    logs = [samples("dig", sent)[name] for name in EDITORS]
    logs += [
        copilot_events("dig", sent),
        f"User: dig\n\nGitHub Copilot: ok\n\nUser: {sent}\n\nGitHub Copilot: ok",
    ]
    for log in logs:
        session = only(log)
        assert [(turn.n, turn.role) for turn in session.turns] == [(1, "human"), (2, "agent"), (4, "agent")]


def test_a_chat_that_only_builds_a_plan_is_kept_and_words_added_to_the_button_are_too():
    for name in ("cursor", "cursor export", "cursor database", "specstory"):
        assert [turn.role for turn in only(samples(BUILD, BUILD_SOME)[name]).turns] == ["agent", "agent"]
        assert prompts(read(samples(BUILD, f"{BUILD}\nSkip the pond.")[name])) == [f"{BUILD}\nSkip the pond."]


@pytest.mark.parametrize("flag", ["hiddenFromTranscript", "requestHiddenFromTranscript"])
def test_a_request_that_copilot_hides_is_no_prompt(flag):
    chat = json.loads(samples()["copilot"])
    chat["requests"][0][flag] = True
    assert [(turn.n, turn.text) for turn in only(json.dumps(chat)).prompts] == [(3, "Now the tulips")]


def test_the_owner_of_a_repository_that_copilot_names_without_its_host_is_removed():
    log = copilot_events("see github.com/fernwick/seeds", cwd="/srv/garden", repository="fernwick/garden")
    assert prompts(read(log)) == ["see github.com/[USER_1]/seeds"]


@pytest.mark.parametrize(
    "traffic",
    [
        "**User:**\n\n[read_file for 'a.py'] Result:\nPRIVATE",
        "**User:**\n\n[Tool]\nPRIVATE",
        "[Tool Use: write_to_file]\nContent: PRIVATE",
        "**User:**\n\nPRIVATE\n<environment_details>\na.py\n</environment_details>",
        '**User:**\n\nHere:\n<tool_result id="1">PRIVATE</tool_result>',
        "**Tool:**\n\nPRIVATE",
    ],
)
def test_an_export_with_tool_results_under_the_speakers_names_is_refused(traffic):
    export = f"**User:**\n\ndig\n\n---\n\n**Assistant:**\n\nLooking.\n\n---\n\n{traffic}\n"
    extract = read(("export.md", export))
    assert (extract.sessions, causes(extract)) == ([], [("export.md", "unknown_format")])


def test_spaces_after_specstorys_rules_leave_no_rule_in_a_reply():
    call = '<tool-use data-tool-name="Bash"><details>\n`make`\n</details></tool-use>'
    log = specstory(("User", "dig"), ("Agent", call), ("Agent", f"{call}\n\n---\n\nDug."), ("User", "thanks"))
    assert outline(only(log.replace("---\n", "---  \n"))) == outline(only(log))


def test_the_project_is_read_from_the_file_that_gemini_or_copilot_keeps_near_its_chats(tmp_path):
    files = {
        "a/chats/log.json": samples()["gemini"],
        "a/.project_root": b"/srv/orchard\n",
        "b/chatSessions/log.json": samples()["copilot"],
        "b/workspace.json": b'{"folder": "file:///srv/rose%20bed"}',
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    sessions = read_paths(list(tmp_path.glob("*/*/log.json")), Selection(), SCRUBBER).sessions
    assert {session.project for session in sessions} == {"orchard", "rose bed"}


@pytest.mark.parametrize(
    "notice",
    [
        "User has manually exited Plan Mode. Switching to Default mode.",
        "- **Workspace Directories:**\n  - /srv/garden",
        "Here is the user's editor context as a JSON object. PRIVATE",
    ],
)
def test_geminis_notices_are_no_prompts(notice):
    assert prompts(read(samples("dig", notice)["gemini"])) == ["dig"]


def test_copilots_first_format_is_not_taken_for_a_gemini_chat_with_no_prompts():
    log = {"sessionId": "a", "startTime": "2025-10-05", "chatMessages": [{"role": "user", "content": "dig"}]}
    assert causes(read(("log", json.dumps(log, indent=2)))) == [("log", "unknown_format")]


@pytest.mark.parametrize("header", ["Cursor IDE", "cursoride"])
def test_a_call_that_specstory_renders_twice_counts_once(header):
    opening = "<tool-use><details>\n<summary>Tool use: **Bash**"
    call = f"{opening} • Run command: make</summary>\n\n```bash\nmake\n```\n</details></tool-use>"
    again = f"{opening}</summary>\n\n</details></tool-use>"
    session = only(specstory(("User", "dig"), ("Agent", f"{call}\n\n{again}"), agent=header))
    assert [turn.target for turn in session.turns if turn.role == "tool"] == ["make"]


def test_a_pasted_chat_that_quotes_a_result_is_read():
    assert prompts(read("Me: the job says\n[build] Result: failed\n\nClaude: I see.\n")) == [
        "the job says\n[build] Result: failed"
    ]
