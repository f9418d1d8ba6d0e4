import pytest

from coach_prompts.texts import Catalogue, languages
from handlers import commands


@pytest.mark.parametrize("language", languages())
def test_each_entry_is_described_and_its_example_leads_to_it(language):
    catalogue = Catalogue(language)
    for entry in commands.TABLE.values():
        assert catalogue.text(f"about-{entry.key}")
        assert commands.find(catalogue.text(f"example-{entry.key}")) is entry
