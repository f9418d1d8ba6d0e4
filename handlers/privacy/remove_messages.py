"""Takes the words of a person's message out of everything that was made from it."""

import difflib
from dataclasses import dataclass, field

from msgspec.structs import replace

from coach.discussion import notes as note_values
from coach.discussion.context import Line
from coach.memory.items import Item, OpenQuestion, Priority, Remark
from coach.signals.prose import topic
from handlers.core import actions
from handlers.core.context import Context
from handlers.core.events import Command, Edited, Event, Said
from handlers.privacy import pending_events, sourced_copies
from handlers.privacy.derived_records import DerivedRecords
from handlers.privacy.erase_wording import REMOVED_SENTENCE, Eraser, phrases_in, words_in
from handlers.retro import sample
from storage.records.profile import Question
from storage.records.retro import Retro

_SAME_WORD = 0.75  # the likeness at which an edit only mends a word's spelling
_MIN_WORDS_TO_BE_THE_COACHS = 3  # a shorter text is in the coach's own sentences by chance


@dataclass
class Outcome:
    was_held: bool = False
    words_withdrawn: bool = False  # more than a misspelling or an "ok"
    # The retros in which an edit would have made another decision, which it does not.
    undecided_in: list[str] = field(default_factory=list)
    # The retros whose notes the model had written with those words before it, and which are now plain ones.
    notes_lost_in: list[str] = field(default_factory=list)


async def delete(ctx: Context, ref: str) -> Outcome:
    """Removes the message, whatever it decided, and the coach's answer to it."""

    def without_it(event: Event) -> Event | None:
        return None if isinstance(event, Said | Command | Edited) and event.ref == ref else event

    was_pending = await pending_events.revise(ctx, without_it)
    outcome = await _withdraw(ctx, ref, None)
    outcome.was_held |= was_pending
    return outcome


async def edit(ctx: Context, ref: str, text: str) -> Outcome:
    """Puts the new wording in place of the old. What the message decided stays."""

    def with_new_text(event: Event) -> Event | None:
        if not (isinstance(event, Said | Command | Edited) and event.ref == ref):
            return event
        # An earlier edit is overtaken, and a command with no words would start a retro.
        is_void = isinstance(event, Edited) or (isinstance(event, Command) and not text)
        return None if is_void else replace(event, text=text)

    was_pending = await pending_events.revise(ctx, with_new_text)
    outcome = await _withdraw(ctx, ref, text)
    outcome.words_withdrawn |= was_pending
    return outcome


async def delete_item(ctx: Context, id: str) -> Outcome:
    """Removes an item from memory. If it holds the person's words, their message goes with it."""
    memory = ctx.memory
    if (item := next((item for item in memory.items if item.id == id), None)) is None:
        return Outcome()
    memory.remove([item])
    words, ref = sourced_copies.words_of(item)
    if not (words and ref):
        return Outcome()
    # Another item of the same message keeps its decision, and loses only its words.
    is_shared = any(ref in (other.source, sourced_copies.words_of(other)[1]) for other in memory.items)
    return await _withdraw(ctx, ref, "" if is_shared else None, also=item)


async def _withdraw(ctx: Context, ref: str, new: str | None, also: Item | None = None) -> Outcome:
    """Withdraws the message's words. `new` is None for a deletion; `also` has left the memory already."""
    records, outcome = await DerivedRecords.open(ctx), Outcome()
    outcome.was_held = outcome.words_withdrawn = await sample.withdraw(ctx, ref)
    if isinstance(asked := ctx.profile.pending, Question) and ref and asked.source == ref:
        ctx.profile.pending, outcome.was_held = None, True
    items = sourced_copies.items_from(ctx.memory, ref) + ([also] if also else [])
    lines = [
        (retro, line)
        for retro in records.retros.values()
        for line in retro.lines
        if line.speaker == "person" and line.ref == ref
    ]
    old = {sourced_copies.free_text(line.text) for _, line in lines}
    old |= {sourced_copies.words_of(item)[0] for item in items if isinstance(item, Remark | Priority)}
    old |= {period.name for period in ctx.memory.periods if period.source == ref}
    kept = sourced_copies.free_text(new or "")
    is_unchanged = all(line.text == new for _, line in lines) if lines else old == {kept}
    if not (ref and (old or items)) or (new is not None and is_unchanged):
        return outcome
    outcome.was_held = True
    since = min(
        [line.at or retro.opened_at for retro, line in lines] + [item.at for item in items] + [ctx.now]
    )

    old -= {"", kept}
    outcome.words_withdrawn = _takes_words_back(ctx, old, new or "")
    sourced_copies.update(records, ref, None if new is None else kept, old)
    dropped_notes: list[str] = []
    for retro, line in lines:
        if outcome.words_withdrawn and (lost := _drop_what_the_model_wrote_after(ctx, retro, line)):
            dropped_notes += lost
            outcome.notes_lost_in.append(retro.id)
        if new is None:
            retro.lines = [other for other in retro.lines if other.ref != ref]
        else:
            outcome.undecided_in += [retro.id] if _decisions(line.text) != _decisions(new) else []
            line.text = new

    # What is left are copies that name no source: the model's, and those that earlier releases stored.
    own = [*records.own_texts(), kept]
    coachs = records.written_before(since)
    whole_texts = [text for text in old if text not in own and not _is_quoted_from(text, coachs)]
    suspects = {phrase for text in old for phrase in phrases_in(text)} - phrases_in(new or "")
    eraser = Eraser(await records.with_no_other_source(suspects, since), whole_texts + dropped_notes, own)
    records.rewrite(eraser.without_sentences)
    _drop_emptied(records)
    await records.save(eraser, {item.retro for item in items})
    return outcome


def _decisions(message: str) -> list[tuple[str, str]]:
    return [(action.verb, action.target) for action in actions.parse(message)]


def _is_quoted_from(text: str, sources: list[str]) -> bool:
    return len(words_in(text)) >= _MIN_WORDS_TO_BE_THE_COACHS and any(text in source for source in sources)


def _takes_words_back(ctx: Context, old: set[str], new: str) -> bool:
    """Says whether more went than a misspelling, an acknowledgement or a word such as "the"."""
    kept = set(words_in(new))
    acknowledgements = {
        word
        for kind in ("yes", "no", "ok", "polite")
        for word in ctx.catalogue.in_every_language(f"words-{kind}")
    }

    def matters(word: str) -> bool:
        if not word.isalpha():
            return True
        is_filler = word in acknowledgements or (word.isascii() and not topic(word))
        return not (is_filler or difflib.get_close_matches(word, kept, 1, _SAME_WORD))

    return any(map(matters, {word for text in old for word in words_in(text)} - kept))


def _drop_what_the_model_wrote_after(ctx: Context, retro: Retro, line: Line) -> list[str]:
    """Drops the coach's later lines, proposals and notes, which may say the same in other words.

    A proposal that the person has answered stays, unless it came of this very line. Returns the texts of the
    notes, so that their copies can be found.
    """
    place = next(place for place, each in enumerate(retro.lines) if each is line)
    earlier = [each.ref for each in retro.lines[:place] if each.speaker == "person"]
    retro.lines[place:] = [each for each in retro.lines[place:] if each.speaker == "person"]
    if retro.review is None:
        return []
    reviewed = {advice.id for advice in retro.review.recommendations}
    later = {
        advice.id
        for advice in retro.recommendations
        if advice.id not in reviewed and advice.source not in earlier
        if advice.source == line.ref or not ctx.memory.tracking(advice.id)
    }
    retro.recommendations = [advice for advice in retro.recommendations if advice.id not in later]
    ctx.memory.remove([tracked for tracked in ctx.memory.tracked if tracked.id in later])
    written = retro.notes
    if not (written and written.by_model and len(earlier) < retro.noted_lines):
        return []
    retro.notes = plain = note_values.from_review(retro.review).notes
    texts = [entry.point.text for entry in written.entries if entry not in plain.entries]
    return texts + [question.text for question in written.questions if question not in plain.questions]


def _drop_emptied(records: DerivedRecords) -> None:
    """Drops what makes no sense with a sentence missing."""
    memory = records.ctx.memory
    memory.remove([tracked for tracked in memory.tracked if _is_cut(tracked.recommendation.text)])
    memory.questions = _whole_questions(memory.questions)
    for retro in records.retros.values():
        retro.still_open = _whole_questions(retro.still_open)
        retro.unsent_disputes = {at: text for at, text in retro.unsent_disputes.items() if not _is_cut(text)}
        if review := retro.review:
            review.recommendations = [advice for advice in review.recommendations if not _is_cut(advice.text)]
            review.verdicts = [verdict for verdict in review.verdicts if not _is_cut(verdict.text)]
            review.priorities = [priority for priority in review.priorities if not _is_cut(priority.text)]
            # Advice that they had reworded returns to the coach's wording.
            original = {advice.id: advice for advice in review.recommendations}
            whole = (original.get(r.id) if _is_cut(r.text) else r for r in retro.recommendations)
            retro.recommendations = [advice for advice in whole if advice]
        if written := retro.notes:
            written.entries = [entry for entry in written.entries if entry.point.text != REMOVED_SENTENCE]
            written.questions = [question for question in written.questions if not _is_cut(question.text)]


def _whole_questions(questions: list[OpenQuestion]) -> list[OpenQuestion]:
    for question in questions:
        question.noted = "" if _is_cut(question.noted) else question.noted
        question.question = "" if _is_cut(question.question) else question.question
    return [q for q in questions if (q.title or q.question) and not _is_cut(q.title)]


def _is_cut(text: str) -> bool:
    return REMOVED_SENTENCE in text
