"""Handles go from branches, addresses, module paths and host names. The rest of each stays."""

import re

import pytest
from msgspec.structs import replace

from tests.support.logs import as_log
from tests.support.sessions import agent, session, you
from transcripts.extract import encode
from transcripts.reading import read_uploads
from transcripts.scrub import Scrubber, may_stand_for


def read(scanner_cache, text, *, branch="main", folder="/srv/shop"):
    log = as_log(replace(session(you(text), agent()), branch=branch)).replace(b"/srv/shop", folder.encode())
    return read_uploads([("a.jsonl", log)], Scrubber(cache_dir=scanner_cache))


def unnumbered(text):
    return re.sub(r"\[(?:USER|NAME)_\d+\]", "§", text)


@pytest.mark.parametrize(
    ("branch", "expected"),
    [
        ("ntallis/fix-totals", "[USER_1]/fix-totals"),
        ("mark/ent-109-totals", "[USER_1]/ent-109-totals"),
        ("feature/n.tallis/totals", "feature/[USER_1]/totals"),
        ("feat/totals", "feat/totals"),
        ("ENT-109/totals", "ENT-109/totals"),
        ("dependabot/npm_and_yarn/left-pad", "dependabot/npm_and_yarn/left-pad"),
        ("shop/totals", "shop/totals"),
        ("ledger/totals", "ledger/totals"),
    ],
)
def test_a_branch_loses_its_owner_and_keeps_its_subject(scanner_cache, branch, expected):
    (one,) = read(scanner_cache, "mark the sum in ledger/sum.go", branch=branch).sessions
    assert (one.branch, one.turns[0].text) == (expected, "mark the sum in ledger/sum.go")
    assert may_stand_for(one.branch, branch)
    assert not may_stand_for(one.branch, f"{branch}-2")


@pytest.mark.parametrize(
    ("template", "handle"),
    [
        ("ok github.com/§/tools/internal 0.3s", "nina"),
        ("git clone git@github.com:§/tools.git", "nina-tallis"),
        ("gh pr view 3 -R §/tools", "tallisnina"),
        ("the key is gh/§/tools", "nina-tallis"),
        ("npm i github:§/tools", "ninat"),
        ("ls go/pkg/mod/github.com/§/tools@v1.2.0", "!nina!tallis"),
        ("GET proxy.golang.org/github.com/§/tools/@v/list", "%21nina%21tallis"),
        ("https://§.github.io/tools", "ninat"),
        ("ssh §-MacBook-Pro.local", "Ninas"),
        ("git push -u origin §/totals", "nina.tallis"),
        ("signed by §", "NinaTallis"),
        ("signed by §", "Nina Tallis"),
        ("rebase on §-fix-totals", "nina"),
        ("git log §/drop-old-totals", "okoro"),
        ("see https://github.com/§/shop/pull/3", "okoro"),
    ],
)
def test_a_handle_goes_whole_even_if_only_the_folder_names_the_login(scanner_cache, template, handle):
    extract = read(scanner_cache, template.replace("§", handle), folder="/Users/nina/code/shop")
    assert unnumbered(extract.sessions[0].turns[0].text) == template
    again = read_uploads([("extract.json", encode(extract))], Scrubber(cache_dir=scanner_cache))
    assert again.sessions == extract.sessions


def test_companies_and_libraries_stay(scanner_cache):
    text = "github.com/northwindhq/shop imports github.com/stretchr/testify and github.com/peninah/tools"
    assert read(scanner_cache, text, folder="/home/nina/shop").sessions[0].turns[0].text == text
