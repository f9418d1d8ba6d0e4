import json

import pytest

from tests.support.log_formats import REJECTED, TOKEN, Claude, causes, only, outline, prompts, read
from transcripts.extract import encode
from transcripts.session import Tokens

MARKER = "[Request interrupted by user for tool use]"
ATTACHED = {"type": "queued_command", "prompt": "wait"}


def started():
    return Claude().user("go")


@pytest.mark.parametrize(
    ("content", "fields"),
    [
        ("Steps of the skill", {"isMeta": True}),
        ("Implement the following plan:\n\nDig", {"planContent": "Dig"}),
        ("<task-notification>\nended\n</task-notification>", {}),
        ("<local-command-stdout>ok</local-command-stdout>", {}),
        ("<system-reminder>mind the list</system-reminder>", {}),
        ("Operation stopped by hook: no", {}),
        ("Stop hook feedback:\nrun the tests", {}),
        ("wake up", {"promptSource": "system"}),
        ("The limit has been reset.", {"rowSource": "harness"}),
        ("job ended", {"origin": {"kind": "task-notification"}}),
    ],
)
def test_machine_text_is_no_prompt(content, fields):
    assert prompts(read(started().user(content, **fields))) == ["go"]


@pytest.mark.parametrize(
    ("content", "typed"),
    [
        ("<div>is this closed?", "<div>is this closed?"),
        ("what is a <system-reminder> tag", "what is a <system-reminder> tag"),
        ("<ide_selection>x = 1</ide_selection>rename it", "rename it"),
        ("<command-message>m</command-message><command-name>/plant</command-name>", "/plant"),
        ("<command-name>plant</command-name>\n<command-args>two rows</command-args>", "/plant two rows"),
        ([{"type": "image", "source": {}}, {"type": "text", "text": "like this"}], "like this"),
        ("one\u2028two", "one\u2028two"),
    ],
)
def test_typed_text_is_kept_without_its_wrappers(content, typed):
    assert prompts(read(Claude().user(content))) == [typed]


def test_the_same_words_typed_again_count_and_a_replayed_record_does_not():
    log = Claude().user("yes").user("yes")
    log.records += log.records
    assert prompts(read(log)) == ["yes", "yes"]


def test_a_bare_rejection_and_its_marker_are_one_act():
    log = started().bash("git push", REJECTED, True).user(MARKER)
    assert outline(only(log))[1:] == [("shell", "git push", "rejected")]


def test_a_call_that_was_stopped_while_it_ran_is_an_interruption_and_no_rejection():
    log = started().bash("make", f"{REJECTED} But this call was stopped while running.", True).user(MARKER)
    assert outline(only(log))[1:] == [("shell", "make", "interrupted"), ("interruption", "", "interrupted")]


def test_words_typed_into_a_rejection_follow_it_once():
    reason = f"{REJECTED} To tell you how to proceed, the user said:\nnot on main"
    log = started().says(
        *({"type": "tool_use", "id": n, "name": "Bash", "input": {"command": n}} for n in "ab")
    )
    for call in "ab":
        log.user([{"type": "tool_result", "tool_use_id": call, "content": reason, "is_error": True}])
    assert outline(only(log))[1:] == [
        ("shell", "a", "rejected"),
        ("shell", "b", "rejected"),
        ("human", "not on main"),
    ]


def test_a_plan_handed_to_a_new_session_is_no_rejection_in_either():
    old = started().runs("ExitPlanMode", {"plan": "Dig"}, REJECTED, True).user(MARKER)
    new = Claude("new").user(
        [{"type": "tool_result", "tool_use_id": "x", "content": REJECTED, "is_error": True}]
    )
    new.user(MARKER).user("Implement the following plan:\n\n# Dig").says("Dug.").user("thanks")
    assert outline(only(old))[1:] == [("ask", "", "unknown")]
    assert outline(only(new)) == [("agent", "Dug."), ("human", "thanks")]


@pytest.mark.parametrize("rows", ["attachment", "queue", "queue attachment", "attachment queue"])
def test_a_message_sent_mid_turn_counts_once_wherever_it_is_stored(rows):
    log = started()
    for _ in range(2):
        log.add("queue-operation", operation="enqueue", content="wait", uuid=None)
        for row in rows.split():
            if row == "queue":
                log.add("queue-operation", operation="remove", reason="absorbed_mid_turn", uuid=None)
            else:
                log.add("attachment", attachment={"type": "queued_command", "prompt": "wait"}, uuid=None)
    assert prompts(read(log)) == ["go", "wait", "wait"]


def queued(log, text, leaves="remove"):
    log.add("queue-operation", operation="enqueue", content=text, uuid=None)
    return log.add("queue-operation", operation=leaves, uuid=None)


@pytest.mark.parametrize(
    ("then", "typed"),
    [
        (lambda log: log.bash("ls").says("Waiting."), ["wait"]),
        (lambda log: queued(log, "and look").says("Looking."), ["wait", "and look"]),
        (lambda log: queued(log, '{"task_id":"b1"}').says("Waiting."), ["wait"]),
        (lambda log: log.says("Waiting.").user("wait for me"), ["wait", "wait for me"]),
        (lambda log: log.says("Done.").user("wait").says("Waiting."), ["wait"]),
        (lambda log: log.user("[Request interrupted by user]").user("stop").says("Stopped."), ["stop"]),
        (lambda log: log.add("attachment", attachment=ATTACHED).says("Waiting."), ["wait"]),
        (lambda log: log, []),
    ],
)
def test_a_message_that_only_left_the_queue_counts_once_the_agent_goes_on(then, typed):
    assert prompts(read(then(queued(started().bash("make"), "wait")))) == ["go", *typed]


def test_a_message_taken_back_from_the_queue_is_no_prompt():
    assert prompts(read(queued(started(), "wait", leaves="popAll").says("Done."))) == ["go"]


@pytest.mark.parametrize("fields", [{"planContent": "# Dig"}, {}])
def test_a_session_that_only_carries_out_a_plan_is_kept(fields):
    session = only(Claude().user("Implement the following plan:\n\n# Dig", **fields).says("Dug."))
    assert (outline(session), session.tokens.output) == ([("agent", "Dug.")], 10)


@pytest.mark.parametrize(
    "message",
    [
        '<scheduled-task name="a">Dig</scheduled-task>',
        '<teammate-message teammate_id="a">Dig</teammate-message>',
        'Another Claude session sent a message:\n<teammate-message teammate_id="a">Dig</teammate-message>',
    ],
)
def test_a_session_that_only_a_timer_or_another_session_drove_is_scripted(message):
    extract = read(started(), Claude("timer").user(message).says("Dug."))
    assert (prompts(extract), extract.automated) == (["go"], 1)


def test_a_menu_pick_is_no_prompt_but_an_answer_in_own_words_is():
    questions = [{"question": "Which bed?", "options": [{"label": "North"}]}]
    log = started()
    for answer in ("North", "the one by the shed"):
        result = {"questions": questions, "answers": {"Which bed?": answer}}
        log.runs("AskUserQuestion", {"questions": questions}, "answered", toolUseResult=result)
    asked = ("ask", "Which bed?", "ok")
    assert outline(only(log))[1:] == [asked, asked, ("human", "the one by the shed")]


def test_the_persons_own_acts_are_tool_turns():
    log = started().user("[Request interrupted by user]").user("<bash-input>make</bash-input>")
    log.user("<bash-stdout>built</bash-stdout><bash-stderr></bash-stderr>")
    log.add("attachment", attachment={"type": "edited_text_file", "filename": "/home/kim/garden/a.py"})
    log.runs("Edit", {"file_path": "/home/kim/garden/b.py"}, "File has been modified since read.", True)
    log.add("system", subtype="compact_boundary").user("A summary", isCompactSummary=True)
    assert outline(only(log))[1:] == [
        ("interruption", "", "interrupted"),
        ("escape", "make", "ok"),
        ("outside_edit", "a.py", "ok"),
        ("edit", "b.py", "failed"),
        ("outside_edit", "b.py", "ok"),
        ("compaction", "", "ok"),
    ]


def test_file_contents_never_reach_the_extract():
    log = started().runs("Write", {"file_path": "a.py", "content": "PRIVATE"}, "PRIVATE")
    log.runs("Read", {"file_path": "a.py"}, "PRIVATE\n" * 1000)
    log.runs("Edit", {"file_path": "a.py", "old_string": "PRIVATE"}, "Not found.\nString: PRIVATE", True)
    log.bash("cat > a.py <<'END'\nPRIVATE\nEND\ngit push")
    log.bash("cat a.py && false", "Exit code 1\nPRIVATE\nraise ValueError: PRIVATE", True)
    log.says({"type": "thinking", "thinking": "PRIVATE"})
    extract = read(log)
    assert b"PRIVATE" not in encode(extract)
    assert extract.sessions[0].turns[4].target == "cat > a.py <<'END'\n…\nEND\ngit push"
    assert 8000 <= extract.sessions[0].turns[2].output_size <= 9000


def test_a_failure_keeps_the_lines_that_tell_why():
    output = "Exit code 1\n" + "collecting\n" * 5000 + "E   assert 2 == 3\n\x1b[31m1 failed\x1b[0m in 0.1s"
    assert only(started().bash("pytest -q", output, True)).turns[1].text == (
        "Bash: pytest -q\nExit code 1\nE   assert 2 == 3\n1 failed in 0.1s"
    )


@pytest.mark.parametrize("padding", range(150, 200, 7))
def test_a_failure_is_scrubbed_before_it_is_cut(padding):
    extract = read(started().bash("deploy", f"error: {'x' * padding}={TOKEN} refused", True))
    assert TOKEN[:8].encode() not in encode(extract)


@pytest.mark.parametrize(
    ("command", "output", "outcome"),
    [
        ("pytest | tail -3", "==== 2 failed, 5 passed in 1s ====", "failed"),
        ("pytest | tail -3", "." * 5000 + "\n2 failed, 5 passed", "failed"),
        ("go test ./... 2>&1 | tail", "--- FAIL: TestDig (0.00s)", "failed"),
        ("npm test | tail", "Tests:       1 failed, 3 passed", "failed"),
        ("cargo test | tail", "test result: ok. 3 passed; 0 failed", "ok"),
        ("cat last-test.log", "2 failed, 5 passed", "ok"),
    ],
)
def test_failed_tests_count_as_failed_behind_a_pipe(command, output, outcome):
    assert only(started().bash(command, output)).turns[1].outcome == outcome


def test_tokens_count_once_per_call_and_include_sub_agents():
    log = started().says("a", message="m", output=2).says("b", message="m", output=40)
    helper = (
        Claude("helper", log.now, isSidechain=True, agentId="a1", sessionId=log.id).user("look").says("seen")
    )
    extract = read(log, helper, helper)
    assert extract.sessions[0].tokens == Tokens(input=10, output=50, cache_read=200)
    assert (prompts(extract), extract.automated) == (["go"], 1)


def test_an_odd_token_count_does_not_cost_the_reply():
    assert outline(only(started().says("done", output="many")))[1] == ("agent", "done")


def test_a_scripted_session_is_counted_apart_and_an_editors_is_not():
    script = Claude("script", entrypoint="sdk-cli").user("nightly run")
    editor = Claude("editor", entrypoint="claude-vscode").user("by hand", promptSource="sdk")
    extract = read(("script", script), editor)
    assert (prompts(extract), extract.automated, causes(extract)) == (
        ["by hand"],
        1,
        [("script", "automated")],
    )


def test_unknown_records_are_counted_and_a_log_without_prompts_is_named():
    log = started().add("hologram", message={"content": "hi"}).add("new-bookkeeping")
    log.add("api-request-blob", message={"content": "go"}, uuid=None)
    extract = read(log, ("silent", Claude("b").says("hello")))
    assert (extract.unknown_records, causes(extract)) == (1, [("silent", "no_prompts")])


def test_every_field_is_scrubbed_with_one_set_of_placeholders():
    log = (
        Claude(cwd=f"/srv/{TOKEN}", gitBranch=TOKEN, sessionId=TOKEN)
        .user(f"use {TOKEN}")
        .bash(f"login {TOKEN}")
    )
    extract = read(log, (f"{TOKEN}.txt", "nothing"))
    (session,) = extract.sessions
    assert TOKEN.encode() not in encode(extract)
    assert session.turns[1].target == f"login {session.project}" == f"login {session.branch}"
    assert extract.redacted == {"github_token": 1}


FILE = 'a line\n,"sourceToolAssistantUUID":"x"},"toolUseResult":{"type":\n' * 200


LAST = ("timestamp", "toolUseResult", "sourceToolAssistantUUID")


def compact(log, last=LAST, between="\n"):
    """The log as Claude Code lays it out: with no spaces, and each result between two ids of its call."""
    lines = []
    for number, record in enumerate(map(json.loads, bytes(log).splitlines())):
        call = f"{number:036}"
        record = {"parentUuid": None} | record | {"parentUuid": call, "sourceToolAssistantUUID": call}
        record["timestamp"] = record["timestamp"][:19] + ".000Z"
        record |= {name: record.pop(name) for name in last if name in record}
        lines.append(json.dumps(record, separators=(",", ":")))
    return lines[0] + "\n" + between.join(lines[1:]) + "\n"


@pytest.mark.parametrize(
    ("tool", "result"),
    [
        ("Edit", {"filePath": "a.py", "originalFile": FILE}),
        ("Read", {"type": "text", "file": {"content": FILE}}),
        (
            "AskUserQuestion",
            {"questions": [{"options": [{"label": "North", "preview": FILE}]}], "answers": {"Bed?": "shed"}},
        ),
    ],
)
def test_a_long_result_loses_nothing_around_it(tool, result):
    log = started().runs(tool, {}, FILE, toolUseResult=result).runs(tool, {}, FILE, toolUseResult=result)
    assert [turn.outcome for turn in only(log).turns if turn.role == "tool"] == ["ok", "ok"]
    assert read(compact(log)) == read(log)
    assert read(compact(log, between="")) == read(log)
    assert read(compact(log, last=("toolUseResult", "message", "sourceToolAssistantUUID"))) == read(log)


def test_the_copy_of_a_file_is_passed_over_unread():
    log = started().runs("Edit", {}, "ok", toolUseResult={"filePath": "a.py", "originalFile": FILE})
    assert read(compact(log).replace('"originalFile":', "no JSON")) == read(log)


def test_a_result_inside_another_record_is_no_damage():
    inner = {
        "message": {},
        "timestamp": "2026-01-01T00:00:00.000Z",
        "toolUseResult": {"type": "text", "file": FILE},
    }
    assert read(compact(started().add("progress", data={"messages": [inner]}))) == read(started())
