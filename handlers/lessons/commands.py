"""`/retro lessons`: proposes lessons, and notes which have landed."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from coach.evidence import Evidence
from coach.lessons import for_laptop
from coach.lessons.finding import Lesson
from coach.lessons.hooks import AGENTS
from coach.lessons.ledger import LessonLedger, project_key, whole_of
from coach.lessons.study import Study
from handlers.core import tasks
from handlers.core.context import Context
from handlers.core.events import LessonsAsked
from handlers.core.messages import Aside, Attachment, Block, Message, Paragraph, Quote
from handlers.core.withdrawal_log import record
from handlers.lessons import counting, lines
from reports.lessons import LessonPhrases, listed, render_studies
from reports.phrases import Phrases
from storage import devices, logs
from storage.lessons import keep_ledger, ledger_in

MAX_IN_CHAT = 3


class _Proposal(Struct):
    ledger: LessonLedger
    summary: list[Block]
    report: str


async def command(ctx: Context, args: str) -> None:
    ledger = await ledger_in(ctx.vault)
    match args.lower().split():
        case ["help"]:
            ctx.say(ctx.paragraph("lessons-help"))
        case ["ledger"]:
            rates = [Paragraph(line) for line in LessonPhrases(ctx.phrases).ledger(ledger)]
            ctx.say(*rates or [ctx.paragraph("ledger-empty")])
        case ["lines"]:
            await lines.look_for_all(ctx)
        case ["landed", theme_id, "as", "line"]:  # from a laptop, where the person declined the hook
            for theme in ledger.themes:
                if theme.id == theme_id and theme.proposed == "hook":
                    theme.proposed = "conventions"
            _land(ctx, ledger, theme_id)
        case ["landed", *which]:
            _land(ctx, ledger, "_".join(which))
        case ["undo", *which]:
            _undo(ctx, ledger, "_".join(which))
        case ["drop", "files"]:
            await record(ctx, "instruction_files")
            ctx.vault.instruction_files.clear()
            ctx.vault.answers.clear()  # they may quote the files
            ctx.say(ctx.paragraph("lessons-files-dropped"))
        case _:
            await tasks.queue_once(ctx, LessonsAsked(args))


def in_brief(ctx: Context, phrases: Phrases, proposed: Sequence[Lesson], start: int = 1) -> list[Block]:
    """Returns the first few lessons as chat text, each with one quote."""
    blocks: list[Block] = []
    for number, lesson in enumerate(proposed[:MAX_IN_CHAT], start):
        finding, last = lesson.finding, lesson.finding.evidence[-1]
        title, place = finding.title.rstrip(".") + ".", LessonPhrases(phrases).place(lesson)
        blocks.append(
            ctx.paragraph("lessons-brief", number=number, title=title, rule=finding.rule, place=place)
        )
        blocks.append(Quote(last.quote, phrases.source(last)))
    return blocks


async def projects_known(ctx: Context) -> set[str]:
    ledger, sent = await ledger_in(ctx.vault), await ctx.vault.instruction_files.find()
    names = {files.project for files in sent.values()} | {unit.project for unit in ledger.units.values()}
    return names | {project for theme in ledger.themes for project in theme.projects}


async def withdraw(ctx: Context, is_gone: Callable[[Evidence], bool]) -> None:
    """Removes the themes, instruction files and accepted lines that came from withdrawn logs."""
    for tracked in ctx.memory.tracked:
        if any(map(is_gone, tracked.recommendation.evidence)):
            tracked.recommendation.suggested, tracked.line = "", None
    ledger, store = await ledger_in(ctx.vault), ctx.vault.instruction_files
    sent = await store.find()
    # A folder, a log and GitHub may each spell one project in their own way.
    names = await projects_known(ctx)
    gone = {project_key(name) for name in names if is_gone(whole_of(name)) or is_gone(whole_of(name.lower()))}
    if ledger.themes or ledger.units or ledger.for_laptop:
        ledger.withdraw(lambda piece: is_gone(piece) or project_key(piece.project) in gone)
        keep_ledger(ctx.vault, ledger)
    for id, files in sent.items():
        if project_key(files.project) in gone:
            store.remove(id)


async def propose(ctx: Context, wanted: str, message_key: str) -> None:
    """Proposes lessons for the wanted project, or for all."""
    ledger, uploads = await ledger_in(ctx.vault), await logs.private_uploads(ctx.vault)
    held = sorted({entry.project for upload in uploads for entry in upload.sessions})
    projects = [project for project in held if wanted.casefold() in ("", project.casefold())]
    if not held:
        ctx.say(ctx.paragraph("lessons-no-logs"), ctx.paragraph("where-logs-are"), message_key=message_key)
        return
    if not projects:
        unknown = ctx.paragraph("lessons-no-project", words=wanted[:60], projects=", ".join(held))
        ctx.say(unknown, ctx.paragraph("lessons-help"), message_key=message_key)
        return
    proposal = await tasks.compute(
        ctx, lambda: _study(ctx, ledger, projects, message_key), _Proposal, inputs=ledger
    )
    keep_ledger(ctx.vault, proposal.ledger)
    ctx.say(*proposal.summary, message_key=message_key)
    file = Attachment(f"lessons-{ctx.phrases.day(ctx.now)}.md", proposal.report, whole=False)
    ctx.send(Message([ctx.paragraph("lessons-report")], file))


async def _study(ctx: Context, ledger: LessonLedger, projects: Sequence[str], message_key: str) -> _Proposal:
    sent = {project_key(each.project): each for each in (await ctx.vault.instruction_files.find()).values()}
    finder = counting.finder(ctx, ledger, ctx.services.metered(ctx.vault))
    studies, notes = [], []
    has_laptop = any(device.pushes for device in await devices.devices_of(ctx.vault))
    ledger.for_laptop = [each for each in ledger.for_laptop if each.proposal.project not in projects]
    earlier = len(ledger.for_laptop)
    for done, project in enumerate(projects):
        if finder.model:
            await ctx.show_progress(
                message_key, ctx.paragraph("progress-collectors", done=done, total=len(projects))
            )
        files = sent.get(project_key(project))
        own = await counting.held_sessions(ctx, [project])
        # The bot cannot see which hooks are installed. The laptop passes over those that are.
        study = await finder.study(project, own, files.files if files else None, dict.fromkeys(AGENTS, ()))
        studies.append(study)
        if has_laptop and own:
            ledger.for_laptop += for_laptop.parts_of(study.routed.proposed, project, own[-1].agent, ledger)
        if files:
            notes.append(
                ctx.catalogue.text("lessons-files-as-of", project=project, day=ctx.phrases.day(files.at))
            )
    proposed = [lesson for study in studies for lesson in study.routed.proposed]
    ledger.number(proposed)
    report = render_studies(studies, ledger, ctx.phrases, notes)
    summary = _summary(ctx, studies, proposed)
    if len(ledger.for_laptop) > earlier:
        summary.append(ctx.paragraph("lessons-to-laptop"))
    elif any(lesson.agents for lesson in proposed):
        summary.append(ctx.paragraph("lessons-hook-how"))
    return _Proposal(ledger, summary, report)


def _summary(ctx: Context, studies: Sequence[Study], proposed: Sequence[Lesson]) -> list[Block]:
    wording, blocks = LessonPhrases(ctx.phrases), in_brief(ctx, ctx.phrases, proposed)
    if proposed[MAX_IN_CHAT:]:
        blocks.append(ctx.aside("and-more", count=len(proposed) - MAX_IN_CHAT))
    nothing = "lessons-nothing" if studies[0].by_model else "lessons-nothing-by-rules"
    if removals := sum(len(study.removals) for study in studies):
        blocks.append(ctx.paragraph("removals-in-report", count=removals))
    if proposed or not removals:
        blocks.append(ctx.paragraph("lessons-landed-how" if proposed else nothing))
    caveats = dict.fromkeys(tuple(line) for study in studies for line in wording.caveats(study))
    return [*blocks, *(Aside(list(line)) for line in caveats)]


def _land(ctx: Context, ledger: LessonLedger, which: str) -> None:
    meant = _meant(ledger, which)
    if which and not meant:
        ctx.say(ctx.paragraph("ledger-not-counted"))
    elif theme := ledger.land(meant, ctx.now):
        keep_ledger(ctx.vault, ledger)
        ctx.say(
            ctx.paragraph("ledger-landed", theme=theme.name.replace("_", " ")),
            ctx.aside("ledger-undo-how", theme=theme.name),
        )
    else:
        waiting = listed(ctx.catalogue, [theme.name for theme in ledger.waiting()])
        ctx.say(
            ctx.paragraph("ledger-unknown", words=which[:60]) if which else ctx.paragraph("lessons-help"),
            *([ctx.paragraph("ledger-waiting", themes=waiting)] if waiting else []),
        )


def _undo(ctx: Context, ledger: LessonLedger, which: str) -> None:
    if theme := ledger.undo(_meant(ledger, which)):
        keep_ledger(ctx.vault, ledger)
        ctx.say(Paragraph(LessonPhrases(ctx.phrases).undone(theme)))
    else:
        ctx.say(Paragraph(LessonPhrases(ctx.phrases).can_be_undone(ledger)))


def _meant(ledger: LessonLedger, which: str) -> str:
    """Returns the theme that a word or a number names. It is empty for a lesson that is not counted."""
    return {str(number): id for number, id in enumerate(ledger.offered, 1)}.get(which, which)
