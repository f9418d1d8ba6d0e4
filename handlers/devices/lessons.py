"""The lessons that go to a laptop with the answer to its push, and what it says became of them."""

import secrets
from collections.abc import Mapping

import msgspec

from coach.lessons import lines
from coach.memory.items import Memory
from handlers.core.events import Command, Envelope
from storage.devices import Device
from storage.lessons import ledger_in
from storage.queue import inbox
from storage.vault import Vault
from transcripts.seal import Landed, Proposal

_COMMANDS: dict[Landed, str] = {
    "hook": "lessons landed {}",
    "line": "lessons landed {} as line",
    "undone": "lessons undo {}",
}


async def proposals(vault: Vault, memory: Memory) -> list[Proposal]:
    """Returns the lessons last proposed that have not landed, and the accepted lines not yet found."""
    ledger = await ledger_in(vault)
    waiting = {"", *(theme.id for theme in ledger.waiting())}
    advice = [
        Proposal(project=lines.project_of(tracked.recommendation), rule=line, agent=tracked.agent)
        for tracked in memory.accepted
        if (line := tracked.recommendation.suggested) and not (tracked.line and tracked.line.found)
    ]
    return [*(each.proposal for each in ledger.for_laptop if each.proposal.theme_id in waiting), *advice]


async def note_landings(vault: Vault, device: Device, landings: Mapping[str, Landed]) -> None:
    """Queues them as the person's commands, since only their own queue may write to their ledger."""
    for theme in (await ledger_in(vault)).themes if landings else ():
        if (landed := landings.get(theme.id)) and (theme.landings or landed != "undone"):
            command = Command(_COMMANDS[landed].format(theme.id))
            envelope = Envelope(command, secrets.token_hex(8), is_interpreted=True)
            inbox.add(vault, device.platform, device.account, msgspec.json.encode(envelope))
