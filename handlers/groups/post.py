"""The group's review as its chat gets it, and a reviewer's edits to it. No edit can change a figure."""

import asyncio
import re
from collections.abc import Mapping, Sequence

from coach.group_totals import Totals
from handlers.core.messages import Aside, Block, Message, Picture, Quote
from handlers.groups.context import GroupContext
from handlers.groups.figures import Figures
from reports.radar import radar_png

EDIT = re.compile(
    r"(?:drop|remove|убрать|убери)\s+(?:(?P<drop>\d)|(?P<quotes>quotes|цитаты))|(?P<reset>reset|сбросить)"
    r"|(?:(?P<note>note|комментарий)|(?P<question>question|вопрос)|(?P<number>\d))[\s:.]+(?P<text>\S.*)",
    re.IGNORECASE | re.DOTALL,
)


def figures_of(group_ctx: GroupContext, totals: Totals) -> Figures:
    """Returns the figures of totals that are about to go out."""
    return Figures(group_ctx.catalogue, group_ctx.rubric, [*group_ctx.group.latest_totals()[-1:], totals])


async def compose(
    group_ctx: GroupContext, totals: Totals, members: int, quotes: Sequence[str], edits: Mapping[str, str]
) -> list[Message]:
    """Returns the chart and the text."""
    figures = figures_of(group_ctx, totals)
    before = next(iter(figures.totals[:-1]), None)
    key = "team-review" if group_ctx.ref.kind == "team" else "group-review"  # a team's size is never exact
    title = group_ctx.paragraph(
        key, name=group_ctx.group.name, period=totals.period, people=totals.people, members=members
    )
    png = await asyncio.to_thread(radar_png, group_ctx.phrases, group_ctx.rubric, totals, before)
    chart = Message([title], picture=Picture("radar.png", png, group_ctx.catalogue.text("group-radar")))
    return [chart, Message(text_of(group_ctx, totals, quotes, edits))]


def text_of(
    group_ctx: GroupContext, totals: Totals, quotes: Sequence[str], edits: Mapping[str, str]
) -> list[Block]:
    figures, catalogue = figures_of(group_ctx, totals), group_ctx.catalogue
    blocks: list[Block] = [group_ctx.paragraph("group-note", text=edits["note"])] if "note" in edits else []
    blocks += [*figures.went_well(), *figures.advice_applied(), *figures.movement()]
    topics = [topic for topic in figures.topics() if edits.get(topic) != ""]
    if topics or not figures.topics():
        blocks.append(group_ctx.paragraph("group-topics" if topics else "group-no-topics"))
    for number, topic in enumerate(topics, 1):
        text = edits.get(topic) or figures.teaching(topic)
        blocks.append(group_ctx.paragraph("group-topic", number=number, name=figures.name(topic), text=text))
    blocks += [Quote(quote, catalogue.text("offered-by-author")) for quote in quotes]
    criterion = figures.main_criterion()
    if question := edits.get("question") or (criterion and catalogue.text(f"discuss-{criterion}")):
        blocks.append(group_ctx.paragraph("group-question", text=question))
    how = catalogue.spans("group-reply-how-slack" if group_ctx.ref.platform == "slack" else "group-reply-how")
    to_model = catalogue.spans("group-reply-model") if group_ctx.services.model else []
    return [*blocks, Aside([*how, *to_model])]


async def post_group_review(
    group_ctx: GroupContext,
    totals: Totals | None,
    members: int,
    quotes: Sequence[str],
    edits: Mapping[str, str] | None = None,
) -> None:
    """Posts a period's review to the group's chat, if there are totals and a chat."""
    if totals and group_ctx.ref.place:
        for message in await compose(group_ctx, totals, members, quotes, edits or {}):
            group_ctx.announce(message)
        group_ctx.group.discussed = figures_of(group_ctx, totals).main_criterion()


def edited(figures: Figures, edits: Mapping[str, str], change: str) -> dict[str, str] | None:
    """Returns the edits with this one added, or None if it is none.

    They are kept by topic and not by number, since another approved review can reorder the topics.
    """
    if not (found := EDIT.fullmatch(change.strip())):
        return None
    if found["reset"]:
        return {}
    part: str | None = next((name for name in ("quotes", "note", "question") if found[name]), None)
    if part is None:
        shown = [topic for topic in figures.topics() if edits.get(topic) != ""]
        part = dict(enumerate(shown, 1)).get(int(found["drop"] or found["number"]))
    return {**edits, part: (found["text"] or "").strip()} if part else None
