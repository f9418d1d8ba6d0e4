"""Joins this computer to one account at one bot."""

import platform

from bot.errors import CommandError
from bot.laptop import client, sent
from bot.laptop.state import Advice, Pairing, Progress, Received, now
from bot.laptop.upgrade import OldSent
from bot.local.choices import Choices
from transcripts import seal


def pair(text: str, name: str) -> tuple[Pairing, client.Unreachable | None]:
    """Returns the new pairing, and the reason if the bot was not reached.

    A refused code leaves an earlier pairing as it is.
    """
    code = read_code(text)
    earlier, choices = Pairing.find(), Choices.load()
    if earlier and earlier.code == code:
        if earlier.registered:
            raise CommandError("refused-code-used")
        pairing = earlier  # the bot may have registered these keys, and its answer been lost
    else:
        pairing = Pairing(code=code, keys=seal.Keys.generate(), name=name[:200])
        if earlier and earlier.code.bot_key == code.bot_key:
            pairing.replaces = seal.device_id(earlier.keys.signer)
        if earlier and _same_receiver(earlier.code, code):
            # The record of sent turns stays, and goes by these numbers.
            pairing.sequence, pairing.last_push = earlier.sequence, earlier.last_push
            pairing.restored_to = earlier.restored_to

    offline, reply = None, seal.Reply()
    try:
        reply = client.ask(pairing, "pair")
    except client.Refusal as refusal:
        raise CommandError(refusal.key, 3 if refusal.cause == "too_fast" else 2, **refusal.values) from None
    except client.Unreachable as error:
        if pairing is not earlier and now() >= code.expires_at:
            raise CommandError("pair-expired-here", now=f"{now().astimezone():%Y-%m-%d %H:%M}") from None
        offline = error

    progress = Progress.load()
    if reply.account_is_new or not (earlier and _same_receiver(earlier.code, code)):
        # A yes to sending was a yes to one receiver. A no holds for all.
        progress, choices.approved, choices.all_projects = Progress(), [], False
        pairing.last_push, pairing.restored_to = 0, None
        choices.save()
        Advice().save()
        Received().save()
        for record in (sent.path(), OldSent.path()):
            record.unlink(missing_ok=True)
    if not (progress.due_from and progress.synced_at):
        progress.due_from = min(progress.due_from or pairing.first_due, pairing.first_due)
    progress.next_retro, progress.trouble = reply.next_retro, ""
    progress.save()
    pairing.save()
    return pairing, offline


def read_code(text: str) -> seal.Code:
    try:
        code = seal.read_code(text)
    except ValueError:
        raise CommandError("pair-bad-code") from None
    if code.version > seal.PINNED_CODE_VERSION:
        raise CommandError("pair-newer")
    return code


def computer_name() -> str:
    return platform.node().partition(".")[0]


def _same_receiver(one: seal.Code, other: seal.Code) -> bool:
    return (one.bot_key, one.platform, one.account) == (other.bot_key, other.platform, other.account)
