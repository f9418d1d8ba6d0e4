"""What the person says in their own words, and which point it answers."""

import re
from collections.abc import Iterable

from coach.memory.items import Remark
from coach.results import make_id
from handlers.core.actions import Action
from handlers.retro.subjects import point_alike
from handlers.retro.thread import Thread

_NAMES_A_POINT = re.compile(
    r"(?:(?:re|on|about):? #?|#)([1-3])\b(?!\.\d)|([1-3])(?:[.):,]| -| is| was)\s", re.I
)


def number_in(text: str) -> str:
    """Returns the observation that a line begins with, as in "2: we settled that" or "1 is done"."""
    found = _NAMES_A_POINT.match(text.strip())
    return found[1] or found[2] if found else ""


def parts_of(text: str) -> list[str]:
    """Splits a numbered list of answers at each line that names another point. Other text stays whole."""
    parts: list[str] = []
    for line in text.splitlines(keepends=True):
        if not parts or (number_in(line) and number_in(line) not in map(number_in, parts)):
            parts.append("")
        parts[-1] += line
    return [part.strip() for part in parts] if sum(bool(number_in(part)) for part in parts) > 1 else [text]


def by_point(thread: Thread, text: str) -> list[tuple[str, str | None]]:
    """Returns each part of the text, with the id of the observation that it names."""
    named = ((part, thread.point(number_in(part))) for part in parts_of(text))
    return [(part, found[1].id if found else None) for part, found in named]


def keep(thread: Thread, text: str, about: str | None) -> None:
    ctx = thread.ctx
    remark = Remark(
        id=make_id("remark", thread.ref, number_in(text)),
        at=ctx.now,
        retro=thread.retro.id,
        source=thread.ref,
        text=text,
        observation=about,
    )
    ctx.memory.remove([remark])
    ctx.memory.remarks.append(remark)


def note_answer(thread: Thread, text: str, about: str | None) -> None:
    """Keeps the answer with its open question, so that next week does not ask it again."""
    if found := thread.point(about or ""):
        for question in thread.ctx.memory.questions:
            if question.topic == found[1].topic:
                question.noted = thread.ctx.catalogue.text("notes-you-said", text=text)
                question.noted_source = thread.ref


def ask_if_revoked(thread: Thread, answers: Iterable[tuple[str, str | None]]) -> None:
    """Offers to end a secret's reminder. No sentence ends it: a secret thought dead may still be live."""
    still_open = {question.topic for question in thread.ctx.memory.questions}
    for text, about in answers:
        alike = point_alike(thread, text)
        found = thread.point(about or (alike.id if alike else ""))
        if found and found[1].signal == "secret_pasted" and found[1].topic in still_open:
            thread.add("secret-revoked-ask")
            thread.buttons("done", target=found[1].id, number=found[0])
            return


async def mark_done(thread: Thread, action: Action) -> None:
    """Closes a point's open question, so that no later retro recalls it."""
    memory = thread.ctx.memory
    if not (found := thread.point(action.target)):
        thread.add("no-such-observation", count=len(thread.review.observations))
        return
    label, observation = found
    memory.remove([question for question in memory.questions if question.topic == observation.topic])
    thread.retro.done = {observation.id: thread.ref, **thread.retro.done}
    thread.add("marked-done", label=label)
