from collections import Counter
from importlib.resources import files

import pytest
from fluent.syntax import ast, parse

from coach_prompts.words import Span, Words, languages


def entries(language):
    folder = files("coach_prompts") / "catalogue" / language
    texts = [file.read_text(encoding="utf-8") for file in folder.iterdir() if file.name.endswith(".ftl")]
    return [entry for text in texts for entry in parse(text).body]


@pytest.mark.parametrize("language", languages())
def test_every_text_parses_and_no_key_is_used_twice(language):
    assert [entry.content for entry in entries(language) if isinstance(entry, ast.Junk)] == []
    keys = Counter(entry.id.name for entry in entries(language) if isinstance(entry, ast.Message))
    assert [key for key, count in keys.items() if count > 1] == []


def test_a_value_is_never_read_as_markup():
    said = "**not bold** `not code` { $command } \0text\0"
    assert Words().spans("opening-strength", text=said) == [Span("Done well.", "bold"), Span(f" {said}")]
