"""Tells people of a restore. Only they know what they sent, corrected or withdrew after the backup."""

from collections.abc import Collection

from bot.platforms import PLATFORMS
from coach_prompts.texts import Catalogue
from handlers.core.context import profile_in, queue_message
from handlers.core.events import Identity
from handlers.core.messages import Message, Paragraph
from storage import devices, people
from storage.database import Database
from storage.groups import groups
from storage.vault import Vault


async def tell_everyone(
    database: Database, catalogue: Catalogue, at: str, were_waiting: Collection[str]
) -> int:
    """Queues the notice for everyone, and returns how many. The messages go out when the bot starts."""
    told = 0
    for platform in PLATFORMS:
        for account in await people.accounts_on(database, platform):
            vault = await people.vault_of(database, platform, account)
            profile = await profile_in(vault)
            if profile.agreed_to is None:
                continue
            own = catalogue.in_language(profile.language)
            lines = [own.spans("restored-notice", at=at)]
            if vault.person in were_waiting:
                lines.append(own.spans("restored-retry"))
            if any(device.pushes for device in await devices.devices_of(vault)):
                lines.append(own.spans("restored-push-again"))
            lines += [own.spans(f"restored-{kind}-invite") for kind in await _kinds_led(vault)]
            queue_message(vault, Identity(platform, account), Message([Paragraph(line) for line in lines]))
            await vault.commit()
            told += 1
    return told


async def _kinds_led(vault: Vault) -> list[str]:
    """Returns the kinds of group that the person leads or reviews."""
    led = await groups.members(vault.database, person_id=vault.person, role="reviewer")
    return sorted({group.kind for one in led for group in await groups.find(vault.database, id=one.group)})
