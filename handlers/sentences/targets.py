"""Settles which point, piece of advice or retro a command from a sentence is about."""

from handlers import commands
from handlers.account import delays
from handlers.core import actions, when, wording
from handlers.core.actions import Action
from handlers.core.context import Context
from handlers.retro import recommendations, subjects
from handlers.retro.entries import THE_OPEN_ONE
from handlers.retro.thread import Thread
from handlers.sentences.points import gives_a_reason, points_in, split_by_point
from handlers.sentences.values import states_no_priority
from storage.records.retro import Retro

_OPPOSITES = {"accept": "decline", "right": "wrong"}
_MAX_WORDS_OF_AN_EXCEPTION = 5


def settle(thread: Thread, found: list[str], text: str) -> list[str]:
    """Returns the commands with what they are about. One stays without if that is open, and is then asked."""
    lead = found[0].split()[0]
    # In "I'll try the first, but not the second", the second has no verb of its own.
    left_out = [
        number
        for part in split_by_point(text)[1:]
        if wording.leaves_out(part) and len(part.split()) <= _MAX_WORDS_OF_AN_EXCEPTION
        if lead in _OPPOSITES or wording.has_word(part, "but")
        for number in points_in(part)
    ]
    settled = []
    for command in found:
        typed = actions.parse(command)
        if any(action.target in left_out for action in typed):
            settled += [actions.as_command(action) for action in typed if action.target not in left_out]
        else:
            settled.append(_with_target(thread, command, text) if takes_point(command) else command)
    settled += [f"{_OPPOSITES[lead]} {number}" for number in left_out if lead in _OPPOSITES]
    return list(dict.fromkeys(settled)) or found


def takes_point(command: str) -> bool:
    return bool((entry := commands.named(command)) and entry.takes_point)


def _with_target(thread: Thread, command: str, text: str) -> str:
    verb = command.split()[0]
    if any(action.target or action.verb != verb for action in actions.parse(command)):  # as in `show story`
        return command
    label = _advice_meant(thread, verb, text) if verb in recommendations.VERBS else _point_meant(thread, text)
    has_reason = verb in ("wrong", "deliberate") and gives_a_reason(text)
    return actions.as_command(Action(verb, label, text if has_reason else "")) if label else verb


def with_subject(ctx: Context, command: str, text: str, retro: Retro | None) -> str:
    """Returns a command that takes no point as the sentence means it. `retro` is the one under way."""
    if command.startswith("priority ") and states_no_priority(text):
        return "priority"
    if command == "skip" and retro and retro.state == "open" and delays.is_fresh(ctx, retro.opened_at):
        today = ctx.phrases.day(ctx.now).weekday()
        if when.weekday_in(text) in (None, today) and not wording.has_word(text, "coming"):
            return f"skip {THE_OPEN_ONE}"
    return command


def _advice_meant(thread: Thread, verb: str, text: str) -> str:
    among = recommendations.open_to(thread, verb)
    if label := subjects.advice_named(thread, text, among):
        return label
    if verb == "decline" and wording.has_phrase(text, "taken"):
        among = {
            n: advice for n, advice in among.items() if recommendations.is_accepted(thread, advice)
        } or among
    return next(iter(among)) if len(among) == 1 else ""


def _point_meant(thread: Thread, text: str) -> str:
    # Agreeing is not confirmed, so no guess may take a correction back.
    among = thread.standing_points()
    return subjects.point_named(thread, text, among) or (next(iter(among)) if len(among) == 1 else "")
