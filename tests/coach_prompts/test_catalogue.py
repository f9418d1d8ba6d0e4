from collections import Counter
from functools import cache
from importlib.resources import files

import pytest
from fluent.syntax import ast, parse
from fluent.syntax.visitor import Visitor

from coach_prompts.texts import Catalogue, Span, _Language, languages


class References(Visitor):
    def __init__(self):
        self.keys = []

    def visit_MessageReference(self, node):
        self.keys.append(node.id.name)


@cache
def entries(language):
    folder = files("coach_prompts") / "catalogue" / language
    texts = [file.read_text(encoding="utf-8") for file in folder.iterdir() if file.name.endswith(".ftl")]
    return [entry for text in texts for entry in parse(text).body]


@pytest.mark.parametrize("language", languages())
def test_every_text_parses_and_no_key_is_used_twice(language):
    assert [entry.content for entry in entries(language) if isinstance(entry, ast.Junk)] == []
    keys = Counter(entry.id.name for entry in entries(language) if isinstance(entry, ast.Message))
    assert [key for key, count in keys.items() if count > 1] == []


@pytest.mark.parametrize("language", languages())
def test_a_text_that_is_parsed_alone_is_the_same_and_brings_those_that_it_uses(language):
    catalogue = _Language(language)
    texts = {entry.id.name: entry for entry in entries(language) if isinstance(entry, ast.Message)}
    assert {key for key in catalogue.sources if not key.startswith("-")} == set(texts)
    for key, text in texts.items():
        assert parse(f"{key} ={catalogue.sources[key]}", with_spans=False).body[0].value.equals(text.value)
        (references := References()).visit(text)
        if references.keys:
            assert all(map(_Language(language).bundle_with(key).has_message, references.keys))


def test_a_value_is_never_read_as_markup():
    said = "**not bold** `not code` { $command } \0text\0"
    assert Catalogue().spans("opening-strength", text=said) == [Span("Done well.", "bold"), Span(f" {said}")]


@pytest.mark.parametrize(("kind", "typed"), [("team", "команда привязать"), ("cohort", "поток привязать")])
def test_a_text_can_select_by_a_word(kind, typed):
    assert typed in Catalogue().in_language("ru").text("bind-how", kind=kind)
