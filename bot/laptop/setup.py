"""`setup`: pairs, previews, asks, pushes and schedules. It can be run again after any step has failed."""

from pathlib import Path

from bot.errors import CommandError
from bot.laptop import agent, client, pairing, push
from bot.laptop.state import Pairing
from bot.local import logs
from bot.local.console import tell, warn

_NO_PUSHES = ("device-no-listener", "device-bot-is-private", "device-plain-http")


def pair(code: str, name: str | None) -> None:
    """Pairs, unless this very code has paired this computer. Raises Unreachable if the bot takes pushes."""
    earlier = Pairing.find()
    if earlier and earlier.registered and earlier.code == pairing.read_code(code):
        return
    paired, offline = pairing.pair(code, name or (earlier.name if earlier else pairing.computer_name()))
    if offline and offline.key not in _NO_PUSHES:
        warn("laptop-setup-again")
        raise offline
    tell("pair-done", name=paired.name, **paired.receiver)


def hand_over(request: push.Request) -> None:
    """Pushes and installs the timer, or seals a file if the bot takes no pushes."""
    takes_pushes, has_logs = _takes_pushes(Pairing.load()), logs.find(request.selection)
    if not has_logs:
        warn("laptop-setup-no-logs")
    if not takes_pushes:
        warn("laptop-setup-seal")
        if has_logs:
            push.seal_to(Path.home() / "week.sealed", request)
        return
    if has_logs:
        warn("laptop-setup-push")
        if not push.push(request):
            warn("laptop-setup-declined")
            return
    agent.install([], None, all_projects=False)
    agent.show_next_retro()


def _takes_pushes(paired: Pairing) -> bool:
    try:
        client.address(paired)
        if not paired.registered:
            client.ask(paired, "pair")
            paired.save()
    except CommandError as error:
        if error.key in _NO_PUSHES:
            return False
        raise
    return True
