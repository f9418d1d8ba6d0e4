"""`push` and `seal` while the person watches: read, show, ask, and only then send or write."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Literal, Self

from msgspec.structs import replace

from bot.errors import CommandError
from bot.laptop import client, gather, parts, preview, sync, waiting_lessons
from bot.laptop.sent import SentRecord
from bot.laptop.state import Agent, Pairing, Progress
from bot.local import logs
from bot.local.choices import Choices, is_project, project_names, without
from bot.local.console import confirm_or_show, tell, warn
from bot.local.scrubbing import local_scrubber
from bot.local.selection import SelectionOptions, choose
from storage.disk import write_private
from transcripts import seal
from transcripts.extract import Extract
from transcripts.files.reader import Survey
from transcripts.reading import files_in, read_and_survey
from transcripts.scrub import Scrubber
from transcripts.selection import Selection


@dataclass(frozen=True)
class Request:
    paths: list[Path]
    selection: Selection
    own_period: bool  # the person gave one
    projects: list[str]
    excluded: list[str]
    all_projects: bool
    prompts_only: bool | None
    yes: bool
    show: bool

    @classmethod
    def from_options(
        cls,
        paths: Sequence[Path],
        options: SelectionOptions,
        *,
        all_projects: bool = False,
        prompts_only: bool | None,
        yes: bool,
        show: bool,
    ) -> Self:
        return cls(
            paths=list(paths),
            selection=choose(paths, options, every_project=all_projects),
            own_period=options.has_period,
            projects=project_names(options.projects),
            excluded=project_names(options.excluded),
            all_projects=all_projects,
            prompts_only=prompts_only,
            yes=yes,
            show=show,
        )


def push(request: Request) -> bool:
    """Returns False if the person answered no to the preview."""
    pairing, progress, choices = Pairing.load(), Progress.load(), _save_restrictions(request)
    client.address(pairing)
    with sync.open_record(pairing, progress) as sent:
        push_some = _push_chosen if request.paths or request.own_period else _push_due
        notes = push_some(request, pairing, choices, sent, progress)
        if not request.yes:
            _offer_lost(request, pairing, choices, sent, progress)
    if progress.lost_turns != "none":
        warn("push-lost-wait")
        sync.tell_of_lost_turns(pairing, progress)
    for path in sync.keep_notes(notes or []):
        tell("push-notes", path=str(path))
    if waiting := waiting_lessons.notice():
        tell("plain", text=waiting)
    return notes is not None


def _push_chosen(
    request: Request, pairing: Pairing, choices: Choices, sent: SentRecord, progress: Progress
) -> list[seal.Note] | None:
    """Pushes the logs or the period that the person named. Returns the bot's notes, or None after a no."""
    selection, scrubber = request.selection, local_scrubber()
    files = files_in(request.paths) if request.paths else logs.find_or_stop(selection)
    # A pipe has no stamp to go by, so it is always read.
    files = list(filter(os.path.isfile, files))
    changed = sent.changed(files, gather.scope(selection, prompts_only=choices.prompts_only))
    if done := set(files) - changed.keys():
        paths = request.paths or files
        read, survey = logs.read(paths, selection, scrubber, found=not request.paths, done=done)
    else:
        read, survey = logs.load_and_survey(request.paths, selection, scrubber)
    outgoing = _outgoing(read, survey, request, choices, sent, scrubber)
    if not _approve(outgoing, request, choices, pairing, "push"):
        return None
    if request.own_period and not request.paths:
        progress.ask_from = None
    # Someone whose first push is of three days has not agreed to the eleven before them.
    if request.selection.since and progress.due_from and progress.synced_at is None:
        progress.due_from = max(progress.due_from, request.selection.since)
    progress.save()
    notes = _send(outgoing.extract, pairing, sent, progress)
    if read.sessions or done:  # otherwise it is to say again why nothing was selected
        sent.mark_done(changed, survey.unread)
    return notes


def _push_due(
    request: Request, pairing: Pairing, choices: Choices, sent: SentRecord, progress: Progress
) -> list[seal.Note] | None:
    """Pushes all that is not yet sent. Returns the bot's notes, or None after a no."""
    due_from, scrubber = progress.due_from or pairing.first_due, local_scrubber()
    since = min([due_from, progress.ask_from or due_from, *progress.waiting.values()])
    selection = replace(request.selection, since=since)
    files = logs.find_or_stop(selection)
    changed = sent.changed(files, gather.scope(selection, prompts_only=choices.prompts_only))
    read, survey = logs.read(list(changed), selection, scrubber, found=True)
    if len(changed) < len(files):
        logs.warn_of_look_alikes(set(progress.look_alikes) - survey.look_alikes)
    choices.keep_folders(survey.excluded_folders)
    outgoing = gather.outgoing(
        read, selection, sent, survey.projects, scrubber, prompts_only=choices.prompts_only
    )
    turns = (turn for session in outgoing.extract.sessions for turn in session.turns)
    if progress.ask_from and any(turn.at and turn.at < due_from for turn in turns):
        warn("preview-older", start=_day(due_from))
    if not _approve(outgoing, request, choices, pairing, "push"):
        return None
    notes = _send(outgoing.extract, pairing, sent, progress)
    if not outgoing.extract.sessions:
        warn("push-start", start=_day(since))
    if not request.projects:
        progress.due_from, progress.ask_from, progress.waiting = since, None, {}
        sync.record_full_push(progress, choices, survey, read_all=len(changed) == len(files))
        sent.mark_done(changed, survey.unread)
    return notes


def _offer_lost(
    request: Request, pairing: Pairing, choices: Choices, sent: SentRecord, progress: Progress
) -> None:
    """Offers the turns that the bot lost in a restore, a project at a time, as one may have been removed.

    After an answer for each, they are offered only where the person names their logs or their period.
    """
    is_chosen = bool(request.paths or request.own_period)
    if not (is_chosen or progress.lost_turns != "none") or not (lost := sent.lost_keys()):
        return
    selection = request.selection if request.own_period else replace(request.selection, since=None)
    scrubber, watched = local_scrubber(), [Path(path) for path in Agent.load().paths]
    files = request.paths or [*logs.find(selection), *files_in(watched)]
    read, survey = read_and_survey(files, selection, scrubber, found=not request.paths)
    cut = (one.with_turns([turn for turn in one.turns if turn.key in lost]) for one in read.sessions)
    sessions = [session for session in cut if session.turns]
    if sessions or not is_chosen:
        warn("push-lost" if sessions else "push-lost-elsewhere")
    for project in sorted({session.project for session in sessions}):
        own = Extract(sessions=[session for session in sessions if session.project == project])
        outgoing = gather.outgoing(
            own, selection, None, survey.projects, scrubber, prompts_only=choices.prompts_only
        )
        if not outgoing.extract.sessions:
            continue
        preview.show(outgoing, pairing, "push")
        if request.show:
            preview.show_every_word(outgoing)
        answer = confirm_or_show("preview-ask", partial(preview.show_every_word, outgoing))
        if answer is None:
            return
        if answer:
            sync.send(outgoing.extract, pairing, sent, progress, were_lost=True)
            prompts = sum(len(session.prompts) for session in outgoing.extract.sessions)
            tell("push-done", sessions=len(outgoing.extract.sessions), prompts=prompts)
        else:
            warn("push-lost-declined")
    if not ((is_chosen or request.projects) and sent.lost_keys()):
        progress.lost_turns = "none"
        progress.save()


def _send(extract: Extract, pairing: Pairing, sent: SentRecord, progress: Progress) -> list[seal.Note]:
    notes = sync.send(extract, pairing, sent, progress)
    prompts = sum(len(session.prompts) for session in extract.sessions)
    key = "push-done" if extract.sessions else "push-nothing-new"
    tell(key, sessions=len(extract.sessions), prompts=prompts)
    return notes


def seal_to(path: Path, request: Request) -> None:
    """Writes the sealed file, or several numbered ones if it would be too large."""
    pairing = Pairing.load()
    _check_replaceable(path)
    choices = _save_restrictions(request)
    scrubber = local_scrubber()
    read, survey = logs.load_and_survey(request.paths, request.selection, scrubber)
    outgoing = _outgoing(read, survey, request, choices, None, scrubber)
    if not _approve(outgoing, request, choices, pairing, "seal"):
        return
    if not outgoing.extract.sessions:
        raise CommandError("seal-nothing")

    def pack(data: bytes, last: bool) -> bytes | None:
        if len(data) > seal.OPENED_BYTES:
            return None
        sealed = seal.seal(data, pairing.label("file"), pairing.keys, pairing.code.bot_key)
        return sealed if len(sealed) <= seal.SEALED_BYTES else None

    files = {
        path if number == 1 else path.with_stem(f"{path.stem}-{number}"): data
        for number, (_, data) in enumerate(parts.split(outgoing.extract, pack), 1)
    }
    for each in files:
        _check_replaceable(each)
    path.parent.mkdir(parents=True, exist_ok=True)
    for each, data in files.items():
        write_private(each, data)
        tell("seal-wrote", path=str(each))
    warn("seal-next", count=len(files))


def _save_restrictions(request: Request) -> Choices:
    """Saves the options that send less, and returns the choices. Those that send more wait for a yes."""
    choices = Choices.load()
    choices.exclude(request.excluded)
    choices.keep_folders(dict(request.selection.excluded_folders))
    choices.keep_terms()
    choices.prompts_only |= bool(request.prompts_only)
    choices.save()
    if request.prompts_only is False:
        choices.prompts_only = False
    return choices


def _outgoing(
    read: Extract,
    survey: Survey,
    request: Request,
    choices: Choices,
    sent: SentRecord | None,
    scrubber: Scrubber,
) -> gather.Outgoing:
    choices.keep_folders(survey.excluded_folders)
    return gather.outgoing(
        read, request.selection, sent, survey.projects, scrubber, prompts_only=choices.prompts_only
    )


def _approve(
    outgoing: gather.Outgoing,
    request: Request,
    choices: Choices,
    pairing: Pairing,
    purpose: Literal["push", "seal"],
) -> bool:
    """Shows the preview and asks. After a yes, remembers what it allows."""
    if outgoing.extract.sessions:
        preview.show(outgoing, pairing, purpose)
        preview.show_left_out(request.selection.excluded, outgoing.automated)
        if request.show:
            preview.show_every_word(outgoing)
        if not (request.yes or confirm_or_show("preview-ask", lambda: preview.show_every_word(outgoing))):
            warn("preview-declined")
            return False
    choices.approve(filter(is_project, (name for real in outgoing.real_names.values() for name in real)))
    choices.choose(without(request.projects, choices.excluded))
    if request.all_projects:
        choices.only, choices.all_projects = [], True
    choices.save()
    return True


def _day(at: datetime) -> str:
    return f"{at.astimezone():%Y-%m-%d}"


def _check_replaceable(path: Path) -> None:
    if path.exists() and not (path.is_file() and _is_sealed_or_empty(path)):
        raise CommandError("seal-would-overwrite", path=str(path))


def _is_sealed_or_empty(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(64)
    return not start or seal.is_sealed(start)
