"""The constraints on every proposed lesson, whether a model or a rule made it."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from coach.lessons import paths, skills
from coach.lessons.diffs import EditRefused, make_change
from coach.lessons.finding import RANK, Destination, Edit, Finding, Lesson, NoDiff
from coach.lessons.guides import Guides
from coach.lessons.hook_wording import hook_for, names_a_better_tool
from coach.lessons.hooks import Hook
from coach.lessons.ledger import LessonLedger, Theme
from coach.lookup import Logs
from coach_prompts.texts import Catalogue

_NEXT_DESTINATION: dict[Destination, Destination] = {"ticket": "template", "template": "conventions"}

# For each agent that may be given hooks, those that it has.
Hooks = Mapping[str, Collection[Hook]]


def escalation_for(theme: Theme) -> Destination:
    """Returns the next destination for a lesson that keeps being broken. A check stays a check."""
    return _NEXT_DESTINATION.get(theme.landings[-1].destination, "check")


def constrain(
    draft: Lesson, guides: Guides | None, logs: Logs, ledger: LessonLedger, catalogue: Catalogue, hooks: Hooks
) -> Lesson:
    """Returns a copy of the lesson with its final destination, and its diff or the reason for none."""
    lesson = replace(draft, finding=replace(draft.finding))
    finding = lesson.finding
    theme, wants_hook = ledger.of(lesson), finding.destination == "hook"
    if wants_hook:  # it stays a line unless the hook proves possible
        _set_destination(finding, "conventions")
        finding.edit = as_line(finding, guides, logs)
    if finding.kind == "workflow":
        lesson.merits, finding.cause = skills.merits_of(lesson.findings, logs), None
        if len(lesson.merits) < skills.MIN_MERITS or finding.destination == "none":
            return _no_action(lesson, "no_skill")
        _set_destination(finding, "skill")
    elif finding.kind == "chore":
        finding.cause = None
        if finding.destination != "skill":
            return _no_action(lesson, None)
        if guides and finding.edit and finding.edit.path in guides.real:
            return _no_action(lesson, "has_skill")
        finding.why = finding.why or catalogue.text("lesson-why-chore")
    elif theme and ledger.is_broken(theme):
        lesson.raised_from = theme.landings[-1].destination
        if RANK[finding.destination] < RANK[escalation_for(theme)]:
            _set_destination(finding, escalation_for(theme))
        if finding.cause in ("one_off", "source_missing"):
            finding.cause = "drift"
    elif theme and theme.landings and all(p.at and p.at < theme.landings[-1].at for p in lesson.evidence):
        return _no_action(lesson, "landed")
    elif finding.cause == "one_off" or finding.destination == "none":
        return _no_action(lesson, None)
    if guides and finding.kind == "mistake":
        _avoid_duplicate_rule(lesson, guides)
    finding.why = finding.why or catalogue.text(f"lesson-why-{finding.destination}")
    if finding.destination == "ticket":
        finding.edit = None
    elif lesson.no_diff is None:
        _add_change(lesson, guides)
    is_ignored = bool(lesson.written or lesson.raised_from)
    is_plain_rule = finding.destination == "conventions" and not names_a_better_tool(finding.rule)
    is_checked = finding.destination == "check" and lesson.change
    if finding.kind == "mistake" and (wants_hook or is_ignored or is_plain_rule) and not is_checked:
        _raise_to_hook(lesson, logs, hooks, catalogue)
    return lesson


def as_line(finding: Finding, guides: Guides | None, logs: Logs) -> Edit | None:
    """Returns the edit that adds the rule to the file which the finding's agent reads."""
    if guides is None or not finding.rule:
        return None
    return Edit(guides.conventions_for(agent_of(finding, logs)), f"- {' '.join(finding.rule.split())}")


def agent_of(finding: Finding, logs: Logs) -> str:
    first = finding.evidence[0]
    return next((session.agent for session, _ in logs.turns_at(first.session, first.turn)), "")


def hook_of(finding: Finding) -> Hook | None:
    return finding.hook if finding.hook and finding.hook.is_valid else hook_for(finding.rule)


def _raise_to_hook(lesson: Lesson, logs: Logs, hooks: Hooks, catalogue: Catalogue) -> None:
    """Makes it a hook, if a template fits and one of the project's agents can have that."""
    finding = lesson.finding
    if (hook := hook_of(finding)) is None:
        return
    able = sorted(filter(hook.works_in, {session.agent for session in logs.sessions}.intersection(hooks)))
    lesson.agents = [agent for agent in able if hook not in hooks[agent]]
    if lesson.agents:
        finding.destination, finding.why = "hook", catalogue.text("lesson-why-hook")
        finding.hook, lesson.no_diff = hook, None
    elif able:
        lesson.change = None
        _no_action(lesson, "hooked")


def _no_action(lesson: Lesson, why: NoDiff | None) -> Lesson:
    _set_destination(lesson.finding, "none")
    lesson.no_diff = why
    return lesson


def _set_destination(finding: Finding, destination: Destination) -> None:
    """Sets the destination, and drops an edit and a reason that were meant for another."""
    if finding.destination != destination:
        finding.why = ""
        finding.edit = None
    if destination == "none":
        finding.edit = None
    finding.destination = destination


def _avoid_duplicate_rule(lesson: Lesson, guides: Guides) -> None:
    """Keeps a rule that is already written from being added again. It may be reworded, or rank higher."""
    finding, edit = lesson.finding, lesson.finding.edit
    # A whole new skill may well hold one step that is also a convention.
    added = [edit.text] if edit and not edit.replaces and finding.destination == "conventions" else []
    if not lesson.written:
        found = next(filter(None, map(guides.find_rule, [finding.rule, *added])), None)
        finding.guide, lesson.written = found or (finding.guide, "")
    if not lesson.written:
        return
    if finding.cause in (None, "source_missing"):
        finding.cause = "drift"
    goes_higher = RANK[finding.destination] > RANK[paths.destination_of(finding.guide) or "conventions"]
    if not (finding.destination == "check" or goes_higher or _rewords(lesson)):
        _set_destination(finding, "check")
        lesson.no_diff = "already_written"


def _rewords(lesson: Lesson) -> bool:
    """Whether the edit takes the place of the lines that say it now, or of one of them."""
    edit, written = lesson.finding.edit, " ".join(lesson.written.split())
    if not (edit and edit.replaces and edit.path == lesson.finding.guide):
        return False
    pieces = (" ".join(piece.split()).lstrip("-*+ ") for piece in (edit.anchor, *edit.anchor.split("\n")))
    return any(piece in written or written in piece for piece in pieces if piece)


def _add_change(lesson: Lesson, guides: Guides | None) -> None:
    finding = lesson.finding
    try:
        if guides is None:
            raise EditRefused("files_unread")
        if finding.edit is None:
            raise EditRefused("no_edit")
        if paths.destination_of(finding.edit.path) != finding.destination:
            raise EditRefused("bad_path")
        finding.edit = _with_skill_header(finding, finding.edit, guides)
        lesson.change = make_change(finding.edit, guides).change
    except EditRefused as refusal:
        # Where the files were not read, a laptop can still make a new skill of the text.
        is_kept = refusal.why == "files_unread" and finding.destination == "skill"
        lesson.no_diff, finding.edit = refusal.why, finding.edit if is_kept else None


def _with_skill_header(finding: Finding, edit: Edit, guides: Guides) -> Edit:
    """Gives a new skill its front matter. Other edits come back unchanged."""
    folder, _, name = edit.path.rpartition("/")
    if name != "SKILL.md":
        return edit
    if edit.path in guides.real:
        if finding.kind == "workflow" and not edit.anchor:
            raise EditRefused("already_written")
        return edit
    if not (body := skills.body_of(edit.text)):
        raise EditRefused("no_edit")
    skill, use = folder.rpartition("/")[2], finding.rule or finding.title
    return replace(edit, text=skills.with_front_matter(skill, use, body, by_name=finding.kind == "chore"))
