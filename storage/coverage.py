"""Which turns the person's retros have reviewed.

A log of any age can be sent again, so a retro's keys stay as long as the retro. They are opened only for
turns that are old enough to be among them.
"""

from collections.abc import Collection, Iterable
from datetime import datetime

from msgspec import Struct

from storage.records.retro import Retro
from storage.records.upload import Upload
from storage.vault import Vault
from transcripts.session import HISTORY, Session


class Turns(Struct):
    keys: list[str]
    until: datetime | None  # the time of the last one, if all have one

    @classmethod
    def of(cls, sessions: Iterable[Session]) -> "Turns":
        turns = [turn for session in sessions for turn in session.turns]
        times = [turn.at for turn in turns]
        until = None if None in times else max(filter(None, times), default=None)
        return cls([turn.key for turn in turns], until)


async def keys_by_retro(vault: Vault, sessions: Iterable[Session]) -> dict[str, list[str]]:
    """Returns the covered keys of each retro that may have reviewed a turn of these sessions."""
    sessions = list(sessions)
    by_retro = await _keys_since(vault, [turn.at for session in sessions for turn in session.turns])
    # A session that a retro read on this computer may return from the agent's history, under other keys.
    listed = {vault.key.fingerprint(one.id.encode()): one for one in sessions if one.via == HISTORY}
    if listed and (earlier := await vault.upload_keys.find(listed)):
        retro_of = {key: retro for retro, keys in by_retro.items() for key in keys}
        for id, stored in earlier.items():
            keys = [turn.key for turn in listed[id].turns]
            retro = next((retro_of[key] for key in stored if key in retro_of), None)
            if retro and stored[0] not in keys:
                by_retro[retro] = [*by_retro[retro], *keys]
    return by_retro


async def _keys_since(vault: Vault, times: list[datetime | None]) -> dict[str, list[str]]:
    if not times:
        return {}
    if None in times:
        return await vault.covered.find()
    earliest = min(filter(None, times))
    heads = (await vault.retro_heads.find()).values()
    return await vault.covered.find(
        [head.id for head in heads if head.covered_until is None or head.covered_until >= earliest]
    )


async def covered_keys(vault: Vault, sessions: Iterable[Session], except_by: str = "") -> set[str]:
    """Returns a set of covered keys that includes those of these sessions."""
    by_retro = await keys_by_retro(vault, sessions)
    return {key for retro, keys in by_retro.items() if retro != except_by for key in keys}


async def cover(vault: Vault, retro: Retro, turns: Turns) -> None:
    """Records that the retro has reviewed these turns. The caller saves the retro."""
    retro.covered_until = turns.until
    vault.covered.put(retro.id, turns.keys)
    await mark_reviewed(vault, set(turns.keys))


async def mark_reviewed(vault: Vault, keys: Collection[str]) -> None:
    """Takes these keys off the private uploads' lists of unreviewed prompts."""
    for upload in (await vault.uploads.find()).values() if keys else ():
        if any(key in keys for key in unreviewed_prompts([upload])):
            for entry in upload.sessions:
                entry.unreviewed = [key for key in entry.unreviewed if key not in keys]
            vault.uploads.replace(upload.id, upload)


def unreviewed_prompts(uploads: Iterable[Upload]) -> set[str]:
    """Returns the keys of the prompts in these private uploads that wait for a retro."""
    return {key for upload in uploads for entry in upload.sessions for key in entry.unreviewed}
