"""A person's model answers and what they cost."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa

from storage.queue import attempts
from storage.tables import spending
from storage.vault import Vault


@dataclass(frozen=True)
class StoredAnswerCache:
    vault: Vault
    keep: timedelta | None  # None: no answer is kept or reused, though spending still counts
    reuse: bool = True  # false to ask again for an answer that was of no use

    async def recall(self, key: str) -> str | None:
        return await self.vault.answers.get(self._id(key)) if self.keep and self.reuse else None

    async def record(self, key: str, answer: str | None, usd: float) -> None:
        vault = self.vault.fresh()
        if answer and self.keep:
            vault.answers.put(self._id(key), answer, self.keep)
            attempts.note_progress(vault)
        if usd:
            vault.stage(spending.insert().values(person_id=vault.person, month=self._month(), usd=usd))
        await vault.commit()

    async def remove(self, keys: Iterable[str]) -> None:
        vault = self.vault.fresh()
        for key in keys:
            vault.answers.remove(self._id(key))
        await vault.commit()

    async def spent_this_month(self) -> float:
        total = sa.select(sa.func.sum(spending.c.usd)).filter_by(
            person_id=self.vault.person, month=self._month()
        )
        return float((await self.vault.database.rows(total))[0][0] or 0)

    def _id(self, key: str) -> str:
        return self.vault.key.fingerprint(key.encode())

    def _month(self) -> str:
        return f"{self.vault.database.clock():%Y-%m}"
