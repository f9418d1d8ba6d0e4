import asyncio
import json
import subprocess

import pytest
from aiohttp import web
from click.testing import CliRunner

from bot.cli.main import app
from tests.bot.github.scenes import CAUGHT, CONVENTIONS, RULE, miss, routes, shown_to
from tests.loopback.github_world import Hidden
from tests.support.command import run, with_claude, write
from tests.support.logs import work
from tests.support.player import prompts_in
from tests.support.sessions import agent, you


@pytest.fixture
def pr(hub):
    """In this process, which is quicker. The last test runs the installed command."""

    async def invoke(*arguments, input="", **variables):
        arguments = ["pr", *map(str, arguments)]
        return await asyncio.to_thread(
            CliRunner().invoke, app, arguments, input, hub.variables | variables, False
        )

    return invoke


async def test_a_change_is_written_only_after_a_yes_and_its_diff_applies(pr, shop, reader, tmp_path):
    root, url = write({"AGENTS.md": CONVENTIONS.encode()}, tmp_path / "shop"), shop.pull().merge().url
    result = json.loads((await pr(url, "--format", "json", **with_claude(reader))).stdout)
    [lesson] = result["lessons"]
    [quote] = lesson["finding"]["evidence"]
    assert quote["quote"] == CAUGHT and result["links"][f"{quote['session']}/{quote['turn']}"]
    patch = lesson["change"]["diff"].encode()
    assert await asyncio.to_thread(
        subprocess.run, ["git", "apply", "--check"], input=patch, cwd=root, check=True
    )

    await pr(url, "--repo", root, **with_claude(reader))
    assert (root / "AGENTS.md").read_text() == CONVENTIONS
    done = await pr(url, "--repo", root, "--save", "retro.md", input="y\n", **with_claude(reader))
    assert (root / "AGENTS.md").read_text() == f"{CONVENTIONS}- {RULE}\n"
    assert (done.exit_code, (tmp_path / "retro.md").read_text()) == (0, done.stdout)


@pytest.mark.parametrize(
    ("options", "variables", "read"),
    [
        ([], {}, False),
        (["--sessions"], {}, True),
        (["--sessions"], {"TF_BUILD": "True"}, False),
        (["--sessions"], {"CI": "true"}, False),
    ],
)
async def test_local_sessions_are_read_only_when_asked_and_never_in_ci(
    pr, shop, reader, home, options, variables, read
):
    log = work("3f9a11c2", you("no, I said cents"), agent()).replace(
        b'"version"', b'"gitBranch": "coupons", "version"'
    )
    write({"3f9a11c2.jsonl": log}, home / ".claude/projects/-srv-shop")
    result = await pr(shop.pull().url, *options, **with_claude(reader), **variables)
    assert ("I said cents" in result.stdout, "I said cents" in shown_to(reader, None)) == (read, read)
    assert ("Missing: the author's agent sessions" in result.stdout) != read


@pytest.mark.parametrize(
    ("url", "variables", "code", "told"),
    [
        ("nonsense", {}, 2, "not a pull request's address"),
        ("acme/shop#2", {"GITHUB_TOKEN": ""}, 2, "GITHUB_TOKEN is not set"),
        ("acme/shop#99", {}, 2, "no such pull request"),
        ("acme/shop#2", {"GITHUB_TOKEN": "expired"}, 3, "refused the token"),
    ],
)
async def test_a_failure_has_its_exit_code_and_no_result(pr, shop, url, variables, code, told):
    shop.pull()
    result = await pr(url, **variables)
    assert (result.exit_code, result.stdout) == (code, "") and told in result.stderr


async def test_the_gravest_miss_comes_first_though_a_lesser_one_came_up_twice(pr, shop, reader):
    pull = shop.pull()
    for text in ("Cents here too, please.", "This shows every tenant's orders."):
        pull.thread("cart.py", (shop.bo, text), (shop.ada, "Changed."))

    def gravest_first(call):
        *slips, leak = prompts_in(call.parts[-1])
        return {"misses": [miss(leak) | {"title": "Orders leak"}, *map(miss, slips)], "steering": []}

    def two_themes(call):
        (route,) = routes(call)["routes"]
        return {"routes": [route | {"points": [2, 3]}, route | {"points": [1], "theme": "tenant_leak"}]}

    reader.play.update(Misses=gravest_first, Routes=two_themes)
    report = (await pr(pull.url, **with_claude(reader))).stdout
    assert report.index("## 1. Orders leak") < report.index("## 2. Money") < report.index("## Evidence")


async def test_with_no_model_a_withdrawn_point_does_not_lead_for_its_replies(pr, shop):
    pull = shop.pull()
    pull.thread("cart.py", (shop.bo, "Stream it?"), (shop.ada, "It is tiny."), (shop.bo, "Fair."))
    report = (await pr(pull.url)).stdout
    assert report.index(CAUGHT) < report.index("Stream it?")


async def test_a_long_rate_limit_ends_the_command_at_once(pr, hub):
    hub.fault = lambda request: web.Response(status=429, headers={"retry-after": "600"})
    result = await pr("acme/shop#2")
    assert result.exit_code == 3 and "10 minutes" in result.stderr


async def test_the_installed_command_is_of_use_with_no_model(hub, shop):
    pull = shop.pull(title="\x1b]0;x\x07![x](https://example.org/x.png) <img src=x>")
    result = await run("pr", pull.merge().url, **hub.variables)
    assert (result.code, result.err) == (0, "")
    assert CAUGHT in result.out and "can't answer that without a model" in result.out
    assert "\x1b" not in result.out and r"\![x\](" in result.out and r"\<img" in result.out


@pytest.mark.parametrize("variables", [{"CI": "true"}, {}])
@pytest.mark.parametrize("link", ["sidebar", "description", "moved"])
async def test_an_issue_that_the_pull_requests_readers_cannot_see_is_read_only_on_request(
    pr, hub, shop, reader, link, variables
):
    board = hub.world.repository("acme/board", readers=[shop.bo])
    secret = board.issue(shop.bo, "Layoffs", "Count the severance in cents.")
    public = hub.world.repository("acme/site").issue(shop.bo, "Prices", "Show the prices.")
    body = "Fixes acme/board#1" if link == "description" else "Fixes #90"
    pull = shop.pull(body=body)
    pull.node["closingIssuesReferences"] += [public, secret] if link == "sidebar" else [public]
    if link == "moved":
        shop.repository.numbered[90] = secret
    variables = variables | with_claude(reader)
    for format in ("markdown", "json"):
        result = await pr(pull.url, "--format", format, **variables)
        everything = result.output + shown_to(reader, None)
        assert "Layoffs" not in everything and "severance" not in everything
        assert ("acme/board" in everything) == (link == "description")
        assert "--private-issues" in result.stderr
    assert "Show the prices." in everything and "A coupon takes a share" in everything
    await pr(pull.url, "--private-issues", **variables)
    assert "severance" in shown_to(reader)


async def test_in_ci_a_checkouts_own_files_stay_out_of_the_report(pr, shop, reader, tmp_path):
    root = write({"AGENTS.md": b"# Another repository's rules\n"}, tmp_path / "checkout")
    result = await pr(shop.pull().url, "--repo", root, CI="true", **with_claude(reader))
    assert RULE in result.stdout and "Another repository" not in result.output + shown_to(reader, None)


@pytest.mark.parametrize("refused", ["repository", "pull request"])
async def test_a_token_without_single_sign_on_is_told_to_get_authorised(pr, shop, refused):
    url = shop.pull().url
    if refused == "repository":
        shop.repository.node = Hidden("FORBIDDEN")
    else:
        shop.repository.node["pullRequest"] = Hidden("FORBIDDEN")
    result = await pr(url)
    assert result.exit_code == 3 and "authorising for the organisation" in result.stderr
