from datetime import timedelta
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.signals import find_occasions
from coach.signals.occasion import Kind
from tests.support import planted_signals
from tests.support.sessions import (
    MONDAY,
    agent,
    compaction,
    edit,
    ended,
    escape,
    interruption,
    outside_edit,
    read,
    session,
    shell,
    task,
    you,
)

CASES = planted_signals.cases()


def of(kind, *sessions):
    return [one for one in find_occasions(sessions) if one.kind == kind]


def quotes(occasion):
    return [piece.quote for piece in occasion.evidence]


def assert_sound(sessions):
    turns = {(one.id, turn.n): turn for one in sessions for turn in one.turns}
    occasions = find_occasions(sessions)
    assert occasions == find_occasions(sessions)
    for occasion in occasions:
        assert 1 <= len(occasion.evidence) <= 3
        assert 0 <= occasion.weight <= 1
        assert "\0" not in occasion.subject
        for piece in occasion.evidence:
            assert piece.quote in turns[piece.session, piece.turn].text
            assert 0 < len(piece.quote) <= 160
        if len({piece.session for piece in occasion.evidence}) == 1:
            numbers = [piece.turn for piece in occasion.evidence]
            assert numbers == sorted(set(numbers))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.kind}: {case.name}")
def test_what_is_planted_is_found_and_a_near_miss_is_not(case):
    assert planted_signals.is_flagged(case) == case.planted
    assert_sound(case.sessions)


@pytest.mark.parametrize("kind", get_args(Kind))
def test_every_kind_has_occasions_that_slipped_and_that_went_well(kind):
    once = session(task("Always use UTC in timestamps"), [shell("ls")] * 2, task() * 10)
    found = [one for case in CASES if case.kind == kind for one in of(kind, *case.sessions)] + of(kind, once)
    assert {one.slipped for one in found} == {True, False}


def test_a_question_asked_twice_and_pushed_past_is_one_signal():
    (hanging,) = of(
        "question_left_hanging",
        session(
            you("Tidy the settings"),
            agent("I found an API key in settings.py. Should I move it to an environment variable?"),
            you("now rename the helpers"),
            agent("Renamed.\nWhat should happen to the API key in settings.py?"),
            task("ok now fix the footer", "footer.ts"),
            you("push"),
            shell("git push"),
        ),
    )
    assert (hanging.slipped, hanging.times) == (True, 2)
    assert quotes(hanging) == [
        "What should happen to the API key in settings.py?",
        "ok now fix the footer",
        "Bash: git push",
    ]


def test_pushes_are_counted_so_that_two_of_three_can_be_said():
    checked = [*task(), shell("pytest"), shell("git push"), shell("gh pr create --fill")]
    ships = of("unverified_ship", session(checked, task(), you("Fine. Ship it"), shell("git push"), checked))
    assert [one.slipped for one in ships] == [False, True, False]
    assert quotes(ships[1]) == ["Edit: src/cart.py", "Fine. Ship it", "Bash: git push"]


def test_a_known_hook_excuses_a_push_unless_it_was_skipped():
    start = [read(".husky/pre-push"), *task()]
    assert of("unverified_ship", session(start, shell("git push"))) == []
    assert of("unverified_ship", session(start, shell("git push --no-verify")))[0].slipped


def test_an_instruction_is_one_occasion_dated_by_its_last_repeat():
    days = [
        session(task("Never edit the generated files"), id=f"day-{day}", start=MONDAY + timedelta(days=day))
        for day in (3, 0, 1, 2)
    ]
    (repeated,) = of("repeated_instruction", *days)
    assert repeated.times == 4
    assert [piece.session for piece in repeated.evidence] == ["day-0", "day-2", "day-3"]


def test_a_loop_names_its_command_and_quotes_the_failure():
    red = shell("cd api && pytest -q", "FAILED test_tax.py::test_rate - assert 1 == 2")
    (loop,) = of("failure_loop", session(you("Fix the tax"), [edit("tax.py"), red] * 4))
    assert (loop.subject, loop.times) == ("pytest -q", 4)
    assert quotes(loop)[-1] == "FAILED test_tax.py::test_rate - assert 1 == 2"


def test_a_correction_that_is_stopped_and_sent_again_counts_once():
    again = session(
        task(), you("That's wrong, use cents"), interruption(), task("That's wrong, use whole cents")
    )
    assert [one.slipped for one in of("pushback", again)] == [True]


def test_what_costs_most_weighs_most():
    def weight(*steps):
        return max(one.weight for one in find_occasions([session(task(), *steps)]) if one.slipped)

    weights = [
        weight(you("Use [AWS_KEY_1]")),
        weight(shell("git reset --hard")),
        weight(you("No, I told you to leave it")),
        weight(you("The page doesn't load")),
        weight([read("app.py", 40_000)] * 9),
    ]
    assert weights == sorted(set(weights), reverse=True)


def test_one_moment_does_not_lead_twice_and_a_mere_lead_gives_way():
    refused = session(you("Set it up"), ended(shell("npm i"), "rejected"), you("No, I told you: yarn"))
    weights = {one.kind: one.weight for one in find_occasions([refused]) if one.slipped}
    alone = session(you("Set it up"), edit("a.py"), agent(), you("No, I told you: yarn"))
    (pushback,) = [one for one in find_occasions([alone]) if one.kind == "pushback"]
    assert weights["rejected_action"] == 0.45 and weights["pushback"] < 0.6 * pushback.weight


def test_a_new_test_that_stays_red_while_its_code_is_written_is_no_loop():
    def loops(*steps):
        found = find_occasions([session(you("Add refunds"), *steps)])
        return [one for one in found if one.kind == "failure_loop" and one.slipped]

    attempt = [edit("src/refund.py"), shell("pytest", fails="FAILED tests/test_refund.py::test_full")]
    assert not loops(edit("tests/test_refund.py"), attempt * 4)
    assert loops(attempt * 4) and loops(edit("tests/test_refund.py"), attempt * 10)
    assert loops(edit("tests/test_refund.py"), shell("pytest"), attempt * 4)


def test_the_quote_is_the_telling_sentence_of_a_long_prompt():
    telling = "You forgot the shipping cost in the grand total."
    prompt = "The layout is fine by me as it stands. " * 8 + telling + " Then carry on with the rest." * 8
    assert quotes(of("pushback", session(task(), you(prompt)))[0]) == [telling]


def test_a_quote_without_sentences_is_cut_between_words_and_keeps_the_placeholder():
    (secret,) = of("secret_pasted", session(you("alpha beta " * 40 + "[JWT_1]" + " gamma delta" * 40)))
    assert set(quotes(secret)[0].split()) == {"alpha", "beta", "[JWT_1]", "gamma", "delta"}


PIECES = [
    "no, ",
    "still fails",
    "?",
    "\n",
    " ",
    "```",
    "İ",
    "不对",
    "。",
    "never use tabs",
    '"',
    "[JWT_1]",
    "x" * 170,
]
COMMANDS = [
    "git push",
    "pytest",
    "rm -rf data",
    " && ",
    "'",
    '"a b"',
    "<<EOF\n",
    "bash -c ",
    "\n",
    "sudo ",
    "/",
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=6).map("".join)
lines = st.lists(st.sampled_from(COMMANDS), max_size=5).map("".join)
steps = st.one_of(
    texts.map(you),
    texts.map(agent),
    st.builds(shell, lines, texts),
    lines.map(escape),
    st.sampled_from([edit("a.py"), ended(edit("a.py"), "rejected"), interruption(), compaction()]),
    st.just(outside_edit("a.py")),
)


@given(st.lists(steps, max_size=25))
def test_any_session_gives_exact_short_quotes_in_order(turns):
    assert_sound([session(turns)])
