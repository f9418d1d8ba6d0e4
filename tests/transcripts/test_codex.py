import json

import pytest
import zstandard

from tests.support.log_formats import START, Codex, jsonl, only, outline, prompts, read, uid
from transcripts.extract import encode
from transcripts.session import Tokens

PATCH = "*** Begin Patch\n*** Update File: /home/kim/garden/a.py\n@@\n-PRIVATE\n+PRIVATE\n*** End Patch"
CONTEXT = "<environment_context>\n<cwd>/srv/orchard</cwd>\n</environment_context>"


def test_a_message_written_as_event_and_item_counts_once():
    log = Codex().item("user", CONTEXT).user("yes").says("Done.").says("Done.").user("yes")
    assert outline(only(log)) == [("human", "yes"), ("agent", "Done."), ("agent", "Done."), ("human", "yes")]


def test_a_turn_without_a_user_event_is_read_from_its_item():
    log = Codex().user("one").says("ok").item("user", "A notice from the harness").says("ok")
    log.turn().item("user", "# AGENTS.md instructions for /x", "two").says("ok")
    assert prompts(read(log)) == ["one", "two"]


def test_the_oldest_and_the_newest_generation_are_read():
    bare = [
        {"id": uid("bare"), "timestamp": START.isoformat(), "instructions": None},
        {"record_type": "state"},
    ]
    bare += [{"type": "message", "role": "user", "content": [{"text": text}]} for text in (CONTEXT, "prune")]
    newest = Codex().turn().item("user", "graft")
    newest.event(
        "item_completed", item={"type": "UserMessage", "content": [{"type": "text", "text": "graft"}]}
    )
    extract = read(jsonl(bare), zstandard.compress(bytes(newest)))
    assert [(one.project, one.turns[0].text, len(one.turns)) for one in extract.sessions] == [
        ("orchard", "prune", 1),
        ("garden", "graft", 1),
    ]
    assert extract.unknown_records == 0


def test_editor_context_and_review_prompts_are_not_typed():
    log = Codex().user("# Files mentioned by the user:\n\n## a.png\n\n## My request for Codex:\ncrop it")
    log.says("ok").event("entered_review_mode").user("Review the changes").event("exited_review_mode")
    assert prompts(read(log.user("thanks"))) == ["crop it", "thanks"]


@pytest.mark.parametrize("meta", [{"source": "exec"}, {"source": {"subagent": "review"}}])
def test_scripted_and_sub_agent_runs_are_counted_apart(meta):
    extract = read(Codex(**meta).user("do it"))
    assert (extract.sessions, extract.automated) == ([], 1)


def test_a_fork_drops_its_copy_with_or_without_the_parent():
    parent = Codex().user("one").says("ok")
    fork = parent.fork().user("two")
    assert prompts(read(fork, parent)) == ["one", "two"]
    assert [(turn.n, turn.text) for turn in only(fork).turns] == [(3, "two")]


def test_a_copied_turn_whose_id_tells_no_time_stays_with_the_parent():
    parent = Codex().user("one", uid("turn")).says("ok")
    extract = read(parent.fork().user("two"), parent)
    assert [len(session.turns) for session in extract.sessions] == [2, 1]


@pytest.mark.parametrize(
    ("output", "outcome"),
    [
        (json.dumps({"output": "no", "metadata": {"exit_code": 2}}), "failed"),
        ("Exit code: 0\nWall time: 1 seconds\nOutput:\nProcess exited with code 1", "ok"),
        ("Chunk ID: 1\nProcess exited with code 1\nOutput:\n", "failed"),
        ("Chunk ID: 1\nProcess running with session ID 7\nOutput:\n", "unknown"),
        ("exec command rejected by user", "rejected"),
        ("aborted by user after 2.0s", "interrupted"),
    ],
)
def test_each_way_of_reporting_an_outcome_is_understood(output, outcome):
    log = Codex().user("go").runs("shell", {"command": ["bash", "-lc", "make all"]}, output)
    assert outline(only(log))[1] == ("shell", "make all", outcome)


def test_a_command_that_is_waited_for_gets_its_final_outcome():
    log = (
        Codex()
        .user("go")
        .runs("exec_command", {"cmd": "make"}, "Process running with session ID 7\nOutput:\n")
    )
    log.runs("write_stdin", {"session_id": 7}, "Process exited with code 2\nOutput:\nerror: no rule")
    assert [turn.text for turn in only(log).turns[1:]] == ["exec_command: make\nExit code 2\nerror: no rule"]


def test_calls_inside_a_script_are_read_one_by_one():
    script = f'await tools.exec_command({{cmd:"make \\"a\\""}}); await tools.apply_patch({json.dumps(PATCH)})'
    printed = ["Script completed\nOutput:\n", json.dumps({"exit_code": 1, "output": ""}), "{}"]
    log = Codex().user("go").runs("exec", script, [{"type": "input_text", "text": text} for text in printed])
    assert outline(only(log))[1:] == [("shell", 'make "a"', "failed"), ("edit", "a.py", "ok")]


def test_patches_leave_only_their_paths():
    failed = "apply_patch verification failed: Failed to find expected lines in a.py:\nPRIVATE"
    log = (
        Codex()
        .user("go")
        .runs("apply_patch", PATCH, failed)
        .runs("shell", {"command": ["apply_patch", PATCH]}, "")
    )
    assert outline(only(log))[1:] == [("edit", "a.py", "failed"), ("edit", "a.py", "ok")]
    assert b"PRIVATE" not in encode(read(log))


def test_interruptions_escapes_and_compactions_count_once():
    log = Codex().user("go").item("user", "<turn_aborted>\n</turn_aborted>").event("turn_aborted")
    escape = "<user_shell_command>\n<command>\nls\n</command>\n<result>\nExit code: 0\nOutput:\nx\n</result>"
    log.item("user", escape).add("compacted", replacement_history=[]).event("context_compacted")
    assert [turn.action for turn in only(log).turns] == [None, "interruption", "escape", "compaction"]


def test_tokens_are_added_only_when_the_total_moves():
    log = Codex().user("go").says("ok").event("token_count", info=None)
    last = {"input_tokens": 500, "cached_input_tokens": 200, "output_tokens": 40}
    for total in (540, 540, 1080):
        log.event(
            "token_count", info={"total_token_usage": {"total_tokens": total}, "last_token_usage": last}
        )
    assert only(log).tokens == Tokens(input=600, output=80, cache_read=400)


def test_only_a_message_of_an_unknown_kind_is_counted_as_lost():
    log = (
        Codex().user("go").add("new_state", mode="calm").add("response_item", type="tools", role="developer")
    )
    assert read(log).unknown_records == 0
    assert read(log.add("response_item", type="hologram", role="user")).unknown_records == 1


def script(log, command, output, **ended):
    """A script that prints nothing of its command's end, which only an event gives."""
    source = f"await tools.exec_command({json.dumps({'cmd': command})});"
    log.add("response_item", type="custom_tool_call", name="exec", input=source, call_id=command)
    log.event("item_completed", item={"type": "CommandExecution", "command": ["sh", "-c", command], **ended})
    return log.add("response_item", type="custom_tool_call_output", call_id=command, output=output)


def test_a_scripts_command_ends_as_its_event_says():
    log, done = Codex().user("go"), "Script completed"
    script(log, "make", done, status="completed", exit_code=0)
    script(log, "lint", done, status="failed", exit_code=2)
    script(log, "rm beds", "aborted by user after 4s", status="declined").event("turn_aborted")
    script(log.user("wait"), "sleep 9", "aborted by user after 1s", status="failed", exit_code=-1)
    assert [(turn.n, turn.target, turn.outcome) for turn in only(log).turns if turn.action] == [
        (2, "make", "ok"),
        (3, "lint", "failed"),
        (4, "rm beds", "rejected"),
        (7, "sleep 9", "interrupted"),
    ]


def test_the_summary_of_a_compaction_is_no_reply():
    log = Codex().user("go").says("Gone.").turn().item("assistant", "So far they asked to go.")
    log.records[-1]["metadata"] = {"compaction_output": True}
    assert outline(only(log.add("compacted")))[1:] == [("agent", "Gone."), ("compaction", "", "ok")]
