"""Standing facts: what a person says of how they work holds in later retros only once they confirm it."""

from collections.abc import Iterable

from coach.memory import follow_up
from coach.memory.items import Correction, Fact
from coach.results import Observation, make_id
from coach.signals import rule_for
from coach.signals.occasion import Kind
from handlers.core.actions import Action
from handlers.core.messages import Buttons
from handlers.retro.thread import Thread
from storage.records.profile import Question


def propose_for(thread: Thread, observation: Observation, text: str) -> None:
    """Asks whether the person's reason also explains later points of this kind."""
    projects = {piece.project for piece in observation.evidence}
    _propose(
        thread,
        Fact(
            id=make_id("fact", observation.id),
            at=thread.ctx.now,
            retro=thread.retro.id,
            text=text,
            text_source=thread.ref,
            topic=observation.topic,
            signal=observation.signal,
            criterion=rule_for(observation.signal).criterion if observation.signal else observation.criterion,
            observation=observation.id,
            project=projects.pop() if len(projects) == 1 else None,
        ),
    )


def propose_about(thread: Thread, signal: Kind, text: str, project: str | None) -> None:
    """Proposes a fact about a kind of signal, whether or not this retro has raised it."""
    shares = thread.review.shares
    _propose(
        thread,
        Fact(
            id=make_id("fact", signal, thread.retro.id),
            at=thread.ctx.now,
            retro=thread.retro.id,
            text=text,
            text_source=thread.ref,
            topic=signal,
            signal=signal,
            criterion=rule_for(signal).criterion,
            project=project or (shares[0].project if len(shares) == 1 else None),
        ),
    )


def _propose(thread: Thread, fact: Fact) -> None:
    memory = thread.ctx.memory
    if any(known.topic == fact.topic and known.project in (None, fact.project) for known in memory.facts):
        return
    memory.proposed_facts = [*(known for known in memory.proposed_facts if known.topic != fact.topic), fact]
    thread.facts_to_ask[fact.topic] = fact


def ask(thread: Thread, *, only_question: bool) -> None:
    """Adds the question for each fact that was proposed in answer to this message.

    A plain yes confirms only where it cannot be the answer to something else.
    """
    facts = [fact for fact in thread.facts_to_ask.values() if fact in thread.ctx.memory.proposed_facts]
    for fact in facts:
        _add_question(thread, "fact-offer", fact)
    if len(facts) == 1 and isinstance(buttons := thread.blocks[-1], Buttons):
        plain_answers = only_question and not thread.retro.awaited
        thread.ctx.profile.pending = Question(
            yes=buttons.buttons[0].value if plain_answers else "",
            no=buttons.buttons[-1].value if plain_answers else "",
            at=thread.ctx.now,
            retro=thread.retro.id,
            labels={button.label: button.value for button in buttons.buttons},
        )
    thread.facts_to_ask = {}


def ask_about_guesses(thread: Thread) -> None:
    """Adds the question for each fact that an earlier release took from a sentence. Each is asked once."""
    for fact in thread.ctx.memory.proposed_facts:
        if not fact.retro and not thread.retro.cohort:
            fact.retro = thread.retro.id
            _add_question(thread, "fact-ask-again", fact)


def _add_question(thread: Thread, key: str, fact: Fact) -> None:
    ctx = thread.ctx
    thread.add(key, topic=_kind_of(thread, fact), text=fact.text, day=ctx.phrases.day(fact.at))
    if fact.criterion and ctx.services.model:
        thread.blocks.append(ctx.aside("fact-unscored", name=ctx.rubric.scale(fact.criterion).name))
    verbs = ("here", "everywhere", "once") if fact.project else ("everywhere", "once")
    thread.buttons(*verbs, target=fact.id, project=fact.project or "")


def _kind_of(thread: Thread, fact: Fact) -> str:
    """Names what is no longer to be raised. A model's own topic has no name but its observation's title."""
    ctx = thread.ctx
    if fact.signal or fact.criterion:
        return ctx.text("fact-topic", name=ctx.phrases.kind_of(fact))
    found = thread.point(fact.observation or "")
    return ctx.text("fact-like", title=found[1].title.rstrip(".")) if found else ctx.text("fact-this-kind")


async def confirm(thread: Thread, action: Action) -> None:
    if not (fact := _answered(thread, action)):
        return
    ctx, memory = thread.ctx, thread.ctx.memory
    if action.verb == "here" and fact.project is None:
        _add_question(thread, "fact-offer", fact)
        return
    memory.remove([fact])
    fact.at, fact.source = ctx.now, thread.ref
    fact.project = fact.project if action.verb == "here" else None
    memory.facts.append(fact)
    memory.remove([question for question in memory.questions if fact.covers_question(question)])
    thread.add(
        "fact-kept-here" if fact.project else "fact-kept-everywhere",
        topic=_kind_of(thread, fact),
        project=fact.project or "",
    )
    await _withdraw_covered(thread, fact)
    if thread.retro.cohort:
        thread.add("cohort-judged-by-logs")


async def decline(thread: Thread, action: Action) -> None:
    if fact := _answered(thread, action):
        thread.ctx.memory.remove([fact])
        thread.add("fact-declined")


def _answered(thread: Thread, action: Action) -> Fact | None:
    """Returns the proposal that a button names, or for typed words the last one in this retro."""
    memory = thread.ctx.memory
    if action.target:
        # A second press may widen or take back what the first confirmed.
        found = [fact for fact in [*memory.proposed_facts, *memory.facts] if fact.id == action.target]
    else:
        found = [fact for fact in memory.proposed_facts if fact.retro == thread.retro.id]
    if not found:
        thread.add("fact-none-open")
    return found[-1] if found else None


async def _withdraw_covered(thread: Thread, fact: Fact) -> None:
    """Withdraws the points that it explains. An answer that comes days late reaches newer retros too."""
    ctx, memory = thread.ctx, thread.ctx.memory
    for head in await ctx.vault.reviewed_retros():
        here = head.id == thread.retro.id
        is_current = head.state == "open" or head.opened_at > thread.retro.opened_at
        retro = await ctx.vault.retros.get(head.id) if here or (is_current and not head.cohort) else None
        if not (retro and retro.review):
            continue
        for number, observation in retro.review.numbered.items():
            if fact.covers(observation) and not memory.correction_of(observation.id):
                memory.corrections.append(_correction(fact, observation, retro.id))
                if here:
                    thread.add("wrong-observation", label=str(number))
        follow_up.record_outcomes(memory, retro.review, retro.id, retro.week)


def _correction(fact: Fact, observation: Observation, retro: str) -> Correction:
    return Correction(
        id=make_id("correction", observation.id),
        at=fact.at,
        retro=retro,
        source=fact.source or fact.text_source,
        kind="wrong",
        observation=observation,
        why=fact.text,
        why_source=fact.text_source,
        this_case_only=True,
    )


def take_back(thread: Thread, facts: Iterable[Fact]) -> None:
    for fact in list(facts):
        thread.ctx.memory.remove([fact])
        thread.add("fact-taken-back", topic=_kind_of(thread, fact))
