"""Which numbers a model's sentence may hold."""

import re
from datetime import timedelta, timezone

import pytest

from coach.checks.counts import KnownNumbers
from coach.checks.figures import Figures
from coach.evidence import cite
from coach.lookup import Logs
from tests.support.sessions import agent, session, shell, you
from transcripts.reading import read_paths
from transcripts.scrub import Scrubber
from transcripts.selection import Selection

SESSION = session(
    you("Take SHOP-204 and bump the parser to 3.11.2"),
    shell("gh pr view 91"),
    agent("Opened https://example.com/shop/pull/92, with 14 tests. Line 17 has a timeout of 30 minutes."),
    *[agent()] * 9,
    you("It failed three times"),
)


def unknown_in(text, *, durations=True):
    figures = Figures(allows_durations=durations, ratios={(4, 7)}, names={"SHOP-310"})
    figures.add("prompts", 17, 40)
    figures.add("percent", 52)
    figures.add("minutes", 135)
    figures.add("tokens", 12_430_000)
    cited = [cite(SESSION, turn, turn.text) for turn in (SESSION.turns[2], SESSION.turns[-1])]
    logs = Logs([SESSION], timezone(timedelta(hours=-10)))
    return KnownNumbers(logs, figures, cited, ()).unknown_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "On PR 91 you waited, and on #92 too.",
        "SHOP-204 went before SHOP-310, on v3.11.2.",
        "It wrote 14 tests, fourteen in all, with a 30-minute timeout.",
        "It failed 3 times. One of them was the first time, and two were not.",
        "That took seventeen prompts, 52% of them, so half of the week.",
        "Four of the seven pushes.",
        "It took 135 minutes: 2 h 15 min, or about 2 hours.",
        "12.4M tokens, about 12 million tokens, exactly 12,430,000 tokens.",
        "The larger part took 12.4 million.",
        "Here it took 17 prompts, and there 40.",
        "Your active minutes rose to 135.",
        "Ten minutes later, at 23:13 on March 1, you came back.",
        "На это ушло сорок промптов.",
    ],
)
def test_a_number_from_code_or_from_the_cited_turns_is_known(text):
    assert unknown_in(text) == []


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("You did it seventeen times.", "17 times"),
        ("You did it 17x.", "17x"),
        ("For the seventeenth time.", "17 time"),
        ("Twenty-three separate sessions.", "23 separate sessions"),
        ("A hundred and five corrections.", "105"),
        ("Dozens of reviews.", "12"),
        ("A 9-prompt detour.", "9-prompt"),
        ("Вы сделали это семнадцать раз.", "17 раз"),
        ("Five of the seven pushes.", "5 of the 7"),
        ("A quarter of your week.", "A quarter of your week"),
        ("It took 40%.", "40%"),
        ("It took 17 prompts, and 40 corrections.", "40"),
        ("It took 17 prompts, and there 135.", "135"),
        ("It took 3 hours.", "3 hours"),
        ("It took 13M tokens.", "13M tokens"),
        ("On PR 204.", "PR 204"),
        ("On PR 9.", "PR 9"),
        ("SHOP-20 came first.", "SHOP-20"),
        ("On v3.11.", "v3.11"),
        ("At 09:13.", "09:13"),
        ("On March 2.", "March 2"),
    ],
)
def test_any_other_number_is_named(text, unknown):
    assert unknown_in(text) == [unknown]


def test_a_review_for_others_may_give_no_duration():
    assert unknown_in("Ten minutes later you came back.", durations=False) == ["10 minutes"]


def test_real_agents_sentences_pass_beside_their_turn_and_fail_with_a_number_changed(shared):
    if not (folder := shared / "weeks" / "engineer-b").is_dir():
        pytest.skip("the real weeks are not here")
    sessions = read_paths([folder], Selection(), Scrubber()).sessions
    checked = 0
    for one in sessions:
        for turn in (turn for turn in one.turns if turn.role == "agent" and turn.text):
            known = KnownNumbers(Logs(sessions), Figures(), [cite(one, turn, turn.text)], ())
            for sentence in re.split(r"(?<=[.!?])\s+|\n", turn.text):
                # Digits inside a file's name or a hash count nothing.
                if number := re.search(r"(?<![^\s(#~*])\d+(?![^\s.,:;%)*])", sentence):
                    changed = f"{sentence[: number.start()]}{int(number[0]) + 7919}{sentence[number.end() :]}"
                    assert known.unknown_in(sentence) == [] and known.unknown_in(changed), sentence
                    checked += 1
    assert checked > 100
