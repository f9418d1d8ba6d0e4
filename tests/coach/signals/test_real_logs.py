from coach.signals import find_occasions
from tests.support import pushback
from transcripts.reading import read_paths
from transcripts.scrub import Scrubber
from transcripts.selection import Selection


def test_pushback_keeps_its_precision_on_labelled_prompts(shared):
    result = pushback.score(pushback.by_rules, shared)
    assert all(one.read for one in result.prompts)
    assert result.precision >= 0.93
    assert result.f1 >= 0.8


def test_the_score_counts_misses_and_false_alarms():
    outcomes = [(True, True), (True, False), (True, False), (True, False), (False, True), (False, False)]
    result = pushback.Score([pushback.Judged("log", "", *outcome, read=True) for outcome in outcomes])
    assert (result.precision, result.recall, round(result.f1, 2)) == (0.5, 0.25, 0.33)


def test_pushes_that_a_hook_checked_are_not_held_against_the_person(shared):
    sessions = read_paths([shared / "logs/claude-code/v1.0.120-long.jsonl"], Selection(), Scrubber()).sessions
    ships = [one for one in find_occasions(sessions) if one.kind == "unverified_ship"]
    assert ships
    assert not any(one.slipped for one in ships)
