"""Says which work item each turn belongs to."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise, takewhile

from coach.evidence import Evidence, cite
from coach.signals import shell
from coach.signals.branches import DETACHED, SHARED_BRANCHES, branch_name
from coach.week.names import opening_words
from coach.week.references import references_in, ticket_of_branch
from coach.week.values import WorkKind
from transcripts.session import Session, Turn

# The agents' own commands for running a session. Any other command, such as `/review`, sets work going.
_HOUSEKEEPING = re.compile(
    r"(?:/(?:exit|quit|clear|new|compact|compress|resume|rename|rewind|model|effort|fast|config|settings|cost"
    r"|usage|context|status|stats|help|login|logout|doctor|mcp|ide|theme|vim|permissions|approvals|hooks"
    r"|plugins?|agents|skills|memory|export|copy|add-dir|terminal-setup|statusline|upgrade|release-notes)"
    r"(?:\s|$)|(?:exit|quit|:q)$)"
)
_SWITCH = re.compile(
    r"git (?:checkout(?: -q)? -[bB]|switch(?: -q)?(?: -[cC]| --create)?) (\w[\w./-]*)(?: |$)"
)
_BACK_TO_SHARED = re.compile(r"git checkout (main|master|trunk|develop)$")
_MAX_REFERRING_LENGTH = 300  # further into a prompt, a reference is usually part of something pasted
_MAX_WAIT_BEFORE_BRANCHING = timedelta(hours=2)


@dataclass(frozen=True)
class Work:
    """What identifies a work item. `id` is that of its `WorkItem`."""

    id: str
    kind: WorkKind
    name: str
    project: str
    named_by: Evidence | None = field(default=None, compare=False)  # the prompt that a session is named after
    named_in: str = field(default="", compare=False)  # the key of a turn on the branch that it is named after


@dataclass
class Stretch:
    """A prompt and the turns up to the next, which all belong to one work item."""

    session: Session
    turns: list[Turn]
    branch: str = ""
    references: list[str] = field(default_factory=list)
    is_followed: bool = False  # by another prompt in its session

    @property
    def prompt(self) -> Turn | None:
        """None for what came before the session's first prompt."""
        return self.turns[0] if self.turns[0].role == "human" else None


def is_housekeeping(turn: Turn) -> bool:
    return turn.role == "human" and bool(_HOUSEKEEPING.match(turn.text))


def split_into_work(sessions: Sequence[Session]) -> dict[Work, list[Stretch]]:
    """Returns the work items of whole sessions, each with its stretches.

    A branch decides, and the branches of one ticket are one item. On a shared branch such as `main`, the
    ticket or pull request that a prompt last named decides. The rest of a session is an item of its own.
    """
    by_session = [list(_stretches(session)) for session in sessions]
    first_seen: dict[tuple[str, str], datetime] = {}
    for stretches in by_session:
        for stretch in stretches:
            if at := stretch.turns[0].at:
                branch = stretch.session.project, stretch.branch
                first_seen[branch] = min(at, first_seen.get(branch, at))

    home = _home_projects([stretch for stretches in by_session for stretch in stretches])
    named: dict[str, Work] = {}
    by_id: dict[str, list[Stretch]] = {}
    for stretches in by_session:
        # Someone who branches by hand and then leaves has the new branch only on their `/exit`.
        _include_lead_ins(stretches, first_seen)
        working = _without_housekeeping(stretches)
        for earlier, later in pairwise(working):
            earlier.is_followed = later.prompt is not None
        for work, stretch in _with_work(working, home):
            if work.id not in named or work.kind == "branch":  # a branch's name says more than a ticket's key
                named[work.id] = work
            by_id.setdefault(work.id, []).append(stretch)
    return {named[id]: stretches for id, stretches in by_id.items()}


def _stretches(session: Session) -> Iterator[Stretch]:
    """Cuts a session at its prompts. A stretch is on the branch of its prompt, or one that it moved on to."""
    # Only Claude Code logs a branch with every turn. Elsewhere, commands show a change of branch.
    logs_branches = session.agent == "claude-code" and not session.via
    branch = "" if session.branch == DETACHED else session.branch
    stretch = Stretch(session, [], branch)
    for turn in session.turns:
        logged = (turn.branch or session.branch) if logs_branches else turn.branch or _switched_to(turn)
        if logged and logged != DETACHED:  # a rebase detaches the head for a while
            branch = logged
        if turn.role == "human":
            if stretch.turns:
                yield stretch
            stretch = Stretch(session, [], branch, references_in(turn.text[:_MAX_REFERRING_LENGTH]))
        stretch.turns.append(turn)
        # A look at another branch is no work on it.
        if stretch.branch in SHARED_BRANCHES or (turn.action == "edit" and branch not in SHARED_BRANCHES):
            stretch.branch = branch
    if stretch.turns:
        yield stretch


def _without_housekeeping(stretches: list[Stretch]) -> list[Stretch]:
    for stretch in stretches:
        if is_housekeeping(stretch.turns[0]):
            del stretch.turns[0]
    return [stretch for stretch in stretches if stretch.turns]


def _switched_to(turn: Turn) -> str | None:
    """Returns the branch that the turn's command checked out, if it did."""
    if turn.action not in ("shell", "escape") or turn.outcome in ("failed", "rejected", "interrupted"):
        return None
    if "checkout" not in turn.target and "switch" not in turn.target:
        return None
    found = (_SWITCH.match(text) or _BACK_TO_SHARED.match(text) for text in shell.split(turn.target))
    branches = [match[1] for match in found if match]
    return branches[-1] if branches else None


def _include_lead_ins(stretches: list[Stretch], first_seen: dict[tuple[str, str], datetime]) -> None:
    """Gives a new branch the work on a shared branch that led straight to it, in the same session."""
    for index, stretch in enumerate(stretches):
        started = stretch.turns[0].at
        if stretch.branch in SHARED_BRANCHES or started is None:
            continue
        if first_seen[stretch.session.project, stretch.branch] < started:
            continue
        for earlier in reversed(stretches[:index]):
            ended = earlier.turns[-1].at or started
            if earlier.branch not in SHARED_BRANCHES or started - ended > _MAX_WAIT_BEFORE_BRANCHING:
                break
            if earlier.references and earlier.references != [ticket_of_branch(stretch.branch)]:
                break
            earlier.branch, started = stretch.branch, earlier.turns[0].at or started


def _home_projects(stretches: list[Stretch]) -> dict[tuple[str, str], str]:
    """Returns, by project and branch, the project that the branch's work is counted under.

    A second checkout has a folder name of its own. It shows by the same branch, and a file of the same path.
    """
    paths: defaultdict[str, set[str]] = defaultdict(set)
    projects: defaultdict[str, set[str]] = defaultdict(set)
    for stretch in stretches:
        projects[stretch.branch].add(stretch.session.project)
        paths[stretch.session.project].update(
            turn.target for turn in stretch.turns if turn.action in ("read", "edit") and "/" in turn.target
        )
    home = {}
    for branch in projects.keys() - SHARED_BRANCHES:
        for project in projects[branch]:
            checkouts = [one for one in sorted(projects[branch]) if paths[one] & paths[project]]
            home[project, branch] = max(checkouts, key=lambda one: len(paths[one]), default=project)
    return home


def _with_work(stretches: list[Stretch], home: dict[tuple[str, str], str]) -> Iterator[tuple[Work, Stretch]]:
    current: Work | None = None  # on a shared branch
    for index, stretch in enumerate(stretches):
        project = stretch.session.project
        if stretch.branch not in SHARED_BRANCHES:
            project = home.get((project, stretch.branch), project)
            name = branch_name(stretch.branch)
            identity = ticket_of_branch(stretch.branch) or f"branch {name}"
            yield (
                Work(_id(project, identity), "branch", name, project, named_in=stretch.turns[-1].key),
                stretch,
            )
            current = None
            continue
        if len(stretch.references) == 1:
            reference = stretch.references[0]
            kind: WorkKind = "pull_request" if reference.startswith("PR ") else "ticket"
            current = Work(_id(project, reference), kind, reference, project)
        current = current or _session_work(stretches[index:])
        yield current, stretch


def _session_work(stretches: list[Stretch]) -> Work:
    """Returns the work item for the first stretches, up to one that names other work."""
    session = stretches[0].session
    id = _id(session.project, f"session {session.id} {stretches[0].turns[0].n}")
    own = takewhile(lambda one: one.branch in SHARED_BRANCHES and len(one.references) != 1, stretches)
    if found := opening_words([stretch.prompt for stretch in own if stretch.prompt]):
        prompt, words, name = found
        return Work(id, "session", name, session.project, cite(session, prompt, words))
    return Work(id, "session", session.project, session.project)


def _id(project: str, identity: str) -> str:
    return hashlib.sha256(f"{project}\0{identity}".encode()).hexdigest()[:10]
