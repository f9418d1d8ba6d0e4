"""The entries that only answer: topics of the FAQ, and small talk. No model words them."""

from functools import partial

from handlers.account import faq
from handlers.core.context import Context
from handlers.core.entry import Entry, Section, says
from handlers.core.roles import roles_of

_SmallTalk = partial(Entry, needs_consent=False, is_small_talk=True)
_TOPICS = ("privacy", "model", "logs", "agents", "cost")


def _topic(name: str, items: str, section: Section | None = None) -> Entry:
    """Returns the entry that gives these items of the FAQ."""

    async def handler(ctx: Context, args: str) -> None:
        if ctx.platform is None and ctx.catalogue.has(f"answer-{name}-terminal"):
            ctx.say(ctx.paragraph(f"answer-{name}-terminal"))
            return
        own = faq.names_for(await roles_of(ctx))
        names = [one for one in items.split() if one in own]
        ctx.say(*faq.texts(ctx, names), *faq.next_steps(ctx, names, but=name))

    return Entry(name, handler, section=section, needs_consent=False, is_answer=True)


async def introduce(ctx: Context, args: str) -> None:
    keys = ("faq-what-i-do", "answer-start-student" if "student" in await roles_of(ctx) else "where-logs-are")
    await says(*keys, buttons=("sample", "pair", "help"))(ctx, args)


async def _tips(ctx: Context, args: str) -> None:
    """Gives the habit for the criterion that is named, or else for all."""
    scales = [one for one in ctx.rubric.criteria if one.id == args] or ctx.rubric.criteria
    lines = [ctx.paragraph("answer-tip", name=one.name, tip=ctx.text(f"teach-{one.id}")) for one in scales]
    ctx.say(*lines, ctx.paragraph("answer-tips"), ctx.commands("retro", "lessons"))


async def _cancel(ctx: Context, args: str) -> None:
    is_reviewer = "reviewer" in await roles_of(ctx)
    held_back = faq.texts(ctx, ["nothing-goes-out"] * is_reviewer)
    ctx.say(ctx.paragraph("answer-cancel"), *held_back, *faq.next_steps(ctx, []))


ENTRIES = [
    Entry("start", introduce),  # to a newcomer, the terms introduce it
    Entry(faq.COMMAND, says("answer-faq", buttons=_TOPICS), needs_consent=False, is_answer=True),
    _topic("privacy", "private team-sees instructor-sees operator-sees", section="data"),
    _topic("model", "scrubbed what-is-kept where-stored provider training"),
    Entry("tips", _tips, needs_consent=False, is_answer=True),
    _topic("glossary", "glossary-agent glossary-context glossary-diff glossary-retro"),
    _topic("cost", "cost cost-so-far"),
    _topic("agents", "agents"),
    _topic("logs", "where-logs-are hidden-folder which-file no-install-needed"),
    _topic("grading", "criteria changing-a-score pass-mark"),
    _SmallTalk("hello", says("answer-hello", buttons=("retro", "sample", "help")), needs_consent=True),
    _SmallTalk("thanks", says("answer-thanks")),
    _SmallTalk("ok", says("answer-ok")),
    _SmallTalk("cancel", _cancel),
]
