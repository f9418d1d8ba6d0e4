"""The scrubber's contract: placeholders, batches, odd input and failures."""

import base64
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from random import Random

import kingfisher_sdk
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import transcripts
from coach_prompts.texts import Catalogue
from tests.support import planted_elsewhere, planted_lines, planted_secrets, scanner_cues
from tests.support.planted_secrets import ALNUM, FLOORS, HOSTILE, KNOWN_NAMES, KNOWN_TERMS, PREFIXED, made
from transcripts.scrub import (
    DROPPED,
    KINDS,
    PERSONAL_KINDS,
    SECRET_KINDS,
    Scrubber,
    cues,
    joined,
    placeholders,
    scanner,
)

GITHUB, OTHER_GITHUB = (PREFIXED["github-classic"](Random(seed)) for seed in (1, 2))
ONLY_THE_SCANNER_KNOWS = made("duffel_test_", (ALNUM, 20), "-", (ALNUM, 22))(Random(1))
PASSWORD = "Kestrel" + "#4471"


@pytest.fixture(scope="module")
def scrubber(scanner_cache):
    return Scrubber(KNOWN_NAMES, KNOWN_TERMS, scanner_cache)


def test_a_value_keeps_its_tag_and_tags_count_in_order_of_appearance(scrubber):
    result = scrubber.texts([f"{OTHER_GITHUB} then {GITHUB}", "", f"{GITHUB}, Ann@shop.test, ann@shop.test"])
    assert result.texts == [
        "[GITHUB_TOKEN_1] then [GITHUB_TOKEN_2]",
        "",
        "[GITHUB_TOKEN_2], [EMAIL_1], [EMAIL_1]",
    ]
    assert (result.found, result.dropped) == ({"github_token": 2, "email": 1}, 0)


def test_new_finds_continue_after_the_highest_number(scrubber):
    result = scrubber.texts([GITHUB, "[GITHUB_TOKEN_7] and [GITHUB_TOKEN_2]"])
    assert (result.texts[0], result.found) == ("[GITHUB_TOKEN_8]", {"github_token": 1})


def test_placeholders_are_listed_with_their_kinds():
    text = "[API_KEY_1] [MAX_SIZE_2] [email_1] [EMAIL_12]"
    assert placeholders(text) == [("api_key", "[API_KEY_1]"), ("email", "[EMAIL_12]")]


def test_every_kind_has_a_name_and_is_either_secret_or_personal():
    assert [kind for kind in KINDS if not Catalogue().has(f"secret-{kind}")] == []
    assert {"password", "jwt"} <= SECRET_KINDS
    assert {"email", "user", "term"} <= PERSONAL_KINDS == set(KINDS) - SECRET_KINDS


@pytest.mark.parametrize("others", [0, 150])
def test_a_labelled_secret_also_goes_where_it_stands_bare(scrubber, others):
    crowd = [f"DB_PASSWORD={PASSWORD}{number}x" for number in range(others)]
    result = scrubber.texts([f"did {PASSWORD} work?", f"DB_PASSWORD={PASSWORD}", *crowd])
    assert result.texts[:2] == ["did [PASSWORD_1] work?", "DB_PASSWORD=[PASSWORD_1]"]


def test_a_login_seen_in_a_path_also_goes_where_it_stands_bare(scrubber):
    result = scrubber.texts(
        ["-rw-r--r-- 1 tbrandt staff", "/Users/tbrandt/a", "/home/mark/a", "mark it done"]
    )
    assert result.texts == [
        "-rw-r--r-- 1 [USER_1] staff",
        "/Users/[USER_1]/a",
        "/home/[USER_2]/a",
        "mark it done",
    ]


def test_an_account_named_after_the_product_does_not_take_the_word_away(scrubber):
    talk = [f"the orchard build {number} passed" for number in range(40)]
    assert scrubber.texts(["/home/orchard/bin", *talk]).texts == ["/home/[USER_1]/bin", *talk]


@pytest.mark.parametrize(
    "texts",
    [
        ["password:", PASSWORD],
        ["here is my token:", "q7Zp2LmX9vKw4RtB8n"],
        ["Project", "Tern"],
        ["ann@", "shop.test"],
    ],
)
def test_no_match_crosses_from_one_text_into_the_next(scrubber, texts):
    assert scrubber.texts(texts).texts == texts


def test_colour_codes_and_lone_surrogates_hide_nothing(scrubber):
    text = f"\ud83d\x1b]0;title\x07 {GITHUB[:10]}\x1b[1;31m{GITHUB[10:]}\x1b[0m\0end"
    assert scrubber.text(text).text == "\ufffd [GITHUB_TOKEN_1] end"


def test_the_scanners_cues_are_those_of_the_installed_rules(scanner_cache):
    derived = scanner_cues.derive(kingfisher_sdk.Rules(confidence="low", cache_dir=scanner_cache))
    assert derived == json.loads(scanner.CUES_FILE.read_bytes())


def test_the_scanner_is_loaded_only_for_what_a_rule_could_match(scrubber, monkeypatch):
    encoded = base64.b64encode(f"use {ONLY_THE_SCANNER_KNOWS} here".encode()).decode()
    assert scrubber.text(f"see {encoded}").text == "see [API_KEY_1]"
    monkeypatch.setattr(scanner, "load", None)
    text = "open /plan?id=cmq7r2x9k0001l8w4v6n3d5z2 and /var/folders/q7/x9k2m4v6b8n1c3z5l7w9r2t40000gn/T/out"
    assert scrubber.text(text) == (text, {}, 0)


def test_the_scanner_marks_the_right_place_after_wide_characters(scrubber):
    assert scrubber.text(f"İşte 🔑 {ONLY_THE_SCANNER_KNOWS}, да").text == "İşte 🔑 [API_KEY_1], да"


def test_a_failure_drops_only_the_texts_that_it_touched(scrubber, monkeypatch):
    def broken(scanner_cache):
        raise TimeoutError

    monkeypatch.setattr(scanner, "load", broken)
    result = scrubber.texts(["hello", ONLY_THE_SCANNER_KNOWS, GITHUB, ONLY_THE_SCANNER_KNOWS])
    assert result == (["hello", DROPPED, "[GITHUB_TOKEN_1]", DROPPED], {"github_token": 1}, 2)


def test_a_text_that_runs_out_of_time_is_dropped(scrubber, monkeypatch):
    monkeypatch.setattr(joined, "thread_time", count(step=60).__next__)
    assert scrubber.texts(["password " * 1000, "fine"]) == ([DROPPED, "fine"], {}, 1)


def test_the_parts_of_the_scanner_that_contact_vendors_are_never_built(scanner_cache, monkeypatch):
    built = []
    for name in ("Validator", "Revoker"):
        monkeypatch.setattr(getattr(kingfisher_sdk, name), "__init__", lambda *args, **_: built.append(args))
    monkeypatch.setattr(scanner, "_loaded", [])
    assert Scrubber(cache_dir=scanner_cache).text(ONLY_THE_SCANNER_KNOWS).text == "[API_KEY_1]"
    assert built == []


def test_without_a_cache_folder_the_scanner_is_told_to_keep_none(monkeypatch):
    asked = []
    monkeypatch.setattr(kingfisher_sdk, "Rules", lambda **options: asked.append(options) or 1 / 0)
    monkeypatch.setattr(scanner, "_loaded", [])
    Scrubber().text(ONLY_THE_SCANNER_KNOWS)
    assert asked[0]["cache"] is False


def test_ordinary_text_loads_no_heavy_library():
    program = (
        "import sys; from transcripts.scrub import Scrubber;"
        f"Scrubber().text('commit {'3f9a' * 10} broke test_load_invoice at 12:30, use {GITHUB}');"
        "print(sorted({'kingfisher_sdk', 'phonenumbers'} & set(sys.modules)))"
    )
    root = Path(transcripts.__file__).parents[1]
    assert subprocess.check_output([sys.executable, "-c", program], cwd=root, text=True).strip() == "[]"


def test_after_warming_up_no_call_imports_anything(scanner_cache):
    program = (
        "import pathlib, sys; from transcripts.scrub import Scrubber;"
        f"scrubber = Scrubber(cache_dir=pathlib.Path({str(scanner_cache)!r})); scrubber.warm_up();"
        "before = set(sys.modules);"
        "found = scrubber.text('x Zp2LmX9vKw4RtB8nq7Hd, +7 916 555-01-23 on 81.2.69.160').found;"
        "print(sorted(found), set(sys.modules) - before)"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert result.stdout == "['ip', 'phone'] set()\n"


def test_threads_can_share_one_scrubber(scrubber):
    texts = [case.text for case in planted_secrets.cases()[::5]]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(scrubber.text, texts)) == [scrubber.text(text) for text in texts]


@pytest.mark.parametrize("generator", [planted_secrets, planted_elsewhere, planted_lines])
def test_planted_values_go_and_look_alikes_stay(scrubber, generator):
    cases = generator.cases(seed=7)
    assert len({case.kind for case in cases if case.group == "secret"}) >= 50
    for group, floor in FLOORS.items():
        passed = [case.passed(scrubber.text(case.text).text) for case in cases if case.group == group]
        assert sum(passed) / len(passed) >= floor, group


PIECES = [piece for pieces in HOSTILE.values() for piece in pieces]
PIECES += [case.text for case in planted_secrets.cases()[::7]] + [DROPPED, "\0", "\ud800", "İ"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=8).map("".join)


@settings(max_examples=300)
@given(st.lists(TEXTS, max_size=4))
def test_scrubbing_twice_changes_nothing_and_finds_nothing(scrubber, texts):
    once = scrubber.texts(texts)
    assert (len(once.texts), once.dropped) == (len(texts), 0)
    assert scrubber.texts(once.texts) == (once.texts, {}, 0)
    assert [scrubber.text(text).text for text in once.texts] == once.texts


@given(
    st.lists(st.text(max_size=12), max_size=3), st.sampled_from(["token", "1", "[", "email_1", "text"]), TEXTS
)
def test_no_name_or_term_breaks_a_placeholder(scanner_cache, names, term, text):
    result = Scrubber(names, [term, *names], scanner_cache).text(
        f"[GITHUB_TOKEN_1] [EMAIL_1] {DROPPED} {text}"
    )
    assert result.text.startswith(f"[GITHUB_TOKEN_1] [EMAIL_1] {DROPPED} ")


@pytest.mark.parametrize("size", [1, 7, 16])
def test_a_cue_is_found_wherever_the_text_is_sliced(monkeypatch, size):
    text = "inside: my pw is Tr0ub4dor&3x, а пароль от базы Kotik2048!, so DB_PASSWORD=Maple-7731"
    whole = Scrubber().text(text)
    monkeypatch.setattr(cues, "_SLICE", size)
    assert Scrubber().text(text) == whole
    assert whole.found == {"password": 3}


@pytest.mark.parametrize(
    ("label", "secret"), [("db_password ", "Zx8][pQ2vLm81"), ("JWT_SECRET=", "MySuperSecretProvider")]
)
def test_a_secret_goes_though_it_looks_like_part_of_a_link_or_a_class(scrubber, label, secret):
    assert secret not in scrubber.text(label + secret).text
