"""The same failure, try after try. An occasion is a failure that was tried again.

A command that fails the same way three times is a loop; so is a fault that the person reports as still
there twice running. A failure that changes is progress, and one that passes in time went well.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta

from coach.evidence import Evidence
from coach.signals import files, phrases
from coach.signals.dialogue import Dialogue, Exchange, edited, in_order
from coach.signals.occasion import Occasion
from coach.signals.quotes import shorten
from coach.signals.rule import Rule, in_each_session
from transcripts.session import Turn

_COSTLY_AFTER = timedelta(minutes=15)
MIN_TRIES = 3

# Times, lines and values change from try to try; the number of failures changing is progress.
_NOISE = re.compile(r"0x[0-9a-f]+|\d++(?! (?:fail|error|problem))|\s+")
_FAILING_TEST = re.compile(r"^[^\w\n]{0,8}(?:FAILED|FAIL:?|✕|●) +([^\n(]+?)(?: - .*| \(.*)?$", re.MULTILINE)
# The lines with which a runner ends, whatever went wrong.
_NO_CAUSE = re.compile(
    r"^.*(?:\bexit(?:ed with)?(?: (?:code|status))+:? \d|\btask failed|\*\*\* .*Error \d|ELIFECYCLE"
    r"|\b(?:build|command|compilation) failed|could not compile|failed to push some refs).*$|^FAIL(?:\t.*)?$",
    re.MULTILINE | re.IGNORECASE,
)
# A test that is written to find a cause often fails on purpose, in order to print what it saw.
_PROBE = re.compile(r"(?:test_?(?:debug|probe|scratch)|(?:debug|probe|scratch)[_.]test)", re.IGNORECASE)
_PIPED = re.compile(r"\|\s*(?:tail|head|grep|tee|true|echo)\b")
_ERROR_WORD = re.compile(r"error|fail|exception|assert|cannot|not found|denied", re.IGNORECASE)


@dataclass
class Streak:
    failure: str
    test_first: bool  # the session wrote a test, and this command has not passed since
    tries: list[tuple[Exchange, Turn]] = field(default_factory=list)


def find(dialogue: Dialogue) -> Iterator[Occasion]:
    commands = list(_failing_commands(dialogue))
    yield from commands
    spans = [(loop.evidence[0].turn, loop.evidence[-1].turn) for loop in commands if loop.slipped]
    for loop in _lasting_faults(dialogue):
        if not any(start <= loop.evidence[-1].turn and loop.evidence[0].turn <= end for start, end in spans):
            yield loop


def _failing_commands(dialogue: Dialogue) -> Iterator[Occasion]:
    streaks: dict[str, Streak] = {}
    edits = 0
    last_code_edit = 0
    ran_after: dict[str, int] = {}  # how many edits there had been when each command last ran
    last_test_edit = 0
    passed_after: dict[str, int] = {}  # the same, for when it last passed
    for exchange in dialogue.exchanges:
        for turn in exchange.work:
            if edited(turn):
                edits += 1
                last_test_edit = edits if files.is_test(turn.target) else last_test_edit
                last_code_edit = last_code_edit if files.is_test(turn.target) else edits
            subject = _subject(dialogue, turn)
            if not subject or turn.outcome not in ("ok", "failed"):
                continue
            if _PROBE.search(subject):
                continue
            if turn.outcome == "ok" and _PIPED.search(turn.target):
                continue  # the pipe hides how it ended
            only_tests_changed = last_code_edit <= ran_after.get(subject, 0) < edits
            ran_after[subject] = edits
            if turn.outcome == "ok":
                passed_after[subject] = edits
            streak = streaks.get(subject)
            failure = _failure(turn) if turn.outcome == "failed" else None
            if streak and streak.failure != failure:
                del streaks[subject]
                if _is_loop(streak):
                    yield _loop(dialogue, subject, streak, solved=failure is None)
                elif failure is None and len(streak.tries) < MIN_TRIES:
                    evidence = [_quote_failure(dialogue, streak.tries[0][1]), dialogue.quote(turn)]
                    yield Occasion("failure_loop", False, evidence, shorten(subject), len(streak.tries), 0.2)
            # A run straight after writing a test is meant to be red.
            if failure is not None and not only_tests_changed:
                is_test = any(command.does == "test" for command in dialogue.commands(turn))
                test_first = is_test and last_test_edit > passed_after.get(subject, 0)
                streaks.setdefault(subject, Streak(failure, test_first)).tries.append((exchange, turn))
    for subject, streak in streaks.items():
        if _is_loop(streak):
            yield _loop(dialogue, subject, streak, solved=False)


def _is_loop(streak: Streak) -> bool:
    """A new test is red until its code is written. That is a loop only if it drags on or needs the person."""
    if len(streak.tries) < MIN_TRIES:
        return False
    return not (streak.test_first and _is_short(streak))


def _is_short(streak: Streak) -> bool:
    """Whether all of its tries came within one run, and soon."""
    (opening, first), (closing, last) = streak.tries[0], streak.tries[-1]
    return closing is opening and bool(first.at and last.at and last.at - first.at < _COSTLY_AFTER)


def _subject(dialogue: Dialogue, turn: Turn) -> str:
    """Returns the command that matters in a line. Looking does not: an empty search has not failed."""
    doing = [command for command in dialogue.commands(turn) if command.does != "look"]
    checks = [command for command in doing if command.does in ("test", "build", "lint")]
    if not doing:
        return ""
    command = (checks or doing)[-1]
    return "git commit" if command.text.startswith("git commit") else command.shown


def _output_start(turn: Turn) -> int:
    command = turn.text.find(turn.target)
    newline = turn.text.find("\n", command + len(turn.target) if command >= 0 else 0)
    return newline if newline >= 0 else len(turn.text)


def _failure(turn: Turn) -> str:
    """Returns what identifies a failure from try to try: its failing tests, or its output less noise."""
    output = turn.text[_output_start(turn) :]
    if tests := set(_FAILING_TEST.findall(output)):
        return "\n".join(sorted(tests))
    # The log keeps a few lines of a failure. If they name no cause, only its length tells it from another.
    return _NOISE.sub("", _NO_CAUSE.sub("", output)) or f"{turn.output_size} characters"


def _quote_failure(dialogue: Dialogue, turn: Turn) -> Evidence:
    error_word = _ERROR_WORD.search(turn.text, _output_start(turn))
    return dialogue.quote(turn, error_word.start() if error_word else 0)


def _loop(dialogue: Dialogue, subject: str, streak: Streak, solved: bool) -> Occasion:
    (opening, first), (closing, last) = streak.tries[0], streak.tries[-1]
    prodded = closing is not opening
    evidence = in_order(dialogue.quote(first), *dialogue.asked(closing), _quote_failure(dialogue, last))
    weight = 0.3 + 0.04 * min(len(streak.tries), 8) + 0.15 * prodded + 0.08 * (not solved)
    if solved and _is_short(streak):
        weight = 0.2  # the agent got out by itself, and soon
    return Occasion("failure_loop", True, evidence, shorten(subject), len(streak.tries), round(weight, 2))


def _lasting_faults(dialogue: Dialogue) -> Iterator[Occasion]:
    """Yields the loops in which the person keeps reporting that a fault is still there."""
    reports: list[Evidence] = []
    for exchange, following in dialogue.with_next():
        if following.is_command or (reports and not exchange.agent_acted and following.prompt):
            continue
        words = following.claims
        still = phrases.find("persists", words)
        if still and following.prompt:
            reports.append(dialogue.quote(following.prompt, still.start()))
            continue
        if len(reports) >= MIN_TRIES:
            weight = round(min(0.5 + 0.06 * len(reports), 0.82), 2)
            yield Occasion(
                "failure_loop",
                True,
                [reports[0], *reports[-2:]],
                dialogue.about(exchange.prompt),
                len(reports),
                weight,
            )
        broken = phrases.find("failure", words)
        reports = [dialogue.quote(following.prompt, broken.start())] if broken and following.prompt else []


RULE = Rule(in_each_session(find), criterion="changing_approach", section="friction", quoted="tool")
