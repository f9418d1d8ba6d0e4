"""The `agent` commands: install the timer and the hook, show their state, and remove them."""

import os
from datetime import datetime
from pathlib import Path

from bot.laptop import client, hook, service_managers, waiting_lessons
from bot.laptop.scheduled import VARIABLES
from bot.laptop.state import Agent, Pairing, Progress
from bot.local.choices import Choices, among, without
from bot.local.console import tell, warn


def install(paths: list[Path], notes_dir: Path | None, *, all_projects: bool) -> None:
    pairing, agent, choices = Pairing.load(), Agent.load(), Choices.load()
    client.address(pairing)
    choices.keep_terms()
    if all_projects:
        choices.only, choices.all_projects = [], True
    choices.save()
    if notes_dir:
        agent.keep_notes_in(notes_dir)
    agent.paths = [str(path.absolute()) for path in paths] or agent.paths
    agent.variables = {name: os.environ[name] for name in VARIABLES if name in os.environ}
    agent.save()  # also serves a cron job, should there be no service manager

    timer = service_managers.for_this_system()
    path = timer.path()
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        timer.install(path)
    except Exception:
        if agent.timer is None:
            timer.uninstall(path)
        raise
    if agent.timer and Path(agent.timer).name != path.name:
        timer.uninstall(Path(agent.timer))
    agent.timer = str(path)
    agent.save()
    hook.refresh(agent)
    tell("agent-installed", **pairing.receiver)
    if not (choices.approved or choices.all_projects):
        warn("agent-nothing-approved")


def uninstall() -> None:
    agent = Agent.load()
    if agent.timer:
        service_managers.for_this_system().uninstall(Path(agent.timer))
    agent.timer, agent.variables, agent.paths = None, None, []
    agent.save()
    hook.uninstall(agent)
    agent.save()
    tell("agent-uninstalled")


def set_hook(*, wanted: bool) -> None:
    agent = Agent.load()
    if wanted:
        tell("hook-installed", path=str(hook.install(agent)))
    else:
        hook.uninstall(agent)
        tell("hook-removed")
    agent.save()


def show_status() -> None:
    pairing, agent, progress = Pairing.find(), Agent.load(), Progress.load()
    if pairing is None:
        tell("device-not-paired")
    else:
        tell("agent-paired" if pairing.registered else "agent-paired-offline", **pairing.receiver)
    if agent.timer:
        is_active = service_managers.for_this_system().is_active(Path(agent.timer))
        tell("agent-timer-on" if is_active else "agent-timer-stopped")
    else:
        tell("agent-timer-off")
    tell("agent-synced" if progress.synced_at else "agent-never-synced", at=_local_time(progress.synced_at))
    if progress.trouble:
        tell("agent-trouble", why=progress.trouble)
    if progress.lost_turns != "none":
        tell("push-lost-wait")
    if progress.ask_from:
        tell("agent-older", start=_local_time(progress.due_from))
    show_next_retro()
    tell("agent-notes" if agent.notes_dir else "agent-no-notes", path=str(agent.notes_dir))
    tell("agent-hook-on" if hook.is_installed(agent) else "agent-hook-off")
    if waiting := waiting_lessons.notice():
        tell("plain", text=waiting)
    show_choices()


def show_next_retro() -> None:
    if next_retro := Progress.load().next_retro:
        tell("agent-next-retro", at=_local_time(next_retro))


def show_choices() -> None:
    choices, progress = Choices.load(), Progress.load()
    waiting = [
        name
        for name in progress.waiting
        if not (choices.sends_unattended(name) or among(name, choices.excluded))
    ]
    lists = {
        "only": choices.only,
        "excluded": choices.excluded,
        "included": choices.included,
        "look-alikes": without(progress.look_alikes, [*choices.included, *choices.excluded]),
        "approved": choices.approved,
        "waiting": waiting,
    }
    for kind, names in lists.items():
        if names:
            tell(f"projects-{kind}", names=", ".join(sorted(names)))
    tell("projects-new-sent" if choices.all_projects and not choices.only else "projects-new-wait")
    if choices.prompts_only:
        tell("projects-prompts-only")
    if choices.terms:
        tell("projects-terms", count=len(choices.terms))


def _local_time(at: datetime | None) -> str:
    return f"{at.astimezone():%Y-%m-%d %H:%M}" if at else ""
