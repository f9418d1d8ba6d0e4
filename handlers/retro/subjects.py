"""Finds the point or the piece of advice that a sentence names by its subject. Good only for asking."""

from collections.abc import Mapping

from coach.results import Observation, Recommendation
from coach.signals.prose import topic
from handlers.core.wording import listed
from handlers.retro.thread import Thread


def point_alike(thread: Thread, text: str, least: int = 1) -> Observation | None:
    """Returns the standing observation that shares most words with the text."""
    standing = thread.standing_points()
    return standing.get(point_named(thread, text, standing, least))


def point_named(thread: Thread, text: str, among: Mapping[str, Observation], least: int = 1) -> str:
    """Returns the label of the one point that shares most words with the text, or nothing."""
    return _closest(text, {label: _words_of(thread, point) for label, point in among.items()}, least)


def advice_named(thread: Thread, text: str, among: Mapping[str, Recommendation]) -> str:
    """Returns the label of the one piece of advice that shares most words with the text, or nothing."""

    def words(advice: Recommendation) -> str:
        found = thread.point(advice.observation or "")
        return f"{advice.text} {found[1].title if found else ''} {_cues(thread, advice.signal)}"

    return _closest(text, {label: words(advice) for label, advice in among.items()}, 1)


def _words_of(thread: Thread, point: Observation) -> str:
    return f"{point.title} {point.text} {_cues(thread, point.signal)}"


def _cues(thread: Thread, signal: str | None) -> str:
    catalogue, key = thread.ctx.catalogue, f"signal-{signal}-words"
    return " ".join(catalogue.in_every_language(key)) if catalogue.has(key) else ""


def _closest(text: str, described: Mapping[str, str], least: int) -> str:
    said = topic(text.casefold()) - topic(" ".join(listed("no-subject")))
    shared = {label: len(said & topic(words.casefold())) for label, words in described.items()}
    best = [label for label, count in shared.items() if count == max(least, *shared.values())]
    return best[0] if len(best) == 1 else ""
