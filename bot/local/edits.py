"""Applies the lessons that a person says yes to."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import click

from bot.errors import CommandError
from bot.local import hook_offer
from bot.local.console import agrees, warn
from bot.local.repository import text_of
from coach.lessons.diffs import EditRefused, digest, make_change
from coach.lessons.finding import Change, Destination, Lesson
from coach.lessons.guides import Guides
from coach.lessons.paths import destination_of, is_instruction_file
from coach.lessons.removals import Removal
from coach_prompts.texts import Catalogue, plain
from storage.disk import write_new, write_private
from transcripts.controls import printable
from transcripts.scrub import Scrubber


def offer(
    lessons: Sequence[Lesson], root: Path, scrubber: Scrubber, removals: Sequence[Removal] = ()
) -> Iterator[tuple[Lesson, Destination]]:
    """Shows each hook or diff and asks, on standard error. Yields each lesson as soon as it has landed."""
    editor = Editor(root, scrubber)
    with suppress(EOFError):
        for number, lesson in enumerate(lessons, 1):
            if destination := editor.offer_lesson(number, lesson):
                yield lesson, destination
        for number, removal in enumerate(removals, len(lessons) + 1):
            editor.offer_removal(number, removal)


@dataclass
class Editor:
    """Offers changes to one repository, one after another. It raises EOFError at the end of input."""

    root: Path
    scrubber: Scrubber
    _written: dict[str, str | None] = field(default_factory=dict)  # each file's digest, as it was left

    def offer_lesson(self, number: int, lesson: Lesson) -> Destination | None:
        """Returns where it landed, if it did. After a no to its hook, its line is offered."""
        finding, change = lesson.finding, lesson.change
        hook = finding.hook if finding.destination == "hook" else None
        if hook and hook_offer.offer(self.root, finding.theme, hook, finding.rule, lesson.agents):
            return "hook"
        if change and not change.is_user_level and self.offer(change, "lessons-apply-ask", number):
            return destination_of(change.edit.path)
        return None

    def offer_removal(self, number: int, removal: Removal) -> None:
        if removal.changes:
            warn("plain", text=f"\n{plain(removal.described(Catalogue()))}")
        for change in removal.changes:
            if self.offer(change, "removal-ask", number):
                return

    def offer(self, change: Change, question: str, number: int) -> bool:
        """Returns whether the change was applied."""
        name = change.edit.path
        try:
            # Made again, as an earlier change may have moved the lines.
            before = _read(self.root, change, self._written.get(name, change.before))
            fresh, after = make_change(
                change.edit, Guides({} if before is None else {name: before}, self.scrubber)
            )
            click.echo(f"\n{printable(fresh.diff)}", err=True)
            if not agrees(question, number=number, path=name):
                return False
            apply(self.root, fresh, after)
        except CommandError as refusal:
            warn(refusal.key, path=name)
        except EditRefused:
            warn("lessons-refused-overlap", number=number, path=name)
        except OSError as error:
            warn("lessons-refused-fault", path=name, why=error.strerror or "")
        else:
            self._written[name] = digest(after)
            warn("lessons-applied", path=name)
            return True
        return False


def apply(root: Path, change: Change, after: str) -> None:
    """Writes the changed file. Raises CommandError if it is outside `root`, or not the one in the diff."""
    before = _read(root, change, change.before)  # they may have thought it over for a long time
    _write(root / change.edit.path, after, is_new=before is None)


def _read(root: Path, change: Change, expected: str | None) -> str | None:
    """Returns the file's text, or None if it is new. Refuses one that is outside `root` or has changed."""
    inside = root.resolve() / change.edit.path
    if not is_instruction_file(change.edit.path) or Path(os.path.realpath(inside)) != inside:
        raise CommandError("lessons-refused-outside")
    text = text_of(inside) if inside.exists() else None
    if digest(text) != expected:
        raise CommandError("lessons-refused-changed")
    return text


def _write(path: Path, text: str, *, is_new: bool) -> None:
    data = text.encode(errors="surrogateescape")
    if is_new:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_new(path, data)
    else:
        mode = path.stat().st_mode
        write_private(path, data)
        path.chmod(mode)
