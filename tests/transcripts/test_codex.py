import json

import pytest
import zstandard
from msgspec.structs import replace

from tests.support.log_formats import START, Codex, jsonl, only, outline, prompts, read, specstory, uid
from transcripts.extract import encode
from transcripts.merge import merge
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


def comment(words, heading="User Comment 1"):
    return f"## {heading}\nFile: bed.py\nDiff hunk:\n```diff\n+PRIVATE\n Comment:\n```\nComment:\n{words}\n\n"


ON_DIFF = "\n# Diff comments:\n\n" + comment("too deep")
ON_PAGE = "# Browser comments:\n\n" + comment("greener", "Comment 1")
CAPTION = "The next image shows PRIVATE for Comment 1."
ANNOTATED = json.dumps([{"text": "PRIVATE", "annotation": "why four?"}, {"text": "PRIVATE"}])


@pytest.mark.parametrize(
    ("message", "typed"),
    [
        (f"{ON_DIFF}## My request:\n", "too deep"),
        (ON_DIFF, "too deep"),
        (
            ON_DIFF + comment("[P1] rename\n\n# twice", "User Comment 2") + "## My request:\nmend these",
            "too deep\n\n[P1] rename\n\n# twice\n\nmend these",
        ),
        (ON_DIFF + comment("[P2] A finding", "Comment 2") + "## My request:\ngo", "too deep\n\ngo"),
        (f"{ON_DIFF}{ON_PAGE}# Selected text:\nPRIVATE\n## My request:\n", "too deep\n\ngreener"),
        (f"{ON_PAGE}<page-context>\nPRIVATE\n</page-context>\n## My request:\n{CAPTION}", "greener"),
        (f"{ON_DIFF}## Active selection of the file:\nPRIVATE\n## My request:\ngo", "too deep\n\ngo"),
        (f"## Active selection of the file:{ON_DIFF}## My request:\ngo", "go"),
        ("The next image shows what Comment 2 asked for", "The next image shows what Comment 2 asked for"),
        (f"# Selected text:\n{comment('PRIVATE')}## My request:\nexplain", "explain"),
        (
            f"# Annotations:\n<response-annotations>{ANNOTATED}</response-annotations>\n## My request:",
            "why four?",
        ),
    ],
)
def test_comments_are_typed_and_what_they_mark_is_not(message, typed):
    assert prompts(read(Codex().user(message).says("ok"))) == [typed]
    assert prompts(read(Codex().turn().item("user", message, CAPTION).says("ok"))) == [typed]


def test_comments_are_read_in_specstorys_rendering():
    log = specstory(("User", f"{ON_DIFF}## My request:\ngo"), ("Agent", "ok"), agent="Codex CLI")
    assert prompts(read(log)) == ["too deep\n\ngo"]


def test_comments_with_no_request_change_no_key_in_specstorys_rendering():
    def turns(message):
        talk = [("User", "dig"), ("Agent", "Dug."), ("User", message), ("Agent", "Mended.")]
        return only(specstory(*talk, agent="Codex CLI")).turns

    stored, (*before, comments, reply) = (
        turns("# Diff comments:\n## My request:"),
        turns(f"{ON_DIFF}## My request:"),
    )
    assert comments.text == "too deep"
    assert [turn.key for turn in (*before, reply)] == [turn.key for turn in stored]


def test_comments_that_were_missed_join_the_stored_session_and_change_no_key():
    def log(message):
        return Codex().user("go").says("Gone.").user(message).says("Mended.").user("thanks")

    stored, session = only(log("# Diff comments:\n## My request:")), only(log(f"{ON_DIFF}## My request:"))
    known = [turn for turn in session.turns if turn.text != "too deep"]
    assert [replace(turn, n=n) for n, turn in enumerate(known, 1)] == stored.turns
    assert len(session.prompts) == 3
    assert merge([stored, session]) == merge([session, stored]) == [session]


AUTOMATION = "Automation: Watering\nAutomation ID: watering\n\nWater the beds."
HEARTBEAT = "<heartbeat>\n  <automation_id>watering</automation_id>\n</heartbeat>"


@pytest.mark.parametrize(
    ("message", "source"), [(AUTOMATION, "user"), (HEARTBEAT, "user"), ("Water the beds.", "automation")]
)
def test_a_timers_session_is_the_persons_only_once_they_type_in_it(message, source):
    log = Codex(thread_source=source).user(message).says("Watered.")
    extract = read(log)
    assert (extract.sessions, extract.automated) == ([], 1)
    log.user("Automation: is it on?").says("Yes.").user(HEARTBEAT).says("Dry.")
    assert [(turn.n, turn.text) for turn in only(log).prompts] == [(3, "Automation: is it on?")]
