"""With no model, the classifier and its rules make commands of sentences."""

from collections import Counter
from pathlib import Path

from handlers import commands
from handlers.account import faq
from handlers.core.context import Context
from handlers.core.wording import language_of, words_in
from handlers.sentences import classifier, training
from handlers.sentences.by_examples import intent_of
from handlers.sentences.situation import Situation


def cases(file):
    for line in (Path(__file__).parent / file).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            section = {"anyone", *line.strip("[]").split()}
        elif line and not line.startswith("#"):
            wanted, _, sentences = line.partition(": ")
            yield from ((section, wanted, sentence) for sentence in sentences.split(" | "))


def fits(intent, wanted):
    if wanted == "-":
        return not intent.is_understood
    items = {part.removeprefix("faq ") for part in wanted.split(" + ") if part.startswith("faq ")}
    parts = [part for part in wanted.split(" + ") if not part.startswith("faq ")]
    if not (items <= set(intent.items) and len(intent.commands) == len(parts)):
        return False
    return all(
        command.startswith(part) and commands.named(command.split(":")[0]) == commands.named(part)
        for command, part in zip(intent.commands, parts, strict=True)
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
        intent = await intent_of(ctx, sentence, Situation(section, entries, in_retro, points=[1, 2]))
        if not any(fits(intent, one) for one in wanted.split(" or ")):
            wrong.append(f"{sentence} => {intent.commands} {intent.items}, not {wanted}")
    return wrong


async def test_each_sentence_leads_to_its_command(bot, person):
    wrong = await missed(bot, person, "sentences.txt")
    assert not wrong, "\n".join(wrong)


async def test_nine_in_ten_sentences_that_it_has_not_learnt_lead_to_their_command(bot, person):
    held_out = [tuple(words_in(sentence)) for *_, sentence in cases("held_out.txt")]
    assert {tuple(words_in(sentence)) for _, sentence, _ in training.examples()} & set(held_out) == set()
    wrong = await missed(bot, person, "held_out.txt")
    assert len(wrong) <= len(held_out) / 10, "\n".join(wrong)


def test_the_weights_are_those_of_the_examples():
    assert classifier.load()["digest"] == training.digest(), "Run `make sentences`."


def test_every_action_and_item_has_examples_in_both_languages_and_there_is_no_other_label():
    counts = Counter(
        (
            label if label.startswith(("-", "faq ")) else commands.named(label).name,
            language_of(words_in(text)),
        )
        for label, text, _ in training.examples()
    )
    actions = [entry.name for entry in commands.TABLE.values() if not entry.is_answer or entry.name == "tips"]
    labels = {*actions, *(f"faq {item}" for item in faq.ITEMS), "-talk", "-account"}
    assert {label for label, _ in counts} == labels
    assert [(label, code) for label in labels for code in ("en", "ru") if counts[label, code] < 10] == []
