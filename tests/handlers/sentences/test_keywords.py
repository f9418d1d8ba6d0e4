"""With no model, each sentence of `sentences.txt` leads to its command."""

from pathlib import Path

from handlers import commands
from handlers.core.context import Context
from handlers.sentences.by_keywords import commands_in


def cases():
    for line in (Path(__file__).parent / "sentences.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            section = {"anyone", *line.strip("[]").split()}
        elif line and not line.startswith("#"):
            wanted, _, sentences = line.partition(": ")
            yield from ((section, wanted, sentence) for sentence in sentences.split(" | "))


def fits(found, wanted):
    parts = [] if wanted == "-" else wanted.split(" + ")
    return len(found) == len(parts) and all(
        command.startswith(part) and commands.named(command.split(":")[0]) == commands.named(part)
        for command, part in zip(found, parts, strict=True)
    )


async def test_each_sentence_leads_to_its_command(bot, person):
    ctx, wrong = await Context.open(bot.services, await person.vault(), person.who), []
    for section, wanted, sentence in cases():
        in_retro = "retro" in section
        entries = [
            entry
            for entry in commands.TABLE.values()
            if section.intersection(entry.who) and entry.name not in ("dispute", in_retro and "sample")
        ]
        found = await commands_in(ctx, sentence, entries, in_retro=in_retro, points=[1, 2])
        if not any(fits(found, one) for one in wanted.split(" or ")):
            wrong.append(f"{sentence} => {found}, not {wanted}")
    assert not wrong, "\n".join(wrong)
