"""Claude Code cleans up a log, and its prompts stay in history.jsonl."""

from datetime import timedelta

from tests.support.log_formats import jsonl
from tests.support.sessions import agent, shell, you


def remember(laptop, **prompts):
    at = (laptop.today() - timedelta(hours=5)).timestamp() * 1000
    lines = (
        {"display": text, "timestamp": at, "project": "/srv/shop", "sessionId": id}
        for id, text in prompts.items()
    )
    (laptop.home / ".claude" / "history.jsonl").write_bytes(jsonl(lines))


async def test_only_a_first_push_takes_sessions_from_the_history(laptop):
    await laptop.ok("projects", "--exclude", "payroll")
    logs = [
        laptop.works("sent", you("first"), agent()),
        laptop.works("kept-back", you("look next door"), shell("cat /srv/payroll/rates.csv")),
    ]
    remember(laptop, **{"gone": "long ago", "sent": "first", "kept-back": "look next door"})
    await laptop.ok("push", "--yes")
    for log in logs:
        log.unlink()
    remember(laptop, **{"gone": "long ago", "sent": "first", "kept-back": "look next door"})
    await laptop.ok("push", "--yes")
    assert sorted(await laptop.prompts()) == ["first", "long ago"]


async def test_a_reviewed_session_is_not_reviewed_again_from_the_history(laptop):
    log = laptop.works("a", you("first"), agent())
    await laptop.ok("retro")
    log.unlink()
    remember(laptop, a="first")
    assert "Picking up" in await laptop.ok("retro")
