"""Discusses mentions and replies in a group's chat, from the published totals and the rubric alone.

Nothing that people write there is kept. A message reaches the model only if its writer is in the group and
has agreed to that model, and not if it seems to be about one person.
"""

import re
from contextlib import suppress
from datetime import timedelta

from coach.discussion import group as discussion
from coach.models.interface import ModelError
from coach.models.metered import Metered
from coach.prompting.schemas import GroupReply
from coach_prompts.prompts import CRITERIA
from coach_prompts.texts import Catalogue, Span
from handlers.account import consent
from handlers.core import wording
from handlers.core.context import Context
from handlers.core.events import AskedInGroup, Identity
from handlers.core.messages import Aside, Block, Message, Paragraph
from handlers.groups import channel_answers, daily_limits, names, teams
from handlers.groups.channel_answers import speaks_of
from handlers.groups.context import GroupContext, deadline_of
from handlers.groups.figures import Figures, criterion_of
from storage.groups import groups
from storage.model_cache import StoredAnswerCache

# In a day. The group also has one person's monthly cap in dollars.
MAX_MODEL_ANSWERS, MAX_MODEL_ANSWERS_EACH, MAX_ANSWERS_EACH = 60, 10, 20
_MAX_LENGTH_FOR_MODEL = 2000
_MIN_WORDS_FOR_A_LANGUAGE = 3
_NOT_REPEATED_WITHIN = timedelta(minutes=10)
_MENTION = re.compile(r"(?<![\w.])@\w")


async def answer(group_ctx: GroupContext, asked: AskedInGroup) -> None:
    said, writer = asked.said, await _writer(group_ctx, asked.sender)
    if writer and asked.secrets:
        kinds = ", ".join(writer.text(f"secret-{kind}") for kind in asked.secrets)
        writer.say(writer.paragraph("secrets-in-message", kinds=kinds))
    figures = _figures(group_ctx, said.text)
    is_personal = _is_about_someone(group_ctx, figures, said.text)
    is_remark = not (said.is_mention or "?" in said.text or wording.is_question(said.text))
    # People also thank the bot, and talk to each other, under its post.
    if not said.is_mention and (wording.is_small_talk(said.text) or (is_personal and is_remark)):
        return
    if not daily_limits.allows(group_ctx, f"answer/{asked.sender}", MAX_ANSWERS_EACH):
        if not daily_limits.allows(group_ctx, f"told/{asked.sender}", 1):
            return
        blocks: list[Block] = [group_ctx.paragraph("channel-enough")]
    else:
        blocks = await _blocks(
            group_ctx, figures, asked, writer, is_personal=is_personal, is_remark=is_remark
        )
    if blocks:
        group_ctx.announce(Message(blocks, reply_to=said.reply_to), said.place)


def _is_about_someone(group_ctx: GroupContext, figures: Figures, text: str) -> bool:
    """Goes by the words alone. An answer that depended on the members' names would tell who has joined."""
    if _MENTION.search(text) or names.HIDDEN_NAME.search(text):
        return True
    if not ((name := names.person_in(text)) and speaks_of(text, "group-someones-work")):
        return False
    titles = [figures.name(c) for c in CRITERIA] + [one.name for one in group_ctx.group.periods]
    return name.casefold() not in wording.words_in(" ".join([*titles, group_ctx.group.name]))


async def _blocks(
    group_ctx: GroupContext,
    figures: Figures,
    asked: AskedInGroup,
    writer: Context | None,
    *,
    is_personal: bool,
    is_remark: bool,
) -> list[Block]:
    text, group, catalogue = asked.said.text, group_ctx.group, figures.catalogue
    if not is_remark and group.periods and speaks_of(text, "group-deadline"):
        return _deadlines(group_ctx, catalogue)
    if not is_remark and group_ctx.ref.kind == "team" and speaks_of(text, "group-period-end"):
        return [teams.period_line(group, catalogue)]
    if is_personal or (not is_remark and speaks_of(text, "group-one-person")):
        return [Paragraph(catalogue.spans("channel-nobody"))]
    why_plain = _why_no_model(group_ctx, writer, text)
    if why_plain is None:
        reply = await _ask_model(group_ctx, figures, asked)
        if reply and reply.text.strip():
            group.discussed = next(filter(None, map(criterion_of, reply.about)), group.discussed)
            checked = [Aside(figures.line(subject).spans) for subject in reply.about if figures.totals]
            return [Paragraph([Span(reply.text.strip())]), *checked]
        if reply and not asked.said.is_mention:
            return []
        why_plain = "channel-model-failed"
    blocks, group.discussed = channel_answers.answer(figures, text, group.discussed)
    if is_remark and not group_ctx.is_due(f"remark/{group.discussed}", _NOT_REPEATED_WITHIN):
        return []
    return [*blocks, *([Aside(catalogue.spans(why_plain))] if why_plain else [])]


def _why_no_model(group_ctx: GroupContext, writer: Context | None, text: str) -> str | None:
    """Returns None if the model may answer. Otherwise, the key of the text that says why not, if any."""
    if group_ctx.services.model is None or not wording.words_in(text):
        return ""
    if writer is None or not consent.is_given(group_ctx.services, writer.profile):
        return "channel-needs-consent"
    if len(text) > _MAX_LENGTH_FOR_MODEL:
        return "channel-too-long"
    is_allowed = daily_limits.allows(
        group_ctx, f"model/{writer.vault.person}", MAX_MODEL_ANSWERS_EACH
    ) and daily_limits.allows(group_ctx, "model", MAX_MODEL_ANSWERS)
    return None if is_allowed else "channel-capped"


async def _ask_model(group_ctx: GroupContext, figures: Figures, asked: AskedInGroup) -> GroupReply | None:
    services = group_ctx.services
    assert services.model
    # The answer may repeat their words, so it is not kept.
    model = Metered(services.model, services.prompts, StoredAnswerCache(group_ctx.vault, None), services.caps)
    # A question that a reviewer has reworded could tell of a student, so the model never gets that.
    posted = figures.main_criterion() if figures.totals else None
    is_reworded = any(
        "question" in period.post_edits and period.name == totals.period
        for period in group_ctx.group.periods
        for totals in figures.totals[-1:]
    )
    facts: dict[str, object] = {
        "posted_question": Catalogue().text(f"discuss-{posted}") if posted and not is_reworded else None,
        "discussed_last": group_ctx.group.discussed,
        "calls_on_you": asked.said.is_mention,
    }
    with suppress(ModelError):
        rubric = services.prompts.rubric_named(group_ctx.group.rubric)
        return await discussion.reply(model, figures.totals, rubric, asked.said.text, facts)
    return None


async def _writer(group_ctx: GroupContext, account: str) -> Context | None:
    """Returns the context of the member or reviewer who has this account."""
    who = Identity(group_ctx.ref.platform, account)
    for member in await groups.members(
        group_ctx.vault.database, group_id=group_ctx.ref.id, platform=who.platform, account=account
    ):
        return await group_ctx.context_of(member.person, who)
    return None


def _figures(group_ctx: GroupContext, text: str) -> Figures:
    """Returns the figures in the message's language. A word or two may be borrowed: then in the group's."""
    words, usual = wording.words_in(text), group_ctx.group.language
    written_in = wording.language_of(words)
    language = written_in or usual if len(words) >= _MIN_WORDS_FOR_A_LANGUAGE else usual or written_in
    catalogue = group_ctx.services.catalogue.in_language(language)
    rubric = group_ctx.services.prompts.rubric_to_show(catalogue.language, group_ctx.group.rubric)
    return Figures(catalogue, rubric, group_ctx.group.latest_totals())


def _deadlines(group_ctx: GroupContext, catalogue: Catalogue) -> list[Block]:
    group = group_ctx.group
    lines: list[Block] = [
        Paragraph(catalogue.spans("cohort-due-line", period=one.name, due=deadline_of(group, one, catalogue)))
        for one in group.periods
        if not one.is_past
    ]
    return lines or [Paragraph(catalogue.spans("channel-no-deadline"))]
