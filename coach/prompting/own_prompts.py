"""Lists a period's prompts for the judge. How a person's thinking moved shows only in their order."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from datetime import timedelta, tzinfo

from coach.prompting import markup
from coach.week.assignment import is_housekeeping
from transcripts.session import Session, Turn

MAX_BYTES = 36_000
_MIN_LENGTH, _MAX_LENGTH = 40, 900
_PAUSE = timedelta(hours=1)  # after which the time is given again


def render(sessions: Sequence[Session], left_out: Collection[str], zone: tzinfo, room: int) -> str:
    """Returns all prompts but those whose key is in `left_out`, the longer ones cut so that all fit.

    If even their first and last words do not fit, it returns none: a part would mislead.
    """
    own = [
        (session, prompts)
        for session in sessions
        if (prompts := [t for t in session.prompts if not is_housekeeping(t) and t.key not in left_out])
    ]
    own.sort(key=lambda one: one[1][0].at.timestamp() if one[1][0].at else 0)

    def cut_to(length: int) -> str:
        listed = (markup.session(session, _lines(prompts, length, zone)) for session, prompts in own)
        return markup.wrap("prompts", "\n" + "".join(listed))

    lengths = range(_MIN_LENGTH, _MAX_LENGTH + 1, 20)
    fitting = bisect_right(lengths, min(room, MAX_BYTES), key=lambda length: markup.size(cut_to(length)))
    return cut_to(lengths[fitting - 1]) if fitting else ""


def _lines(prompts: Sequence[Turn], length: int, zone: tzinfo) -> Iterator[str]:
    last: Turn | None = None
    for turn in prompts:
        if turn.at and not (last and last.at and turn.at - last.at < _PAUSE):
            yield markup.line(markup.when(turn.at, zone))
        yield markup.line([turn.n, markup.ends(" ".join(turn.text.split()), length)])
        last = turn
