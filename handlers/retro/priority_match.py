"""Asks whether a work item is the one that a priority meant, and keeps the answer."""

from coach.week.values import PriorityShare
from handlers.core.actions import Action
from handlers.retro.thread import Thread


def ask(thread: Thread, weighed: PriorityShare) -> None:
    """Adds the buttons that answer the priority's question, if its match is unsure."""
    if share := weighed.unsure:
        thread.buttons("same", "other", target=f"{weighed.priority}:{share.item}")


async def answer(thread: Thread, action: Action) -> None:
    """Stores the answer and weighs the priority again. Typed words answer the first open question."""
    for weighed in thread.review.priorities:
        for share in weighed.work:
            is_named = action.target == f"{weighed.priority}:{share.item}"
            if is_named or (not action.target and share is weighed.unsure):
                share.match = "yes" if action.verb == "same" else "denied"
                for priority in thread.ctx.memory.priorities:
                    if priority.id == weighed.priority:
                        priority.answers[share.item] = share.match
                thread.add("priority-answered", share=thread.ctx.phrases.priority(weighed))
                ask(thread, weighed)
                return
    thread.add("priority-none-unsure")
