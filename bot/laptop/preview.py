"""Shows what a push or a sealed file would hold."""

from collections.abc import Sequence
from typing import Literal

import click

from bot.laptop.gather import Outgoing
from bot.laptop.state import Pairing
from bot.local.console import warn
from coach_prompts.texts import Catalogue
from reports.extract import listing


def show(outgoing: Outgoing, pairing: Pairing, purpose: Literal["push", "seal"]) -> None:
    extract = outgoing.extract
    warn(f"preview-{purpose}", url=str(pairing.code.url), **pairing.receiver)
    for project, real in outgoing.real_names.items():
        sessions = [session for session in extract.sessions if session.project == project]
        name = project
        if real and real != [project]:
            name = Catalogue().text("preview-renamed", real=", ".join(real), name=project)
        prompts = sum(len(session.prompts) for session in sessions)
        warn("preview-project", name=name, sessions=len(sessions), prompts=prompts)
    roles = [turn.role for session in extract.sessions for turn in session.turns]
    if set(roles) == {"human"}:
        warn("preview-prompts-only")
    else:
        warn("preview-also", replies=roles.count("agent"), calls=roles.count("tool"))
    if extract.redacted:
        kinds = ", ".join(f"{kind} ({count})" for kind, count in extract.redacted.items())
        warn("extract-redacted", kinds=kinds)
    else:
        warn("preview-nothing-redacted")


def show_left_out(excluded: Sequence[str], automated: int) -> None:
    if excluded:
        warn("preview-excluded", count=len(excluded))
    if automated:
        warn("extract-automated", count=automated)


def show_every_word(outgoing: Outgoing) -> None:
    click.echo(listing(outgoing.extract, Catalogue(), full=True).encode(), nl=False)
