"""The FAQ: single true statements about the product. A model may choose among them, and never words them.

An item's text is `faq-NAME` in the catalogue.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from coach_prompts.texts import Catalogue, Value
from handlers.core.context import Context
from handlers.core.entry import Role
from handlers.core.messages import Block

COMMAND = "faq"  # an example's label for an item is this, and then the item's name
_MAX_BUTTONS = 3
_SENTENCE_END = re.compile(r"(?<=[.”]) (?=[A-Z`])|\n")
_COURSE: tuple[Role, ...] = ("student", "reviewer", "outsider")
_INCOMPLETE_WITHOUT = {"where-stored": ("provider",)}


@dataclass(frozen=True)
class Item:
    buttons: tuple[str, ...]  # the commands that are its next step
    who: tuple[Role, ...]  # whom it may concern. None is a secret


def _item(*buttons: str, who: tuple[Role, ...] = ("anyone",)) -> Item:
    return Item(buttons, who)


ITEMS = {
    # What it is
    "what-i-do": _item("sample", "pair"),
    "why-not-ask-claude": _item("sample"),
    "whom-it-suits": _item("sample", "logs"),
    "how-to-begin": _item("sample", "pair"),
    "how-many-sessions": _item("logs"),
    "is-a-bot": _item("sample"),
    "voluntary": _item(),
    "terms-in-short": _item("sample", "privacy"),
    "refusing-the-terms": _item("sample", "privacy"),
    "time-it-takes": _item("schedule"),
    "not-answering": _item("pause"),
    "week-without-logs": _item("skip", "pause"),
    "retro-did-not-come": _item("status"),
    "whose-retro": _item(),
    "up-to-three": _item("more"),
    "where-advice-comes-from": _item("sample", "grading"),
    "can-be-wrong": _item("more"),
    "right-wrong-deliberate": _item(),
    "what-counts-as-a-check": _item(),
    "follow-up": _item("advice"),
    "what-a-priority-does": _item(),
    "what-notes-hold": _item("history"),
    "picture": _item("week"),
    "hours-and-tokens": _item("week"),
    "missing-day": _item("status"),
    "languages": _item("language"),
    "style": _item("directness", "glossary"),
    "changing-my-name": _item("week"),
    "glossary-agent": _item(),
    "glossary-context": _item(),
    "glossary-diff": _item(),
    "glossary-retro": _item("sample"),
    # Who sees what
    "private": _item("status"),
    "team-sees": _item(),
    "instructor-sees": _item(),
    "classmates-see": _item(who=_COURSE),
    "operator-sees": _item(),
    "anonymous-at-five": _item(),
    "no-ranking": _item(),
    "not-monitoring": _item("privacy"),
    "reading-channels": _item("privacy"),
    # Data
    "scrubbed": _item(),
    "secret-sent": _item("remove", "export"),
    "what-is-kept": _item(),
    "where-stored": _item(),
    "provider": _item(),
    "training": _item(),
    "how-long": _item(),
    "pause-keeps": _item("devices"),
    "leaving-a-group": _item(),
    "erasing": _item("remove", "forget"),
    "take-back-words": _item("memory", "remove"),
    "remembering": _item("memory"),
    "exclude-project": _item("remove"),
    "hide-names": _item(),
    # Logs
    "agents": _item("logs"),
    "where-logs-are": _item("pair"),
    "hidden-folder": _item(),
    "remote-logs": _item("pair"),
    "which-file": _item(),
    "duplicate-uploads": _item("status"),
    "other-logs": _item("pair"),
    "no-install-needed": _item("logs", "pair"),
    "install-trouble": _item("pair", "logs"),
    "what-laptop-sends": _item("pair"),
    "laptop-load": _item("devices"),
    "laptop-update": _item("pair"),
    "changing-laptop": _item("pair", "devices", "uninstall"),
    "pairing-line-leaked": _item("devices"),
    "laptop-silent": _item("devices", "pair"),
    "file-too-big": _item("pair"),
    "pull-requests": _item("github"),
    "lessons-rules": _item("lessons"),
    # General advice
    "tip-rules-file": _item("lessons"),
    "tip-weakened-tests": _item("lessons"),
    "tip-damage": _item("lessons"),
    "tip-fresh-session": _item("retro"),
    "tip-good-prompt": _item("retro"),
    "tip-plan-first": _item("retro"),
    "tip-stuck": _item("retro"),
    "tip-checking": _item("retro"),
    "tip-automatic-tests": _item("lessons"),
    "tip-tokens": _item("lessons"),
    "tip-parallel-agents": _item("retro"),
    "tip-choosing-an-agent": _item("agents"),
    "tip-feeling-behind": _item("retro"),
    # Scores
    "criteria": _item("scores"),
    "score-levels": _item("scores", "grading"),
    "changing-a-score": _item(),
    "retro-and-grade": _item(who=_COURSE),
    "pass-mark": _item(who=("student", "reviewer")),
    # For students
    "joining-a-course": _item(who=("outsider", "student")),
    "what-to-hand-in": _item("logs", who=_COURSE),
    "submit-some": _item("remove", who=("student",)),
    "choosing-a-module": _item("deadline", "remove", who=("student",)),
    "resubmitting": _item("deadline", "remove", who=("student", "reviewer")),
    "unsubmitting": _item("remove", who=("student",)),
    "late-work": _item("deadline", who=("student", "reviewer")),
    "deadline-reminders": _item("cohort", who=("student", "reviewer")),
    "when-feedback": _item("deadline", who=("student",)),
    "class-totals": _item("deadline", who=("student",)),
    "ask-instructor": _item("instructor", who=("student",)),
    # For instructors
    "course-steps": _item(who=("reviewer", "outsider")),
    "hand-in-text": _item("cohort", who=("reviewer",)),
    "changing-the-channel": _item(who=("reviewer", "lead")),
    "several-courses": _item("cohort", who=("reviewer",)),
    "student-consent": _item("privacy", who=("reviewer", "outsider")),
    "nothing-goes-out": _item("cohort queue", who=("reviewer",)),
    "what-the-class-post-holds": _item("cohort", who=("student", "reviewer")),
    "editing-a-review": _item("cohort queue", who=("reviewer",)),
    "sending-work-back": _item("cohort queue", who=("reviewer",)),
    "no-recall": _item("cohort queue", who=("reviewer",)),
    "students-messages": _item(who=("reviewer",)),
    "no-read-receipts": _item("cohort missing", who=("reviewer",)),
    "no-submitting-for-others": _item("cohort missing", who=("reviewer",)),
    "no-announcements": _item(who=("reviewer", "lead", "admin")),
    "no-module-deletion": _item("cohort", who=("reviewer",)),
    "no-renaming": _item(who=("reviewer", "lead")),
    "second-leader": _item(who=("reviewer", "lead")),
    "closing-a-group": _item(who=("reviewer", "lead")),
    "gradebook": _item("cohort report", who=("reviewer",)),
    "no-cheating-check": _item("cohort queue", who=("reviewer",)),
    "own-rubric": _item(who=("reviewer", "admin")),
    "assignment-text": _item("cohort", who=("reviewer",)),
    # For leads and admins
    "lead-sees": _item("team", who=("admin", "lead")),
    "leaders-own-retro": _item("pair", "schedule", who=("admin", "lead", "reviewer")),
    "no-member-list": _item("team", who=("admin", "lead", "member")),
    "no-team-removal": _item("team", who=("admin", "lead")),
    "no-team-schedule": _item(who=("admin", "lead", "reviewer")),
    "when-team-totals": _item("team", who=("admin", "lead", "member")),
    "who-is-counted": _item("team", who=("admin", "lead", "member")),
    "showing-value": _item("team report", "usage", who=("admin", "lead")),
    "rollout": _item("announce", "usage", who=("admin", "outsider")),
    "who-can-sign-up": _item("usage", who=("admin",)),
    "announcement-text": _item("announce", who=("admin", "lead")),
    "offboarding": _item(who=("admin", "lead")),
    "no-central-install": _item("pair", who=("admin", "lead")),
    "second-admin": _item(who=("admin",)),
    "github-setup": _item("github", who=("admin", "lead")),
    "self-hosted": _item(),
    "which-models": _item(),
    "server-settings": _item(),
    "backups": _item(who=("admin",)),
    "bot-health": _item("usage", who=("admin", "lead")),
    "shutting-down": _item(who=("admin",)),
    "compliance": _item("model"),
    "cost": _item("status"),
    "cost-so-far": _item("usage", who=("admin",)),
    # What it cannot do
    "platforms": _item(),
    "switching-platform": _item("export"),
    "no-coding": _item("retro"),
    "no-integrations": _item("history"),
    "no-reminders": _item("schedule"),
    "no-quiet-hours": _item("schedule", "pause"),
    "reporting-a-bug": _item(),
    "only-weekly": _item("schedule"),
    "cannot": _item("retro", "sample", "help"),
}


def names_for(roles: Collection[Role]) -> list[str]:
    return [name for name, item in ITEMS.items() if any(role in roles for role in item.who)]


def summaries(ctx: Context, names: Iterable[str]) -> dict[str, str]:
    """Returns each item's first sentence in English, for a model to choose by."""
    english = Catalogue()
    values = _values(ctx, english)
    return {name: _SENTENCE_END.split(english.text(_key(ctx, name), **values))[0] for name in names}


def texts(ctx: Context, names: Iterable[str]) -> list[Block]:
    values = _values(ctx, ctx.catalogue)
    whole = dict.fromkeys(one for name in names for one in (name, *_INCOMPLETE_WITHOUT.get(name, ())))
    return [ctx.paragraph(_key(ctx, name), **values) for name in whole]


def next_steps(ctx: Context, names: Iterable[str], *, but: str = "", also: Iterable[str] = ()) -> list[Block]:
    """Returns buttons for the commands in `also`, and the items' own other than `but`."""
    own = (step for name in names for step in ITEMS[name].buttons if step != but)
    steps = dict.fromkeys([*also, *own])
    if ctx.who not in ctx.services.admins:
        steps = {step: None for step in steps if step not in ("announce", "usage")}
    return [ctx.commands(*list(steps)[:_MAX_BUTTONS] or ["help"])] if ctx.platform else []


def _key(ctx: Context, name: str) -> str:
    if name == "private" and ctx.platform is None:
        return "answer-privacy-terminal"
    return "faq-cost-no-model" if name == "cost" and not ctx.services.model else f"faq-{name}"


def _values(ctx: Context, catalogue: Catalogue) -> dict[str, Value]:
    services = ctx.services
    rubric = services.prompts.rubric_to_show(catalogue.language)
    return {
        "days": services.keep_logs.days,
        "review": f"{services.caps.review:g}",
        "month": f"{services.caps.month:g}",
        "criteria": ", ".join(scale.name for scale in rubric.criteria),
        "provider": catalogue.text(f"consent-model-{services.provider.kind}", host=services.provider.host),
    }
