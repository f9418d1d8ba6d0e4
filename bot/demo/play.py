"""Runs the demo: two retros on the sample logs, with the real pipeline, in a temporary data folder."""

import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from platformdirs import user_cache_path

from bot.errors import CommandError
from bot.settings.schema import Settings
from bot.terminal.profiles import DEFAULT_PROFILE
from bot.terminal.repl import Repl, open_repl
from handlers.core.events import Brought
from transcripts.reading import read_paths
from transcripts.scrub import Scrubber
from transcripts.selection import Selection

LOGS = Path(__file__).parent / "logs"
FRIDAYS = (datetime(2026, 12, 4, 15, tzinfo=UTC), datetime(2026, 12, 11, 15, tzinfo=UTC))


def play(settings: Settings, notes_dir: Path | None) -> None:
    scrubber = Scrubber(cache_dir=user_cache_path("retrocoach"))
    today = FRIDAYS[0]
    with tempfile.TemporaryDirectory(prefix="retrocoach-demo-") as home:
        scratch = settings.model_copy(update={"home": Path(home), "database_url": None})
        with open_repl(scratch, DEFAULT_PROFILE, scrubber, notes_dir, clock=lambda: today) as repl:
            screen, catalogue = repl.chat.screen, repl.services.catalogue
            for week, friday in enumerate(FRIDAYS, 1):
                today = friday
                screen.rule(catalogue.text(f"demo-week-{week}"))
                extract = read_paths([LOGS / f"week{week}"], Selection(), scrubber)
                repl.send(Brought(extract, Selection(), named=True))
                if screen.interactive:
                    repl.tell(f"demo-how-{week}")
                _converse(repl, _sample_replies(repl) if week == 1 else iter(()))
                if repl.failed_events():
                    raise CommandError("demo-failed", 3)
            if not repl.is_erased():
                repl.tell("demo-end")


def _converse(repl: Repl, samples: Iterator[str]) -> None:
    """Answers the person's own lines. An empty line, or the end of input, plays the next sample."""
    while not repl.is_erased():
        line = repl.read()
        if not line:
            if (line := next(samples, None)) is None:
                return
            repl.chat.screen.echo(line)
        repl.say(line)


def _sample_replies(repl: Repl) -> Iterator[str]:
    """Yields what the sample developer would type. Each line depends on the retro's state by then."""
    catalogue = repl.services.catalogue

    def discussing() -> bool:
        retro = repl.latest_retro()
        return retro is not None and retro.state == "open"

    retro = repl.latest_retro()
    for number, observation in retro.review.numbered.items() if retro and retro.review else ():
        if catalogue.has(key := f"demo-reply-{observation.signal}") and discussing():
            yield catalogue.text(key, number=number)
    for line in (catalogue.text("demo-priority"), "notes"):
        if discussing():
            yield line
    yield "accept all"
