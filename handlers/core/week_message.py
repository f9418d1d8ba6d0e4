"""A week as the blocks of a message."""

from coach.week.values import Week, WorkItem
from coach_prompts.texts import Catalogue, Span
from handlers.core.messages import Aside, Block, Paragraph
from reports.week import MAX_ITEMS_SHOWN, WeekPhrases

_BAR_LENGTH = 10
_MAX_UNFINISHED_SHOWN = 2
_MAX_ITEMS_IN_BRIEF = 3


def as_blocks(catalogue: Catalogue, week: Week, *, bars: bool, brief: bool = False) -> list[Block]:
    """Words a week.

    `bars` draws it in characters, for where no picture can be shown. `brief` is for above a retro's opening.
    """
    # One more item takes no more room than the line that would sum it up.
    listed = _MAX_ITEMS_IN_BRIEF if brief else MAX_ITEMS_SHOWN
    listed += len(week.work) == listed + 1
    phrases = WeekPhrases(catalogue, week)
    totals = (
        f"{phrases.totals()} · {phrases.tokens_in_brief()}" if brief and week.tokens else phrases.totals()
    )
    heading = catalogue.spans("week-heading", title=phrases.title(), dates=phrases.dates(), totals=totals)
    blocks: list[Block] = [Paragraph(heading)]
    if not brief:
        time = [catalogue.text("week-active", time=phrases.duration(week.minutes))] if week.minutes else []
        blocks.append(
            Paragraph([Span(" ".join([*time, phrases.tokens(), catalogue.text("week-no-prices")]))])
        )

    def item_lines(item: WorkItem) -> list[Span]:
        if len(week.work) == 1:  # the heading has its figures
            return [Span(phrases.name(item), "bold"), Span(f" · {phrases.state(item)}")]
        bar = _bar(item.prompts, week.prompts) if bars else []
        is_plain = brief and item.state == "not_visible"  # "last edited" says too little for a brief
        figures = phrases.figures(item) if is_plain else f"{phrases.figures(item)} · {phrases.state(item)}"
        return [Span(phrases.name(item), "bold"), Span("\n"), *bar, Span(figures)]

    blocks += [Paragraph(item_lines(item)) for item in week.work[:listed]]
    if others := phrases.others(listed):
        unfinished = phrases.unfinished_others(listed)[:_MAX_UNFINISHED_SHOWN]
        lines = [others, *(f"{phrases.name(item)} · {phrases.state(item)}" for item in unfinished)]
        blocks.append(Paragraph([Span("\n".join(lines))]))
    if brief:
        lines = phrases.in_brief()
        return [*blocks, Aside([Span("\n".join(lines))])] if lines else blocks
    if len(days := phrases.worked_columns()) > 1:
        busiest, spans = max(total.prompts for _, total in days), []
        for column, total in days:
            spans += _bar(total.prompts, busiest) if bars else []
            spans.append(Span(f"{column.label}: {phrases.totals(total)}\n"))
        blocks.append(Paragraph([*spans[:-1], Span(spans[-1].text.rstrip())]))
    if previous := phrases.previous():
        blocks.append(Paragraph([Span(previous)]))
    if notes := phrases.notes():
        blocks.append(Aside([Span(" ".join(notes))]))
    return blocks


def _bar(part: int, whole: int) -> list[Span]:
    filled = max(1, round(_BAR_LENGTH * part / whole))
    return [Span("█" * filled + "░" * (_BAR_LENGTH - filled) + " ")]
