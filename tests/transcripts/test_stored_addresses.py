"""A log that 0.2.0 read is read again. Withdrawals, retros and laptops know its turns by their keys."""

import pytest
from msgspec.structs import replace

from coach.evidence import cite
from coach.lookup import Logs
from tests.support.log_formats import Claude, Codex, only, samples, specstory
from transcripts.merge import merge

NOTICE = "<budget-warning>Nearly spent.</budget-warning>"


def with_queued_message():
    log = Claude().user("go").bash("make")
    log.add("queue-operation", operation="enqueue", content="wait", uuid=None)
    log.add("queue-operation", operation="remove", uuid=None).says("Waiting.")
    return log.add("attachment", attachment={"type": "queued_command", "prompt": "now"}, uuid=None).says(
        "Done."
    )


LOGS = {
    "claude": Claude().user("go").user(NOTICE).says("ok"),
    "codex": Codex().user("go").user(NOTICE).says("ok"),
    "cursor": samples(first="Briefly inform the user about the task result.")["cursor"],
    "export": samples(first="<quota-notice>Low.</quota-notice>\ndig")["cursor export"],
    "specstory": specstory(("User", "go"), ("User", "@agent Try Again"), ("Agent", "ok")),
    "queue": with_queued_message(),
}
# What 0.2.0 made of them: the session's id, and its turns' keys in order.
STORED = {
    "claude": ("192a3733-7f57-5157-ac1a-a6126d5d8c55", "6b1e6d00c983b0 dbd6bf0ccb5bbb f53ec8d975b28c"),
    "codex": ("019cadc6-9a80-7000-8000-000000000001", "261c95b72329ab 94619a9ad6f6e0 120ad0934ec1a7"),
    "cursor": ("296c74d2607c9a", "06ea8b188314ad 9d6883a57a4228 c478d637724319 237903147807b8"),
    "export": ("3e4b8fec844bcf", "3e36b5a898060d b0f28a1a669537 bf7082066c6198 f8f9274ac2bd56"),
    "queue": (
        "192a3733-7f57-5157-ac1a-a6126d5d8c55",
        "6b1e6d00c983b0 dbd6bf0ccb5bbb 4317cc6b0b7ed2 14cafc0c4966e6 b48f30f8bf4238",
    ),
    "specstory": ("0", "3a15057866dc72 0d50988d2f86c4 9f574507a8749b"),
}


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("claude", [1, 3]),
        ("codex", [1, 3]),
        ("cursor", [2, 3, 4]),
        ("export", [1, 2, 3, 4]),
        ("specstory", [1, 3]),
    ],
)
def test_leaving_out_machine_text_changes_no_other_address(name, numbers):
    session, (id, keys) = only(LOGS[name]), STORED[name]
    assert session.id == id
    assert [(turn.n, turn.key) for turn in session.turns] == [(n, keys.split()[n - 1]) for n in numbers]


def as_stored(session):
    known = [turn for turn in session.turns if turn.text != "wait"]
    assert " ".join(turn.key for turn in known) == STORED["queue"][1]
    return session.with_turns([replace(turn, n=n) for n, turn in enumerate(known, 1)])


def test_a_prompt_that_was_missed_joins_the_stored_session_whole_or_as_the_only_new_turn():
    session = only(LOGS["queue"])
    for sent in (session, session.with_turns(session.turns[2:3])):
        assert merge([as_stored(session), sent]) == merge([sent, as_stored(session)]) == [session]


def test_a_stored_quote_finds_its_turn_under_its_new_number():
    session = only(LOGS["queue"])
    stored = as_stored(session)
    evidence = cite(stored, stored.turns[3], "now")
    assert Logs([session]).readdressed([evidence]) == [replace(evidence, turn=5)]
    assert Logs([session.with_turns(session.turns[:4])]).readdressed([evidence]) == []
