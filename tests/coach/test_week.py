"""Work items, their states and days, and priorities beside them."""

from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from coach.memory.items import Priority
from coach.memory.priorities import weigh_priority
from coach.week.counting import count_latest_week, count_week, main_day
from coach.week.references import references_in
from coach_prompts.texts import Catalogue
from reports.priorities import priority_line
from reports.week import WeekPhrases
from tests.support.sessions import MONDAY, agent, edit, interruption, shell, you
from tests.support.weeks import change, on, on_day
from transcripts.session import Tokens


def counted(*sessions, zone="UTC"):
    return count_week(sessions, sessions, zone)


def prompts_by_name(*sessions):
    return {item.name: item.prompts for item in counted(*sessions).work}


def test_a_session_is_split_by_each_turns_branch_and_a_branch_joins_sessions():
    first = on_day(0, on("ann/coupons", *change()), on("ann/footer-links", *change()), id="a")
    second = on_day(1, on("ann/coupons", *change(), you("/exit")), id="b")
    assert prompts_by_name(first, second) == {"coupons": 2, "footer-links": 1}


def test_work_on_main_belongs_to_the_new_branch_that_it_leads_to_and_not_to_an_old_one():
    assert prompts_by_name(on_day(0, change(), on("ann/coupons", you("/exit")), id="a")) == {"coupons": 1}
    old = on_day(0, on("ann/coupons", *change()), id="a")
    later = on_day(1, change("Can you explain how the tax is rounded?"), on("ann/coupons", *change()), id="b")
    assert prompts_by_name(old, later) == {"coupons": 2, "explain how the tax is rounded": 1}


@pytest.mark.parametrize(
    ("prompts", "name"),
    [
        (["continue, VPN is back now", "split the coupons by country"], "split the coupons by country"),
        (["go on. Now add paging to the orders", "make the arrows grey"], "add paging to the orders"),
        (["continue the invoice export", "make the arrows grey"], "the invoice export"),
        (["What can you do for me?", "sort the orders by date"], "sort the orders by date"),
        (["Hi Claude, please sort the orders by date"], "sort the orders by date"),
        (["I expected that the coupon would apply to shipping"], "the coupon would apply to shipping"),
        (["On staging I get this error:\n```\nno such column paid_at\n```"], "no such column paid_at"),
        (["I keep getting this error"], "I keep getting this error"),
        (
            ["move shop/frontend/components/checkout/summary/totals.tsx to hooks", "make the arrows grey"],
            "move totals.tsx to hooks",
        ),
    ],
)
def test_a_session_is_named_after_the_first_words_that_tell_its_subject(prompts, name):
    assert prompts_by_name(on_day(0, *map(change, prompts), id="a")) == {name: len(prompts)}


def test_a_session_is_not_named_after_the_other_work_that_follows_in_it():
    steps = change("git pull"), change("Round the tax on PAY-109 only once")
    assert prompts_by_name(on_day(0, *steps, id="a")) == {"git pull": 1, "PAY-109": 1}


def test_tickets_and_pull_requests_name_work_on_main():
    branch = on_day(0, on("ann/pay-109-footer", *change()), id="a")
    main = on_day(1, change("More on PAY-109"), change("Now review PR #91"), change("and again"), id="b")
    assert prompts_by_name(branch, main) == {"pay-109-footer": 2, "PR 91": 2}
    assert references_in("Use UTF-8 and SHA-256 for CVE-2026-1234") == []


def test_a_log_without_branches_by_turn_follows_its_commands():
    steps = change(), you("commit on a branch"), shell("git switch -c round-cents"), agent()
    assert prompts_by_name(replace(on_day(0, *steps, id="a"), agent="codex")) == {"round-cents": 2}


@pytest.mark.parametrize(
    ("last", "state", "ending"),
    [
        ([shell("git commit -am x && git push"), agent("Open a pull request?")], "shipped", "pushed"),
        ([shell("git push"), shell("gh pr create"), shell("gh pr merge 3")], "shipped", "merged"),
        ([shell("gh pr create"), shell("gh pr merge --auto")], "shipped", "pull_request"),
        ([shell("git push", fails="rejected"), agent()], "not_visible", "edits"),
        ([shell("git push --dry-run"), agent()], "not_visible", "edits"),
        ([shell("git push"), edit("a.py"), agent()], "not_visible", "edits"),
        ([shell("git push"), shell("git commit -am more"), agent()], "not_visible", "committed"),
        ([shell("pytest", fails="1 failed"), agent("One fails.")], "open", "failed_check"),
        ([shell("pytest", fails="1 failed"), shell("pytest"), agent()], "not_visible", "edits"),
        ([you("what about tax?"), agent("Round it up, or down?")], "open", "question"),
        ([agent("Done. Shall I add a test too?")], "not_visible", "edits"),
        ([interruption()], "open", "interrupted"),
    ],
)
def test_a_state_says_no_more_than_the_log_shows(last, state, ending):
    (item,) = counted(on_day(0, you("Round the total to cents"), edit("a.py"), last, id="a")).work
    assert (item.state, item.ending) == (state, ending)


def test_unfinished_work_is_left_after_days_of_other_work_unless_it_is_resumed():
    asked = on_day(0, on("ann/coupons", you("what about tax?"), agent("Round it up, or down?")), id="a")
    other = on_day(3, on("ann/footer-links", *change()), id="b")
    resumed = on_day(8, on("ann/coupons", *change()), id="c")
    item = next(item for item in counted(asked, other).work if item.name == "coupons")
    assert (item.state, item.evidence[0].quote) == ("left", "Round it up, or down?")
    week = count_week([asked, other], [asked, other, resumed], "UTC")
    assert {item.name: item.state for item in week.work}["coupons"] == "open"


def test_days_are_local_and_time_skips_pauses_and_counts_parallel_sessions_once():
    first, parallel = on_day(0, change(), id="a"), on_day(0, change(), id="b")
    week = counted(first, parallel, on_day(0.02, change(), id="c"), zone="Pacific/Honolulu")
    assert [(day.date, day.prompts, day.minutes) for day in week.days] == [(date(2026, 3, 1), 3, 4)]


@pytest.mark.parametrize(("output", "incomplete"), [(3, True), (300, False)])
def test_token_counts_too_low_for_the_replies_are_incomplete(output, incomplete):
    prompt = replace(you("Explain the cart"), tokens=Tokens(10, output))
    assert counted(on_day(0, prompt, agent("word " * 200), id="a")).tokens_incomplete is incomplete


def test_last_week_stands_beside_the_latest_and_a_monday_morning_does_not_rename_a_period():
    sessions = [
        on_day(-7, change(), id="z"),
        on_day(2, change(), change(), id="a"),
        on_day(7, change(), id="b"),
    ]
    latest = count_latest_week(sessions, "UTC")
    assert (latest.prompts, latest.previous.prompts) == (1, 2)
    assert main_day(counted(*sessions[1:])) == MONDAY.date()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("ship pay-109", "pay-109-footer got 25% of your prompts since (1 of 4). More went to coupons 75%."),
        (
            "finish the coupons",
            "coupons got 75% of your prompts since (3 of 4). Next came pay-109-footer 25%.",
        ),
        ("the footer redesign", "Is pay-109-footer that work? It got 25%"),
        ("ship PAY-10", "went to coupons 75%, pay-109-footer 25%. If it goes by another name"),
        ("shop", "All of your prompts since were in shop."),
    ],
)
def test_a_priority_is_weighed_against_work_items(text, said):
    sessions = [on_day(0, on("ann/coupons", *change() * 3), on("ann/pay-109-footer", *change()), id="a")]
    priority = Priority(id="p", at=MONDAY - timedelta(days=3), retro="r", text=text)
    assert said in priority_line(Catalogue(), weigh_priority(priority, sessions, counted(*sessions)))


def test_a_session_that_reaches_back_from_the_period_is_not_the_week_before():
    early, late = on_day(-2, change(), id="a"), on_day(1, change(), id="a")
    late.turns = [replace(turn, n=turn.n + len(early.turns)) for turn in late.turns]
    whole = replace(early, turns=early.turns + late.turns)
    assert count_week([late], [whole], "UTC").previous is None
    assert count_week([late], [whole, on_day(-3, change(), id="b")], "UTC").previous.prompts == 2


def test_a_week_and_a_day_is_set_beside_one_week_and_not_two():
    sessions = [on_day(day, change(), id=f"d{day}") for day in (-12, -5, -2, 5)]
    assert count_week(sessions[2:], sessions, "UTC").previous.prompts == 1


def test_one_branch_in_two_checkouts_is_one_item_and_in_two_repositories_is_two():
    first = on_day(0, on("ann/coupons", *change()), id="a")
    checkout = on_day(1, on("ann/coupons", *change()), id="b", project="shop-2")
    other = on_day(2, on("ann/coupons", you("Add coupons"), edit("app/main.go")), id="c", project="gateway")
    work = counted(first, checkout, other).work
    assert [(item.project, item.other_projects, item.prompts) for item in work] == [
        ("shop", ["shop-2"], 2),
        ("gateway", [], 1),
    ]


@pytest.mark.parametrize("last_day", [3, 20, 80, 84, 400])
def test_the_columns_add_up_to_the_period_however_long_it_is(last_day):
    week = counted(*(on_day(day, change(), id=str(day)) for day in (0, 1, last_day // 2 + 1, last_day)))
    phrases = WeekPhrases(Catalogue(), week)
    assert sum(total.prompts for _, total in phrases.worked_columns()) == 4
    assert len(phrases.columns()) <= 12
