"""Makes `weights.npz` from the catalogue's examples, with scikit-learn. `make sentences` runs this.

The weights are kept in the repository, so that no bot needs that library or spends time on training.
"""

import hashlib
from collections import Counter
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy

from coach_prompts.texts import Catalogue, languages
from handlers.sentences.classifier import WEIGHTS, weighted
from handlers.sentences.features import KINDS, features_of

_SAMPLED = 50
_FIT = 0.7  # scikit-learn's C
_WEIGHT_IN_A_SECTION = 2  # those were not written to fit a label, and are nearer to what people type
_STEP = 0.09  # weights are rounded to this, and most of them to nothing, which keeps the file small


class Example(NamedTuple):
    label: str
    sentence: str
    section: str  # empty if it holds for anyone


def examples() -> list[Example]:
    """Returns the examples of all languages. They are learnt together, since people mix them."""
    found = []
    for code in languages():
        text = (files("coach_prompts") / "catalogue" / code / "examples.txt").read_text(encoding="utf-8")
        section = ""
        for line in text.splitlines():
            if line.startswith("["):
                section = line.strip("[]")
            elif line and not line.startswith("#"):
                label, _, sentences = line.partition(": ")
                found += [Example(label, sentence, section) for sentence in sentences.split(" | ")]
    return found


def digest() -> str:
    """Changes with the examples, the synonyms, and how words become features."""
    found = examples()
    some = [sorted(set().union(*features_of(one.sentence)[:2])) for one in found[::_SAMPLED]]
    made_of = (found, Catalogue().in_every_language("words-synonyms"), some, KINDS)
    return hashlib.sha256(repr(made_of).encode()).hexdigest()


def train() -> None:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.svm import LinearSVC

    taught = examples()
    found = [features_of(one.sentence) for one in taught]
    counts = Counter(feature for kinds in found for feature in set().union(*kinds))
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform(
        weighted(kinds, one.section, counts.__getitem__, len(found))
        for one, kinds in zip(taught, found, strict=True)
    )
    table.indices, table.indptr = table.indices.astype("int32"), table.indptr.astype("int32")
    model = LinearSVC(C=_FIT, tol=0.01, random_state=0).fit(
        table, [one.label for one in taught], [_WEIGHT_IN_A_SECTION if one.section else 1 for one in taught]
    )
    steps = (model.coef_.T / _STEP).round().clip(-127, 127).astype("int8")
    weighed = steps.any(axis=1)
    steps, features = steps[weighed], numpy.array(vectorizer.feature_names_, "uint32")[weighed]
    rows, columns = steps.nonzero()
    numpy.savez_compressed(
        Path(str(WEIGHTS)),
        digest=digest(),
        examples=len(found),
        labels=model.classes_,
        intercepts=model.intercept_,
        step=_STEP,
        # For each feature: how many examples have it, and how many weights.
        features=features,
        counts=numpy.array([counts[one] for one in features.tolist()], "uint16"),
        sizes=(steps != 0).sum(axis=1).astype("uint16"),
        # For each weight: its label, and its value.
        columns=columns.astype("uint16"),
        weights=steps[rows, columns],
    )


if __name__ == "__main__":
    train()
