"""What a sentence was found to ask for, by the model or by the classifier."""

from collections.abc import Sequence
from dataclasses import dataclass

from handlers.core.entry import Entry


@dataclass(frozen=True)
class Intent:
    commands: Sequence[str] = ()
    items: Sequence[str] = ()  # of the FAQ
    likely: Sequence[Entry] = ()  # what else it may have meant
    is_doubtful: bool = False  # such a guess is wrong about one time in three

    @property
    def is_understood(self) -> bool:
        return bool(self.commands or self.items)
