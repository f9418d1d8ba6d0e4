"""Keeps the lessons that the bot sent with a push. A push only stores them, and applies none."""

import hashlib
import re

import msgspec

from bot.laptop.state import Received
from coach_prompts.texts import Catalogue
from transcripts.controls import printable
from transcripts.seal import Proposal

_MAX_WAITING = 100
_MAX_RULE_LENGTH = 500


def keep(proposals: list[Proposal]) -> None:
    """Stores them in place of the earlier ones, once the bot has heard what became of those."""
    received = Received.load()
    new = {
        id_of(each): each for each in proposals if _is_sound(each) and id_of(each) not in received.answered
    }
    received.waiting, received.landings = list(new.values())[:_MAX_WAITING], {}
    received.save()


def notice() -> str:
    """Returns the line that says what waits, or nothing."""
    waiting = Received.load().waiting
    projects = printable(", ".join(sorted({proposal.project for proposal in waiting})))
    return Catalogue().text("received-waiting", count=len(waiting), projects=projects) if waiting else ""


def _is_sound(proposal: Proposal) -> bool:
    names = (proposal.name, proposal.theme_id)
    has_plain_names = all(re.fullmatch(r"\w{0,60}", name) and name == name.lower() for name in names)
    return has_plain_names and 0 < len(proposal.rule) <= _MAX_RULE_LENGTH


def id_of(proposal: Proposal) -> str:
    """The same for a lesson that a model has only reworded."""
    parts = [proposal.project, proposal.name or proposal.rule, proposal.template, proposal.value]
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:16]
