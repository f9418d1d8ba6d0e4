"""Makes `weights.npz` from the catalogue's examples, with scikit-learn. `make sentences` runs this.

The weights are kept in the repository, so that no bot needs that library or spends time on training.
"""

import hashlib
from collections import Counter
from importlib.resources import files
from pathlib import Path

import numpy

from coach_prompts.texts import Catalogue, languages
from handlers.sentences.classifier import WEIGHTS, weighted
from handlers.sentences.features import SHARES, features_of
from handlers.sentences.guesses import split_label

_SAMPLED = 50
_FIT = 0.7  # scikit-learn's C
_STEP = 0.04  # weights are rounded to this, and most of them to nothing, which keeps the file small


def examples() -> list[tuple[str, str]]:
    """Returns each example's label and sentence. All languages are learnt together, since people mix them."""
    found = []
    for code in languages():
        text = (files("coach_prompts") / "catalogue" / code / "examples.txt").read_text(encoding="utf-8")
        for line in text.splitlines():
            if line and not line.startswith("#"):
                label, _, sentences = line.partition(": ")
                found += [(label, sentence) for sentence in sentences.split(" | ")]
    return found


def digest() -> str:
    """Changes with the examples, the synonyms, and how words become features."""
    found = examples()
    some = [sorted(features_of(sentence)[0] | features_of(sentence)[1]) for _, sentence in found[::_SAMPLED]]
    made_of = (found, Catalogue().in_every_language("words-synonyms"), some, SHARES)
    return hashlib.sha256(repr(made_of).encode()).hexdigest()


def train() -> None:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.svm import LinearSVC

    labels, sentences = zip(*examples(), strict=True)
    found = [features_of(sentence) for sentence in sentences]
    counts = Counter(one for kinds in found for one in set().union(*kinds))
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform(dict(weighted(kinds, counts, len(found))) for kinds in found)
    table.indices, table.indptr = table.indices.astype("int32"), table.indptr.astype("int32")
    own, topics = numpy.array(labels), numpy.array([split_label(label)[0] for label in labels])
    known, models = sorted({*labels, *topics.tolist()}), []
    for label in known:
        topic, item = split_label(label)
        # An item of the FAQ is told only from the rest of its topic, and its examples are the topic's too.
        among = numpy.flatnonzero(topics == topic) if item else numpy.arange(len(labels))
        model = LinearSVC(C=_FIT, random_state=0, class_weight="balanced" if item else None)
        models.append(model.fit(table[among], (own if item else topics)[among] == label))
    steps = (numpy.vstack([model.coef_ for model in models]).T / _STEP).round().clip(-127, 127).astype("int8")
    rows, columns = steps.nonzero()
    numpy.savez_compressed(
        Path(str(WEIGHTS)),
        digest=digest(),
        examples=len(found),
        labels=numpy.array(known),
        intercepts=numpy.hstack([model.intercept_ for model in models]),
        step=_STEP,
        # For each feature: how many examples have it, and how many weights.
        features=numpy.array(vectorizer.feature_names_, "uint32"),
        counts=numpy.array([counts[one] for one in vectorizer.feature_names_], "uint16"),
        sizes=(steps != 0).sum(axis=1).astype("uint8"),
        # For each weight: its label, and its value.
        columns=columns.astype("uint8"),
        weights=steps[rows, columns],
    )


if __name__ == "__main__":
    train()
