"""The entries that only answer: common questions about the product, and small talk. No model words them."""

from functools import partial

from handlers.core.context import Context
from handlers.core.entry import Entry, says
from storage.groups import groups

_Answer = partial(Entry, needs_consent=False, is_answer=True)
_SmallTalk = partial(Entry, needs_consent=False, is_small_talk=True)


async def introduce(ctx: Context, args: str) -> None:
    database = ctx.services.database
    own = await groups.members(database, person_id=ctx.vault.person, role="member")
    is_student = any([await groups.find(database, id=member.group, kind="cohort") for member in own])
    keys = ("answer-start", "answer-start-student" if is_student else "where-logs-are")
    await says(*keys, buttons=("sample", "pair", "help"))(ctx, args)


async def _model(ctx: Context, args: str) -> None:
    provider = ctx.services.provider
    ctx.say(
        ctx.paragraph("answer-model"),
        ctx.paragraph(f"consent-model-{provider.kind}", host=provider.host),
        *([] if provider.kind == "none" else [ctx.paragraph("answer-model-also")]),
    )


async def _retention(ctx: Context, args: str) -> None:
    ctx.say(ctx.paragraph("answer-retention", days=ctx.services.keep_logs.days))


async def _cost(ctx: Context, args: str) -> None:
    caps, key = ctx.services.caps, "answer-cost" if ctx.services.model else "answer-cost-no-model"
    ctx.say(ctx.paragraph(key, review=f"{caps.review:g}", month=f"{caps.month:g}"))


async def _grading(ctx: Context, args: str) -> None:
    ctx.say(ctx.paragraph("answer-grading", criteria=", ".join(scale.name for scale in ctx.rubric.criteria)))


async def _tips(ctx: Context, args: str) -> None:
    """Gives the habit for the criterion that is named, or else those for all."""
    scales = [one for one in ctx.rubric.criteria if one.id == args] or ctx.rubric.criteria
    lines = [ctx.paragraph("answer-tip", name=one.name, tip=ctx.text(f"teach-{one.id}")) for one in scales]
    ctx.say(*lines, ctx.paragraph("answer-tips"), ctx.commands("retro", "lessons"))


ENTRIES = [
    Entry("start", introduce),  # to a newcomer, the terms introduce it
    _Answer("privacy", says("answer-privacy", buttons=("model", "retention")), section="data"),
    _Answer("model", _model),
    _Answer("retention", _retention),
    _Answer("undo", says("answer-undo", buttons=("memory", "remove"))),
    _Answer("facts", says("answer-facts", buttons=("memory",))),
    _Answer("tips", _tips),
    _Answer("picture", says("answer-picture", buttons=("week",)), in_terminal=False),
    _Answer("hosting", says("answer-hosting", buttons=("model",))),
    _Answer("glossary", says("answer-glossary", buttons=("logs",))),
    _Answer("exclude", says("answer-exclude", buttons=("remove",))),
    _Answer("cost", _cost),
    _Answer("agents", says("answer-agents", buttons=("logs",))),
    _Answer("logs", says("where-logs-are", "answer-logs-more", buttons=("pair",))),
    _Answer("ranking", says("answer-ranking", buttons=("privacy",))),
    _Answer("grading", _grading),
    _Answer("teaching", says("answer-teaching"), who=("reviewer", "outsider"), in_terminal=False),
    _Answer("course", says("answer-course", buttons=("privacy",)), who=("outsider",), in_terminal=False),
    _Answer(
        "coursework",
        says("answer-coursework", buttons=("deadline", "instructor")),
        who=("student",),
        in_terminal=False,
    ),
    _Answer("managing", says("answer-managing"), who=("reviewer", "lead"), in_terminal=False),
    _Answer("leading", says("answer-leading", buttons=("team",)), who=("admin", "lead"), in_terminal=False),
    _Answer(
        "rollout", says("answer-rollout", buttons=("announce", "usage")), who=("admin",), in_terminal=False
    ),
    _Answer("offboarding", says("answer-offboarding"), who=("admin", "lead"), in_terminal=False),
    _SmallTalk("unrelated", says("answer-unrelated", buttons=("help",))),
    _SmallTalk("hello", says("answer-hello", buttons=("retro", "sample", "help")), needs_consent=True),
    _SmallTalk("thanks", says("answer-thanks")),
    _SmallTalk("ok", says("answer-ok")),
    _SmallTalk("cancel", says("answer-cancel")),
]
