"""The sample retro that a person is trying out."""

from msgspec import Struct

from coach.memory.items import Memory
from storage.records.retro import Retro


class Sample(Struct):
    """A retro with a memory of its own, so that nothing decided in it reaches the person's."""

    retro: Retro
    memory: Memory
