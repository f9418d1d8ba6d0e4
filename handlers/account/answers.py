"""The entries that only answer: topics of the FAQ, and small talk. No model words them."""

from functools import partial

from handlers.account import faq
from handlers.core.context import Context
from handlers.core.entry import Entry, says
from handlers.core.roles import roles_of

_SmallTalk = partial(Entry, needs_consent=False, is_small_talk=True)


def _topic(name: str, items: str) -> partial[Entry]:
    """Returns the entry that gives these items of the FAQ. An item that follows its name comes first."""

    async def handler(ctx: Context, args: str) -> None:
        if ctx.platform is None and ctx.catalogue.has(f"answer-{name}-terminal"):
            ctx.say(ctx.paragraph(f"answer-{name}-terminal"))
            return
        own = faq.names_for(await roles_of(ctx))
        names = [*[args] * (args in faq.ITEMS), *(one for one in items.split() if one in own)]
        names = names or items.split()
        ctx.say(*faq.texts(ctx, names), *faq.next_steps(ctx, names, but=name))

    return partial(Entry, name, handler, needs_consent=False, is_answer=True)


async def introduce(ctx: Context, args: str) -> None:
    keys = ("faq-what-i-do", "answer-start-student" if "student" in await roles_of(ctx) else "where-logs-are")
    await says(*keys, buttons=("sample", "pair", "help"))(ctx, args)


async def _tips(ctx: Context, args: str) -> None:
    """Gives the FAQ's item or the criterion's habit that is named, or else the habits for all criteria."""
    scales = [one for one in ctx.rubric.criteria if one.id == args] or ctx.rubric.criteria
    lines = [ctx.paragraph("answer-tip", name=one.name, tip=ctx.text(f"teach-{one.id}")) for one in scales]
    shown = faq.texts(ctx, [args]) if args in faq.ITEMS else lines
    ctx.say(*shown, ctx.paragraph("answer-tips"), ctx.commands("retro", "lessons"))


async def _cancel(ctx: Context, args: str) -> None:
    is_reviewer = "reviewer" in await roles_of(ctx)
    ctx.say(ctx.paragraph("answer-cancel"), *faq.texts(ctx, ["nothing-goes-out"] * is_reviewer))


ENTRIES = [
    Entry("start", introduce),  # to a newcomer, the terms introduce it
    _topic("privacy", "private team-sees instructor-sees operator-sees")(section="data"),
    _topic("model", "scrubbed what-is-kept where-stored provider training")(),
    _topic("retention", "how-long pause-keeps leaving-a-group erasing")(),
    _topic("undo", "take-back-words")(),
    _topic("facts", "remembering")(),
    Entry("tips", _tips, needs_consent=False, is_answer=True),
    _topic("picture", "picture missing-day")(in_terminal=False),
    _topic("hosting", "self-hosted which-models platforms server-settings")(),
    _topic("glossary", "glossary-agent glossary-context glossary-diff glossary-retro")(),
    _topic("exclude", "exclude-project hide-names")(),
    _topic("cost", "cost cost-so-far")(),
    _topic("agents", "agents")(),
    _topic("logs", "where-logs-are hidden-folder which-file no-install-needed")(),
    _topic("ranking", "no-ranking team-sees")(),
    _topic("grading", "criteria changing-a-score pass-mark")(),
    _topic("teaching", "course-steps")(who=("reviewer", "outsider"), in_terminal=False),
    _topic("course", "joining-a-course what-to-hand-in voluntary")(who=("outsider",), in_terminal=False),
    _topic("coursework", "what-to-hand-in resubmitting late-work when-feedback")(
        who=("student",), in_terminal=False
    ),
    _topic("managing", "no-announcements no-module-deletion no-renaming second-leader")(
        who=("reviewer", "lead"), in_terminal=False
    ),
    _topic("leading", "lead-sees no-member-list no-team-removal no-team-schedule")(
        who=("admin", "lead"), in_terminal=False
    ),
    _topic("rollout", "rollout team-sees")(who=("admin",), in_terminal=False),
    _topic("offboarding", "offboarding no-team-removal")(who=("admin", "lead"), in_terminal=False),
    _topic("unrelated", "cannot")(is_answer=False, is_small_talk=True),
    _SmallTalk("hello", says("answer-hello", buttons=("retro", "sample", "help")), needs_consent=True),
    _SmallTalk("thanks", says("answer-thanks")),
    _SmallTalk("ok", says("answer-ok")),
    _SmallTalk("cancel", _cancel),
]
