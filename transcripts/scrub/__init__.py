"""Replaces secrets and personal data with stable placeholders. See docs/scrubbing.md."""

from transcripts.scrub.handles import Workspace
from transcripts.scrub.kinds import DROPPED, KINDS, PERSONAL_KINDS, SECRET_KINDS, may_stand_for, placeholders
from transcripts.scrub.scrubber import Scrubbed, ScrubbedTexts, Scrubber

__all__ = [
    "DROPPED",
    "KINDS",
    "PERSONAL_KINDS",
    "SECRET_KINDS",
    "Scrubbed",
    "ScrubbedTexts",
    "Scrubber",
    "Workspace",
    "may_stand_for",
    "placeholders",
]
