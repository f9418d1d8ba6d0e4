"""Turns alarms that are due into events. Any number of processes may tick: the inbox takes each once."""

import msgspec

from coach.models.urgency import Urgency
from handlers.events import Alarm, Envelope
from handlers.services import Services
from storage import alarms, inbox, outbox, people

# A server takes one alarm a tick: Slack opens 50 private chats a minute, and bursts would hold up replies.
SECONDS = 60 / 48


async def tick(services: Services, most: int | None = None) -> None:
    for alarm in await alarms.ringing(services.database, services.platforms, most):
        if vault := await people.open_vault(services.database, alarm.person):
            body = msgspec.json.encode(Envelope(Alarm(), outbox.new_slot()))
            inbox.add(vault, alarm.platform, alarm.account, body, f"alarm:{alarm.at}", urgency=Urgency.BULK)
            alarms.silence(vault, alarm)
            if not await inbox.commit_once(vault):
                # It has rung already, and must not stay at the head of the line.
                alarms.silence(vault, alarm)
                await vault.commit()
            services.committed()
