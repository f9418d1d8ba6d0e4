"""Sends an extract part by part, and keeps what the bot sends back."""

import hashlib
from datetime import datetime, timedelta
from pathlib import Path

from bot.laptop import client, parts
from bot.laptop.gather import mark_sent
from bot.laptop.state import Advice, Agent, Pairing, Progress, Sent, now
from bot.terminal.notes_folder import save
from coach_prompts.words import Words
from handlers.messages import Attachment
from transcripts import seal
from transcripts.controls import printable
from transcripts.extract import Extract
from transcripts.limits import MB

PART_BYTES = 4 * MB  # before compression: what the bot scrubs while one request waits
# Each run looks this far behind the last, for a log that was written late.
_OVERLAP = timedelta(days=2)
_REMEMBERED_DAYS = 120  # after that, only a period given by hand reads a turn again


def send(extract: Extract, pairing: Pairing, sent: Sent, progress: Progress) -> list[Path]:
    """A part counts as sent once the bot has answered for it. Gives the notes that were written."""
    today, agent = now().toordinal(), Agent.load()
    try:
        for sessions, data in parts.split(extract, _pack) if extract.sessions else ():
            client.ask(pairing, "push", data)
            mark_sent(sent, sessions, today)
        folder = Path(agent.notes_dir) if agent.notes_dir else None
        reply = client.ask(pairing, "push", notes_held=agent.notes_held if folder else None)
    finally:
        sent.turns = {key: one for key, one in sent.turns.items() if today - one[1] <= _REMEMBERED_DAYS}
        sent.save()
        pairing.save()
    progress.synced_at, progress.next_retro, progress.trouble = now(), reply.next_retro, ""
    progress.save()
    _keep_advice(reply.advice)
    return [_keep_note(note, folder, agent) for note in reply.notes] if folder else []


def caught_up(progress: Progress, read_at: datetime, held_back: list[str]) -> None:
    """After a push of all that was due. What was held back stays due from when it first was."""
    since = progress.due_from or read_at
    progress.waiting |= {name: progress.waiting.get(name, since) for name in held_back}
    progress.due_from = min(max(since, read_at - _OVERLAP), read_at)
    progress.save()


def _pack(data: bytes, last: bool) -> bytes | None:
    return data if len(data) <= (seal.SEALED_BYTES - MB if last else PART_BYTES) else None


def _keep_advice(advice: list[str]) -> None:
    lines = [f"- {' '.join(printable(text).split())}" for text in advice]
    Advice(message="\n".join([Words().text("advice-title"), *lines]) if lines else "").save()


def _keep_note(note: seal.Note, folder: Path, agent: Agent) -> Path:
    """Each version is fetched once, so notes that the person edits, moves or deletes do not come back."""
    name = Path(note.name.replace("\\", "/")).name.lstrip(".").removesuffix(".md") + ".md"
    path = save(Attachment(name, note.text, note.earlier), folder)
    agent.notes_held.append(hashlib.sha256(note.text.encode()).hexdigest())
    agent.save()
    return path
