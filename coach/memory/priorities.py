"""Weighs the person's priorities against where their work went."""

import re
from collections.abc import Sequence

from coach.checks.figures import shares_of
from coach.memory.items import Priority
from coach.week.references import references_in
from coach.week.values import Match, PriorityShare, Week, WorkItem, WorkShare
from transcripts.session import Session

_WORD = re.compile(r"[^\W_]+")
_STEM_LENGTH = 6
# Words that say that something should be done, and not what.
_FILLER = re.compile(
    r"a|an|the|my|our|this|that|it|to|of|for|on|in|with|and|by|out|up|is|be|i|we|will|next|week|priority|focus"
    r"|ship|finish|land|merge|release|get|done|make|work|fix|add|complete|start|deliver|feature|branch|ticket"
    r"|(?:mon|tues|wednes|thurs|fri)day|[внипск]|на|по|для|(?:за|до|с)(?:кончить|делать)|выпустить|недел\w+|следующ\w+"
)


def weigh_priority(priority: Priority, sessions: Sequence[Session], week: Week | None) -> PriorityShare:
    """Returns where the prompts went since the priority was stated, and which work items it means."""
    since = [
        (session.project, prompt.key)
        for session in sessions
        for prompt in session.prompts
        if prompt.at is None or prompt.at > priority.at
    ]
    shares = shares_of(project for project, _ in since)
    project = priority.project or project_named(priority.text, [share.project for share in shares])
    if project and _words(priority.text) <= _words(project):  # all of the project, and no work item in it
        return PriorityShare(priority.id, priority.text, project, shares, [])
    keys = {key for _, key in since}
    work = [
        WorkShare(item.id, item.kind, item.name, prompts, _match(priority, project, item))
        for item in (week.work if week else ())
        if (prompts := len(keys.intersection(item.keys)))
    ]
    work.sort(key=lambda share: -share.prompts)
    return PriorityShare(priority.id, priority.text, project, shares, work)


def _match(priority: Priority, project: str | None, item: WorkItem) -> Match:
    """Says whether a priority means this work item. Only its ticket, its name or the person is sure."""
    if item.id in priority.answers:
        return priority.answers[item.id]
    text = priority.text
    if project and project not in (item.project, *item.other_projects):
        return "no"
    references = references_in(text.upper())
    if any(_words(reference) <= _words(item.name) for reference in references):
        return "yes"
    if set(references) & set(item.references):
        return "maybe"
    wanted = _words(text) - _words(f"{project or ''} {' '.join(references)}")
    shared = wanted & _words(item.name)
    # A session's name is only how it began, so one word of it proves little.
    if shared and shared == wanted and not references and (item.kind == "branch" or len(shared) > 1):
        return "yes"
    opening = _words(" ".join(piece.quote for piece in item.opening))
    return "maybe" if wanted and (2 * len(shared) >= len(wanted) or wanted <= shared | opening) else "no"


def _words(text: str) -> set[str]:
    """Returns the words that tell what a text is about, cut so that their forms match."""
    words = (word for word in _WORD.findall(text.casefold()) if not _FILLER.fullmatch(word))
    return {word.removesuffix("s")[:_STEM_LENGTH] for word in words}


def project_named(text: str, projects: Sequence[str]) -> str | None:
    """Returns the one project that the text names. If it names two, no single share would be honest."""

    def is_named(project: str) -> bool:
        name = r"[\W_]".join(_WORD.findall(project))
        return bool(name and re.search(rf"(?<![\w-]){name}(?![\w-])", text, re.IGNORECASE))

    named = {project for project in projects if is_named(project)}
    return named.pop() if len(named) == 1 else None
