"""What the person makes of an observation or a verdict: right, wrong, deliberate, or show me."""

from coach.lookup import excerpt
from coach.memory import follow_up
from coach.memory.items import Correction
from coach.results import ID_LENGTH, Observation, make_id
from handlers.core.actions import Action, as_typed
from handlers.core.messages import Quote
from handlers.lessons import pull_request_points
from handlers.retro import facts, notes, recommendations
from handlers.retro.thread import Thread, as_sentence
from storage.records.retro import Awaited

_SHOWN_LETTERS = {"human": 500, "agent": 300, "tool": 160}


async def right(thread: Thread, action: Action) -> None:
    if not (found := _find(thread, action)):
        return
    label, observation = found
    memory = thread.ctx.memory
    if mistaken := memory.correction_of(observation.id):
        _undo(thread, mistaken)
        await pull_request_points.recount(thread.ctx, thread.retro, observation)
    own = [r for r in thread.live_recommendations() if r.observation == observation.id]
    if mistaken or not thread.coach_spoke:
        thread.add("right-again" if mistaken else "right", label=label)
    if mistaken and not action.heard:
        facts.take_back(thread, (fact for fact in memory.facts if fact.covers(observation)))
    recommendations.offer(thread, [r for r in own if not memory.tracking(r.id)])


def _undo(thread: Thread, correction: Correction) -> None:
    memory, retro, observation = thread.ctx.memory, thread.retro, correction.observation
    proposed = [fact for fact in memory.proposed_facts if fact.observation == observation.id]
    memory.remove([correction, *proposed])
    follow_up.record_outcomes(memory, thread.review, retro.id, retro.week)
    if observation.id not in retro.done:
        follow_up.reopen(memory, thread.review, observation.id, retro.id, retro.opened_at)


async def correct(thread: Thread, action: Action) -> None:
    if found := _find(thread, action):
        _offer_as_fact(thread, _withdraw(thread, action, *found))
        await pull_request_points.recount(thread.ctx, thread.retro, found[1])


def _offer_as_fact(thread: Thread, correction: Correction) -> None:
    """Asks whether the reason holds for the whole kind, unless the correction already does."""
    observation, memory = correction.observation, thread.ctx.memory
    if correction in memory.deliberate or observation.seen_failing:
        return
    if memory.was_wrong_twice(observation):
        thread.add("wrong-twice")
    elif correction.why and (observation.signal or observation in thread.review.observations):
        facts.propose_for(thread, observation, correction.why)


def _withdraw(thread: Thread, action: Action, label: str, observation: Observation) -> Correction:
    ctx, retro, memory = thread.ctx, thread.retro, thread.ctx.memory
    earlier = memory.correction_of(observation.id)
    before = follow_up.standing(thread.review, memory)
    correction = Correction(
        id=make_id("correction", observation.id),
        at=ctx.now,
        retro=retro.id,
        source=thread.ref,
        kind="wrong" if action.verb == "wrong" else "deliberate",
        observation=observation,
        why=action.text or (earlier.why if earlier else ""),
        why_source=thread.ref if action.text or not earlier else earlier.why_source,
        this_case_only=action.heard,
    )
    stale = [q for q in memory.questions if q.topic == observation.topic or q.id == notes.question_id(retro)]
    memory.remove([correction, *stale])
    memory.corrections.append(correction)
    follow_up.record_outcomes(memory, thread.review, retro.id, retro.week)

    what = "verdict" if label.startswith("v") else "observation"
    is_one_case = correction.this_case_only and correction.kind == "deliberate"
    thread.add("deliberate-this-case" if is_one_case else f"{correction.kind}-{what}", label=label)
    after = follow_up.standing(thread.review, memory)
    reopened = [new.criterion for old, new in zip(before.scores, after.scores, strict=True) if old != new]
    if reopened:
        names = ", ".join(ctx.rubric.scale(criterion).name for criterion in reopened)
        thread.blocks.append(ctx.aside("scores-reopened", names=names))
    if what == "observation" and before.verdicts != after.verdicts:
        thread.blocks.append(ctx.aside("verdicts-recounted"))
    if not correction.why:
        retro.awaited = Awaited(correction.kind, observation.id)
        thread.add(f"{correction.kind}-why")
    elif retro.cohort:
        thread.buttons("dispute", target=observation.id, number=label)
    return correction


async def give_reason(thread: Thread, target: str, why: str) -> None:
    thread.add("reason-kept")
    if correction := thread.ctx.memory.correction_of(target):
        correction.why, correction.why_source = why, thread.ref
        _offer_as_fact(thread, correction)
    if thread.retro.cohort and (found := thread.point(target)):
        thread.buttons("dispute", target=target, number=found[0])


async def show(thread: Thread, action: Action) -> None:
    if not (action.target or thread.only_point()) and thread.standing_points():
        _show_each(thread)
        return
    if not (found := _find(thread, action)):
        return
    label, observation = found
    evidence = observation.evidence[-3:]
    if thread.retro.pull_request:
        thread.add("plain", text=f"{observation.title.rstrip('.')}. {observation.text}".strip())
        thread.quote(evidence)
        return
    logs, ctx = await thread.logs_of(evidence), thread.ctx
    quotes = {(piece.session, piece.turn): piece.quote for piece in evidence}
    turns = {
        (session.id, near.n): (session, near)
        for piece in evidence
        for session, turn in logs.turns_at(piece.session, piece.turn)
        for near in logs.around(session, turn, spoken=2 if len(evidence) == 1 else 1, tools=2)
    }
    if not turns:
        thread.add("show-expired", days=ctx.services.keep_logs.days)
        thread.quote(evidence)
        return
    if label.isdigit():
        _restate(thread, label, observation)
    thread.add("show", label=label)
    order = [piece.session for piece in evidence]
    for address in sorted(turns, key=lambda address: (order.index(address[0]), address[1])):
        session, turn = turns[address]
        # An agent's reply ends with what the person then answered.
        focus = quotes.get(address) or (turn.text[-20:] if turn.role == "agent" else "")
        text = excerpt(turn.text, focus, _SHOWN_LETTERS[turn.role] * (2 if address in quotes else 1))
        thread.blocks.append(Quote(text, ctx.phrases.turn_source(session, turn)))


def _show_each(thread: Thread) -> None:
    for label, observation in thread.standing_points().items():
        _restate(thread, label, observation)
        thread.quote(observation.evidence[-2:])
        thread.buttons("right", "wrong", "show", target=observation.id, number=label)


def _restate(thread: Thread, label: str, observation: Observation) -> None:
    thread.add(
        "opening-observation", number=label, title=as_sentence(observation.title), text=observation.text
    )


def _find(thread: Thread, action: Action) -> tuple[str, Observation] | None:
    count = len(thread.review.observations) if thread.review.numbered else 0
    found = thread.point(action.target or thread.only_point())
    if found is None and len(action.target) >= ID_LENGTH:  # only a button names a point by its id
        thread.add("observation-gone")
    elif found is None and count and not action.target:
        numbered = thread.review.numbered.items()
        thread.ask_which(action.verb, {str(n): (one.id, one.title) for n, one in numbered})
    elif found is None:
        verb = as_typed(action.verb, thread.ctx.catalogue)
        was_withdrawn = action.target in map(str, range(1, len(thread.review.observations) + 1))
        thread.add("observation-withdrawn" if was_withdrawn else "no-such-observation", count=count)
        if counted := [n for n, verdict in enumerate(thread.review.verdicts, 1) if verdict.trials]:
            thread.add("verdicts-by-label", typed=" · ".join(f"{verb} v{n}" for n in counted))
    return found
