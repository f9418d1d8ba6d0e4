import re
from datetime import date
from importlib.resources import files

import pytest
from fluent.syntax import ast, parse
from fluent.syntax.visitor import Visitor

from coach_prompts.prompts import Prompts
from coach_prompts.texts import Catalogue
from handlers.core.events import Account, Identity, InGroup
from tests.support.bot import Person
from tests.support.logs import work
from tests.support.sessions import agent, edit, shell, you

ADMINS_ONLY = {"admin.ftl", "operating.ftl"}
DATES = {"day", "first", "last"}


class Parts(Visitor):
    """A message's variables, the keys of its selectors, and its text with every variant in a row."""

    def __init__(self, message):
        self.variables, self.selectors, self.text = set(), [], ""
        self.visit(message.value)

    def visit_TextElement(self, node):
        self.text += node.value

    def visit_VariableReference(self, node):
        self.variables.add(node.id.name)
        self.text += f"${node.id.name}"

    def visit_SelectExpression(self, node):
        self.selectors.append({v.key.name for v in node.variants if isinstance(v.key, ast.Identifier)})
        self.generic_visit(node)


def catalogue(language, without=()):
    return {
        entry.id.name: Parts(entry)
        for file in (files("coach_prompts") / "catalogue" / language).iterdir()
        if file.name.endswith(".ftl") and file.name not in without
        for entry in parse(file.read_text(encoding="utf-8")).body
        if isinstance(entry, ast.Message)
    }


ENGLISH, RUSSIAN = catalogue("en"), catalogue("ru")
PAIRS = {key: (ENGLISH[key], russian) for key, russian in RUSSIAN.items() if key in ENGLISH}


def test_every_text_that_a_user_sees_has_a_russian_one():
    missing = sorted(catalogue("en", without=ADMINS_ONLY).keys() - RUSSIAN.keys())
    assert not missing, f"No Russian text for: {', '.join(missing)}"


def test_every_russian_key_exists_in_english():
    assert sorted(RUSSIAN.keys() - ENGLISH.keys()) == []


def test_a_russian_text_uses_the_variables_of_the_english_one():
    assert {key: odd for key, (en, ru) in PAIRS.items() if (odd := en.variables ^ ru.variables)} == {}


def test_a_selector_that_has_the_form_for_few_has_the_one_for_many():
    assert [
        key for key, ru in RUSSIAN.items() if any(("few" in s) != ("many" in s) for s in ru.selectors)
    ] == []


@pytest.mark.parametrize("number", [0, 1, 2, 5, 21])
def test_every_russian_text_can_be_said_with_no_stray_markup_or_second_full_stop(number):
    catalogue, names = (
        Catalogue("ru"),
        set().union(*(ru.variables for ru in RUSSIAN.values())) - {"command", "in_group"},
    )
    values = {name: date(2026, 12, 18) if name in DATES else number for name in names}
    said = {key: catalogue.text(key, **values) for key in RUSSIAN}
    assert {key: text for key, text in said.items() if re.search(r"\*\*|`|г\.\.", text)} == {}


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (1, "1 сессия, 1 промпт, 1 проект"),
        (3, "3 сессии, 3 промпта, 3 проекта"),
        (11, "11 сессий, 11 промптов, 11 проектов"),
        (21, "21 сессия, 21 промпт, 21 проект"),
    ],
)
def test_a_noun_agrees_with_its_number(number, expected):
    assert Catalogue("ru").text("coverage", sessions=number, prompts=number, projects=number) == expected


def test_twenty_one_is_never_said_as_just_one():
    catalogue = Catalogue("ru")
    assert "21" in catalogue.text("receipt-files", count=21)
    assert "21" in catalogue.text("approved", count=21, name="Ада")
    assert "21" in catalogue.text("signal-interruption-seen", count=21, occasions=30)


def test_the_telegram_menu_and_the_line_under_a_chart_fit():
    catalogue = Catalogue("ru")
    assert max(len(catalogue.text(key)) for key in RUSSIAN if key.startswith("about-")) <= 256
    assert (
        max(len(catalogue.text(key, people=102)) for key in RUSSIAN if key.startswith("report-chart-")) <= 58
    )


def test_the_russian_rubric_is_the_built_in_one_in_other_words():
    original, russian = Prompts().rubric, Prompts().rubric_to_show("ru")
    assert russian.name == original.name
    assert [(s.id, len(s.anchors)) for s in russian.criteria] == [
        (s.id, len(s.anchors)) for s in original.criteria
    ]
    texts = [text for s in russian.criteria for text in (s.name, s.asks, s.not_visible, *s.anchors)]
    assert [text for text in texts if re.search("[A-Za-z]", text)] == []


def russian_week(week=0):
    def untested(feature):
        asked = [you(f"Добавь в корзину {feature}"), edit("src/cart.py"), agent("Готово.")]
        return [*asked, you("отправляй"), shell("git push"), agent("Отправил.")]

    steps = [untested(feature) for feature in ("купоны", "скидки")]
    hanging = [
        you("Покажи стоимость доставки"),
        agent("В настройках лежит боевой ключ. Перенести его в переменные окружения перед пушем?"),
        you("теперь поправь подвал"),
        agent("Подвал поправил."),
    ]
    return {"лог.jsonl": work("77b0e4d5", hanging, *steps, week=week, project="магазин")}


def english_in(text):
    """Latin words, apart from the command, names of products and folders, and what the logs hold."""
    names = "Retrocoach Claude Code Codex UTC zip TODO retro claude projects codex sessions jsonl"
    logged = "Bash: git push, Edit: src/cart.py"
    allowed = set(re.findall(r"[A-Za-z]+", f"{names} {logged}"))
    return sorted(set(re.findall(r"\b[A-Za-z]{3,}\b", text)) - allowed)


@pytest.fixture
def bot(bot, monkeypatch):
    """On a platform that tells the bot that its users speak Russian."""

    async def account(user):
        return Account(user, "UTC", language="ru")

    monkeypatch.setattr(bot.chat, "account", account)
    return bot


async def russian_speaker(bot, user):
    person = Person(bot, user)
    await person.agree()
    return person


async def test_a_russian_retro_holds_no_english_from_consent_to_notes(bot):
    person = await russian_speaker(bot, "Ада")
    assert "Если согласны" in person.transcript and "по-русски" in await person.command("language ru")
    assert "Код ушёл" in await person.upload(russian_week())
    for said in ("show 1", "right 2", "accept 1", "Спешила к релизу", "priority магазин", "notes"):
        await person.say(said)
    assert "Заметки с ретро" in person.notes.text and "Спешила к релизу" in person.notes.text
    bot.next_week()
    assert "Не применялось" in await person.upload(russian_week(1))
    for command in ("status", "history", "memory", "help", "mute reversibility"):
        await person.command(command)
    assert english_in(person.transcript) == []


async def test_a_russian_cohorts_reviews_hold_no_english(bot):
    bot.change(admins={Identity("slack", "Вера")})
    teacher, channel = await russian_speaker(bot, "Вера"), Person(bot, "C1")
    made = await teacher.send(InGroup("C1", "чат потока", "cohort new Первый"))
    code = re.findall(r"вступить (\w+)", made)[-1]
    await teacher.command("cohort language ru")
    await teacher.command("cohort period Модуль 1 2026-12-22 18:00")
    students = [await russian_speaker(bot, name) for name in ("Ада", "Боря", "Галя", "Дима", "Ева")]
    for student in students:
        await student.command(f"join {code}")
        await student.say("agree")
        await student.upload(russian_week())
        await student.say("submit")
    for command in ("missing", "review", "queue", "approve all"):
        await teacher.command(f"cohort {command}")
    await students[0].say("offer 1")
    await teacher.command("cohort publish")
    await teacher.command("поток опубликовать да")
    assert "По данным 5 из 5 участников" in channel.transcript and "с разрешения автора" in channel.transcript
    said = channel.transcript + teacher.transcript.replace(code, "") + students[0].transcript
    assert english_in(said) == []
