"""`lessons --received`: asks about each of the bot's lessons for one repository, and applies it on a yes.

The bot is not trusted with this computer: it names no file and no command line. Each hook and diff is made
here, from parts that are checked here.
"""

from contextlib import suppress
from pathlib import Path

import msgspec

from bot.laptop.state import Received, device_lock
from bot.laptop.waiting_lessons import id_of, notice
from bot.local import hook_offer, hook_settings, repository
from bot.local.console import tell, warn
from bot.local.edits import Editor
from bot.local.scrubbing import local_scrubber
from coach.lessons import lines, skills
from coach.lessons.diffs import EditRefused, make_change
from coach.lessons.finding import Change, Edit
from coach.lessons.guides import Guides
from coach.lessons.hooks import Hook
from coach.lessons.ledger import project_key
from transcripts.seal import Landed, Proposal

_MAX_ANSWERS_KEPT = 1000


def offer(root: Path, project: str) -> None:
    """Asks about each lesson for this project. One that has had an answer is not asked about again."""
    received, editor = Received.load(), Editor(root, local_scrubber())
    key = project_key(editor.scrubber.text(project).text)
    own = [each for each in received.waiting if project_key(each.project) == key]
    if not own:
        tell("received-none", project=project)
    with suppress(EOFError):
        for number, proposal in enumerate(own, 1):
            warn("plain", text=f"\n{number}. {' '.join(proposal.rule.split())}")
            if (landed := _offer(number, proposal, editor)) and proposal.theme_id:
                received.landings[proposal.theme_id] = landed
            if landed == "hook":
                received.hooks[_place(root, proposal.name)] = proposal.theme_id
            received.waiting.remove(proposal)
            received.answered = [*received.answered, id_of(proposal)][-_MAX_ANSWERS_KEPT:]
            received.save()
    if left := notice():
        warn("plain", text=left)


def note_undone(root: Path, name: str) -> bool:
    """Returns whether the hook that was just removed came from the bot, which the next push then tells."""
    if _place(root, name) not in Received.load().hooks:
        return False
    with device_lock():
        received = Received.load()
        received.landings[received.hooks.pop(_place(root, name))] = "undone"
        received.save()
    return True


def _offer(number: int, proposal: Proposal, editor: Editor) -> Landed | None:
    root, hook = editor.root, _hook(proposal)
    if hook:
        installed = hook_settings.installed(root)
        able = [agent for agent in installed if agent in proposal.hooked_agents and hook.works_in(agent)]
        agents = [agent for agent in able if hook not in installed[agent]]
        if able and not agents:
            warn("lesson-no-diff-hooked")
            return "hook"
        if hook_offer.offer(root, proposal.name, hook, proposal.rule, agents):
            return "hook"
    files = repository.instruction_files(root) | repository.user_level_files(root)
    try:
        change = _change(proposal, Guides(files, editor.scrubber))
    except EditRefused as refusal:
        warn("line-already-written" if refusal.why == "already_written" else "line-no-diff")
        return None
    return "line" if editor.offer(change, "lessons-apply-ask", number) else None


def _hook(proposal: Proposal) -> Hook | None:
    """Returns None also for a template that only a later release has."""
    with suppress(msgspec.ValidationError):
        hook = msgspec.convert({"template": proposal.template, "value": proposal.value}, Hook)
        return hook if hook.is_valid and proposal.name else None
    return None


def _change(proposal: Proposal, guides: Guides) -> Change:
    if not proposal.skill:
        return lines.add_line(proposal.rule, guides, proposal.agent).change
    path = skills.path_for(proposal.name, proposal.agent)
    if path in guides.real:
        raise EditRefused("already_written")
    name, body = Path(path).parent.name, skills.body_of(proposal.skill)
    text = skills.with_front_matter(name, proposal.rule, body, by_name=proposal.is_chore)
    return make_change(Edit(path, text), guides).change


def _place(root: Path, name: str) -> str:
    return (root.resolve() / name).as_uri()
