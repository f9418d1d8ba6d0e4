"""The history of each theme: when its lesson landed (was put in force), and where the theme came up.

It holds no quotes, so it outlives the logs. A rate counts only what was read in the way that finds the theme:
a week that only rules read says nothing about a theme that a model found.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from coach.evidence import Evidence
from coach.lessons.finding import Destination, Lesson, Source
from coach.lessons.hooks import Hook
from coach.lessons.trends import Trend, trend_of
from coach.rates import Rate
from coach.results import make_id
from transcripts.seal import Proposal

ReadBy = Literal["rules", "model"]

MAX_UNLANDED_THEMES = 200


class Unit(Struct, frozen=True):
    """One session or one pull request. A theme's rate is its share of these."""

    source: Source
    id: str
    at: datetime
    project: str
    read_by: ReadBy = "model"
    key: str = ""  # of a session's first turn, by which a removed log is known
    doubtful: bool = False  # a mistake was reported in it that failed the check, and so has no theme


class Landing(Struct, frozen=True):
    """When and where a lesson was put in force."""

    at: datetime
    destination: Destination


class Theme(Struct, kw_only=True):
    """One kind of mistake, followed over time."""

    id: str
    name: str
    rule: str
    read_by: ReadBy
    origin: list[Evidence]  # what the name and the rule were made from, without its words
    projects: list[str]
    proposed: Destination = "none"
    landings: list[Landing] = []
    hits: set[str] = set()  # ids of units
    sought_from: datetime | None = None  # rules never looked for it in a session before this
    hook: Hook | None = None  # of a written rule: a session in which this would have stepped in is a hit

    def covers(self, projects: Iterable[str]) -> bool:
        return not set(map(project_key, self.projects)).isdisjoint(map(project_key, projects))

    def was_sought_in(self, unit: Unit) -> bool:
        """Whether the unit was read in a way that could have found this theme."""
        if self.read_by == "model":
            return unit.read_by == "model" and self.covers([unit.project])
        in_time = self.sought_from is None or unit.at >= self.sought_from
        return unit.source == "session" and in_time and self.covers([unit.project])


class Standing(Struct, frozen=True):
    """A theme's rate before and after its latest landing."""

    theme: str
    source: Source
    landing: Landing
    before: Rate
    after: Rate
    trend: Trend
    doubtful: int = 0  # of those after: no hit, but a mistake of unknown theme


class ForLaptop(Struct):
    """A proposed lesson, as it goes to the person's computer."""

    proposal: Proposal
    origin: list[Evidence]  # without its words


def project_key(name: str) -> str:
    """Returns a name that is the same on GitHub and in a log: `owner/Shop` becomes `shop`."""
    return name.rpartition("/")[2].casefold()


def whole_of(project: str) -> Evidence:
    """Returns evidence that names a project and no turn, so is removed only with the whole project."""
    return Evidence("", 0, "", "human", project, None, "")


class LessonLedger(Struct):
    themes: list[Theme] = []  # the last proposed comes last
    units: dict[str, Unit] = {}
    offered: list[str] = []  # theme ids, as last numbered in chat; empty for a lesson that has none
    mentioned: dict[str, tuple[Trend, str]] = {}  # by theme id and source: what was last said, and the week
    for_laptop: list[ForLaptop] = []  # of each project, the lessons last proposed in chat

    def find(self, name: str, projects: Sequence[str] | None = None) -> Theme | None:
        named = (theme for theme in reversed(self.themes) if theme.name == name)
        return next((theme for theme in named if projects is None or theme.covers(projects)), None)

    def of(self, lesson: Lesson) -> Theme | None:
        """Returns the lesson's theme, if it is known."""
        name, projects = lesson.finding.theme, [piece.project for piece in lesson.evidence]
        return self.find(name, projects) if lesson.finding.kind == "mistake" else None

    def note(self, lesson: Lesson, read_by: ReadBy, project: str | None = None) -> Theme | None:
        """Records the lesson under its theme, creating that if need be, and returns the theme.

        A workflow that went well has no rate, and so no theme.
        """
        finding = lesson.finding
        if finding.kind != "mistake":
            return None
        projects = sorted({*(piece.project for piece in lesson.evidence), *([project] if project else [])})
        theme = self.find(finding.theme, projects) or Theme(
            id=make_id(finding.theme, *projects),
            name=finding.theme,
            rule=finding.rule or finding.title,
            read_by=read_by,
            origin=[piece.without_words() for piece in lesson.evidence],
            projects=[],
            hook=finding.hook if lesson.written and read_by == "rules" else None,
        )
        theme.projects = sorted({*theme.projects, *projects})
        if finding.destination != "none":
            theme.proposed = finding.destination
        others = [other for other in self.themes if other is not theme]
        recent = {other.id for other in [o for o in others if not o.landings][-MAX_UNLANDED_THEMES:]}
        self.themes = [*(other for other in others if other.landings or other.id in recent), theme]
        return theme

    def count(self, unit: Unit, lessons: Sequence[Lesson]) -> None:
        """Records a unit and the themes found in it. Counting one twice is the same as once.

        Call it for every unit that was read whole, also with no lessons.
        """
        known = self.units.get(unit.id, unit)
        best = unit if unit.read_by == "model" else known
        first = min(known, unit, key=lambda each: each.at)
        self.units[unit.id] = replace(first, read_by=best.read_by, doubtful=best.doubtful)
        for lesson in lessons:
            if theme := self.note(lesson, unit.read_by, unit.project):
                theme.hits.add(unit.id)

    def number(self, lessons: Sequence[Lesson]) -> None:
        """Remembers the order in which lessons were offered, so that a person can choose by number."""
        self.offered = [theme.id if theme else "" for theme in map(self.of, lessons)]

    def land(self, theme: str, at: datetime) -> Theme | None:
        """Records that the lesson last proposed for this theme, by name or id, is now in force."""
        found = next((each for each in reversed(self.themes) if theme in (each.name, each.id)), None)
        if found is None or found.proposed == "none":
            return None
        # Saying so twice must not move the line between before and after.
        if not found.landings or found.landings[-1].destination != found.proposed or self.is_broken(found):
            found.landings.append(Landing(at, found.proposed))
        return found

    def undo(self, theme: str) -> Theme | None:
        """Takes back the theme's last landing, by name or id. What was counted stays."""
        found = next((each for each in self.landed() if theme in (each.name, each.id)), None)
        if found:
            found.landings.pop()
            self.mentioned = {
                key: said for key, said in self.mentioned.items() if not key.startswith(found.id)
            }
        return found

    def landed(self) -> list[Theme]:
        """Returns the themes that have landed, the latest first."""
        landed = (theme for theme in self.themes if theme.landings)
        return sorted(landed, key=lambda theme: theme.landings[-1].at, reverse=True)

    def needs_a_model(self, project: str) -> bool:
        """Whether a lesson has landed there whose theme only a model can find in a session."""
        return any(
            theme.landings and theme.read_by == "model" and theme.covers([project]) for theme in self.themes
        )

    def waiting(self) -> list[Theme]:
        """Returns the themes whose last proposal has not landed, the latest first."""
        return [
            theme
            for theme in reversed(self.themes)
            if theme.proposed not in ("none", *(landing.destination for landing in theme.landings[-1:]))
        ]

    def standings(self, theme: Theme | None = None) -> list[Standing]:
        """Returns the rates of one theme, or of all that have landed."""
        themes = [theme] if theme else self.themes
        found = (self._standing(each, source) for each in themes for source in get_args(Source))
        return [standing for standing in found if standing]

    def is_broken(self, theme: Theme) -> bool:
        """Whether the mistake keeps happening although its lesson has landed."""
        return any(standing.trend == "persists" for standing in self.standings(theme))

    def withdraw(self, is_gone: Callable[[Evidence], bool]) -> None:
        """Removes the units and themes that came from logs which are gone."""
        self.units = {
            id: unit
            for id, unit in self.units.items()
            if not is_gone(Evidence(id, 0, "", "human", unit.project, unit.at, unit.key))
        }
        self.themes = [theme for theme in self.themes if not any(map(is_gone, theme.origin))]
        self.for_laptop = [each for each in self.for_laptop if not any(map(is_gone, each.origin))]
        for theme in self.themes:
            theme.hits &= self.units.keys()
            theme.projects = [project for project in theme.projects if not is_gone(whole_of(project))]
        ids = tuple(theme.id for theme in self.themes)
        self.mentioned = {key: said for key, said in self.mentioned.items() if key.startswith(ids)}

    def _standing(self, theme: Theme, source: Source) -> Standing | None:
        units = [unit for unit in self.units.values() if unit.source == source and theme.was_sought_in(unit)]
        if not theme.landings or not any(unit.id in theme.hits for unit in units):
            return None
        landing = theme.landings[-1]
        earlier, later = [u for u in units if u.at < landing.at], [u for u in units if u.at >= landing.at]
        before, after = (Rate(sum(u.id in theme.hits for u in side), len(side)) for side in (earlier, later))
        doubtful = sum(u.doubtful and u.id not in theme.hits for u in later if theme.read_by == "model")
        return Standing(
            theme.name, source, landing, before, after, trend_of(before, after, doubtful), doubtful
        )
