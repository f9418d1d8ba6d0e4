"""Makes the coach's next reply. It may look things up first, and whatever it then says is checked."""

import re
from dataclasses import dataclass

from coach.checks.checker import Checker
from coach.checks.claims import tells_of_unknown_deed
from coach.checks.figures import Figures
from coach.checks.numbers import numbers_in
from coach.discussion.context import Discussion
from coach.discussion.counting import count
from coach.lookup import LazyLogs, excerpt, find_piece
from coach.models.interface import ModelError
from coach.models.metered import Metered
from coach.prompting import markup, schemas
from coach.results import Point, Recommendation
from coach.review.judge import as_recommendation

MAX_LOOKUP_ROUNDS = 3
MAX_LOOKUPS = 4
MAX_COUNTS = 3
MAX_HITS = 12
MIN_EARLIER_HITS = 4  # shown from before the retro, however many its own sessions have
MAX_PASSAGES = 3
_MIN_SIGNS = 4
_WORDS_OF_COUNTING = (
    "prompts sessions active minutes hours tokens million cache context output percent share total mostly "
    "sent spent used typed worked went took mentioned counted last week before about roughly "
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
)


@dataclass(frozen=True)
class Reply:
    passages: list[Point]
    heard: list[schemas.Heard]
    proposal: Recommendation | None
    dropped: int


async def reply(model: Metered, discussion: Discussion) -> Reply:
    """Answers the discussion's last line."""
    room = model.room("conversation")
    background = await discussion.background(room)
    asked = discussion.state(room) + discussion.transcript(room // 4)
    rounds, rejected = MAX_LOOKUP_ROUNDS, False
    figures = discussion.figures()
    while True:
        parts = (background, asked + markup.data("message", {"lookups_left": rounds}))
        answer = await model.ask("conversation", parts, schemas.Reply, 6000)
        if (answer.lookups or answer.counts) and rounds:
            rounds -= 1
            size = min(room // 600, 900)
            for lookup in answer.lookups[:MAX_LOOKUPS]:
                asked += await _look_up(lookup, discussion.logs, size)
            for wanted in answer.counts[:MAX_COUNTS]:
                asked += await count(wanted, discussion.review, discussion.logs, figures, size // 4)
            continue
        quotes = [quote for passage in answer.passages for quote in passage.evidence]
        quotes += answer.proposal.evidence if answer.proposal else []
        checker = await discussion.checker(quotes, figures)
        checked = _check(answer, discussion, checker)
        if ((checked.passages or checked.heard) and not checked.dropped) or rejected:
            if not (checked.passages or checked.heard or checked.dropped):
                raise ModelError("malformed")
            return checked
        # One more try, with the reason, before any part of a reply is withheld. It may count first.
        rejected, rounds = True, min(rounds, 1)
        faults = checker.faults or ["no_passages"]
        asked += markup.data("rejected", {"faults": faults, "draft": answer.model_dump()})


async def _look_up(lookup: schemas.Lookup, logs: LazyLogs, size: int) -> str:
    if lookup.search:
        return await _search(lookup.search, logs, size // 2)
    await logs.open([lookup.session or ""])
    shown = markup.surroundings(logs.opened, lookup.session or "", lookup.turn or 1, "", spoken=3, size=size)
    return markup.wrap("lookup", markup.wrap("logs", shown), session=lookup.session, turn=lookup.turn)


async def _search(words: str, logs: LazyLogs, size: int) -> str:
    """Returns a search's hits as markup, the retro's own first."""
    own, earlier = await logs.search(words, MAX_HITS)
    hits = [*own[: MAX_HITS - min(len(earlier), MIN_EARLIER_HITS)], *earlier][:MAX_HITS]
    await logs.open(session.id for session, _ in hits)
    focus = next(iter(words.split()), "")
    shown = "".join(
        markup.session(session, [markup.turn(turn, excerpt(turn.text, focus, size), logs.opened.zone)])
        for session, turn in hits
    )
    # A search that stopped early must not pass for a full count.
    label = "found_at_least" if len(earlier) >= MAX_HITS else "found"
    return markup.wrap("lookup", markup.wrap("logs", shown), search=words, **{label: len(own) + len(earlier)})


def _check(answer: schemas.Reply, discussion: Discussion, checker: Checker) -> Reply:
    """Returns the parts of the answer that pass the checks."""
    # What the opening quoted may be quoted again without its address.
    opening = [piece for observation in discussion.review.observations for piece in observation.evidence]
    known = [*checker.said, *map(checker.logs.text_of, opening)]
    passages = []
    for passage in answer.passages[:MAX_PASSAGES]:
        text, evidence = passage.text.strip(), checker.evidence("reply", passage.evidence)
        if evidence is None or not text or not checker.passes("reply", evidence + opening, text):
            continue
        if not evidence and _needs_a_quote(passage, known, checker.figures):
            checker.drop("reply", "no_evidence")
        else:
            passages.append(Point(text, evidence))
    proposal = check_proposal(answer.proposal, checker) if answer.proposal else None
    latest = discussion.lines[-1].text
    # A request changes nothing here: their own line is read again, by a model that is given no log.
    heard = [
        item.model_copy(update={"their_words": words})
        for item in answer.heard
        if (words := latest if item.kind == "request" else _their_words(item.their_words, latest))
    ]
    return Reply(passages, heard, proposal, len(checker.dropped))


def _needs_a_quote(passage: schemas.Response, known: list[str], figures: Figures) -> bool:
    """Whether the passage tells of the logs, other than by giving code's figures."""
    if any(map(figures.gives, numbers_in(passage.text))):
        return tells_of_unknown_deed(passage.text, [*known, *figures.names, _WORDS_OF_COUNTING])
    return passage.tells_of_logs or tells_of_unknown_deed(passage.text, known)


def _their_words(quote: str, latest: str) -> str | None:
    """Returns the quote as the person's latest message has it, or None.

    Only a real phrase of theirs may change anything, never a line from a log.
    """
    words = find_piece(quote, latest)
    if words is None or words.strip(".!") == latest.strip(" .!"):
        return words
    if not words.isascii() and " " not in latest:  # a script with no spaces
        return words if len(words) >= _MIN_SIGNS else None
    whole = re.search(rf"(?<!\w){re.escape(words)}(?!\w)", latest)
    return words if whole and len(words.split()) > 1 else None


def check_proposal(proposal: schemas.Proposal, checker: Checker) -> Recommendation | None:
    evidence = checker.claim("recommendation", proposal.evidence)
    if evidence and checker.advice(proposal.advice, evidence):
        return as_recommendation(proposal.advice, evidence)
    return None
