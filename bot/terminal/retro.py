"""`retrocoach retro`: reads the logs, and holds the discussion."""

from contextlib import suppress
from pathlib import Path

from click.exceptions import Exit
from msgspec.structs import replace

from bot.local import logs, repository
from bot.local.choices import without
from bot.local.scrubbing import local_scrubber
from bot.local.selection import SelectionOptions, choose
from bot.settings.schema import Settings
from bot.terminal.lines import RepositoryLines
from bot.terminal.repl import QUIT_WORDS, open_repl
from handlers.core.events import Brought
from storage import log_cache
from transcripts.scrub import Scrubber


def run_retro(
    settings: Settings, profile: str, paths: list[Path], options: SelectionOptions, notes_dir: Path | None
) -> None:
    """Reviews the logs, and answers the person's lines until they leave."""
    scrubber = local_scrubber()
    brought = read_logs(paths, options, scrubber, log_cache.folder_in(settings.home))
    with open_repl(settings, profile, scrubber, notes_dir, offer_model=True) as repl:
        if repl.chat.screen.interactive:
            with suppress(ImportError):  # Windows edits lines without it
                import readline  # noqa: F401
        repl.show_new_terms(settings.home)
        advice_lines = RepositoryLines(repl, repository.enclosing(Path.cwd()))
        advice_lines.look_for_all()
        failed_before = repl.failed_events()
        repl.send(brought)
        failed_at_opening = repl.failed_events() - failed_before
        advice_lines.offer_new(tell_of_others=False)
        while (line := repl.read()) is not None and line.lower() not in QUIT_WORDS:
            if line:
                repl.say(line)
            if repl.is_erased():
                return
            advice_lines.offer_new(tell_of_others=True)
            repl.offer_reflection_notes()
        if (last := repl.latest_retro()) and last.state == "open":
            repl.tell("left-open")
        if failed_at_opening & repl.failed_events():
            raise Exit(3)


def read_logs(paths: list[Path], options: SelectionOptions, scrubber: Scrubber, cache: Path) -> Brought:
    selection = choose(paths, options)
    extract, survey = logs.load_and_survey(paths, selection, scrubber, cache)
    if not extract.sessions:
        raise Exit(2)
    projects = [session.project for session in extract.sessions]
    # Projects are chosen by their real names, and from here on they have their scrubbed ones.
    if selection.projects:
        selection = replace(selection, projects=(*selection.projects, *set(projects)))
    # An earlier retro knows a worktree or subfolder of an excluded project only by its own name.
    left_out = sorted(scrubber.text(name).text for name in survey.left_out)
    selection = replace(selection, excluded=(*selection.excluded, *without(left_out, projects)))
    return Brought(extract, selection, named=bool(paths))
