"""Answers a message in a group's chat. The model is given totals and the rubric, which hold no one person."""

import re
from collections.abc import Iterator, Sequence

from coach.checks.numbers import Amount, Number, numbers_in
from coach.group_totals import Subject, Totals
from coach.models.metered import Metered
from coach.prompting import markup
from coach.prompting.schemas import GroupReply
from coach_prompts.prompts import Rubric
from coach_prompts.texts import Catalogue

_MAX_TOKENS = 2000
_MAX_LENGTH = 900
_MAX_SUBJECTS = 3
# These numbers belong to the rubric's scale, and say nothing of the group.
_SCALE = re.compile(
    r"\b(?:level|уров\w+) [0-4]\b(?![.,]\d)|\b0(?: to |[–-]| до )4\b|(?<=\d) ?(?:/|out of|of|из) ?4\b", re.I
)
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\d?\b)")


async def reply(
    model: Metered, totals: Sequence[Totals], rubric: Rubric, message: str, facts: dict[str, object]
) -> GroupReply | None:
    """Returns the model's reply, or None if it fails a check. Totals come oldest first. Raises ModelError."""
    known = markup.data("rubric", rubric) + markup.data("totals", [_described(one) for one in totals])
    asked = markup.data("facts", facts) + markup.data("message", message)
    answer = await model.ask("group", (known, asked), GroupReply, _MAX_TOKENS)
    answer.about = answer.about[:_MAX_SUBJECTS]
    is_sound = all(_is_given(number, answer.about, totals) for number in _numbers(answer.text, totals))
    return answer if is_sound and len(answer.text) <= _MAX_LENGTH else None


def _described(totals: Totals) -> dict[str, object]:
    english = Catalogue()
    return {
        "period": totals.period,
        "people": totals.people,
        "mean_scores": totals.means,
        "signals": {
            kind: {"name": english.text(f"signal-{kind}-name"), "percent": round(100 * rate)}
            for kind, rate in totals.rates.items()
        },
        "advice_applied_percent": None if totals.applied is None else round(100 * totals.applied),
    }


def _numbers(text: str, totals: Sequence[Totals]) -> Iterator[Number]:
    for one in totals:
        text = re.sub(rf"(?<![\w.,]){re.escape(one.period)}(?!\w|[.,]\d| ?%)", " ", text, flags=re.I)
    return numbers_in(_DECIMAL_COMMA.sub(".", _SCALE.sub(" ", text)))


def _is_given(number: Number, subjects: Sequence[Subject], totals: Sequence[Totals]) -> bool:
    """Says whether the number is a figure of one of these subjects. One of another subject will not do."""
    if not isinstance(number, Amount):
        return False
    figures = [(subject, one.figure(subject)) for subject in subjects for one in totals]
    return any(
        number.matches(round(100 * figure)) and number.unit == "percent"
        if Totals.is_share(subject)
        else number.matches(figure) and number.unit == "other"
        for subject, figure in figures
        if figure is not None
    )
