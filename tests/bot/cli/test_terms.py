"""RETROCOACH_REDACT as people type it: each term is hidden, or the command stops."""

import json

import pytest
from click.testing import CliRunner

from bot.cli.main import app
from tests.support.logs import as_log
from tests.support.sessions import session, you

PROMPT = "the project joins Falcon to Project #7 for Northwind today"
HIDDEN = "the project joins [TERM_1] to [TERM_2] for [TERM_3] today"
ALL = "RETROCOACH_REDACT=Falcon, Project #7, Northwind\n"


@pytest.fixture
def extract(tmp_path):
    def run(content=None, prompt=PROMPT, **variables):
        if content is not None:
            (tmp_path / "settings.env").write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        (tmp_path / "log.jsonl").write_bytes(as_log(session(you(prompt))))
        variables["RETROCOACH_HOME"] = str(tmp_path)
        arguments = ["extract", "log.jsonl", "--format", "json"]
        return CliRunner().invoke(app, arguments, env=variables, catch_exceptions=False)

    return run


def prompt_in(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["sessions"][0]["turns"][0]["text"]


@pytest.mark.parametrize(
    "terms",
    [
        "Falcon, Project #7, Northwind",
        '"Falcon, Project #7, Northwind"',
        '"Falcon","Project #7","Northwind"',
        "'Falcon' 'Project #7' 'Northwind'",
        "“Falcon”, „Project #7“, «Northwind»",
        "Falcon,\xa0Project\xa0#7, Northwind",
        "Falcon; Project #7;Northwind;",
        "Falcon，Project #7、Northwind",
        '["Falcon", "Project #7", "Northwind"]',
        '"Falcon, Project #7, Northwind',
    ],
)
def test_a_list_means_the_same_in_the_file_and_the_environment(extract, terms):
    assert prompt_in(extract(RETROCOACH_REDACT=terms)) == HIDDEN
    assert prompt_in(extract(f"RETROCOACH_REDACT={terms}\n")) == HIDDEN


@pytest.mark.parametrize(
    "content",
    [
        "RETROCOACH_REDACT=Falcon\nRETROCOACH_REDACT=\nexport retrocoach_redact = Project #7,Northwind",
        "# ours\n\nRETROCOACH_REDACT=Falcon, Project #7, Northwind  # clients\n",
        'RETROCOACH_REDACT="Falcon, Project #7, Northwind" # clients\n',
        "CLIENT=Northwind\nRETROCOACH_REDACT=Falcon,Project #7,${CLIENT}\n",
        f"RETROCOACH_JOBS=many\n{ALL}",
        ALL.replace("\n", "\r\n").encode("utf-8-sig"),
        ALL.replace("\n", "\r\n").encode("utf-16"),
    ],
)
def test_every_line_of_terms_counts_however_the_file_was_saved(extract, content):
    assert prompt_in(extract(content)) == HIDDEN


def test_an_apostrophe_or_inner_quotes_do_not_cut_a_term(extract):
    result = extract('RETROCOACH_REDACT=O’Keefe, Project "Tern"', prompt="O'Keefe's project is Tern")
    assert prompt_in(result) == "[TERM_1]'s [TERM_2] is [TERM_3]"


@pytest.mark.parametrize(
    "terms",
    [
        'Northwind "Falcon"',
        '"Falcon" Northwind',
        'Osprey "Tern" Falcon "Kite" Northwind',
        "Falcon # Northwind",
        '"Falcon" # Northwind',
        '["Falcon"] # Northwind',
    ],
)
def test_words_beside_quotes_or_after_a_hash_are_terms_too(extract, terms):
    prompt = "ask Falcon and Northwind"
    assert prompt_in(extract(prompt=prompt, RETROCOACH_REDACT=terms)) == "ask [TERM_1] and [TERM_2]"
    assert prompt_in(extract(f"RETROCOACH_REDACT={terms}\n", prompt)) == "ask [TERM_1] and [TERM_2]"


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("RETROCOACH_REDACT=Falcon,\n  Northwind\n", "Line 2"),
        ("RETROCOACH_REDACT: Falcon\n", "Line 1"),
        ("GITHUB_TOKEN=abcRETROCOACH_REDACT=Falcon\n", "Line 1"),
        ("RETROCOACH_REDCAT=Falcon\n", "nearest is RETROCOACH_REDACT"),
        ("REDACT=Falcon\n", "nearest is RETROCOACH_REDACT"),
        ("RETROCOACH_REDACT=Project # 7, Falcon\n", "The # on line 1"),
        ("RETROCOACH_REDACT=Falcon #clients\n", "The # on line 1"),
        ("RETROCOACH_REDACT=Falcon,${CLIENT}\n", "not set"),
        ("RETROCOACH_REDACT=Falcon,Müller\n".encode("cp1252"), "Save it as UTF-8"),
        (b"RETROCOACH_JOBS=2\n" + ALL.encode("utf-16-le"), "Line 2"),
    ],
)
def test_a_file_that_may_hold_an_unread_term_stops_the_command_and_is_not_quoted(extract, content, told):
    result = extract(content)
    assert (result.exit_code, result.stdout) == (2, "")
    assert told in result.stderr and "Falcon" not in result.stderr


def test_a_misspelt_variable_of_terms_stops_the_command(extract):
    result = extract(RETROCOACH_REDCAT="Falcon")
    assert result.exit_code == 2 and "Rename it to RETROCOACH_REDACT" in result.stderr
