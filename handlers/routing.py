"""Gives each event of a person to its handler, and holds back what needs their consent."""

from msgspec.structs import replace

from handlers import commands, failed_events, interpret, uploads
from handlers.account import consent, home_page
from handlers.core import actions, tasks, typing
from handlers.core.actions import Action
from handlers.core.context import Context
from handlers.core.events import (
    Alarm,
    Approved,
    AskedInGroup,
    Brought,
    ChoiceDue,
    Command,
    Deleted,
    DraftDue,
    Edited,
    Envelope,
    ExportAsked,
    Failed,
    HomeOpened,
    InGroup,
    LessonsAsked,
    LessonsDue,
    Merged,
    NotesDue,
    Pressed,
    PullRequestAsked,
    Pushed,
    RetryDue,
    ReviewAgain,
    ReviewDue,
    Said,
    TooFast,
    WeekDue,
)
from handlers.core.group_events import tell_group
from handlers.groups import invitations, reviewing, student_review, submissions
from handlers.lessons import commands as lesson_commands
from handlers.lessons import counting, pull_requests
from handlers.privacy import edits, export
from handlers.retro import discussion, model_outage, notes, review, sample, week, weekly
from handlers.sentences import meaning
from storage.groups import groups
from storage.queue import outbox
from storage.records.profile import Question
from transcripts.formats import is_conversation

_SHOWN_AT_HOME = ("/pause", "/resume", "/skip")


async def handle(ctx: Context, envelope: Envelope) -> None:
    message_key, has_consent = envelope.message_key, consent.is_given(ctx.services, ctx.profile)
    match event := envelope.event:
        case ReviewDue() | ReviewAgain() | LessonsAsked() | PullRequestAsked() | InGroup() if not has_consent:
            await consent.hold(ctx, Envelope(event, message_key))
        case Alarm():
            await weekly.on_alarm(ctx, message_key)
        case Pushed():
            await uploads.take_push(ctx, event)
        case HomeOpened():
            await home_page.show(ctx)
        case Edited():
            command = interpret.command_in(ctx, event.text)
            await edits.on_edit(ctx, event if command is None else replace(event, text=command))
        case Deleted():
            await edits.on_delete(ctx, event)
        case WeekDue():
            if has_consent:  # otherwise the week comes with the review, which waits for it
                await week.show_ahead_of_review(ctx, event.retro)
        case ReviewDue():
            await review.review_new(ctx, event.retro)
        case ReviewAgain():
            await review.review_again(ctx, event)
        case LessonsAsked():
            await lesson_commands.propose(ctx, event.project, message_key)
        case LessonsDue() if has_consent:
            await counting.count_by_model(ctx, event.retro)
        case PullRequestAsked():
            await pull_requests.on_asked(ctx, event.url, message_key)
        case ExportAsked():
            await export.export_as_archives(ctx, message_key)
        case NotesDue():
            await notes.send_again(ctx, event)
        case RetryDue():
            await model_outage.try_again(ctx, event)
        case ChoiceDue():
            await submissions.offer_choice(ctx, message_key)
        case DraftDue():
            await reviewing.make_draft(ctx, event)
        case Approved():
            await student_review.open_review(ctx, event, message_key)
        case InGroup():
            await commands.run(ctx, event.text or "")
        case AskedInGroup():
            await _on_reviewers_mention(ctx, event, envelope)
        case Merged():
            await pull_requests.on_merged(ctx, event, message_key)
        case Failed():
            failed_events.tell(ctx, event)
        case TooFast():
            ctx.say(ctx.paragraph("too-fast"))
        case Brought():
            await uploads.take_local(ctx, event, message_key)
        case Command() | Said() | Pressed() if envelope.is_interpreted:
            weekly.note_presence(ctx)
            async with typing.shown(ctx, event):
                await _answer(ctx, event, envelope)
        case Command() | Said() | Pressed():
            envelope.answer_in = await _place_of(ctx, event)
            async with typing.shown(ctx, event):
                await _on_input(ctx, event, envelope)
    uploads.warn_of_secrets(ctx, "secrets-in-message", envelope.secrets)


async def _on_reviewers_mention(ctx: Context, asked: AskedInGroup, envelope: Envelope) -> None:
    """Answers an order to the group in private. Anything else is for the discussion in the group's chat."""
    group_ref = await groups.bound_to(ctx.services.database, ctx.who.platform, asked.said.place)
    if group_ref is None:
        return
    if consent.is_given(ctx.services, ctx.profile) and await meaning.reviewers_order(ctx, asked.said.text):
        ctx.profile.group, envelope.answer_in, envelope.secrets = group_ref.id, "", asked.secrets
        await _on_input(ctx, Command(asked.said.text), envelope)
    else:
        await tell_group(ctx.vault, group_ref, asked)


async def _on_input(ctx: Context, event: Command | Said | Pressed, envelope: Envelope) -> None:
    had_gone_quiet = ctx.profile.schedule.unanswered > weekly.IGNORED_WEEKS
    was_asked_to_forget = isinstance(pending := ctx.profile.pending, Question) and pending.yes == "/forget"
    weekly.note_presence(ctx)
    meant = await interpret.interpret(ctx, event)
    if meant:
        await _answer(ctx, meant, envelope)
    is_unclear = isinstance(event, Said) and not isinstance(meant, Command | Pressed)
    # They may have meant a yes to "Shall I pause?" in words that were not understood.
    if had_gone_quiet and is_unclear and not ctx.profile.pending and not ctx.profile.schedule.paused:
        ctx.say(ctx.paragraph("weekly-goes-on"), ctx.commands("pause"))
    if was_asked_to_forget and is_unclear:
        ctx.say(ctx.paragraph("forget-not-confirmed"))
    if isinstance(event, Pressed) and event.value in _SHOWN_AT_HOME:
        await home_page.show(ctx)


async def _place_of(ctx: Context, event: Command | Said | Pressed) -> str | None:
    """Returns where the answer goes, as `Envelope.answer_in` has it. None leaves that to the handler."""
    if isinstance(event, Said) and not event.files:
        return (event.thread and await outbox.key_of(ctx.vault, event.thread)) or ""
    return "" if isinstance(event, Command) or (isinstance(event, Pressed) and event.outside_thread) else None


async def _answer(ctx: Context, event: Command | Said | Pressed, envelope: Envelope) -> None:
    try:
        await _carry_out(ctx, event, envelope)
    except tasks.NotYet:
        envelope.event = event  # so that it means the same when it is resumed
        raise


async def _carry_out(ctx: Context, event: Command | Said | Pressed, envelope: Envelope) -> None:
    message_key = envelope.message_key
    has_files = isinstance(event, Said) and bool(event.files)
    typed = [] if has_files or isinstance(event, Pressed) else actions.parse(event.text)
    needs_consent = not isinstance(event, Command) or commands.needs_consent(event.text)
    if not consent.is_given(ctx.services, ctx.profile) and await _answer_in_sample(ctx, event):
        return
    if consent.is_a_yes(ctx, event) and ctx.profile.joining and consent.is_given(ctx.services, ctx.profile):
        await invitations.confirm(ctx)
    elif consent.is_a_yes(ctx, event):
        await consent.agree(ctx)
    elif needs_consent and not consent.is_given(ctx.services, ctx.profile):
        await consent.hold(ctx, Envelope(event, message_key))
    elif (
        typed == [Action("retry")]
        and not await failed_events.is_for_the_retro(ctx, event)
        and await failed_events.queue_again(ctx)
    ):
        pass
    elif isinstance(event, Command):
        ctx.ref = event.ref
        await commands.run(ctx, event.text)
    elif isinstance(event, Pressed):
        await discussion.on_button(ctx, event.value)
    elif event.files:
        await uploads.take_files(ctx, event, message_key)
    elif event.text.strip() and not await uploads.take_pasted(ctx, event, message_key):
        left = await discussion.on_message(ctx, event)
        if left == "no_retro":
            await meaning.offer_likeliest(ctx, event.text)
        elif left == "request" and (command := await meaning.as_request(ctx, event)):
            await _answer(ctx, command, envelope)


async def _answer_in_sample(ctx: Context, event: Command | Said | Pressed) -> bool:
    """Answers what is meant for the sample retro, which needs no consent, and says whether it was.

    There, "I agree" is said of an observation.
    """
    if isinstance(event, Pressed):
        if is_meant := sample.is_its_id(event.value):
            await discussion.on_button(ctx, event.value)
        return is_meant
    typed = actions.parse(event.text)
    is_own_log = isinstance(event, Said) and (event.files or is_conversation(event.text))
    if typed == [Action(consent.AGREE)] or is_own_log or (isinstance(event, Command) and not typed):
        return False
    said = event if isinstance(event, Said) else Said(event.text, event.ref or ctx.message_key)
    if is_meant := await sample.meant_by(ctx, said) is not None:
        await discussion.on_message(ctx, said)
    return is_meant
