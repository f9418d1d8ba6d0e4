"""When a person's weekly retro falls, and the commands that move it. A slot is one week's retro time."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from functools import cache
from itertools import pairwise
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import get_timezone_location

from coach.memory.trajectory import week_of
from coach_prompts.texts import languages
from handlers.core import actions
from handlers.core.context import Context
from handlers.core.messages import Paragraph
from handlers.core.when import DAYS, weekday_of
from handlers.core.wording import clauses_in, listed, words_in
from storage.queue import alarms
from storage.records.profile import Profile

DEFAULT_SNOOZE = timedelta(days=1)
MAX_SNOOZE = timedelta(days=14)
_EARLIEST_ZONE = timedelta(hours=14)  # ahead of UTC: a week may have begun there
_MAX_EARLIER_WEEKS = 8
_TIME = re.compile(r"(\d{1,2})(?:[:.](\d\d))?(am|pm)?")


def next_slot(profile: Profile, now: datetime) -> datetime | None:
    """Returns when the next retro will begin by itself."""
    _repair(profile, now)
    schedule = profile.schedule
    if schedule.since is None or schedule.paused:
        return None
    slot = owed_slot(profile, now) or next(
        s for s in _slots(profile, now) if s > now and _is_wanted(profile, s)
    )
    return max(slot, schedule.snoozed_until or slot)


def owed_slot(profile: Profile, now: datetime) -> datetime | None:
    """Returns the slot that has passed and was not served, if any.

    Only the latest slot is ever owed, so downtime of any length gives one catch-up.
    """
    _repair(profile, now)
    latest = [slot for slot in _slots(profile, now) if slot <= now][-1]
    return latest if not profile.schedule.paused and _is_wanted(profile, latest) else None


def week_of_slot(profile: Profile, slot: datetime) -> str:
    return week_of(slot.astimezone(ZoneInfo(profile.time_zone)).date())


def mark_served(profile: Profile, slot: datetime) -> None:
    schedule = profile.schedule
    schedule.earlier_weeks = [*schedule.earlier_weeks, schedule.last_week][-_MAX_EARLIER_WEEKS:]
    schedule.last_week = week_of_slot(profile, slot)


def unmark_served(profile: Profile) -> None:
    schedule = profile.schedule
    *schedule.earlier_weeks, schedule.last_week = schedule.earlier_weeks or [schedule.last_week]


def set_alarm(ctx: Context) -> None:
    schedule, slot = ctx.profile.schedule, next_slot(ctx.profile, ctx.now)
    times = [
        slot,
        schedule.resumes_at,
        schedule.remind_at if schedule.remind_anyway or not schedule.paused else None,
    ]
    alarms.set_to(ctx.vault, ctx.who.platform, ctx.who.user, min(filter(None, times), default=None))


def enrol(ctx: Context, *, paused: bool) -> None:
    if ctx.platform and ctx.profile.schedule.since is None:
        ctx.profile.schedule.since, ctx.profile.schedule.paused = ctx.now, paused
        if paused:
            return
        ctx.profile.zone_asked = ctx.profile.zone_from is None
        offer = ctx.paragraph(
            "schedule-offer" if ctx.profile.zone_from else "schedule-offer-no-zone", when=describe(ctx)
        )
        ctx.say(offer, ctx.commands("pair", "pause"))


def describe(ctx: Context) -> str:
    schedule = ctx.profile.schedule
    day = ctx.catalogue.text(f"every-{DAYS[schedule.weekday]}")
    return ctx.catalogue.text(
        "schedule-when", day=day, time=f"{schedule.at:%H:%M}", zone=ctx.profile.time_zone
    )


def describe_next(ctx: Context) -> str:
    if (slot := next_slot(ctx.profile, ctx.now)) is None:
        if until := ctx.profile.schedule.resumes_at:
            return ctx.catalogue.text("schedule-paused-until", day=ctx.phrases.day(until))
        return ctx.catalogue.text("schedule-paused" if ctx.platform else "schedule-needs-chat")
    return ctx.catalogue.text("schedule-next", at=ctx.phrases.moment(slot), when=describe(ctx))


def _parse(ctx: Context, args: str) -> tuple[int, time, list[str]]:
    """Returns the weekday and the time, changed as far as the words say, and the other words."""
    weekday, at, rest = ctx.profile.schedule.weekday, ctx.profile.schedule.at, []
    for word in re.sub(r"(?<=\d) (?=[ap]m\b)", "", args.lower()).replace(",", " ").split():
        if days := [
            n for n, day in enumerate(DAYS) if len(word) >= 3 and day.startswith(word.removesuffix("s"))
        ]:
            weekday = days[0]
        elif (day := weekday_of(word)) is not None:
            weekday = day
        elif (named := time_of(word)) is not None:
            at = named
        elif word not in ("on", "every", "in", *listed("at")):
            rest.append(word)
    return weekday, at, rest


async def preview_change(ctx: Context, args: str) -> Paragraph | str:
    weekday, at, rest = _parse(ctx, args)
    zone = find_zone(" ".join(rest))
    if rest and zone is None:
        return f"schedule {args}"
    day, zone = ctx.text(f"every-{DAYS[weekday]}"), zone or ctx.profile.time_zone
    when = ctx.text("schedule-when", day=day, time=f"{at:%H:%M}", zone=zone)
    return ctx.paragraph("will-schedule", when=when)


async def change(ctx: Context, args: str) -> None:
    profile, schedule = ctx.profile, ctx.profile.schedule
    weekday, at, rest = _parse(ctx, args)
    zone = find_zone(" ".join(rest))
    if rest and zone is None:
        ctx.say(ctx.paragraph("schedule-unclear", words=" ".join(rest)[:60]), ctx.paragraph("schedule-how"))
        return
    if zone and args.lower().replace(",", " ").split() == rest:
        schedule.since = schedule.since and ctx.now
    elif args and ctx.platform:
        schedule.weekday, schedule.at, schedule.paused, schedule.snoozed_until = weekday, at, False, None
        # A time that has already passed this week is not a missed retro.
        schedule.since, schedule.resumes_at = ctx.now, None
    if zone:
        profile.time_zone, profile.zone_from = zone, "person"
    if zone and schedule.paused:  # no next retro is named, which would show the zone
        ctx.say(ctx.paragraph("zone-set", zone=zone))
        return
    ctx.say(ctx.paragraph("plain", text=describe_next(ctx)), *([] if args else [ctx.aside("schedule-how")]))


def remind_in(ctx: Context, length: timedelta) -> Paragraph:
    """Has the waiting retro brought up again, and returns the line that says when."""
    schedule = ctx.profile.schedule
    schedule.remind_at, schedule.remind_anyway = ctx.now + length, True
    return ctx.paragraph("snoozed", at=ctx.phrases.moment(schedule.remind_at))


def _repair(profile: Profile, now: datetime) -> None:
    """Ends a pause that has run out, and drops what only a clock that was ahead can have put there."""
    schedule = profile.schedule
    if schedule.resumes_at and schedule.resumes_at <= now:
        schedule.since = schedule.since and schedule.resumes_at
        schedule.paused, schedule.resumes_at = False, None
    slots = list(_slots(profile, now))
    if schedule.since and schedule.since > now:
        schedule.since = now
    this_week = week_of((now + _EARLIEST_ZONE).astimezone(UTC).date())
    if schedule.last_week > this_week:
        # 0.2.0 kept no earlier weeks. There, the message that went too early stands for the latest slot.
        latest = week_of_slot(profile, max(slot for slot in slots if slot <= now))
        schedule.earlier_weeks = [week for week in schedule.earlier_weeks if week <= this_week]
        schedule.last_week = max(schedule.earlier_weeks, default=latest)
        schedule.remind_at = None
    # The next retro is at most the one after this week's, and a skip passes over one more.
    _, second, third, *_ = (slot for slot in slots if slot > now)
    if (schedule.skipped_week or "") > week_of_slot(profile, second):
        schedule.skipped_week = None
    if schedule.snoozed_until and schedule.snoozed_until > third + MAX_SNOOZE:
        schedule.snoozed_until = None
    if schedule.remind_at and schedule.remind_at > now + MAX_SNOOZE:
        schedule.remind_at = None


def undo_delays(ctx: Context) -> None:
    """Cancels a snooze and a skip. A skipped slot that has passed stays skipped."""
    profile, schedule = ctx.profile, ctx.profile.schedule
    passed = [week_of_slot(profile, slot) for slot in _slots(profile, ctx.now) if slot <= ctx.now]
    if schedule.skipped_week in passed:
        schedule.last_week = max(schedule.last_week, schedule.skipped_week or "")
    schedule.skipped_week = schedule.snoozed_until = None


def answers_zone_question(ctx: Context, text: str) -> bool:
    """Says whether the text answers the question about the time zone."""
    profile = ctx.profile
    if not profile.zone_asked or profile.zone_from or actions.parse(text):
        return False
    return find_zone(text) is not None


def find_zone(name: str) -> str | None:
    """Returns the zone with this IANA name or city.

    A bare offset is refused, as it would be wrong for half of the year.
    """
    return _zones().get(name.strip(" .").lower().replace(" ", "_"))


def zone_in(text: str) -> str | None:
    """Returns the zone that a sentence names, by its city in any Russian case or by a common short name."""
    # In "I'm in Lisbon, but you think it is London" the clause about the bot names the unwanted one.
    unwanted = listed("not") | listed("you")
    clauses = sorted(clauses_in(text), key=lambda clause: not unwanted.isdisjoint(words_in(clause)))
    return next(filter(None, map(_zone_in_clause, [*clauses, text])), None)


def _zone_in_clause(text: str) -> str | None:
    words, short = words_in(text), dict(pair.split("=") for pair in listed("zones"))
    names = [*re.findall(r"\w+/[\w/]+", text), *map(" ".join, pairwise(words)), *words]
    names += [word[:-1] + ending for word in words if not word.isascii() for ending in ("", "а")]
    return next(filter(None, (short.get(name) or find_zone(name) for name in names)), None)


def _city(zone: str, language: str) -> str:
    # Given only the name, Babel would look it up in pytz, which need not have all of this system's zones.
    return get_timezone_location(ZoneInfo(zone), locale=language, return_city=True).lower().replace(" ", "_")


@cache
def _zones() -> dict[str, str]:
    names = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    # Of two cities with one name, the continent's wins over the older alias.
    by_city = {
        name.rpartition("/")[2].lower(): name
        for name in reversed(names)
        if not name.startswith(("US/", "Canada/"))
    }
    translated = {_city(name, language): name for language in languages() for name in by_city.values()}
    return translated | by_city | {name.lower(): name for name in [*names, "UTC"]}


def time_of(word: str) -> time | None:
    if not (found := _TIME.fullmatch(word)):
        return None
    hour, minute = int(found[1]), int(found[2] or 0)
    if found[3] and 1 <= hour <= 12:
        hour = hour % 12 + (12 if found[3] == "pm" else 0)
    return time(hour, minute) if hour < 24 and minute < 60 else None


def _slots(profile: Profile, now: datetime) -> Iterator[datetime]:
    """Lists the slots from before now to some weeks on.

    In an hour that a clock change repeats, the first counts.
    """
    zone, schedule = ZoneInfo(profile.time_zone), profile.schedule
    today = now.astimezone(zone).date()
    this_week = today + timedelta(days=schedule.weekday - today.weekday())
    for weeks in range(-1, 5):
        yield datetime.combine(this_week + timedelta(weeks=weeks), schedule.at, zone).astimezone(UTC)


def _is_wanted(profile: Profile, slot: datetime) -> bool:
    schedule, week = profile.schedule, week_of_slot(profile, slot)
    after_enrolment = schedule.since is not None and slot > schedule.since
    return after_enrolment and week > schedule.last_week and week != schedule.skipped_week
