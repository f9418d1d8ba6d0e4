"""Handles go from branches, addresses, module paths and host names. The rest of each stays."""

import re

import pytest
from msgspec.structs import replace

from tests.support.logs import as_log
from tests.support.sessions import agent, session, you
from transcripts.extract import encode
from transcripts.reading import read_uploads
from transcripts.scrub import Scrubber, Workspace, may_stand_for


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
        ("42okoro/totals", "[USER_1]/totals"),
        ("nq0417/totals", "[USER_1]/totals"),
        ("nvelding/totals", "[USER_1]/totals"),
        ("nina-dev/totals", "[USER_1]/totals"),
        ("ntallis-patch-2", "[USER_1]-patch-2"),
        ("security-patch-2", "security-patch-2"),
        ("204-totals/round", "204-totals/round"),
        ("i18n/totals", "i18n/totals"),
        ("v12/totals", "v12/totals"),
        ("feature/totals", "feature/totals"),
        ("caching/totals", "caching/totals"),
        ("marking/totals", "marking/totals"),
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
        ("see github.com/§/tools", "77nina"),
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


def scrubbed(scanner_cache, text, **workspace):
    workspace = Workspace(**{"project": "shop"} | workspace)
    return unnumbered(Scrubber(cache_dir=scanner_cache).texts([text], workspace).texts[0])


@pytest.mark.parametrize(
    "handle",
    ["7okoro", "0x9q4z", "4417-nt", "nq7", "okoro-104", "nvelding", "nvardesai", "okoro-dev", "dev-okoro"],
)
@pytest.mark.parametrize(
    "template",
    [
        "To https://github.com/§/till.git",
        "origin\tssh://git@github.com/§/till.git (push)",
        "3fa9c1d Merge pull request #12 from §/totals",
    ],
)
def test_the_owner_of_the_sessions_repository_goes_however_it_is_spelt(scanner_cache, template, handle):
    assert scrubbed(scanner_cache, template.replace("§", handle)) == template


@pytest.mark.parametrize("handle", ["okorolabs", "okoro-api-tech", "nvarbot", "nvarture", "nq7", "okoro-104"])
def test_an_account_that_also_starts_a_branch_goes_whatever_its_ending(scanner_cache, handle):
    template = "git push origin §/totals, and see https://github.com/§/till"
    assert scrubbed(scanner_cache, template.replace("§", handle)) == template


@pytest.mark.parametrize("login", ["nvelding", "nvarture"])
def test_an_account_that_holds_the_login_goes_whatever_its_ending(scanner_cache, login):
    text = f"see github.com/{login}labs/till"
    assert scrubbed(scanner_cache, text, folder=f"/home/{login}/shop") == "see github.com/§/till"


@pytest.mark.parametrize("workspace", [{"remote": "okoro/shop"}, {"project": "okoro.github.io"}])
def test_what_the_log_says_of_its_repository_names_the_owner(scanner_cache, workspace):
    assert scrubbed(scanner_cache, "see github.com/okoro/till", **workspace) == "see github.com/§/till"


@pytest.mark.parametrize(
    ("text", "workspace"),
    [
        ("add the Stripe webhook from github.com/stripe/stripe-node", {"branches": ("stripe/webhooks",)}),
        ("add facebook login to github.com/facebook/react", {"project": "react"}),
        ("Tally's own\nTo github.com:tallyio/shop.git", {}),
        ("see github.com/plotkit/core and edit plotkit/axis.py", {"branches": ("plotkit/axis",)}),
        ("fix the hardening step", {"branches": ("hardening/headers",)}),
    ],
)
def test_a_product_or_a_subject_is_not_taken_for_an_owner(scanner_cache, text, workspace):
    assert scrubbed(scanner_cache, text, **workspace) == text


@pytest.mark.parametrize(
    ("address", "is_shared"),
    [
        ("plotkit-users@lists.test", True),
        ("plotkit-announce@shop.test", True),
        ("plotkit-dev@shop.org", False),
        ("plotkit@packages.shop.test", True),
        ("plotkit@shop.test", False),
        ("plotkit-dev@shop.test", False),
        ("plotkit-team@postmail.test", False),
    ],
)
def test_only_a_persons_address_makes_its_account_a_handle(scanner_cache, address, is_shared):
    left = scrubbed(scanner_cache, f"write to {address}, see https://plotkit.github.io")
    assert left == f"write to [EMAIL_1], see https://{'plotkit' if is_shared else '§'}.github.io"


@pytest.mark.parametrize(
    "template", ["gh pr create --reviewer {},{} --assignee {}; ls", "cc @{} @{} and @{} on this"]
)
def test_every_account_of_a_list_goes(scanner_cache, template):
    assert scrubbed(scanner_cache, template.format("okoro", "nvelding", "7tallis")) == template.format(*"§§§")


def test_a_login_goes_from_a_home_in_a_groups_folder(scanner_cache):
    text = "/home/optics/ntallis/.vscode-server/a.txt and /home/optics/ntallis/shop/a.py"
    assert scrubbed(scanner_cache, text) == "/home/§/§/.vscode-server/a.txt and /home/§/§/shop/a.py"


def test_companies_and_libraries_stay(scanner_cache):
    text = "github.com/northwindhq/shop imports github.com/stretchr/testify and github.com/peninah/tools"
    assert read(scanner_cache, text, folder="/home/nina/shop").sessions[0].turns[0].text == text


@pytest.mark.parametrize("folder", ["d:\\code\\§.github.io\\index.html", "/srv/§.github.io/index.html"])
def test_a_folder_named_after_a_site_names_its_owner(scanner_cache, folder):
    text = f"open {folder} and see github.com/§/till, or https://github.com/plotkit/plotkit.github.io/issues"
    assert scrubbed(scanner_cache, text.replace("§", "okoro")) == text


@pytest.mark.parametrize(
    ("text", "branch"),
    [
        ("thanks @§,please mend it, please", "main"),
        ("see /home/§/shop/.conda/envs/a and shop is slow", "main"),
        ("mend the kernel bug in kernel.c", "kernel-patch-3"),
        ("def matching(bed)", "matching/fix"),
        ("write to [EMAIL_1] about github.com/§-dev/till", "main"),
    ],
)
def test_words_beside_a_handle_stay(scanner_cache, text, branch):
    sent = text.replace("[EMAIL_1]", "okoro-dev@shop.org").replace("§", "okoro")
    assert scrubbed(scanner_cache, sent, branches=(branch,)) == text.replace("§-dev", "§")
