from typing import get_args

import pytest

from coach.memory import habits
from coach.signals import phrases
from coach.signals.occasion import Kind
from coach_prompts.texts import Catalogue

PARTS = ("name", "title", "seen", "question", "advice", "trigger", "check")
KINDS_OF_0_2 = get_args(Kind)[:12]


@pytest.mark.parametrize("kind", get_args(Kind))
@pytest.mark.parametrize("number", [1, 2, 5])
def test_every_kind_has_its_words_for_one_and_for_many(kind, number):
    catalogue = Catalogue()
    values = dict.fromkeys(("count", "occasions", "sessions", "times", "good"), number) | {"subject": "make"}
    parts = [*PARTS, "well"] if catalogue.has(f"signal-{kind}-well") else [*PARTS]
    # A verdict is worded by it: one on a habit that code counts, or one that 0.2.0 stored.
    if habits.can_see(kind) or kind in KINDS_OF_0_2:
        parts.append("tally")
    said = {part: catalogue.text(f"signal-{kind}-{part}", **values) for part in parts}
    assert all(text and "\n" not in text and "  " not in text for text in said.values())
    assert 2 <= len(said["name"].split()) <= 4
    assert said["question"].endswith("?")
    assert "tally" not in parts or f"{number} of {number} " in said["tally"]
    assert "1 times" not in said["seen"] or kind in ("repeated_instruction", "failure_loop", "token_waste")


@pytest.mark.parametrize("language", phrases.languages())
def test_every_language_fills_every_table(language):
    tables = phrases.languages()[language]
    optional = set(get_args(phrases.OptionalTable))
    assert set(tables) - optional == {"script", *get_args(phrases.Table)}
    assert optional <= set(tables) or language not in ("en", "ru")
    assert all(tables.values())


@pytest.mark.parametrize("table", get_args(phrases.Table) + get_args(phrases.OptionalTable))
def test_no_table_matches_mere_letters(table):
    assert phrases.find(table, "qqq жжж 龘龘 ヂヂ 뷁뷁") is None
