"""The pull-request retro in chat, asked for or after a merge. Only its proved author ever sees it."""

from collections.abc import Sequence

from msgspec import Struct

from coach.lessons.ledger import LessonLedger
from coach.pull_request.retro import PullRequestReviewer, Unoffered
from coach.pull_request.values import Address, PullRequest, parse_address
from coach.results import Observation
from handlers.account import consent
from handlers.core import tasks
from handlers.core.actions import Action, button_value
from handlers.core.context import Context
from handlers.core.events import Envelope, Merged, PullRequestAsked
from handlers.core.github_host import Cause, GitHub, GitHubError
from handlers.core.messages import Attachment, Block, Button, Buttons, Message, Paragraph, Quote
from handlers.core.progress import ProgressLine
from handlers.lessons import pull_request_points
from handlers.lessons.commands import MAX_IN_CHAT, in_brief
from handlers.lessons.counting import held_sessions
from handlers.lessons.github_link import trouble
from reports.pull_request import PullRequestPhrases, render_retro
from storage import github
from storage.lessons import keep_ledger, ledger_in
from storage.records.github import Choices, Progress
from storage.records.retro import Retro
from storage.vault import OWN
from transcripts.session import Session

# Unasked, a retro waits out an outage or a rate limit: for about five hours in all.
MAX_TRIES = 7
_FIRST_WAIT_SECONDS = 300


class _Report(Struct, tag="Report"):
    ledger: LessonLedger
    merged: str | None  # the pull request's key, if it is merged
    summary: list[Block] = []
    file: Attachment | None = None  # None if there is nothing to tell
    retro: Retro | None = None  # None if there is no point to discuss


class _Failure(Struct, tag="Failure"):
    cause: Cause
    wait: float


async def command(ctx: Context, args: str) -> None:
    await tasks.queue_once(ctx, PullRequestAsked(args), "pr-fetching")


async def on_asked(ctx: Context, url: str, message_key: str) -> None:
    host, address = ctx.services.github, parse_address(url)
    if host is None:
        ctx.say(ctx.paragraph("github-not-set-up"), message_key=message_key)
    elif address is None:
        ctx.say(ctx.paragraph("pr-how"), message_key=message_key)
    elif (author := await github.id_of(ctx.vault, host.host)) is None:
        ctx.say(ctx.paragraph("github-link-first"), message_key=message_key)
    else:
        try:
            await _review_and_tell(ctx, host, address, author, message_key, asked=True)
        except GitHubError as error:
            ctx.say(_why_not(ctx, error), message_key=message_key)


async def on_merged(ctx: Context, event: Merged, message_key: str) -> None:
    host, address = ctx.services.github, parse_address(event.url)
    # They may have unlinked since, and a pause is a promise not to write.
    if not (host and address and (author := await github.id_of(ctx.vault, host.host))):
        return
    store, key = ctx.vault.github_retros, _key(ctx, address)
    progress = await store.get(key) or Progress()
    if progress.done or ctx.profile.schedule.paused:
        return
    if not consent.is_given(ctx.services, ctx.profile):
        await consent.hold(ctx, Envelope(event, message_key))
        return
    try:
        await _review_and_tell(ctx, host, address, author, message_key, asked=False)
    except GitHubError as error:
        progress.tries += 1
        store.put(key, progress)
        if error.cause in ("rate_limited", "unreachable") and progress.tries < MAX_TRIES:
            ctx.later(
                Envelope(event, message_key), max(error.wait, _FIRST_WAIT_SECONDS * 2 ** (progress.tries - 1))
            )
        elif error.cause != "not_found":
            ctx.say(ctx.paragraph("pr-merged-failed", url=event.url), trouble(ctx, error))


def _why_not(ctx: Context, error: GitHubError) -> Paragraph:
    return ctx.paragraph("pr-not-yours") if error.cause == "not_found" else trouble(ctx, error)


def _key(ctx: Context, address: Address) -> str:
    return ctx.vault.key.fingerprint(f"{address.host}/{address}".lower().encode())


async def _review_and_tell(
    ctx: Context, host: GitHub, address: Address, author: int, message_key: str, *, asked: bool
) -> None:
    """Raises GitHubError if the pull request cannot be read."""
    ledger, may_read_sessions = await ledger_in(ctx.vault), await _may_read_sessions(ctx)

    async def fetch_and_review() -> _Report | _Failure:
        try:
            pull = await host.pull_request(address, author=author)
            return await _review(ctx, host, pull, ledger, message_key, asked=asked)
        except GitHubError as error:
            return _Failure(error.cause, error.wait)

    inputs = (ledger, author, may_read_sessions)
    report = await tasks.compute(ctx, fetch_and_review, _Report | _Failure, inputs=inputs)
    if isinstance(report, _Failure):
        raise GitHubError(report.cause, report.wait)
    keep_ledger(ctx.vault, report.ledger)
    if report.merged:
        ctx.vault.github_retros.put(report.merged, Progress(done=True))
    if report.retro:
        ctx.vault.retros.put(report.retro.id, report.retro)
    if report.file:
        ctx.say(*report.summary, message_key=message_key)
        ctx.send(Message([ctx.paragraph("pr-report")], report.file))


async def _review(
    ctx: Context, host: GitHub, pull: PullRequest, ledger: LessonLedger, message_key: str, *, asked: bool
) -> _Report:
    services, line = ctx.services, ProgressLine(ctx, message_key)

    async def progress(done: int, total: int) -> None:
        if asked:
            await line.show("pr-reading", done, total)

    files = await host.instruction_files(pull.address.repository) if services.model else None
    sessions: list[Session] | Unoffered = "not_agreed"
    if await _may_read_sessions(ctx):
        sessions = await held_sessions(ctx)
    reviewer = PullRequestReviewer(
        ctx.catalogue,
        services.scrubber,
        services.metered(ctx.vault),
        progress,
        ctx.phrases.zone,
        lambda lesson: ctx.memory.corrects(pull_request_points.of_lesson(ctx, lesson)),
    )
    outcome = await reviewer.review(pull, sessions, files, ledger)
    if proposed := outcome.routed.proposed:
        # After a retro that came unasked, "1" could mean its first lesson or that of the list before.
        ledger.number(proposed if asked else [])
    report = _Report(ledger, _key(ctx, pull.address) if pull.merged_at else None)
    # Nobody needs to hear after every merge that there is no model.
    if asked or outcome.with_model or outcome.caught:
        phrases = PullRequestPhrases(ctx.catalogue, ctx.phrases.zone, outcome)
        name = f"pull-request-{outcome.sources.project}-{pull.address.number}.md"
        points = pull_request_points.points_of(ctx, outcome)
        report.retro = pull_request_points.as_retro(ctx, message_key, phrases, points) if points else None
        report.summary = _summary(ctx, phrases, message_key, points, asked=asked)
        report.file = Attachment(name, render_retro(phrases), whole=False)
    return report


async def _may_read_sessions(ctx: Context) -> bool:
    return bool((await ctx.vault.github_choices.get(OWN) or Choices()).sessions)


def _buttons(ctx: Context, retro: str, point: Observation, number: int) -> Buttons:
    return Buttons(
        [
            Button(
                ctx.text(f"button-{verb}"),
                button_value(retro, Action(verb, point.id)),
                ctx.text(f"typed-{verb}", number=str(number)),
            )
            for verb in ("right", "wrong", "deliberate", "show")
        ]
    )


def _summary(
    ctx: Context, phrases: PullRequestPhrases, retro: str, points: Sequence[Observation], *, asked: bool
) -> list[Block]:
    outcome = phrases.outcome
    blocks: list[Block] = [
        ctx.paragraph("pr-heading", title=phrases.heading()),
        ctx.paragraph("pr-answered", answer=phrases.answer()),
    ]
    proposed = outcome.routed.proposed
    caught = [] if outcome.answered else outcome.caught
    blocks += [ctx.paragraph("pr-caught-intro")] if caught else []
    for number, point in enumerate(points, 1):
        if outcome.answered:
            blocks += in_brief(ctx, phrases, [proposed[number - 1]], start=number)
        else:
            (piece,) = point.evidence
            blocks.append(ctx.paragraph("pr-point", number=number, title=point.title))
            blocks.append(Quote(piece.quote, phrases.source(piece)))
        blocks.append(_buttons(ctx, retro, point, number))
    unshown = outcome.routed.lessons[len(proposed[:MAX_IN_CHAT]) :]
    if more := sum(len(lesson.findings) for lesson in unshown) + len(caught[MAX_IN_CHAT:]):
        blocks.append(ctx.aside("pr-more", count=more))
    if proposed:
        how = "lessons-landed-how" if asked else "lessons-landed-how-by-theme"
        blocks.append(ctx.paragraph(how, theme=proposed[0].finding.theme))
    blocks += [ctx.paragraph("pr-ask-again", url=outcome.pull.url)] if outcome.reading.gaps else []
    small_print = " ".join([*phrases.kinds_of_evidence(), *phrases.missing(MAX_IN_CHAT)])
    return [*blocks, ctx.aside("plain", text=small_print)]
