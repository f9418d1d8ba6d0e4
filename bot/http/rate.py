"""How much one sender may bring in a span of time."""

import time
from collections import Counter


class Rate:
    """All counts start again together, so that memory is bounded by one span's senders."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._used: Counter[str] = Counter()
        self._since = time.monotonic()

    def allows(self, sender: str, amount: int = 1) -> bool:
        if (now := time.monotonic()) - self._since >= self._seconds:
            self._used, self._since = Counter(), now
        if self._used[sender] + amount > self._most:
            return False
        self._used[sender] += amount
        return True
