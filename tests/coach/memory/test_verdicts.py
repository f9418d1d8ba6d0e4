"""Verdicts on the habit that was advised, on invented sessions and on real weeks."""

import random
from datetime import UTC, datetime, timedelta
from typing import get_args

import msgspec
import pytest

from coach.memory import follow_up
from coach.memory.items import Memory, Tracked
from coach.rates import Rate
from coach.results import Recommendation
from coach.signals.occasion import Kind
from coach.verdict import NO_COUNT, Trial, Verdict, change_of
from coach_prompts.texts import Catalogue, plain
from reports.verdicts import verdict_line
from tests.support.sessions import MONDAY, agent, edit, ended, session, task, you
from transcripts.reading import read_paths
from transcripts.scrub import Scrubber
from transcripts.selection import Selection

WEEK = timedelta(weeks=1)
REASON = "That file is generated, so change the schema instead"


def accepted(kind, at):
    advice = Recommendation(id=kind, text=kind, trigger="", check="", evidence=[], signal=kind, by_rule=True)
    return Tracked(id=kind, at=at, retro="", recommendation=advice, status="accepted")


def between(sessions, start, end):
    kept = (one.with_turns([t for t in one.turns if t.at and start <= t.at < end]) for one in sessions)
    return [one for one in kept if one.turns]


async def judge_week(sessions, monday, kinds):
    """Accepts the advice of these kinds as the week starts, and returns the verdicts at its end."""
    memory = Memory(tracked=[accepted(kind, monday) for kind in kinds])
    context = between(sessions, datetime.min.replace(tzinfo=UTC), monday + WEEK)
    return await follow_up.give_verdicts(memory, between(sessions, monday, monday + WEEK), context, None)


def refusing(week, *answers):
    steps = [[you("Add a field"), ended(edit("gen.py"), "rejected"), you(text), agent()] for text in answers]
    return session(*steps, *[task()] * 20, id=f"week-{week}", start=MONDAY + week * WEEK)


@pytest.mark.parametrize(
    ("answers", "outcome", "said"),
    [
        ([REASON] * 5, "heard", "5 of 5 refusals"),
        (["no", "Anyway, update the footer links"], "not_applied", "0 of 2 refusals"),
        ([], "not_visible", "I saw no clear occasion"),
    ],
)
async def test_refusals_are_counted_and_runs_without_one_are_not(answers, outcome, said):
    sessions = [refusing(0, *["no"] * 5), refusing(1, *answers)]
    (verdict,) = await judge_week(sessions, MONDAY + WEEK, ["rejected_action"])
    assert verdict.outcome == outcome and said in plain(verdict_line(Catalogue(), verdict))


async def test_a_habit_that_code_cannot_see_gets_no_count():
    (verdict,) = await judge_week([refusing(1)], MONDAY + WEEK, ["pushback"])
    assert verdict.outcome == "not_visible" and "cannot see" in plain(verdict_line(Catalogue(), verdict))


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("before", [NO_COUNT, Rate(0, 1), Rate(0, 20), Rate(9, 10), Rate(5, 5)])
@pytest.mark.parametrize("applied", [0, 3, 5])
def test_every_comparison_has_its_words(language, before, applied):
    trials = [Trial(number < applied, []) for number in range(5)]
    verdict = Verdict(recommendation="", text="", trials=trials, before=before)
    assert f"{applied} {'of' if language == 'en' else 'из'} 5" in plain(
        verdict_line(Catalogue(language), verdict)
    )


def test_what_an_earlier_version_stored_shows_as_it_did():
    stored = {"recommendation": "", "text": "", "trials": [{"applied": True, "evidence": []}]}
    verdict = msgspec.convert(stored | {"counted_by": "rejected_action"}, Verdict)
    assert plain(verdict_line(Catalogue(), verdict)).startswith("Heard. 1 of 1 run that proposed a step")
    counts = {"retro": {"week": "2026-W50", "applied": 1, "total": 2}}
    tracked = msgspec.convert(msgspec.to_builtins(accepted("pushback", MONDAY)) | {"counts": counts}, Tracked)
    assert tracked.outcomes == ["partially"]


def test_an_unchanged_habit_is_seldom_credited_in_eight_weeks():
    chance = random.Random(1)

    def week():
        return Rate(sum(chance.random() < 0.4 for _ in range(10)), 10)

    credited = 0
    for _ in range(300):
        before, since, changes = week(), NO_COUNT, []
        for now in [week() for _ in range(8)]:
            since += now
            changes.append(change_of(before, now, since))
        credited += "rose" in changes
    assert credited <= 6


async def test_no_advice_gets_credit_in_real_weeks_in_which_nobody_had_any(shared):
    verdicts = []
    for folder in sorted((shared / "weeks").glob("engineer-*")):
        sessions = read_paths([folder], Selection(), Scrubber()).sessions
        weeks = {turn.at.isocalendar()[:2] for one in sessions for turn in one.prompts if turn.at}
        for year, week in sorted(weeks)[1:]:
            monday = datetime.fromisocalendar(year, week, 1).replace(tzinfo=UTC)
            verdicts += await judge_week(sessions, monday, get_args(Kind))
    assert sum(bool(verdict.trials and verdict.before.total) for verdict in verdicts) >= 3
    assert [verdict.text for verdict in verdicts if verdict.outcome in ("heard", "partially")] == []
