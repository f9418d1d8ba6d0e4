"""The chat messages that something is still held from, so that a missed deletion can be looked for."""

from dataclasses import dataclass

import msgspec

from coach.memory.items import Memory
from handlers.core.context import profile_in
from handlers.core.events import Envelope, Said
from storage.queue import outbox
from storage.vault import OWN, Vault


@dataclass(frozen=True)
class HeldMessages:
    # Each message's id, with the ids of its files that are held. An id may also be one of our own.
    files_by_message: dict[str, set[str]]
    threads: list[str]  # the retros' first messages, under which any of them may stand


async def held_messages(vault: Vault) -> HeldMessages:
    memory, retros = await vault.memories.get(OWN) or Memory(), await vault.retro_heads.find()
    awaiting_consent = [
        msgspec.json.decode(body, type=Envelope).event for body in (await profile_in(vault)).held
    ]
    refs = [
        *(ref for retro in retros.values() for ref in retro.messages),
        *(item.source for item in memory.items),
        *(period.source for period in memory.periods),
        *(event.ref for event in awaiting_consent if isinstance(event, Said)),
    ]
    files: dict[str, set[str]] = {ref: set() for ref in refs if ref}
    for origin in (await vault.origins.find()).values():
        for copy in origin.copies:
            files.setdefault(copy.message, set()).update(filter(None, [copy.file]))  # pasted text has none
    threads = [await outbox.ref_of(vault, retro.id) for retro in retros.values() if retro.is_discussed]
    return HeldMessages(files, [thread for thread in threads if thread])
