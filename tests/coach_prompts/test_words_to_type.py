"""All that a text tells people to type is understood as printed, and Russian texts give Russian words.

Two people in the same situation type every hint, one in each language, and must get the same answers.
"""

import re
from functools import cache
from importlib.resources import files

from coach_prompts.prompts import Prompts
from coach_prompts.texts import Catalogue, plain
from handlers.core.context import Context
from handlers.core.events import Account, Identity, InGroup
from tests.support.bot import Person
from tests.support.logs import first_week

# These are for a shell or its prompts, which no handler reads.
NOT_IN_CHAT = {"admin.ftl", "operating.ftl", "settings.ftl", "terminal.ftl", "signals.ftl", "models.ftl"}
# A shell's command or option, a file, a setting, a time zone, or a value that is only shown.
NOT_TYPED = re.compile(
    r"(?:retrocoach|gh|git|claude|codex)\b|[-~.%]|/invite$|[A-Z_]+$|\w+/\w+$|readable|records|setup$|§"
)
VALUES = {"kind": "cohort", "number": "1", "label": "1", "count": 2, "event": "7", "theme": "1"}
VALUES |= {"example": "2027-01-15 18:00", "url": "github.com/a/b/pull/1", "code": "§", "floor": 5}
# What a list of words is typed after, as its text says.
AFTER = {
    "cohort-help": "/retro cohort",
    "team-help": "/retro team",
    "lessons-help": "/retro",
    "schedule-how": "/retro",
    "schedule-offer-no-zone": "/retro schedule",
    "directness-how": "/retro directness",
    "trajectory-how": "/retro trajectory",
}
# The command whose button asks for the words that a text lists.
ASKED_BY = {
    "edit-how": "cohort edit 1.1",
    "post-edit-how": "cohort post 1",
    "reply-how": "cohort reply 1.1",
    "message-how": "cohort reply 1.1",
}
NOT_UNDERSTOOD = {"unknown-command", "not-understood", "did-you-mean", "context-kept", "context-kept-first"}
NOT_UNDERSTOOD |= {
    "schedule-unclear",
    "snooze-how",
    "handler-failed",
    "group-handler-failed",
    "post-edit-how",
}


def hints(language, key, source):
    catalogue = Catalogue(language)
    values = dict.fromkeys(re.findall(r"\$(\w+)", source), "§") | VALUES
    values.pop("command", None), values.pop("in_group", None)
    if key == "muted":
        values["name"] = Prompts().rubric_to_show(language).scale("reversibility").name
    spans = catalogue.spans(key, **values)
    typed = [plain(spans)] if key.startswith("typed-") else [s.text for s in spans if s.style == "code"]
    return [text.strip() for text in typed if not NOT_TYPED.match(text)]


@cache
def pairs():
    """Returns each hint once: its text's key, its English words and its Russian ones."""
    found = {}
    for file in sorted((files("coach_prompts") / "catalogue" / "en").iterdir(), key=str):
        source = file.read_text(encoding="utf-8") if file.name not in NOT_IN_CHAT else ""
        for key, text in re.findall(r"^([\w-]+) =(.*(?:\n[ }].*)*)", source, re.MULTILINE):
            if "`" in text or key.startswith("typed-"):
                english, russian = hints("en", key, source), hints("ru", key, source)
                assert len(english) == len(russian), (key, english, russian)
                for pair in zip(english, russian, strict=True):
                    found.setdefault((*pair, AFTER.get(key), ASKED_BY.get(key)), (key, *pair))
    assert len(found) > 100
    return list(found.values())


def test_a_russian_text_gives_russian_words_to_type():
    latin = {
        (key, words)
        for key, _, words in pairs()
        if re.search(r"(?<![\w/.@])[a-z]{2,}(?![\w/.:])", words.removeprefix("/retro"), re.IGNORECASE)
    }
    assert latin == set()


async def test_every_hint_is_understood_and_does_the_same_in_russian(bot, monkeypatch):
    said = []

    async def account(user):
        return Account(user, "UTC", language=user[:2])

    def for_platform(ctx, key, original=Context._for_platform):
        said.append(key)
        return original(ctx, key)

    async def answer(person, key, words):
        if key in ASKED_BY:
            await person.command(ASKED_BY[key])
        said.clear()
        words = f"{AFTER[key]} {words}" if key in AFTER and not words.startswith("/") else words
        assert await person.say(re.sub("[<>]", "", words)), words
        return sorted(said)

    monkeypatch.setattr(bot.chat, "account", account)
    monkeypatch.setattr(Context, "_for_platform", for_platform)
    bot.change(admins={Identity("slack", "en"), Identity("slack", "ru")})
    english, russian = Person(bot, "en"), Person(bot, "ru")
    for person in (english, russian):
        await person.agree()
        await person.send(InGroup(f"T{person.who.user}", "", "team new Payments"))
        made = await person.send(InGroup(f"C{person.who.user}", "", "cohort new Level 1"))
        await person.command("cohort period First 2026-12-22")
        await person.command("join " + re.findall(r"\b[a-z]{20}\b", made)[-1])
        await person.say("agree")
        await person.upload(first_week())
        for words in ("submit", "/retro cohort review", "/retro cohort approve all"):
            await person.say(words)

    def turn(hint):
        """What would take the ground from under the rest comes last."""
        return (
            "forget" in hint[1],
            hint[1] == "forget everything",
            " new " in hint[1],
            hint[0] not in ASKED_BY,
        )

    faults = {}
    for key, in_english, in_russian in sorted(pairs(), key=turn):
        expected, got = await answer(english, key, in_english), await answer(russian, key, in_russian)
        if got != expected or NOT_UNDERSTOOD.intersection(got):
            faults[key, in_english, in_russian] = (expected, got)
    assert not faults, "\n".join(map(str, faults.items()))
