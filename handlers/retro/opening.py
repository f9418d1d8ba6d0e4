"""The message that opens a retro."""

from collections.abc import Sequence
from datetime import timedelta

from babel.dates import format_skeleton

from coach.discussion.notes import stands
from coach.evidence import Evidence
from coach.memory import follow_up
from coach.results import Observation
from coach_prompts.texts import Span
from handlers.core.context import Context
from handlers.core.messages import Aside, Block, Button, Buttons, Paragraph, Quote
from handlers.retro import facts, lifecycle, priority_match
from handlers.retro.thread import Thread, as_sentence
from handlers.retro.verdicts import add_verdict
from reports.week import WeekPhrases
from storage import devices

# A device that is switched on syncs just before the retro, and otherwise once a day.
_SYNCED_WITHIN = timedelta(hours=25)
_MAX_HEADLINE_WORDS = 24
_MAX_SPAN_OF_A_WEEK = timedelta(days=15)  # a first retro takes in the week before


def heading(thread: Thread) -> list[Block]:
    """Returns the message that the thread hangs from. A weekly one's first line is its notification."""
    ctx, retro, week = thread.ctx, thread.retro, thread.review.week
    title = ctx.paragraph(
        "retro-is-open", week=week_number(retro.week), count=len(thread.review.observations)
    )
    if retro.asked:
        return [title]
    headline = [Paragraph(WeekPhrases(ctx.catalogue, week).headline())] if week and week.work else []
    return [*headline, title, Buttons([thread.button("snooze"), thread.button("skip")])]


def open_thread(thread: Thread, unsynced: Sequence[Block] = (), closing: Sequence[Block] = ()) -> None:
    add_opening(thread, unsynced, closing)
    thread.flush(remember=False)


def add_opening(thread: Thread, unsynced: Sequence[Block] = (), closing: Sequence[Block] = ()) -> None:
    ctx = thread.ctx
    review, phrases = follow_up.standing(thread.review, ctx.memory), ctx.phrases
    title = "opening-title" if _is_of_a_week(thread) else "opening-title-review"
    coverage = phrases.coverage(review, dated=not thread.retro.prompts_shown)  # the week above has the dates
    # Under the week's own heading a story needs no second one, and what was read is said at the end.
    leads_with_story = bool(review.story and thread.retro.prompts_shown)
    if not leads_with_story:
        thread.add(title, week=week_number(thread.retro.week), coverage=coverage)
    thread.blocks += lifecycle.skipped_lines(ctx, review.coverage.skipped)
    caveats = phrases.caveats(review)
    if review.model is None and ctx.services.model and not review.gaps:
        caveats[0] = ctx.text("caveat-model-now")
    thread.blocks += [Aside([Span(caveat)]) for caveat in caveats]
    thread.blocks += unsynced
    if thread.can_review_again:
        thread.buttons("retry")

    _story(thread)
    verdicts = {f"v{number}": verdict for number, verdict in enumerate(review.verdicts, 1)}
    # Only a count by code has a before and an after. The others wait until after the observations.
    later = {label: v for label, v in verdicts.items() if not (v.line or (v.trials and v.counted_by))}
    for label, verdict in verdicts.items():
        if label not in later:
            add_verdict(thread, verdict, label)
    for priority in review.priorities:
        thread.add("opening-priority", text=priority.text, share=phrases.priority(priority))
        priority_match.ask(thread, priority)

    standing = [(n, o) for n, o in review.numbered.items() if not ctx.memory.correction_of(o.id)]
    for number, observation in standing:
        _observation(thread, observation, number)
    if not review.observations:
        thread.add("nothing-to-raise" if review.model else "nothing-to-raise-by-rules")
        has_a_step = review.verdicts or review.priorities or thread.retro.still_open
        if not (has_a_step or thread.retro.cohort):
            thread.blocks.append(ctx.aside("notes-priority-hint"))
    for label, verdict in later.items():
        add_verdict(thread, verdict, label)
    _still_open(thread)
    if review.strength:
        thread.add("opening-strength", text=review.strength.text)
        if not review.story:  # otherwise the story's button shows it
            _quote_briefly(thread, review.strength.evidence[-1])
    _way_out_of_loop(thread)
    facts.ask_about_guesses(thread)
    thread.blocks += closing
    if leads_with_story:
        thread.blocks.append(Aside([Span(coverage)]))
    thread.blocks.append(ctx.aside("opening-how" if ctx.services.model else "opening-how-no-model"))
    # Where there are no threads, the heading's buttons have scrolled away by now.
    not_now = [] if thread.retro.asked else ["snooze", "skip"]
    thread.buttons("notes", *["story"] * bool(review.story), *["more"] * bool(review.moments), *not_now)


async def unsynced_devices(ctx: Context) -> list[Block]:
    return [
        ctx.aside("device-unsynced", name=device.name, day=ctx.phrases.day(last))
        for device in await devices.devices_of(ctx.vault)
        if device.pushes and ctx.now - (last := device.synced_at or device.paired_at) > _SYNCED_WITHIN
    ]


def week_number(week: str) -> int:
    return int(week.rpartition("W")[2])


def _is_of_a_week(thread: Thread) -> bool:
    """Whether a week's number is a true title, which it is not for logs of months or with no dates."""
    first, last = thread.review.coverage.first, thread.review.coverage.last
    return not thread.retro.cohort and bool(first and last and last - first <= _MAX_SPAN_OF_A_WEEK)


def _story(thread: Thread) -> None:
    review, memory = thread.review, thread.ctx.memory
    story = [line for line in review.story if stands(line, review, memory)]
    # A paragraph comes first where the headline was dropped.
    if len(story) > 1 and len(story[0].text.split()) <= _MAX_HEADLINE_WORDS:
        thread.add("opening-headline", text=story.pop(0).text)
    thread.blocks += [Paragraph([Span(part.text)]) for part in story]
    if loose_ends := [end.text for end in review.loose_ends if stands(end, review, memory)]:
        thread.add("opening-loose-ends", text=" ".join(loose_ends))


def _still_open(thread: Thread) -> None:
    # Whoever wrote the story has read the last retro, and has brought up what still matters of it.
    recalled = [
        question
        for question in thread.retro.still_open
        if not thread.review.story or question.noted_source or follow_up.is_incident(question)
    ]
    if not recalled:
        return
    first, *others = recalled
    ctx = thread.ctx
    again = follow_up.seen_again(first, thread.review, ctx.memory)
    sentences = [
        first.title and as_sentence(first.title),
        ctx.text("still-open-again", count=len(again)) if again else "",
    ]
    # One that was talked about is not asked again word for word.
    is_answered = first.noted and first.noted_source
    sentences.append(ctx.text("opening-since", noted=first.noted) if is_answered else first.question)
    text = " ".join(filter(None, sentences))
    if first.seen_at:
        thread.add("still-open-since-week", week=ctx.phrases.day(first.seen_at).isocalendar().week, text=text)
    else:
        thread.add("still-open", text=text)
    if again:
        _quote_briefly(thread, max(again, key=lambda signal: signal.weight).evidence[-1])
    elif first.evidence and follow_up.is_incident(first):  # the quote says which one
        _quote_briefly(thread, first.evidence[0])
    if others:
        titles = " ".join(question.title or question.question for question in others)
        thread.blocks.append(thread.ctx.aside("opening-also-open", titles=titles))


def _observation(thread: Thread, observation: Observation, number: int) -> None:
    title = as_sentence(observation.title)
    thread.add("opening-observation", number=number, title=title, text=observation.text)
    _quote_briefly(thread, observation.evidence[-1])  # a rule and the judge both put the telling one last
    thread.blocks.append(Paragraph([Span(observation.question)]))
    if observation.first_raised:
        day = thread.ctx.phrases.day(observation.first_raised)
        thread.blocks.append(thread.ctx.aside("opening-raised-before", day=day))
    verbs = ("right", "wrong", "deliberate", "show")
    answers = [thread.button(verb, observation.id, number) for verb in verbs]
    thread.blocks.append(Buttons([*_step(thread, observation), *answers]))


def _step(thread: Thread, observation: Observation) -> list[Button]:
    """Adds the observation's recommendation, if it is unanswered, and returns the button that accepts it."""
    advice = next((r for r in thread.retro.recommendations if r.observation == observation.id), None)
    if advice is None or thread.retro.cohort or thread.ctx.memory.tracking(advice.id):
        return []
    offered = thread.retro.offered
    if advice.id not in offered:
        offered.append(advice.id)
    number = offered.index(advice.id) + 1
    thread.add("opening-step", number=number, text=advice.text)
    return [thread.button("accept", advice.id, number)]


def _quote_briefly(thread: Thread, piece: Evidence) -> None:
    """Adds a quote with its speaker, project and day. `show` gives the full address."""
    ctx = thread.ctx
    source = ctx.catalogue.text(
        "source-brief-dated" if piece.at else "source-brief",
        speaker=ctx.catalogue.text(f"speaker-{piece.role}"),
        project=piece.project,
        day=format_skeleton("MMMEd", ctx.phrases.day(piece.at), locale=ctx.catalogue.language)
        if piece.at
        else "",
    )
    thread.blocks.append(Quote(piece.quote, source))


def _way_out_of_loop(thread: Thread) -> None:
    """Points to advice for a loop that no observation tells of. Only the notes would show it otherwise."""
    if any(advice.observation is None for advice in thread.review.recommendations):
        thread.blocks.append(thread.ctx.aside("opening-loop-advice"))
