"""With no model, the classifier and its rules make commands of sentences."""

from collections import Counter
from pathlib import Path

from handlers import commands
from handlers.core.context import Context
from handlers.core.wording import language_of, words_in
from handlers.sentences import classifier, training
from handlers.sentences.by_examples import commands_in


def cases(file):
    for line in (Path(__file__).parent / file).read_text(encoding="utf-8").splitlines():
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


async def missed(bot, person, file):
    ctx, wrong = await Context.open(bot.services, await person.vault(), person.who), []
    for section, wanted, sentence in cases(file):
        in_retro = "retro" in section
        entries = [
            entry
            for entry in commands.TABLE.values()
            if section.intersection(entry.who) and entry.name not in ("dispute", in_retro and "sample")
        ]
        found = await commands_in(ctx, sentence, entries, in_retro=in_retro, points=[1, 2])
        if not any(fits(found, one) for one in wanted.split(" or ")):
            wrong.append(f"{sentence} => {found}, not {wanted}")
    return wrong


async def test_each_sentence_leads_to_its_command(bot, person):
    wrong = await missed(bot, person, "sentences.txt")
    assert not wrong, "\n".join(wrong)


async def test_nine_in_ten_sentences_that_it_has_not_learnt_lead_to_their_command(bot, person):
    held_out = [tuple(words_in(sentence)) for *_, sentence in cases("held_out.txt")]
    assert {tuple(words_in(sentence)) for _, sentence in training.examples()} & set(held_out) == set()
    wrong = await missed(bot, person, "held_out.txt")
    assert len(wrong) <= len(held_out) / 10, "\n".join(wrong)


def test_the_weights_are_those_of_the_examples():
    assert classifier.load()["digest"] == training.digest(), "Run `make sentences`."


def test_every_action_has_examples_in_both_languages_and_every_label_is_an_action():
    counts = Counter(
        (label if label.startswith("-") else commands.named(label).name, language_of(words_in(sentence)))
        for label, sentence in training.examples()
    )
    wanted = [(name, code) for name in (*commands.TABLE, "-talk", "-account") for code in ("en", "ru")]
    assert [one for one in wanted if counts[one] < 10] == []
