"""Sends one repository's instruction files to the bot, once, after a yes that is typed."""

from pathlib import Path

import click
import msgspec

from bot.errors import CommandError
from bot.laptop import client
from bot.laptop.state import Pairing
from bot.local import repository
from bot.local.choices import Choices, refuse_excluded
from bot.local.console import confirm_or_show, tell, warn
from bot.local.scrubbing import local_scrubber
from coach.lessons.guides import Guides, has_placeholder
from coach.lessons.paths import UNREAD
from transcripts import seal
from transcripts.controls import printable
from transcripts.draft import Draft
from transcripts.exclusion.folders import Exclusions
from transcripts.limits import MB
from transcripts.scrub import DROPPED, Scrubber


def send(root: Path, project: str) -> None:
    pairing, scrubber = Pairing.load(), local_scrubber()
    client.address(pairing)
    _refuse_excluded(root.resolve(), project)
    real = repository.instruction_files(root) | repository.user_level_files(root)
    sent = seal.Instructions(scrubber.text(project).text, _scrubbed(real, scrubber))
    data = msgspec.json.encode(sent)
    if len(data) > seal.INSTRUCTIONS_BYTES:
        raise CommandError("lessons-send-too-large", most=seal.INSTRUCTIONS_BYTES // MB)
    warn("lessons-send-preview", project=sent.project, **pairing.receiver)
    for path, text in sent.files.items():
        warn("lessons-send-file", path=path, characters=len(text.replace(UNREAD, "")))
    if not confirm_or_show("lessons-send-ask", lambda: _show(sent)):
        warn("lessons-send-declined")
        return
    try:
        client.ask(pairing, "instructions", data)
    finally:
        pairing.save()
    tell("lessons-sent")


def _refuse_excluded(root: Path, project: str) -> None:
    choices, here = Choices.load(), Draft("", folder=str(root))
    exclusions = Exclusions(choices.selection())
    refuse_excluded([project, exclusions.project_of(here) or root.name], choices.excluded)
    if look_alike := exclusions.look_alike(here):
        raise CommandError("projects-look-alikes", names=look_alike)


def _scrubbed(real: dict[str, str], scrubber: Scrubber) -> dict[str, str]:
    """Returns the files scrubbed. Each changed line has a placeholder, so that no diff will touch it."""
    guides = Guides(real, scrubber)
    files = dict.fromkeys(guides.unread, UNREAD)
    for path, text in guides.real.items():
        unchanged = set(text.split("\n"))
        lines = guides.shown[path].split("\n")
        files[path] = "\n".join(
            line if line in unchanged or has_placeholder(line) else f"{DROPPED} {line}" for line in lines
        )
    return files


def _show(sent: seal.Instructions) -> None:
    for path, text in sent.files.items():
        click.echo(printable(f"==> {path}\n{text}\n").encode())
