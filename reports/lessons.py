"""How lessons, token waste and the ledger are worded, in chat and as a report."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from markupsafe import Markup

from coach.lessons.finding import Finding, Lesson, Routed, Source
from coach.lessons.hook_wording import describe
from coach.lessons.ledger import LessonLedger, Standing, Theme
from coach.lessons.study import Study
from coach.lessons.waste import Waste
from coach.rates import Rate
from coach_prompts.texts import Catalogue, Span
from reports.backticks import backticks_around
from reports.phrases import Phrases
from reports.rendering import as_markdown, pretty_json, render
from transcripts.controls import printable
from transcripts.extract import Skipped
from transcripts.session import Tokens

_MAX_CASES_PER_KIND = 2
_MAX_NAMED = 10
_RUNS_HOOKS = re.compile(r"\bgit (?:push|commit)\b")


def render_lessons(routed: Routed, phrases: Phrases) -> str:
    """Markdown that starts at the second level of headings, to stand in a report."""
    caveats = "".join(f"{_inline(line)}\n\n" for line in LessonPhrases(phrases).routing_caveats(routed))
    return printable(caveats) + _render(
        "lessons-list.md", phrases, numbered=list(enumerate(routed.lessons, 1))
    )


def render_studies(
    studies: Sequence[Study], ledger: LessonLedger, phrases: Phrases, notes: Sequence[str] = ()
) -> str:
    return _render(
        "lessons.md",
        phrases,
        studies=list(zip(studies, numbered(studies), strict=True)),
        chief_waste=_top_waste,
        notes=notes,
        ledger=LessonPhrases(phrases).ledger(ledger),
    )


def numbered(studies: Sequence[Study]) -> list[list[tuple[int, Lesson]]]:
    """Numbers the lessons, running on from one project to the next. One with no action takes no number."""
    result, taken = [], 0
    for study in studies:
        result.append(list(enumerate(study.routed.lessons, taken + 1)))
        taken += len(study.routed.proposed)
    return result


def as_json(study: Study, ledger: LessonLedger, skipped: Sequence[Skipped]) -> str:
    fields = msgspec.structs.asdict(study)
    routed = msgspec.structs.asdict(fields.pop("routed"))
    whole = {"version": 1, **fields, **routed, "skipped": skipped, "ledger": ledger.standings()}
    return pretty_json(whole)


@dataclass(frozen=True)
class LessonPhrases:
    phrases: Phrases

    @property
    def catalogue(self) -> Catalogue:
        return self.phrases.catalogue

    def coverage(self, study: Study) -> str:
        line = self.catalogue.text("lessons-coverage", sessions=study.sessions, prompts=study.prompts) + "."
        if study.files is None:
            return line
        key = "lessons-files" if study.files else "lessons-no-files"
        return f"{line} {self.catalogue.text(key, files=listed(self.catalogue, study.files))}"

    def caveats(self, study: Study) -> list[list[Span]]:
        spans, lines = self.catalogue.spans, []
        if study.files is None and study.routed.proposed:
            lines.append(spans("lessons-files-unread"))
        if not study.by_model:
            untraced = [Span(" "), *spans("lessons-untraced", count=study.untraced)] if study.untraced else []
            lines.append(spans("lessons-no-model") + untraced)
        if study.gaps:
            parts = [self.phrases.turn_range(turns) for gap in study.gaps for turns in gap.unread]
            trouble = self.phrases.trouble(study.gaps[0].trouble)
            lines.append(
                spans("lessons-gaps", trouble=trouble, parts=listed(self.catalogue, parts, between="; "))
            )
        if study.dropped:
            lines.append(spans("lessons-dropped", count=study.dropped))
        return lines + self.routing_caveats(study.routed)

    def routing_caveats(self, routed: Routed) -> list[list[Span]]:
        spans, lines = self.catalogue.spans, []
        if routed.trouble:
            lines.append(spans("lessons-routed-by-rules", trouble=self.phrases.trouble(routed.trouble)))
        if routed.unread_files:
            lines.append(
                spans("lessons-some-files-unread", files=listed(self.catalogue, routed.unread_files))
            )
        return lines

    def place(self, lesson: Lesson) -> str:
        place = self.catalogue.text(f"lesson-place-{lesson.finding.destination}")
        if lesson.change and lesson.finding.destination != "hook":
            return self.catalogue.text("lesson-place-file", place=place, path=lesson.change.edit.path)
        return place

    def hook(self, lesson: Lesson) -> list[Span]:
        hook = lesson.finding.hook
        return [Span(describe(hook, self.catalogue))] if hook and lesson.agents else []

    def merits(self, lesson: Lesson) -> str:
        named = (self.catalogue.text(f"lesson-merit-{merit}") for merit in lesson.merits)
        return self.catalogue.text("lesson-merits", merits="; ".join(named))

    def no_action(self, lesson: Lesson, finding: Finding) -> list[Span]:
        why = lesson.finding.why
        if lesson.no_diff:
            why = self.catalogue.text(f"lesson-no-diff-{lesson.no_diff}")
        elif lesson.finding.cause == "one_off":
            why = f"{self.catalogue.text('lesson-cause-one_off')} {why}"
        if finding is not lesson.findings[-1]:
            why = ""  # it is the same for all of them
        return [
            Span(finding.title.strip().rstrip(".") + ".", "bold"),
            Span(f" {finding.what} {why}".rstrip()),
        ]

    def usage(self, study: Study) -> str:
        if study.tokens is None:
            return self.catalogue.text("waste-no-usage")
        return self.catalogue.text(
            "waste-usage", sessions=study.sessions_with_usage, tokens=self._used(study.tokens)
        )

    def waste(self, case: Waste) -> list[Span]:
        used = (
            self.catalogue.text("waste-compaction-used", tokens=self._used(case.tokens))
            if case.tokens
            else ""
        )
        subject = case.subject if "`" in case.subject else f"`{case.subject}`"
        return self.catalogue.spans(
            f"waste-{case.kind}", subject=subject, times=case.times, characters=case.characters, tokens=used
        )

    def remedy(self, case: Waste) -> str:
        is_hook = case.kind == "huge_output" and _RUNS_HOOKS.search(case.subject)
        return self.catalogue.text(f"waste-{case.kind}-remedy{'-hook' if is_hook else ''}")

    def ledger(self, ledger: LessonLedger) -> list[list[Span]]:
        lines = []
        for theme in (theme for theme in ledger.themes if theme.landings):
            landing, name = theme.landings[-1], theme.name.replace("_", " ")
            place, day = (
                self.catalogue.text(f"lesson-place-{landing.destination}"),
                self.phrases.day(landing.at),
            )
            lines += [
                self.catalogue.spans(
                    "ledger-line",
                    theme=name,
                    place=place,
                    day=day,
                    trend=self.catalogue.text(f"ledger-trend-{standing.trend}"),
                    before=self._rate(standing.before, standing.source),
                    after=self._rate(standing.after, standing.source),
                )
                + self._doubts(standing)
                for standing in ledger.standings(theme)
            ] or [self.catalogue.spans("ledger-unmeasured", theme=name, place=place, day=day)]
        return lines

    def undone(self, theme: Theme) -> list[Span]:
        name = theme.name.replace("_", " ")
        if not theme.landings:
            return self.catalogue.spans("ledger-undone", theme=name)
        return self.catalogue.spans(
            "ledger-undone-last", theme=name, day=self.phrases.day(theme.landings[-1].at)
        )

    def can_be_undone(self, ledger: LessonLedger) -> list[Span]:
        themes = listed(self.catalogue, [theme.name for theme in ledger.landed()])
        return self.catalogue.spans("ledger-undo-which" if themes else "ledger-empty", themes=themes)

    def in_short(self, standing: Standing) -> list[Span]:
        line = self.catalogue.spans(
            "ledger-short",
            theme=standing.theme.replace("_", " "),
            trend=self.catalogue.text(f"ledger-trend-{standing.trend}"),
            before=self._count(standing.before, standing.source),
            after=self._count(standing.after, standing.source),
        )
        if standing.trend == "persists":
            return [*line, Span(" "), *self.catalogue.spans("ledger-raise")]
        return line + self._doubts(standing)

    def _doubts(self, standing: Standing) -> list[Span]:
        count = standing.doubtful
        return [Span(" "), *self.catalogue.spans("ledger-doubtful", count=count)] if count else []

    def _count(self, rate: Rate, source: Source) -> str:
        return self.catalogue.text(f"ledger-count-{source}", hits=rate.hits, total=rate.total)

    def _rate(self, rate: Rate, source: Source) -> str:
        if not rate.total:
            return self.catalogue.text("ledger-no-rate")
        percent, low, high = (round(100 * share) for share in (rate.share, *rate.interval))
        return self.catalogue.text(
            "ledger-rate", count=self._count(rate, source), percent=percent, low=low, high=high
        )

    def _used(self, used: Tokens) -> str:
        fresh = used.input + used.cache_write
        return self.catalogue.text("waste-tokens", fresh=fresh, cached=used.cache_read, output=used.output)


def listed(
    catalogue: Catalogue, names: Sequence[str], most: int | None = _MAX_NAMED, between: str = ", "
) -> str:
    """Joins the distinct names, and gives only a count of those past `most`."""
    distinct = list(dict.fromkeys(names))
    rest = len(distinct) - len(distinct[:most])
    return between.join([*distinct[:most], *([catalogue.text("and-more", count=rest)] if rest else [])])


def _top_waste(cases: Sequence[Waste]) -> list[Waste]:
    """Keeps the first few cases of each kind. They share a remedy, so more would say little."""
    return [
        case
        for place, case in enumerate(cases)
        if sum(earlier.kind == case.kind for earlier in cases[:place]) < _MAX_CASES_PER_KIND
    ]


def _render(template: str, phrases: Phrases, **values: object) -> str:
    tools = {
        "wording": LessonPhrases(phrases),
        "spans": phrases.catalogue.spans,
        "inline": _inline,
        "fenced": _fenced,
    }
    # Only a diff has CRLF, and it would not apply without.
    return "\r\n".join(map(printable, render(template, phrases, **tools, **values).split("\r\n")))


def _inline(spans: list[Span]) -> Markup:
    """Renders spans as Markdown, keeping the commands in a rule as code."""

    def shown(span: Span) -> str:
        if span.style == "bold":
            return as_markdown([span])
        text = f"`{span.text}`" if span.style == "code" else span.text
        return " " * text[:1].isspace() + as_markdown(text) + " " * text.lstrip()[-1:].isspace()

    return Markup("".join(map(shown, spans)))


def _fenced(diff: str) -> Markup:
    ticks = backticks_around(diff, at_least=3)
    return Markup(f"{ticks}diff\n{diff}{ticks}")
