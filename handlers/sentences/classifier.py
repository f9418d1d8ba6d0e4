"""Scores a sentence for each label of the catalogue's examples, with the weights that `training.py` made."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from handlers.sentences.features import SHARES, features_of

WEIGHTS = files("handlers.sentences") / "weights.npz"


def scores_of(text: str) -> dict[str, float]:
    """Returns each label's score: about 1 for one of its own examples, and -1 for another label's."""
    stored = load()
    known, starts, scores = stored["features"], stored["starts"], stored["intercepts"].copy()
    kinds = features_of(text)
    rows = {one: min(int(known.searchsorted(one)), len(known) - 1) for kind in kinds for one in kind}
    rows = {one: row for one, row in rows.items() if known[row] == one}
    counts = {one: int(stored["counts"][row]) for one, row in rows.items()}
    for one, value in weighted(kinds, counts, int(stored["examples"])):
        if one in rows:
            own = slice(starts[rows[one]], starts[rows[one] + 1])
            scores[stored["columns"][own]] += value * stored["step"] * stored["weights"][own]
    return dict(zip(stored["labels"].tolist(), scores.tolist(), strict=True))


def weighted(kinds: list[set[int]], counts: Mapping[int, int], examples: int) -> Iterator[tuple[int, float]]:
    """Yields each feature with its value, which is the higher the fewer examples have it (TF-IDF).

    A feature that no example has still takes its share, so a sentence of unknown words scores low.
    """
    for share, kind in zip(SHARES, kinds, strict=True):
        rarity = {one: 1 + math.log((1 + examples) / (1 + counts.get(one, 0))) for one in sorted(kind)}
        length = math.hypot(*rarity.values())
        yield from ((one, share * value / length) for one, value in rarity.items())


@cache
def load() -> dict[str, Any]:
    import numpy  # only a sentence pays for it

    with WEIGHTS.open("rb") as file:
        stored = dict(numpy.load(file))
    return stored | {"starts": numpy.append(0, stored["sizes"].cumsum(dtype=int))}
