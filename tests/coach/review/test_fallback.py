"""The points that a review makes with no model."""

from datetime import timedelta

from coach.memory.follow_up import open_question
from coach.memory.items import Memory
from coach.review.pipeline import Reviewer
from coach_prompts.prompts import Prompts
from coach_prompts.texts import Catalogue
from tests.support.logs import push
from tests.support.sessions import (
    MONDAY,
    agent,
    compaction,
    edit,
    ended,
    session,
    shell,
    task,
    you,
)
from transcripts.extract import Extract

COMMENTS = [
    task(f"Total {number} is rounded twice\n\nHigh Severity\n\nEach line is rounded.") for number in range(3)
]


async def review(*sessions, earlier=(), memory=None):
    reviewer = Reviewer(Catalogue(), Prompts().rubric, None)
    return await reviewer.review(Extract(sessions=list(sessions)), [*earlier, *sessions], memory or Memory())


def week(number, refused):
    """Returns 24 short sessions. In this many, the person refuses a step."""
    start = MONDAY + timedelta(weeks=number)
    rough = [you("Add coupons"), ended(shell("npm publish"), "rejected"), you("use yarn here"), agent()]
    return [session(rough if n < refused else task(), id=f"{number}-{n}", start=start) for n in range(24)]


async def test_corrections_are_counted_and_make_no_point():
    prompts = ("The total doesn't update", "I told you to use cents", "you forgot the currency")
    found = await review(session(task(), *map(task, prompts)))
    assert [signal.kind for signal in found.signals] == ["pushback"] * 3
    assert found.observations == []


async def test_a_rate_is_a_point_only_where_it_is_unusual_for_this_person():
    async def points(earlier):
        found = await review(*week(1, refused=12), earlier=week(0, refused=earlier))
        return [point.text for point in found.observations if point.signal == "rejected_action"]

    assert "50%, up from 4%" in (await points(earlier=1))[0]
    assert await points(earlier=12) == []


async def test_a_loop_that_the_agent_soon_left_by_itself_makes_no_point():
    tries = [edit("src/cart.py"), shell("pytest", "FAILED test_total")] * 4
    found = await review(session(you("Add coupons"), tries, edit("src/cart.py"), shell("pytest"), agent()))
    assert [signal.kind for signal in found.signals] == ["failure_loop"]
    assert found.observations == []


async def test_a_habit_is_raised_once_with_a_line_for_the_instruction_file():
    first = await review(session(*COMMENTS))
    (point,) = first.observations
    assert point.signal == "review_relayed"
    assert "fetch all open comments" in first.recommendations[0].suggested
    memory = Memory(questions=[open_question(point, "first", MONDAY, by_rule=True)])
    assert (await review(session(*COMMENTS), memory=memory)).observations == []


async def test_a_rule_that_only_gives_leads_is_never_a_point():
    edits = [edit(f"src/part{number}.py") for number in range(9)]
    found = await review(session(you("Support several currencies"), edits, agent()))
    assert [signal.kind for signal in found.signals] == ["unplanned_change"]
    assert found.observations == found.recommendations == []


async def test_an_overflow_is_a_point_at_the_third_time_and_shows_what_the_session_had_come_to():
    steps = [task("Build the invoices page"), task("Now move the reports to the new queue"), you("yes")]
    assert not (await review(session(*steps, [compaction(), agent()] * 2))).observations
    (point,) = (await review(session(*steps, [compaction(), agent()] * 3))).observations
    assert point.evidence[-1].quote == "Now move the reports to the new queue"


async def test_a_reworded_wish_is_one_instruction_and_the_point_names_it():
    first = session(task("Add the export, and don't overengineer it"), id="a")
    second = session(task("For the import, write the simplest thing that works"), id="b")
    unrelated = session(
        task("Remove duplicate rows from the report"), task("Avoid duplicate invoices"), id="c"
    )
    (point,) = (await review(first, second, unrelated)).observations
    assert point.text == "You said “write the simplest thing” twice, in these words or others."


async def test_a_habit_is_praised_only_if_its_rule_has_fired_for_this_person():
    tested = session(
        *(push(name, tested=True) for name in "abc"), id="new", start=MONDAY + timedelta(weeks=1)
    )
    assert (await review(tested)).strength is None
    praised = await review(tested, earlier=[session(push("tax", tested=False))])
    assert praised.strength.text.startswith("3 of 3")
