"""The timer's push. It reads only the projects that were approved for unattended sending."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from bot.errors import CommandError
from bot.laptop import client, gather, sync
from bot.laptop.sent import SentRecord
from bot.laptop.state import Advice, Agent, Pairing, Progress, Received
from bot.local import logs
from bot.local.choices import Choices, without
from bot.local.scrubbing import local_scrubber
from bot.local.write_errors import explaining_file_errors
from coach_prompts.texts import Catalogue
from transcripts.extract import Extract
from transcripts.reading import files_in, read_and_survey, survey_paths
from transcripts.seal import Note


def push() -> None:
    """Pushes what is due. The reason for a failure is saved for `agent status`."""
    progress = Progress.load()
    try:
        with explaining_file_errors():
            _push(progress)
    except CommandError as error:
        if isinstance(error, client.Refusal) and error.cause in ("revoked", "unknown_device"):
            Advice().save()
            Received().save()
        progress.trouble = Catalogue().text(error.key, **error.values)
        with suppress(OSError):  # a full disk may be the very reason
            progress.save()
        raise


def _push(progress: Progress) -> None:
    pairing, choices = Pairing.load(), Choices.load()
    client.ask(pairing, "pair")  # offline, no battery is spent on reading
    pairing.save()
    with sync.open_record(pairing, progress) as sent:
        notes = _send_approved(pairing, choices, sent, progress)
    sync.tell_of_lost_turns(pairing, progress)
    sync.keep_notes(notes)


def _send_approved(pairing: Pairing, choices: Choices, sent: SentRecord, progress: Progress) -> list[Note]:
    if progress.synced_at and _choices_widened(choices, progress):
        progress.ask_before(progress.synced_at)
    due_from, scrubber = progress.due_from or pairing.first_due, local_scrubber()
    freed = [name for name in progress.waiting if choices.sends_unattended(name)]
    selection = replace(choices.selection(), since=min([due_from, *map(progress.waiting.__getitem__, freed)]))
    paths = [Path(path) for path in Agent.load().paths]
    files = files_in(paths) if paths else logs.find(selection)
    approval = gather.digest(choices.approved, [str(choices.all_projects)])
    changed = sent.changed(files, gather.scope(selection, prompts_only=choices.prompts_only), approval)

    survey = survey_paths(list(changed), selection, scrubber, found=True)
    choices.keep_folders(survey.excluded_folders)
    choices.save()
    allowed = tuple(filter(choices.sends_unattended, survey.projects))
    read = Extract()
    if allowed:
        narrowed = replace(choices.selection(), since=selection.since, projects=allowed)
        read, narrow = read_and_survey(list(changed), narrowed, scrubber, found=True)
        survey.unread |= narrow.unread
    outgoing = gather.outgoing(read, selection, sent, allowed, scrubber, prompts_only=choices.prompts_only)
    notes = sync.send(outgoing.extract, pairing, sent, progress)

    held_back = dict.fromkeys(survey.projects.difference(allowed), due_from)
    progress.waiting = held_back | {name: at for name, at in progress.waiting.items() if name not in freed}
    sync.record_full_push(progress, choices, survey, read_all=len(changed) == len(files))
    sent.mark_done(changed, survey.unread, approval if held_back else "")
    return notes


def _choices_widened(choices: Choices, progress: Progress) -> bool:
    """Whether the choices have widened since the last push. What they kept back must not follow unseen."""
    more_projects = progress.only and (not choices.only or without(choices.only, progress.only))
    replies_too = progress.prompts_only and not choices.prompts_only
    return bool(more_projects or replies_too or without(progress.excluded, choices.excluded))
