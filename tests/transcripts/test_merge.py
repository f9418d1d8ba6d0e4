import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.log_formats import TOKEN, Claude, causes, only, prompts, read, samples, specstory
from tests.support.more_agents import aider
from transcripts.extract import encode
from transcripts.merge import merge
from transcripts.reading import read_uploads
from transcripts.scrub import Scrubber


def chat(*typed, name="one"):
    log = Claude(name)
    for text in typed:
        log.user(text).says("ok")
    return log


def addresses(sessions):
    return [(session.id, turn.n, turn.key) for session in sessions for turn in session.turns]


def test_a_fork_keeps_its_numbers_and_leaves_shared_turns_and_tokens_to_the_parent():
    parent = chat("one", "two")
    fork = parent.fork("fork").user("three").says("ok")
    for sessions in (read(fork, parent).sessions, merge([only(fork), only(parent)])):
        assert [(one.id, [turn.n for turn in one.turns], one.tokens.output) for one in sessions] == [
            (parent.id, [1, 2, 3, 4], 20),
            (fork.id, [5, 6], 10),
        ]


def test_a_log_that_grew_replaces_its_earlier_self_and_ends_its_open_call():
    log = chat("one").bash("make", "Exit code 1", True).user("two")
    early = only(b"".join(bytes(log).splitlines(keepends=True)[:3]))
    assert early.turns[2].outcome == "unknown"
    assert merge([early, only(log)]) == merge([only(log), early]) == [only(log)]


def test_a_tail_joins_the_session_that_it_belongs_to():
    whole = only(chat("one", "two", "three"))
    assert merge([whole.with_turns(whole.turns[4:]), whole.with_turns(whole.turns[:4])]) == [whole]


def test_one_session_in_two_formats_is_read_once_from_the_agents_own_log():
    log = chat("one")
    assert only(specstory(("User", "one"), ("Agent", "ok"), session=log.id), log) == only(log)


def test_specstory_copies_count_once_under_any_name():
    said = [("User", "yes"), ("Agent", "ok"), ("User", "yes")]
    copies = [specstory(*said[:2]), specstory(*said), specstory(*said, session="9", agent="Cursor")]
    assert prompts(read(*copies)) == ["yes", "yes"]


def test_captures_that_start_alike_and_then_differ_both_stay():
    screens = [f"> hello\n\n⏺ Hello.\n\n> {text}\n\n⏺ Done.\n" for text in ("dig", "rake")]
    sessions = read(*screens).sessions
    assert sorted(turn.text for one in sessions for turn in one.prompts) == ["dig", "hello", "rake"]
    assert len({session.id for session in sessions}) == 2
    assert merge(sessions) == sessions


def test_short_record_ids_are_not_shared_between_sessions():
    assert len(read(*(Claude(name).user("go", uuid="u1") for name in "ab")).sessions) == 2


@pytest.mark.parametrize("name", samples())
def test_keys_are_unique_and_the_same_in_every_copy(name):
    log = samples("yes", "yes")[name]
    session = only(log)
    assert len({turn.key for turn in session.turns} - {""}) == len(session.turns)
    assert only(("a", log), ("b", log)) == session


@pytest.mark.parametrize("name", samples())
def test_neither_id_nor_key_depends_on_a_secret(name):
    one, other = (read(samples(f"use {token}")[name]) for token in (TOKEN, TOKEN[:-1] + "x"))
    assert one == other
    assert TOKEN.encode() not in encode(one)


@pytest.mark.parametrize(
    "name", [name for name in samples() if name not in ("cursor database", "gemini", "copilot")]
)
def test_addresses_stay_as_a_log_grows(name):
    log = samples()[name]
    early = read(log[: log.rindex(b"\n", 0, log.index(b"Now the tulips"))].removesuffix(b"<user_query>"))
    assert 2 <= len(addresses(early.sessions)) < len(addresses([only(log)]))
    assert set(addresses(early.sessions)) <= set(addresses([only(log)]))


@given(st.lists(st.tuples(st.integers(0, 9), st.booleans()), max_size=8), st.randoms(use_true_random=False))
def test_any_tree_of_forks_and_copies_gives_each_prompt_once(moves, random):
    logs, files = [chat("p")], []
    for n, (which, forks) in enumerate(moves):
        log = logs[which % len(logs)]
        files.append(bytes(log))
        if forks:
            logs.append(log := log.fork(f"fork{n}"))
        log.user(f"p{n}").says("ok")
    files += map(bytes, logs)
    sessions = read(*files).sessions
    apart = [only(file) for file in files]
    random.shuffle(apart)
    assert sorted(turn.text for one in sessions for turn in one.prompts) == [
        "p",
        *(f"p{n}" for n in range(len(moves))),
    ]
    assert merge(apart) == merge(sessions) == sessions


def test_an_extract_reads_back_as_itself():
    extract = read(*samples(f"use {TOKEN}").values(), ("junk", "junk"))
    assert read(encode(extract)) == extract == read(msgspec.json.format(encode(extract)))


def test_an_extract_from_anywhere_is_scrubbed_again():
    turn = {
        "n": 1,
        "role": "human",
        "at": "2026-03-02T09:00:00",
        "text": TOKEN,
        "key": TOKEN,
        "target": TOKEN,
    }
    session = dict.fromkeys(("id", "agent", "project", "branch", "via"), TOKEN) | {"turns": [turn]}
    forged = {
        "version": 1,
        "sessions": [session],
        "skipped": [{"file": TOKEN, "why": TOKEN}],
        "redacted": {TOKEN: 1},
    }
    extract = read(json.dumps(forged), chat("one"))
    assert TOKEN.encode() not in encode(extract)
    assert prompts(extract) == ["[GITHUB_TOKEN_1]", "one"]


def test_impossible_counts_in_an_extract_are_taken_as_none():
    forged = json.loads(encode(read(chat("one"))))
    forged["automated"] = forged["sessions"][0]["tokens"]["output"] = 10**30
    extract = read(json.dumps(forged))
    assert (extract.automated, extract.sessions[0].tokens.output) == (0, 0)


def test_an_extract_from_a_newer_version_is_refused():
    assert causes(read(("x", '{"version": 2, "sessions": []}'))) == [("x", "newer_extract")]


def rescrubbed(log, term):
    return read_uploads([("log", log.encode())], Scrubber(terms=[term])).sessions[0]


@pytest.mark.parametrize(
    "log_of",
    [
        lambda *typed: aider(*((text, "Done.", "") for text in typed)),
        lambda *typed: specstory(*(said for text in typed for said in [("User", text), ("Agent", "Done.")])),
    ],
    ids=["aider", "specstory"],
)
def test_copies_with_no_ids_join_though_they_were_scrubbed_differently(log_of):
    typed = ["go", "dig for Tern and Heron now", "thanks", "and weed"]
    stored, grown = rescrubbed(log_of(*typed[:3]), "Heron"), rescrubbed(log_of(*typed), "Tern")
    assert merge([stored, grown]) == merge([grown, stored]) == [grown]
    other = rescrubbed(log_of("go", "sow for Tern and Heron now", "thanks"), "Heron")
    assert len(merge([other, grown])) == 2


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (["use sqlite", "Planned.", "yes", "Dropped it."], ["use postgres", "Planned.", "yes", "Moved it."]),
        (["mail ann@shop.org", "Sent."], ["mail the whole list", "Sent."]),
        (["mail ann@shop.org", "Sent."], ["mail nobody", "I will not."]),
        (["ask ann@shop.org to wipe bo@shop.org", "Ok."], ["ask ann@shop.org to keep bo@shop.org", "Ok."]),
    ],
)
def test_copies_that_differ_in_more_than_placeholders_both_stay_whole(one, other):
    def chat_with(said):
        return only("".join(f"{'Claude' if n % 2 else 'Me'}: {text}\n\n" for n, text in enumerate(said)))

    copies = [chat_with(["hi", "Hello.", *said]) for said in (one, other)]
    assert sum(len(session.turns) for session in merge(copies)) == 2 + len(one) + len(other)
