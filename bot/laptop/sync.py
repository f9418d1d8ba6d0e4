"""Sends an extract part by part, and keeps what the bot sends back."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.laptop import client, parts, waiting_lessons
from bot.laptop.sent import SentRecord, open_sent
from bot.laptop.sent import path as sent_path
from bot.laptop.state import FIRST_PUSH, Advice, Agent, Pairing, Progress, Received, now
from bot.laptop.upgrade import OldSent, convert
from bot.local.choices import Choices
from bot.local.notes_folder import save
from coach_prompts.texts import Catalogue
from handlers.core.messages import Attachment
from transcripts import seal
from transcripts.controls import printable
from transcripts.extract import Extract
from transcripts.files.reader import Survey
from transcripts.limits import MB

MAX_PART_BYTES = 4 * MB  # before compression: what the bot scrubs while one request waits


@contextmanager
def open_record(pairing: Pairing, progress: Progress) -> Iterator[SentRecord]:
    """Yields the record of what was sent, and brings `progress` into step with it."""
    old, is_lost = OldSent.find(), not sent_path().exists()
    progress.due_from = progress.due_from or now() - FIRST_PUSH
    if is_lost and progress.synced_at and not old:
        progress.ask_before(progress.synced_at)
        progress.save()
    with open_sent() as sent:
        if old:
            convert(old, sent, progress, pairing)
        yield sent


def send(
    extract: Extract, pairing: Pairing, sent: SentRecord, progress: Progress, *, were_lost: bool = False
) -> list[seal.Note]:
    """Sends the extract and returns the new notes. A part counts as sent once the bot has answered.

    With `were_lost`, the turns go as new ones. The bot ignores an update of a turn that it does not hold.
    """
    agent = Agent.load()
    try:
        for sessions, data in parts.split(extract, _pack) if extract.sessions else ():
            updates = [turn.key for session in sessions for turn in session.turns if sent.has(turn)]
            client.ask(pairing, "push", data, updates=() if were_lost else updates)
            _note_restore(pairing, sent, progress)
            pairing.last_push = pairing.sequence
            pairing.save()
            sent.add(sessions, pairing.sequence)
            if were_lost:
                sent.unmark_lost(sessions)
        notes_held = agent.notes_held if agent.notes_dir else None
        reply = client.ask(pairing, "push", notes_held=notes_held, landings=Received.load().landings)
        _note_restore(pairing, sent, progress)
        if extract.sessions:
            # A backup may hold a request's number and not yet its turns. If it holds the next, it has both.
            pairing.last_push = pairing.sequence
    finally:
        pairing.save()
    latest = max(reply.now or now(), pairing.code.expires_at)
    if progress.due_from and progress.due_from > latest:  # it was set while this clock was ahead
        progress.due_from, progress.ask_from = latest, progress.ask_from or pairing.first_due
    progress.synced_at, progress.next_retro, progress.trouble = now(), reply.next_retro, ""
    progress.save()
    _keep_advice(reply.advice)
    waiting_lessons.keep(reply.lessons)
    return reply.notes


def _note_restore(pairing: Pairing, sent: SentRecord, progress: Progress) -> None:
    """If the bot has said that it was restored, marks what was sent since as lost."""
    if pairing.restored_to is not None:
        sent.mark_lost(pairing.restored_to)
        progress.lost_turns = "untold" if sent.lost_keys() else "none"
        progress.save()
        pairing.restored_to = None


def tell_of_lost_turns(pairing: Pairing, progress: Progress) -> None:
    """Has the bot tell the person, once, that turns which it lost wait for their yes."""
    if progress.lost_turns == "untold":
        try:
            client.ask(pairing, "pair", has_lost_turns=True)
        finally:
            pairing.save()
        progress.lost_turns = "told"
        progress.save()


def record_full_push(progress: Progress, choices: Choices, survey: Survey, *, read_all: bool) -> None:
    """Records that all that was due has been pushed. `read_all`: no log was skipped as unchanged."""
    progress.look_alikes = sorted(survey.look_alikes.union(() if read_all else progress.look_alikes))
    progress.only, progress.excluded = choices.only, choices.excluded
    progress.prompts_only = choices.prompts_only
    progress.save()


def keep_notes(notes: list[seal.Note]) -> list[Path]:
    """Saves the notes and returns their paths. Call it last, so that a bad folder holds up no log."""
    agent = Agent.load()
    return [_keep_note(note, Path(agent.notes_dir), agent) for note in notes] if agent.notes_dir else []


def _pack(data: bytes, last: bool) -> bytes | None:
    return data if len(data) <= (seal.SEALED_BYTES - MB if last else MAX_PART_BYTES) else None


def _keep_advice(advice: list[str]) -> None:
    lines = [f"- {' '.join(printable(text).split())}" for text in advice]
    Advice(message="\n".join([Catalogue().text("advice-title"), *lines]) if lines else "").save()


def _keep_note(note: seal.Note, folder: Path, agent: Agent) -> Path:
    """Saves one note and records its version. Notes that the person edits or deletes do not come back."""
    name = Path(note.name.replace("\\", "/")).name.lstrip(".").removesuffix(".md") + ".md"
    path = save(Attachment(name, note.text, note.earlier), folder)
    agent.notes_held.append(hashlib.sha256(note.text.encode()).hexdigest())
    agent.save()
    return path
