"""Reads one file, an archive too, into scrubbed sessions and an account of the rest."""

import io
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO

from msgspec import Struct, field

from transcripts import formats, limits
from transcripts.controls import printable
from transcripts.draft import Draft
from transcripts.exclusion.checkouts import in_main_checkout
from transcripts.exclusion.folders import Exclusions
from transcripts.exclusion.mentions import reaches_into
from transcripts.extract import Cause, Extract, Skipped, Unreadable
from transcripts.files import archives
from transcripts.finish import Finished, finish, rescrub
from transcripts.log import Log
from transcripts.scrub import Scrubber
from transcripts.selection import Selection
from transcripts.session import Tokens

_BUFFER_BYTES = 1 << 18  # most long lines fit, so that they are copied once


class Automated(Struct):
    """A session that is counted but not kept. A sub-agent's tokens go to the session that started it."""

    id: str
    parent: str
    at: datetime | None
    tokens: Tokens


class Survey(Struct):
    """The projects and folders that reading met. These are real names, so they never go into an extract."""

    projects: set[str] = set()  # those that are selected
    left_out: set[str] = set()  # the projects of sessions that an exclusion took
    folders: set[str] = set()  # in which their sessions worked
    look_alikes: set[str] = set()  # left out, as they may belong to an excluded project
    excluded_folders: dict[str, str] = {}  # the excluded project's name, by folder
    unread: set[bytes] = set()  # the paths of files that were skipped, and may hold turns

    def add(self, other: "Survey") -> None:
        self.projects |= other.projects
        self.left_out |= other.left_out
        self.folders |= other.folders
        self.look_alikes |= other.look_alikes
        self.excluded_folders |= other.excluded_folders
        self.unread |= other.unread


class FileResult(Struct):
    """What reading one file gave, before it is merged with the others into an extract."""

    survey: Survey = field(default_factory=Survey)
    finished: list[Finished] = []
    automated: list[Automated] = []
    skipped: list[Skipped] = []  # names not yet scrubbed
    extracts: list[Extract] = []  # extracts that were read, kept for their counts of what was left out
    unselected: int = 0
    reaching: int = 0
    unknown_records: int = 0


class FileReader:
    """Reads files one at a time, keeping the sessions that the selection wants."""

    def __init__(self, selection: Selection, scrubber: Scrubber, *, survey_only: bool = False) -> None:
        self._selection, self._scrubber, self._survey_only = selection, scrubber, survey_only
        self.exclusions = Exclusions(selection)
        self._main_checkouts: dict[str, str] = {}  # by folder, which many sessions share

    def path(self, path: Path, named: bool) -> FileResult:
        """Reads a file on disk.

        `named` says that the person gave this very file, so is told if it is useless.
        """
        result = FileResult()
        self._read(result, str(path), partial(_open, path), archives.Allowance(), 0, named, path)
        result.survey.excluded_folders = dict(self.exclusions.folders)
        if any(one.cause not in ("empty", "no_prompts", "automated") for one in result.skipped):
            result.survey.unread.add(bytes(path))
        return result

    def upload(self, name: str, data: bytes) -> FileResult:
        result = FileResult()
        if len(data) > limits.UPLOAD_BYTES:
            result.skipped.append(skip(name, "too_large"))
        else:
            self._read(result, name, partial(io.BytesIO, data), archives.Allowance(), 0, True)
        return result

    def _read(
        self,
        result: FileResult,
        name: str,
        opener: archives.Opener,
        allowance: archives.Allowance,
        depth: int,
        named: bool,
        path: Path | None = None,
    ) -> None:
        cause: Cause
        try:
            with opener() as stream:
                if not archives.is_packed(archives.peek(stream)):
                    self._read_log(result, Log(name, stream, path, self._selection.since), allowance, named)
                    return
                if depth >= limits.ARCHIVE_DEPTH:
                    raise Unreadable("nested_too_deep")
                from transcripts.files.unpacking import members  # slow to import, and few logs are packed

                count = 0
                for member, open_member in members(stream, depth, allowance):
                    inner = f"{name}/{member}" if member else name
                    self._read(result, inner, open_member, allowance, depth + 1, named and not member)
                    count += 1
                if count:
                    return
                cause = "empty"
        except Unreadable as error:
            cause = error.cause
        except FileNotFoundError:
            cause = "missing"
        except OSError:
            cause = "unreadable"
        except RecursionError:
            cause = "nested_too_deep"
        except MemoryError:
            cause = "too_large"
        except (ValueError, NotImplementedError):
            cause = "damaged"
        result.skipped.append(skip(name, cause))

    def _read_log(self, result: FileResult, log: Log, allowance: archives.Allowance, named: bool) -> None:
        content = formats.read(log)
        result.unknown_records += log.unknown_records
        if isinstance(content, Extract):
            wanted = [
                session
                for session in content.sessions
                if self._wanted(Draft(session.agent, folder=session.project), result.survey)
            ]
            allowance.keep(sum(len(turn.text) + len(turn.target) for one in wanted for turn in one.turns))
            result.finished += (rescrub(session, self._scrubber) for session in wanted)
            result.unselected += len(content.sessions) - len(wanted)
            content.sessions = []
            result.extracts.append(content)
            return
        result.unselected += log.unselected
        drafts = [draft for draft in content if draft.steps]
        if not (log.unselected or any(draft.prompt or draft.origin != "person" for draft in drafts)):
            self._account_for_no_prompts(result, log, drafts, named)
            return
        for draft in drafts:
            if log.path:  # an upload's folders are on another computer
                draft.repository = draft.repository or self._in_main_checkout(draft.folder)
            if not any(step.at for step in draft.steps):
                draft.written_at = log.written_at()
            if not self._wanted(draft, result.survey):
                result.unselected += 1
            elif self._reaches_into_excluded(draft):
                result.unselected += 1
                result.reaching += 1
            elif draft.origin == "person" or self._selection.automated:
                allowance.keep(sum([len(step.text) + len(step.target) for step in draft.steps]))
                result.finished.append(self._finish(draft))
            else:
                tokens = sum((step.tokens for step in draft.steps if step.tokens), Tokens())
                result.automated.append(
                    Automated(draft.id or ascii(log.name), draft.parent, draft.steps[0].at, tokens)
                )
        if (
            named
            and drafts
            and not self._selection.automated
            and all(draft.origin != "person" for draft in drafts)
        ):
            raise Unreadable("automated")

    def _in_main_checkout(self, folder: str) -> str:
        if folder not in self._main_checkouts:
            self._main_checkouts[folder] = in_main_checkout(folder)
        return self._main_checkouts[folder]

    def _finish(self, draft: Draft) -> Finished:
        return finish(draft, self._scrubber)

    def _account_for_no_prompts(self, result: FileResult, log: Log, drafts: list[Draft], named: bool) -> None:
        """Raises Unreadable if the person asked for this file, or if it may hide prompts of the period."""
        # Otherwise the agent was only started and closed again.
        is_suspect = log.unknown_records or any(draft.lacks_prompts for draft in drafts)
        times: list[datetime | None] = [step.at for draft in drafts for step in draft.steps if step.at]
        if named or (is_suspect and any(map(self._selection.covers, times or [log.written_at()]))):
            raise Unreadable("no_prompts")
        result.unselected += 1

    def _wanted(self, draft: Draft, survey: Survey) -> bool:
        """Whether the selection wants the session. Also notes its project and folders in `survey`.

        This is asked before scrubbing, which costs the most, and while the project has its real name.
        """
        selection = self._selection
        if selection.excluded and self.exclusions.project_of(draft):
            survey.left_out.add(draft.project)
            return False
        if selection.projects or selection.excluded:
            names = {draft.project, self._scrubber.text(printable(draft.project)).text}
            if not selection.allows(*names):
                return False
        times: list[datetime | None] = [step.at for step in draft.steps if step.at]
        in_period = any(map(selection.covers, times or [draft.written_at]))
        survey.folders |= {draft.folder, *draft.visited}
        if selection.excluded and (look_alike := self.exclusions.look_alike(draft)):
            if in_period:
                survey.look_alikes.add(look_alike)
            survey.left_out.add(draft.project)
            return False
        survey.projects.add(draft.project)
        return in_period and not self._survey_only

    def _reaches_into_excluded(self, draft: Draft) -> bool:
        by_name = (reaches_into(draft, name) for name in self._selection.excluded)
        return any(by_name) or self.exclusions.is_reached_from(draft)


def skip(name: str, cause: Cause) -> Skipped:
    """Returns a Skipped with a printable name, since a file's name may be any bytes."""
    return Skipped(printable(name.encode(errors="replace").decode()).replace("\n", " "), cause)


def _open(path: Path) -> IO[bytes]:
    stream = path.open("rb", _BUFFER_BYTES)
    return stream if stream.seekable() else archives.whole(stream, limits.UPLOAD_BYTES)  # a pipe
