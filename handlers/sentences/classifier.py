"""Scores a sentence for each label of the catalogue's examples, with the weights that `training.py` made."""

import math
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any
from zlib import crc32

from handlers.sentences.features import KINDS

WEIGHTS = files("handlers.sentences") / "weights.npz"
_SHARE_OF_SECTION = 0.4


def scores_of(features: list[set[int]], section: str) -> dict[str, float]:
    """Returns each label's score: about 1 for one of its own examples, and -1 for another label's."""
    stored = load()
    known, starts, scores = stored["features"], stored["starts"], stored["intercepts"].copy()

    def row_of(feature: int) -> int | None:
        row = int(known.searchsorted(known.dtype.type(feature)))
        return row if row < len(known) and known[row] == feature else None

    def count_of(feature: int) -> int:
        return 0 if (row := row_of(feature)) is None else int(stored["counts"][row])

    for feature, value in weighted(features, section, count_of, int(stored["examples"])).items():
        if (row := row_of(feature)) is not None:
            own = slice(starts[row], starts[row + 1])
            scores[stored["columns"][own]] += value * stored["step"] * stored["weights"][own]
    return dict(zip(stored["labels"].tolist(), scores.tolist(), strict=True))


def weighted(
    features: list[set[int]], section: str, count_of: Callable[[int], int], examples: int
) -> dict[int, float]:
    """Returns each feature's value, which is the higher the fewer examples have it (TF-IDF).

    A feature that no example has still takes its share, so a sentence of unknown words scores low. A
    section adds its own copy of the words, since "my review" means one thing to a student and another to
    an engineer.
    """
    name = section.encode()
    values = {crc32(name): _SHARE_OF_SECTION} if section else {}
    for kind, found in zip(KINDS, features, strict=True):
        rarity = {one: 1 + math.log((1 + examples) / (1 + count_of(one))) for one in sorted(found)}
        length = math.hypot(*rarity.values())
        for one, value in rarity.items():
            values[one] = kind.share * value / length
            if section and kind.share_in_section:
                values[crc32(name, one)] = kind.share_in_section * value / length
    return values


@cache
def load() -> dict[str, Any]:
    import numpy  # only a sentence pays for it

    with WEIGHTS.open("rb") as file:
        stored = dict(numpy.load(file))
    return stored | {"starts": numpy.append(0, stored["sizes"].cumsum(dtype=int))}
