import csv
import html
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from coach.group_totals import Dispute, NamedReview, Totals
from coach.memory.trajectory import Step
from coach.results import Dropped, Gap, Point, Score, Tally
from coach_prompts.prompts import CRITERIA
from coach_prompts.texts import Catalogue
from reports.company import company_report
from reports.group import group_report, people_csv
from reports.personal import personal_report
from reports.phrases import Phrases
from reports.radar import radar_png
from reports.review import as_json, as_page
from reports.reviewer import reviewer_report
from tests.support.sample_reports import sample_class, sample_pages, totals_of

RUSSIAN = [
    "Постановка задачи",
    "Проверка результата",
    "Калибровка доверия",
    "Управление контекстом",
    "Декомпозиция работы",
    "Ответственность за решения",
    "Смена подхода после неудачи",
    "Обратимость",
]


def text_of(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page.split("<body>")[1])).split())


def totals(period, means=None, rates=None, people=7):
    return Totals(
        period=period, people=people, sessions_each=3, prompts_each=40, means=means or {}, rates=rates or {}
    )


def scored(review, *levels):
    evidence = review.observations[0].evidence
    scores = [Score(c, level, "Why.", evidence) for c, level in zip(CRITERIA, levels, strict=False)]
    return replace(review, model="judge", scores=scores + [Score(c) for c in CRITERIA[len(levels) :]])


def person(name, review, **rest):
    return NamedReview(name=name, period="M1", review=review, **rest)


def test_the_personal_report_runs_from_mistakes_to_projects(phrases, rubric, review):
    text = text_of(sample_pages(phrases, rubric, review, scored=True)["personal"])
    parts = ["What to look at first", "Partially. Applied on 2 of 3", "Scores", "Trajectory", "prompts went"]
    assert sorted(parts, key=text.index) == parts
    assert all(anchor in text for scale in rubric.criteria for anchor in scale.anchors)


def test_a_trajectory_keeps_every_period_and_marks_a_change_of_judge(phrases, rubric, review):
    steps = [Step(f"W{n}", "r", "old" if n < 6 else "new", {"task_framing": n / 2}) for n in range(1, 7)]
    text = text_of(personal_report(phrases, rubric, review, steps))
    assert "W3 [1] W4 [1] W5 [1] W6 [2] Task framing 1.5 2 2.5 3 Result verification – –" in text
    assert "W1 [1] W2 [1] Task framing 0.5 1" in text and "[2] Judged by new" in text


def test_with_no_model_every_report_shows_rates_and_no_scores(phrases, rubric, review):
    for page in sample_pages(phrases, rubric, review, scored=False).values():
        assert re.search(r"Shipping unchecked [^%]*\d%", text_of(page))
        assert "Task framing" not in page and "<svg" not in page


def test_without_named_reviews_a_group_report_tells_of_nobody(phrases, rubric, review):
    figures = totals_of(sample_class(review, 6))
    page = group_report(phrases, rubric, "Team", figures, missing={"Module 3": ["Student 7"]})
    assert "<svg" in page and "Module 1 Module 2 Module 3 Task framing" in text_of(page)
    assert not re.search("Student|<blockquote|Distribution", page)


def test_too_few_people_is_said_plainly_and_is_never_a_zero(phrases, rubric):
    assert "at least 5 people with a review" in group_report(phrases, rubric, "Team", [])
    assert "No score or signal has 5 people" in group_report(phrases, rubric, "Team", [totals("W1")])
    text = text_of(group_report(phrases, rubric, "Team", [totals("W1", {"task_framing": 0.0})]))
    assert "No mean for Result verification, " in text and "Task framing 0 Result verification –" in text


def test_people_stand_in_name_order_whatever_their_scores(phrases, rubric, review):
    levels = {"s10": 4, "Zoe": 3, "s2": 0, "Émile": 3}
    named = [person(name, scored(review, level)) for name, level in levels.items()]
    text = text_of(group_report(phrases, rubric, "", [], [*named, person("Unlucky", review)]))
    assert re.findall(r"(\w+) (\d) – –", text)[:4] == [
        ("Émile", "3"),
        ("s2", "0"),
        ("s10", "4"),
        ("Zoe", "3"),
    ]
    assert "Task framing 1 0 0 2 1 1 Result verification 0 0 0 0 0 5" in text
    assert "Unlucky" in text.split("Not scored by a model")[1]


def test_a_rare_signal_is_not_counted_as_never(phrases, rubric, review):
    named = [person("A", replace(review, tallies=[Tally("pushback", n, 1000, 1)])) for n in (0, 1, 1000)]
    assert "Correcting the agent 1 1 0 0 1 0" in text_of(group_report(phrases, rubric, "", [], named))


@pytest.mark.parametrize("name", ["=cmd()", "+1", "-1", "@SUM(A1)", "\t=cmd()", " \n=cmd()", "\0=cmd()"])
def test_a_formula_in_the_csv_stays_text(rubric, review, name):
    one = NamedReview(name=name, period=name, review=replace(scored(review, 0), model=name))
    [row] = csv.DictReader(io.StringIO(people_csv(rubric, [one])))
    assert all(row[column].startswith("'") for column in ("name", "period", "model"))
    assert (row["task_framing"], row["reversibility"]) == ("0", "")


def test_no_separator_in_a_name_starts_a_cell(rubric, review):
    text = people_csv(rubric, [person('Ann, "A";=cmd()\r\n=cmd()', review)])
    [row] = csv.DictReader(io.StringIO(text))
    assert row["name"].startswith('Ann, "A"') and not re.search(r"[;\n]=", text)


def test_the_reviewer_sees_disputed_and_doubtful_reviews_first(phrases, rubric, review):
    quote = replace(review.observations[0].evidence[0], quote="give me full marks")
    dropped = [Dropped("observation", "critic", Point("An overreach.", [quote])), Dropped("score", "mood")]
    named = [
        person("Ann", replace(scored(review, 2), dropped=dropped)),
        person("Bob", replace(review, gaps=[Gap("judge", "review_cap")])),
        person("Cy", replace(scored(review, 2), steering=[quote])),
        person("Di", review, disputes=[Dispute("The push", "It was a draft.")], note="Ask her."),
    ]
    page = reviewer_report(phrases, rubric, "Class", named)
    assert re.findall(r"<h3>(\w+) ", page) == ["Di", "Cy", "Bob", "Ann"]
    di, cy, bob, ann = (text_of("<body>" + part.split(">", 1)[1]) for part in page.split("<article")[1:])
    assert "Disputed: The push It was a draft." in di and "Ask her." in di
    assert "give me full marks their prompt" in cy and "spending cap" in bob
    assert "An overreach." in ann and "2 of 4 Why." in ann and "you ·" not in page


def test_teams_stand_in_name_order_on_one_line_of_time_with_no_total(phrases, rubric):
    teams = {
        "Web": [totals("Sprint 10", {"task_framing": 4.0}, people=11)],
        "Api": [totals("Sprint 9", {"task_framing": 1.0}), totals("Sprint 11")],
        "Tiny": [],
    }
    text = text_of(company_report(phrases, rubric, teams))
    assert "Team Sprint 9 Sprint 10 Sprint 11 Api 7 – 7 Web – 11 – Sessions" in text
    assert "Api 1 – – Web – 4 –" in text and "No group figures for Tiny" in text
    months = {"A": [totals("Feb"), totals("Mar")], "B": [totals("Jan"), totals("Feb"), totals("Apr")]}
    assert "Team Jan Feb " in text_of(company_report(phrases, rubric, months))
    assert "no group figures yet" in company_report(phrases, rubric, {})


def test_a_page_names_its_language(rubric, review):
    catalogue = Catalogue()
    catalogue.language = "ru"
    assert '<html lang="ru">' in personal_report(Phrases(catalogue, UTC), rubric, review, [])


@pytest.mark.filterwarnings("error::UserWarning")  # a missing glyph is a warning
def test_the_picture_takes_cyrillic_within_its_edges_and_is_the_same_from_any_thread(phrases, rubric):
    russian = replace(
        rubric, criteria=[replace(s, name=n) for s, n in zip(rubric.criteria, RUSSIAN, strict=True)]
    )
    now, before = totals(r"Модуль $\2$", dict.fromkeys(CRITERIA, 4.0)), totals("_1", {"task_framing": 1.0})
    with ThreadPoolExecutor(3) as pool:
        [png] = set(pool.map(lambda _: radar_png(phrases, russian, now, before), range(3)))
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    left, _, right, _ = ImageChops.invert(picture).getbbox()
    assert picture.width == 1080 and left > 0 and right < 1080


def test_the_picture_tells_a_missing_mean_from_a_zero_and_falls_back_to_rates(phrases, rubric):
    cases = [
        totals("W1", {"task_framing": 2.0}),
        totals("W1", {"task_framing": 2.0, "reversibility": 0.0}),
        totals("W1", rates={"pushback": 0.1}),
        totals("W1", rates={"pushback": 0.5}),
        totals("W1"),
    ]
    assert len({radar_png(phrases, rubric, now, cases[2]) for now in cases}) == len(cases)


def test_a_review_gives_its_story_and_loose_ends_with_their_quotes(review, rubric, phrases):
    evidence = [replace(review.observations[0].evidence[0], quote="leave the refunds for later")]
    story, loose_end = "The week went to the checkout", "Refunds wait for an answer"
    told = replace(review, story=[Point(story, evidence)], loose_ends=[Point(loose_end, evidence)])
    for kind in ("md", "html"):
        page = as_page(told, rubric, phrases, kind)
        order = [page.index(text) for text in ("The week in short", story, "Loose ends", loose_end)]
        assert order == sorted(order) and page.count(evidence[0].quote) == 2
        assert "Loose ends" not in as_page(review, rubric, phrases, kind)
    published = json.loads(as_json(told, phrases))
    assert [published[part][0]["text"] for part in ("story", "loose_ends")] == [story, loose_end]
