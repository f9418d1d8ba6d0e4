"""One conversation counts once, in however many forms it was saved."""

import re

from tests.support.log_formats import (
    SCRUBBER,
    START,
    TOKEN,
    Claude,
    Codex,
    jsonl,
    only,
    outline,
    prompts,
    read,
    specstory,
    uid,
)
from transcripts.merge import merge
from transcripts.reading import read_paths
from transcripts.selection import Selection

TALK = [
    (f"Move the roses to the north bed, the key is {TOKEN}", "I moved **all four** roses to `north`."),
    ("yes", "Watered them as well."),
    ("Now plan the tulips for spring", "The plan has two rows."),
]
TYPED = ["Move the roses to the north bed, the key is [GITHUB_TOKEN_1]", "yes", TALK[2][0]]


def own_log(talk=TALK, name="one"):
    log = Claude(name)
    for prompt, reply in talk:
        log.user(prompt).says(reply)
    return log


def screen(talk=TALK):
    return "".join(f"> {prompt}\n\n⏺ {re.sub('[*`]', '', reply)}\n\n" for prompt, reply in talk)


def saved(talk=TALK, **header):
    return specstory(*(said for one in talk for said in zip(("User", "Agent"), one, strict=True)), **header)


def history(*lines):
    at = int(START.timestamp() * 1000)
    return jsonl(
        {"display": text, "timestamp": at + n, "project": "/home/kim/garden", "sessionId": uid(name)}
        for n, (name, text) in enumerate(lines)
    )


def test_a_capture_or_rendering_beside_its_own_log_adds_nothing():
    for copy in (screen(), screen(TALK[:1]), screen(TALK[1:]), saved(session="other")):
        assert only(copy, own_log()) == only(own_log())


def test_a_capture_keeps_what_came_after_the_log_was_copied():
    sessions = read(screen([*TALK, ("yes", "Ordered the bulbs.")]), own_log()).sessions
    assert [[turn.text for turn in one.prompts] for one in sessions] == [TYPED, ["yes"]]
    assert merge(sessions) == sessions


def test_undated_renderings_under_several_ids_count_once():
    copies = [re.sub(r" \(2026[^)]*\)\*", "*", saved(TALK[:n], session=f"s{n}")) for n in (1, 2, 3)]
    assert prompts(read(*copies)) == TYPED


def test_the_same_prompts_with_other_replies_are_another_conversation():
    assert len(prompts(read(own_log(), screen([(prompt, "Something else.") for prompt, _ in TALK])))) == 6


def test_a_routine_of_another_day_is_no_copy():
    assert len(prompts(read(own_log(TALK[:1]), saved(TALK[:1]).replace("03-02", "03-03")))) == 2


def test_two_logs_of_the_agents_own_are_never_matched_by_wording():
    assert prompts(read(own_log(), own_log(name="two"))) == TYPED * 2


def test_a_session_that_codex_only_imported_gives_no_turn_and_no_warning():
    imported = Codex().user("Move the roses", "external-import-turn-1").says("[external_agent_tool_result]x")
    assert only(imported, own_log()) == only(own_log())


def test_the_prompt_history_stands_in_only_for_a_session_without_a_log():
    lines = [("one", text) for text in ("/model", "a", "b", "c")] + [("gone", "dig"), ("gone", "!ls")]
    sessions = {one.id: one for one in read(history(*lines, ("idle", "/exit")), own_log()).sessions}
    assert sessions.pop(uid("one")) == only(own_log())
    assert [outline(one) for one in sessions.values()] == [[("human", "dig"), ("escape", "ls", "unknown")]]


def test_the_prompt_history_does_not_bring_back_an_excluded_session(tmp_path):
    (folder := tmp_path / "projects" / "garden").mkdir(parents=True)
    log = Claude().user("look next door").user("go on", cwd="/home/kim/payroll")
    (folder / f"{log.id}.jsonl").write_bytes(bytes(log))
    (tmp_path / "history.jsonl").write_bytes(history(("one", "look next door"), ("gone", "dig")))
    assert prompts(read_paths([tmp_path], Selection(excluded=("payroll",)), SCRUBBER)) == ["dig"]


def test_what_gemini_writes_again_as_ordinary_lines_after_compressing_counts_once():
    def said(n, kind, words, **more):
        return {"id": uid(n), "type": kind, "content": [{"text": words}], **more}

    log = [
        {"sessionId": uid("gemini"), "projectHash": "ab"},
        *(said(1, "user", "dig"), said(2, "gemini", "Dug.", tokens={"input": 9})),
        *(said(3, "user", "<state_snapshot>beds</state_snapshot>"), said(4, "gemini", "Got it.")),
        *(said(5, "user", "dig"), said(6, "gemini", "Dug.")),
        {"$patch": {"removeIds": [uid(1), uid(2)]}},
        *(said(7, "user", "rake"), said(8, "gemini", "Raked.", tokens={"input": 9})),
        *(said(9, "user", "rest"), said(10, "user", "System: Potential loop detected. Step back.")),
        {"$patch": {"removeIds": [uid(10)]}},
    ]
    extract = read(jsonl(log))
    assert [turn.text for turn in extract.sessions[0].turns] == ["dig", "Dug.", "rake", "Raked.", "rest"]
    assert extract.unknown_records == 0
