"""`/retro lessons`: proposes lessons, notes which have landed, and keeps the ledger up week by week."""

import secrets
from collections.abc import Callable, Sequence

from coach.evidence import Evidence
from coach.lessons.finding import Lesson, Routed
from coach.lessons.ledger import LessonLedger, Standing, Theme, project_key
from coach.lessons.study import Student, Study
from handlers.desk import Desk
from handlers.messages import Aside, Attachment, Block, Message, Paragraph, Quote
from reports.lessons import Wording, numbered, render_studies
from storage.lessons import keep_ledger, ledger_in, sent_files
from transcripts.merge import merge
from transcripts.session import Session

_MOST_IN_CHAT = 3
_MOST_IN_OPENING = 2
_URGENCY = ("persists", "dropped", "unclear", "too_early")


async def command(desk: Desk, words: str) -> None:
    ledger = await ledger_in(desk.vault)
    match words.lower().split():
        case ["help"]:
            desk.say(desk.paragraph("lessons-help"))
        case ["ledger"]:
            lines = [Paragraph(line) for line in Wording(desk.phrases).ledger(ledger)]
            desk.say(*lines or [desk.paragraph("ledger-empty")])
        case ["landed", *which]:
            _land(desk, ledger, "_".join(which))
        case ["drop", "files"]:
            sent_files(desk.vault).clear()
            desk.vault.answers.clear()  # they may quote the files
            desk.say(desk.paragraph("lessons-files-dropped"))
        case _:
            await _propose(desk, ledger, words)


async def offer(desk: Desk, routed: Routed) -> None:
    """Numbers lessons that were counted and shown elsewhere, for `/retro lessons landed N`."""
    ledger = await ledger_in(desk.vault)
    _number(ledger, routed.lessons)
    keep_ledger(desk.vault, ledger)


async def for_opening(desk: Desk, period_sessions: Sequence[Session]) -> list[Block]:
    """Counts the period, and tells of lessons whose standing is news or that keep being broken."""
    ledger = await ledger_in(desk.vault)
    if not ledger.themes:
        return []
    await _student(desk, ledger).keep_counting(period_sessions)
    projects, ids = [session.project for session in period_sessions], {s.id for s in period_sessions}

    def is_news(theme: Theme, standing: Standing) -> bool:
        trend, week = ledger.mentioned.get(theme.id + standing.source, (None, None))
        broken_again = standing.trend == "persists" and bool(theme.hits & ids)
        # An opening that is made again in the same week must say the same.
        return bool(standing.after.total) and (trend != standing.trend or week == desk.week or broken_again)

    standings = (
        (theme, each) for theme in ledger.themes if theme.covers(projects) for each in ledger.standings(theme)
    )
    news = sorted(
        (pair for pair in standings if is_news(*pair)), key=lambda pair: _URGENCY.index(pair[1].trend)
    )
    del news[_MOST_IN_OPENING:]
    ledger.mentioned |= {theme.id + each.source: (each.trend, desk.week) for theme, each in news}
    keep_ledger(desk.vault, ledger)
    return [Paragraph(Wording(desk.phrases).in_short(standing)) for _, standing in news]


async def withdraw(desk: Desk, is_gone: Callable[[Evidence], bool]) -> None:
    ledger = await ledger_in(desk.vault)
    if ledger.themes or ledger.units:
        ledger.withdraw(is_gone)
        keep_ledger(desk.vault, ledger)
    shelf = sent_files(desk.vault)
    for id, sent in (await shelf.find()).items():
        # Files belong to no turn, so they go only with their whole project.
        if is_gone(Evidence("", 0, "", "human", sent.project, None, id)):
            shelf.remove(id)


def _student(desk: Desk, ledger: LessonLedger) -> Student:
    services = desk.services
    return Student(desk.words, services.scrubber, services.metered(desk.vault), ledger, desk.memory)


async def _propose(desk: Desk, ledger: LessonLedger, wanted: str) -> None:
    uploads = await desk.vault.uploads.find()
    sessions = merge(session for upload in uploads.values() for session in upload.sessions)
    held = sorted({session.project for session in sessions})
    projects = [project for project in held if wanted.casefold() in ("", project.casefold())]
    if not held:
        desk.say(desk.paragraph("lessons-no-logs"), desk.paragraph("where-logs-are"))
        return
    if not projects:
        unknown = desk.paragraph("lessons-no-project", words=wanted[:60], projects=", ".join(held))
        desk.say(unknown, desk.paragraph("lessons-help"))
        return
    sent = {project_key(each.project): each for each in (await sent_files(desk.vault).find()).values()}
    student, slot = _student(desk, ledger), secrets.token_hex(16)
    studies, notes = [], []
    for done, project in enumerate(projects):
        if student.model:
            await desk.show_progress(
                slot, desk.paragraph("progress-collectors", done=done, total=len(projects))
            )
        files = sent.get(project_key(project))
        own = [session for session in sessions if session.project == project]
        studies.append(await student.study(project, own, files.files if files else None))
        if files:
            notes.append(
                desk.words.text("lessons-files-as-of", project=project, day=desk.phrases.day(files.at))
            )
    _number(ledger, [lesson for study in studies for lesson in study.routed.lessons])
    keep_ledger(desk.vault, ledger)
    desk.say(*_summary(desk, studies), slot=slot)
    report = render_studies(studies, ledger, desk.phrases, notes)
    file = Attachment(f"lessons-{desk.phrases.day(desk.now)}.md", report, whole=False)
    desk.send(Message([desk.paragraph("lessons-report")], file))


def _summary(desk: Desk, studies: Sequence[Study]) -> list[Block]:
    wording, blocks = Wording(desk.phrases), list[Block]()
    proposed = [
        each for group in numbered(studies) for each in group if each[1].finding.destination != "none"
    ]
    for number, lesson in proposed[:_MOST_IN_CHAT]:
        finding, last = lesson.finding, lesson.finding.evidence[-1]
        title, place = finding.title.rstrip(".") + ".", wording.place(lesson)
        blocks.append(
            desk.paragraph("lessons-brief", number=number, title=title, rule=finding.rule, place=place)
        )
        blocks.append(Quote(last.quote, desk.phrases.source(last)))
    if proposed[_MOST_IN_CHAT:]:
        blocks.append(desk.aside("and-more", count=len(proposed) - _MOST_IN_CHAT))
    nothing = "lessons-nothing" if studies[0].by_model else "lessons-nothing-by-rules"
    blocks.append(desk.paragraph("lessons-landed-how" if proposed else nothing))
    caveats = dict.fromkeys(tuple(line) for study in studies for line in wording.caveats(study))
    return [*blocks, *(Aside(list(line)) for line in caveats)]


def _number(ledger: LessonLedger, lessons: Sequence[Lesson]) -> None:
    themes = [ledger.of(lesson) for lesson in lessons if lesson.finding.destination != "none"]
    ledger.offered = [theme.id if theme else "" for theme in themes]


def _land(desk: Desk, ledger: LessonLedger, which: str) -> None:
    by_number = {str(number): id for number, id in enumerate(ledger.offered, 1)}
    if by_number.get(which) == "":
        desk.say(desk.paragraph("ledger-not-counted"))
    elif theme := ledger.land(by_number.get(which, which), desk.now):
        keep_ledger(desk.vault, ledger)
        desk.say(desk.paragraph("ledger-landed", theme=theme.name.replace("_", " ")))
    else:
        desk.say(desk.paragraph("ledger-unknown", words=which[:60]))
