"""Sends each finding to exactly one destination, the highest that would work.

A model, or failing that a rule, proposes. `limits.constrain` then checks every proposal alike.
"""

import asyncio
import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from coach.checks.checker import Checker
from coach.lessons import schemas
from coach.lessons.finding import RANK, Edit, Finding, Lesson, Routed
from coach.lessons.guides import Guides, has_placeholder, stems
from coach.lessons.hooks import Hook
from coach.lessons.ledger import LessonLedger
from coach.lessons.limits import Hooks, agent_of, as_line, constrain, escalation_for, hook_of
from coach.lookup import Logs, excerpt, find_piece
from coach.models.interface import ErrorKind, ModelError
from coach.models.metered import Metered
from coach.prompting import markup
from coach.signals import phrases, prose
from coach_prompts.texts import Catalogue

MAX_FILES_BYTES = 120_000
MAX_FINDINGS_PER_REQUEST = 15
_MAX_THEMES = 60
_MIN_THEME_LIKENESS = 0.6
_MAX_NAME_WORDS = 4


async def route(
    findings: Sequence[Finding],
    guides: Guides | None,
    checker: Checker,
    catalogue: Catalogue,
    model: Metered | None,
    ledger: LessonLedger,
    hooks: Hooks | None = None,
) -> Routed:
    """Puts every finding in exactly one lesson. Raises no ModelError, and leaves `ledger` as it is.

    With no `guides` the files could not be read, and no lesson has a diff. With no `hooks`, none is a hook.
    `checker` is the one that passed the findings.
    """
    routed = Routed([], unread_files=[*guides.unread] if guides else [])
    unchecked: list[Lesson] = []
    # Of a written rule that was broken, all is known that a model would be asked.
    if model and (open_findings := [finding for finding in findings if not finding.hook]):
        routed.trouble = await _route_by_model(
            open_findings, guides, checker.logs, model, ledger, unchecked, routed.unread_files
        )
    placed = {finding.id for proposed in unchecked for finding in proposed.findings}
    for finding in findings:
        if finding.hook:
            unchecked.append(_route_breach(finding, ledger, unchecked))
        elif finding.id not in placed:
            unchecked.append(_route_by_rules(finding, guides, checker.logs, _themes(ledger, unchecked)))
    lessons = await asyncio.to_thread(
        lambda: [
            constrain(proposed, guides, checker.logs, ledger, catalogue, hooks or {})
            for proposed in _merge_by_theme(unchecked)
        ]
    )
    places = {finding.id: place for place, finding in enumerate(findings)}
    routed.lessons = sorted(lessons, key=lambda lesson: _weight(lesson, places), reverse=True)
    return routed


async def _route_by_model(
    findings: Sequence[Finding],
    guides: Guides | None,
    logs: Logs,
    model: Metered,
    ledger: LessonLedger,
    unchecked: list[Lesson],
    unread: list[str],
) -> ErrorKind | None:
    """Adds the model's lessons to `unchecked`, and returns the error that stopped it, if any.

    Groups go one after another, so that a later one can use the themes that an earlier one named.
    """
    room = model.room("router")
    files = markup.data("index", {"files_were_read": False})
    if guides:
        files, left_out = guides.fenced(min(MAX_FILES_BYTES, room // 2))
        unread += left_out
    # A rule and its reason may quote the files.
    checker = Checker(logs, said=list(guides.shown.values()) if guides else ())
    waiting = [
        list(findings[at : at + MAX_FINDINGS_PER_REQUEST])
        for at in range(0, len(findings), MAX_FINDINGS_PER_REQUEST)
    ]
    trouble: ErrorKind | None = None
    while waiting:
        group = waiting.pop(0)
        points = "".join(_point(number, finding, logs) for number, finding in enumerate(group, 1))
        try:
            answer = await model.ask(
                "router", [files, _memory(ledger, unchecked, group) + points], schemas.Routes, 8000
            )
        except ModelError as error:
            if error.trouble not in ("too_long", "cut_off") or len(group) == 1:
                return error.trouble
            waiting[:0] = [group[: len(group) // 2], group[len(group) // 2 :]]
            continue
        unplaced = dict(enumerate(group, 1))
        for proposal in answer.routes:
            if own := [unplaced.pop(number) for number in proposal.points if number in unplaced]:
                unchecked += _lessons_from(proposal, own, guides, checker)
        trouble = "malformed" if unplaced else trouble
    return trouble


def _point(number: int, finding: Finding, logs: Logs) -> str:
    told = {"kind": finding.kind, "source": finding.source, "title": finding.title, "what": finding.what}
    told |= {"rule": finding.rule, "agent": agent_of(finding, logs)}
    last = finding.evidence[-1]
    # A skill is written from the steps, of which the quotes show only the ends.
    steps = [
        excerpt(turn.text, "", 200)
        for session, _ in logs.turns_at(last.session, last.turn)
        for turn in session.turns
        if finding.kind == "workflow"
        and turn.role == "tool"
        and finding.evidence[0].turn <= turn.n <= last.turn
    ]
    if finding.kind == "chore" and finding.edit:
        told |= {"draft_path": finding.edit.path, "draft": finding.edit.text}
    shown = markup.line({**told, "quotes": markup.quotes(finding.evidence), "steps": steps[-30:]})
    near = markup.surroundings(logs, last.session, last.turn, last.quote, spoken=1, size=400)
    return markup.wrap("point", "\n" + shown + markup.wrap("logs", near), number=number)


def _themes(ledger: LessonLedger, unchecked: Sequence[Lesson]) -> dict[str, str]:
    """Returns each theme's rule, by name. Landed ones come last, so that the limit never cuts them."""
    known = sorted(ledger.themes, key=lambda theme: bool(theme.landings))
    return {**{t.name: t.rule for t in known}, **{d.finding.theme: d.finding.rule for d in unchecked}}


def _memory(ledger: LessonLedger, unchecked: Sequence[Lesson], group: Sequence[Finding]) -> str:
    projects = [piece.project for finding in group for piece in finding.evidence]
    entries = []
    for name, rule in list(_themes(ledger, unchecked).items())[-_MAX_THEMES:]:
        entry = {"theme": name, "rule": rule}
        if (theme := ledger.find(name, projects)) and theme.landings:
            entry["landed_in"] = theme.landings[-1].destination
            if ledger.is_broken(theme):
                entry["at_least"] = escalation_for(theme)
        entries.append(entry)
    return markup.data("memory", entries)


def _lessons_from(
    proposal: schemas.Route, own: list[Finding], guides: Guides | None, checker: Checker
) -> Iterator[Lesson]:
    evidence = [piece for finding in own for piece in finding.evidence]
    guide = proposal.guide if guides and proposal.guide in guides.shown else None
    written = find_piece(proposal.already_written or "", guides.shown[guide]) if guides and guide else None
    rule = proposal.rule if checker.passes("lesson", evidence, proposal.rule, counts=False) else ""
    why = proposal.why if checker.passes("lesson", evidence, proposal.why) else ""
    edit = proposal.edit and Edit(**proposal.edit.model_dump())
    for finding in own:
        routed = replace(
            finding,
            theme=_theme_name(proposal.theme) or _theme_name(finding.title) or finding.id,
            # A source cannot be unclear, or have been ignored, unless it is there to be shown.
            cause=proposal.cause if guide or proposal.cause not in ("source_unclear", "drift") else None,
            guide=guide or "",
            rule=rule or finding.rule,
            destination=proposal.destination,
            why=why,
            hook=proposal.hook and Hook(**proposal.hook.model_dump()),
            edit=edit or (finding.edit if proposal.destination == "skill" else None),
            repeats=0,
        )
        if finding.repeats and proposal.cause == "one_off":
            routed.cause, routed.destination = None, "none"  # the count says that it is not one
        yield Lesson(finding=routed, written=written or "")


def _route_by_rules(finding: Finding, guides: Guides | None, logs: Logs, themes: dict[str, str]) -> Lesson:
    theme = _theme_for(finding, themes)
    if finding.kind == "chore":
        return Lesson(finding=replace(finding, destination="skill"))
    if finding.kind == "workflow" or not finding.rule:
        is_ticket = finding.source == "pull_request"
        return Lesson(finding=replace(finding, theme=theme, destination="ticket" if is_ticket else "none"))
    edit, cause = as_line(finding, guides, logs), "source_missing" if guides else None
    return Lesson(finding=replace(finding, theme=theme, cause=cause, destination="conventions", edit=edit))


def _route_breach(finding: Finding, ledger: LessonLedger, unchecked: Sequence[Lesson]) -> Lesson:
    """Routes a written rule that was broken. It joins a lesson that calls for the same hook."""
    same = (other.finding.theme for other in unchecked if hook_of(other.finding) == finding.hook)
    theme = next(same, None) or _theme_for(finding, _themes(ledger, []))
    routed = replace(finding, theme=theme, cause="drift", destination="conventions")
    return Lesson(finding=routed, written=finding.rule)


def _theme_for(finding: Finding, themes: dict[str, str]) -> str:
    gist = finding.rule or finding.title
    alike = (
        name
        for name, rule in themes.items()
        if prose.likeness(stems(rule), stems(gist)) >= _MIN_THEME_LIKENESS
    )
    return (
        finding.theme
        or next(alike, None)
        or _theme_name(phrases.blank("common", phrases.fold(gist)))
        or finding.id
    )


def _theme_name(text: str) -> str:
    text = re.sub(r"\[\w+\]", " ", text, flags=re.IGNORECASE) if has_placeholder(text.upper()) else text
    return "_".join(re.findall(r"[^\W_]{2,}", text.lower())[:_MAX_NAME_WORDS])[:60]


def _merge_by_theme(unchecked: list[Lesson]) -> Iterator[Lesson]:
    """Yields one lesson for each theme, led by the proposal whose destination ranks highest."""
    groups: dict[tuple[str, str], list[Lesson]] = {}
    for proposed in unchecked:
        groups.setdefault((proposed.finding.kind, proposed.finding.theme), []).append(proposed)
    for group in groups.values():
        lead = max(
            group, key=lambda d: (d.finding.cause != "one_off", RANK[d.finding.destination], bool(d.written))
        )
        yield replace(lead, merged=[proposed.finding for proposed in group if proposed is not lead])


def _weight(lesson: Lesson, places: Mapping[str, int]) -> tuple[bool, bool, bool, int]:
    finding = lesson.finding
    if finding.source == "pull_request":
        # Its readers put the most harmful first, and two slips do not outweigh one leak.
        size = -min(places[each.id] for each in lesson.findings)
    else:
        size = sum(each.repeats or 1 for each in lesson.findings)
    return finding.destination != "none", finding.kind == "mistake", lesson.raised_from is not None, size
