"""Turns alarms that are due into events. Any number of processes may tick: the inbox takes each once."""

import msgspec

from coach.models.urgency import Urgency
from handlers.events import Alarm, Envelope
from handlers.services import Services
from storage import alarms, inbox, outbox, people

SECONDS = 15
# Slack opens 50 private chats a minute.
MOST_AT_ONCE = 12


async def tick(services: Services) -> None:
    for alarm in await alarms.ringing(services.database, services.platforms, MOST_AT_ONCE):
        if vault := await people.open_vault(services.database, alarm.person):
            body = msgspec.json.encode(Envelope(Alarm(), outbox.new_slot()))
            inbox.add(
                vault, alarm.platform, alarm.account, body, key=f"alarm:{alarm.at}", urgency=Urgency.BULK
            )
            alarms.silence(vault, alarm)
            await inbox.commit_once(vault)
    services.committed()
