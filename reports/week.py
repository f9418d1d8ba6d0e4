"""How a week's work items, days and totals are worded, the same in chat, in a terminal and on a page."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from coach.week.counting import main_day, monday_of
from coach.week.values import Day, Week, WorkItem, WorkShare
from coach_prompts.texts import Catalogue, Span
from transcripts.project_names import NO_PROJECT
from transcripts.session import Tokens

MAX_ITEMS_SHOWN = 5  # in chat and in the picture; the report has them all
_LEADING_PERCENT = 34  # a smaller work item says less of the week than its project does
_MAX_DAYS_SHOWN = 14
_MAX_WEEKS_SHOWN = 12


@dataclass(frozen=True)
class Column:
    """A day in the chart, or a week if the period is long."""

    label: str
    first: date
    last: date

    def total(self, days: list[Day]) -> Day:
        own = [day for day in days if self.first <= day.date <= self.last]
        return Day(self.first, sum(day.prompts for day in own), sum(day.minutes for day in own))


def work_name(catalogue: Catalogue, item: WorkItem | WorkShare) -> str:
    """Returns the item's name, in quotation marks if it is the person's words."""
    return catalogue.text("work-quoted", name=item.name) if item.kind == "session" else item.name


@dataclass(frozen=True)
class WeekPhrases:
    catalogue: Catalogue
    week: Week

    def title(self) -> str:
        days, monday = self.week.days, main_day(self.week)
        if monday is None or (days[-1].date - days[0].date).days > 7:
            return self.catalogue.text("week-title-period")
        return self.catalogue.text("week-title", week=monday.isocalendar().week)

    def headline(self) -> list[Span]:
        """Says where most prompts went and how that ended. The week must have some work."""
        week, projects = self.week, Counter[str]()
        for item in week.work:
            projects[item.project] += item.prompts
        largest, (project, prompts) = week.work[0], projects.most_common(1)[0]
        if week.percent(largest) < _LEADING_PERCENT and len(projects) > 1 and prompts > largest.prompts:
            percent = round(100 * prompts / week.prompts)
            return self.catalogue.spans("week-headline", name=project, percent=percent)
        key = "week-headline" if len(week.work) > 1 else "week-headline-all"
        spans = self.catalogue.spans(key, name=self.name(largest), percent=week.percent(largest))
        state = self.state(largest)
        return spans if largest.state == "not_visible" else [*spans, Span(f" {state[0].upper()}{state[1:]}.")]

    def dates(self) -> str:
        if not (days := self.week.days):
            return self.catalogue.text("week-undated")
        first, last = days[0].date, days[-1].date
        return self.catalogue.text(
            "coverage-day" if first == last else "coverage-days", first=first, last=last
        )

    def totals(self, counted: Week | WorkItem | Day | None = None) -> str:
        """Returns the prompts and active time of the week, or of a part of it."""
        counted = counted or self.week
        parts = [self.catalogue.text("week-prompts", count=counted.prompts)]
        return " · ".join(parts + ([self.duration(counted.minutes)] if counted.minutes else []))

    def duration(self, minutes: int) -> str:
        hours, rest = divmod(minutes, 60)
        return self.catalogue.text("week-hours" if hours else "week-minutes", hours=hours, minutes=rest)

    def tokens(self, counted: Week | WorkItem | None = None) -> str:
        counted = counted or self.week
        if not (used := counted.tokens):
            return self.catalogue.text("week-tokens-none")
        key = "week-tokens-incomplete" if counted.tokens_incomplete else "week-tokens"
        return self.catalogue.text(key, total=self._rounded(_total(used)), output=self._rounded(used.output))

    def tokens_in_brief(self) -> str:
        key = "week-tokens-at-least" if self.week.tokens_incomplete else "week-tokens-brief"
        return self.catalogue.text(key, total=self._rounded(_total(self.week.tokens or Tokens())))

    def previous(self) -> str | None:
        if not (before := self.week.previous):
            return None
        phrases = WeekPhrases(self.catalogue, before)
        largest = before.work[0]
        return self.catalogue.text(
            "week-previous",
            dates=phrases.dates(),
            totals=phrases.totals(),
            name=work_name(self.catalogue, largest),
            percent=before.percent(largest),
        )

    def in_brief(self) -> list[str]:
        """Returns a short sentence each for the days and the time before."""
        sentences = []
        if len(worked := self.worked_columns()) > 1:
            counts = (
                f"{self._weekday(column.first)} {total.prompts}"
                if self._fits_a_week
                else f"{column.label}: {total.prompts}"
                for column, total in worked
            )
            sentences.append(self.catalogue.text("week-by-day", days=", ".join(counts)))
        if before := self.week.previous:
            dates, totals = WeekPhrases(self.catalogue, before).dates(), self.totals(before)
            sentences.append(self.catalogue.text("week-previous-brief", dates=dates, totals=totals))
        return sentences

    @property
    def _fits_a_week(self) -> bool:
        """Whether a weekday alone names one of its days."""
        days = self.week.days
        return bool(days) and (days[-1].date - days[0].date).days < 7

    def name(self, item: WorkItem) -> str:
        """Returns the item's name, with its project if the week has several."""
        name = work_name(self.catalogue, item)
        is_ambiguous = len({each.project for each in self.week.work}) > 1
        says_more = item.project not in (item.name, NO_PROJECT)
        return f"{name} ({item.project})" if is_ambiguous and says_more else name

    def figures(self, item: WorkItem) -> str:
        share = [f"{self.week.percent(item)}%"] if len(self.week.work) > 1 else []
        return " · ".join([*share, self.totals(item)])

    def share(self, item: WorkItem) -> str:
        """Returns the item's figures without its time, for a text that may be passed on."""
        return f"{self.week.percent(item)}% · {self.catalogue.text('week-prompts', count=item.prompts)}"

    def state(self, item: WorkItem) -> str:
        """Says how the item ended and when. The word for its state is there only if the logs show one."""
        text = self.catalogue.text(f"work-ending-{item.ending}")
        # A branch that was pushed may never have been merged.
        is_on_its_way = item.kind == "branch" and item.ending in ("pushed", "pull_request")
        if item.state != "not_visible" and not is_on_its_way:
            text = self.catalogue.text(f"work-{item.state}", ending=text)
        if item.last is None or item.ending == "continued":
            return text
        day = item.last.astimezone(ZoneInfo(self.week.time_zone)).date()
        return self.catalogue.text(
            "work-dated", text=text, day=self._weekday(day) if self._fits_a_week else day
        )

    def others(self, listed: int = MAX_ITEMS_SHOWN) -> str | None:
        """Sums up the items that are too small to be listed."""
        if not (rest := self.week.work[listed:]):
            return None
        return self.catalogue.text("week-others", count=len(rest), totals=self.totals(Week(work=rest)))

    def unfinished_others(self, listed: int) -> list[WorkItem]:
        """Returns the items too small to be listed that stopped short, since those are easily forgotten."""
        rest = self.week.work[listed:]
        return [item for item in rest if item.state in ("open", "left") and item.ending != "continued"]

    def notes(self) -> list[str]:
        """Returns what a reader must know to read the figures rightly."""
        has_unseen_end = any(item.state == "not_visible" for item in self.week.work)
        notes = [self.catalogue.text("week-not-visible")] if has_unseen_end else []
        if self.week.minutes:
            notes.append(self.catalogue.text("week-time-note", zone=self.week.time_zone))
        return notes

    def columns(self) -> list[Column]:
        """Returns each day from the first with work to the last, or for a long period its weeks.

        Weeks that do not fit share the first column, so that the columns add up to the period.
        """
        if not (days := self.week.days):
            return []
        first, last = days[0].date, days[-1].date
        if (length := (last - first).days + 1) <= _MAX_DAYS_SHOWN:
            dates = [first + timedelta(days=offset) for offset in range(length)]
            return [Column(f"{self._weekday(day)} {day.day}", day, day) for day in dates]
        count = min((monday_of(last) - monday_of(first)).days // 7 + 1, _MAX_WEEKS_SHOWN)
        mondays = [monday_of(last) - timedelta(weeks=back) for back in reversed(range(count))]
        weeks = [
            Column(
                self.catalogue.text("week-short", week=day.isocalendar().week), day, day + timedelta(days=6)
            )
            for day in mondays
        ]
        if first < mondays[0]:
            weeks[:2] = [Column(self.catalogue.text("week-earlier"), first, weeks[1].last)]
        return weeks

    def worked_columns(self) -> list[tuple[Column, Day]]:
        days = self.week.days
        totals = ((column, column.total(days)) for column in self.columns())
        return [(column, total) for column, total in totals if total.prompts]

    def _weekday(self, day: date) -> str:
        return self.catalogue.text("weekdays-short").split()[day.weekday()]

    def _rounded(self, count: int) -> str:
        if count >= 1_000_000:
            return self.catalogue.text("week-millions", count=round(count / 1_000_000, 1))
        return self.catalogue.text("week-thousands", count=count // 1000) if count >= 1000 else str(count)


def _total(used: Tokens) -> int:
    return used.input + used.output + used.cache_read + used.cache_write
