"""What each table is for, and how long its rows stay. docs/data-inventory.md is made from this."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from storage import devices, tables
from storage.vault import RECORD_TYPES


@dataclass(frozen=True)
class Kept:
    what: str
    how_long: str


def record_type(table: sa.Table) -> Any:
    """Returns the type of the table's encrypted bodies, or None if storage does not define it."""
    return devices.Details if table is tables.devices else RECORD_TYPES.get(table)


_ERASED = "Until the person is erased."
_AS_LOGS = "`RETROCOACH_KEEP_LOGS_DAYS`, 30 days by default."
_MEMBER = "Until the student leaves the cohort or is erased."
_WITHDRAWN = "Until the upload is withdrawn or the person is erased."
_GROUP = "As long as the group."

KEPT = {
    "people": Kept(
        "A random id for each person and each group, with their key, wrapped under the master key.",
        f"{_ERASED} Seven days for someone who never agrees.",
    ),
    "identities": Kept("Which chat account or terminal profile is which person.", _ERASED),
    "profiles": Kept(
        "Name, language, time zone, schedule and consent, and scrubbed messages that wait for that consent.",
        _ERASED,
    ),
    "memories": Kept(
        "What carries over between retros: corrections, accepted recommendations, verdicts and scores.",
        f"{_ERASED} They can delete single entries.",
    ),
    "uploads": Kept(
        "The index of each file or push: every session's id, project, dates and first hundred characters, "
        "and the keys of its prompts that wait for a retro.",
        _AS_LOGS,
    ),
    "sessions": Kept(
        "Scrubbed sessions: prompts, the agent's replies and its tool calls, each with its time, "
        "and the names of projects, branches and files.",
        "Each turn as long as an upload or a submission holds it.",
    ),
    "upload_origins": Kept(
        "Each upload's name, projects and message in the chat, so that its quotes can be "
        "removed after it has expired. No log text.",
        _WITHDRAWN,
    ),
    "upload_keys": Kept("Keys of each upload's turns, by which its quotes are found. No text.", _WITHDRAWN),
    "retro_heads": Kept("Each retro's dates, state, projects and counts, and its messages' ids.", _ERASED),
    "reviews": Kept("Each retro's review, with its quotes and scores.", _ERASED),
    "signals": Kept("The moments that rules found for each review, with their quotes.", _ERASED),
    "retros": Kept("Each retro's discussion, recommendations and notes.", _ERASED),
    "covered": Kept("Keys of the turns that each retro has reviewed. No text.", _ERASED),
    "samples": Kept(
        "The sample retro, with what the person has answered in it.",
        "A day after its last answer, or until they end it or ask for an export.",
    ),
    "answers": Kept(
        "The model's answers, so that none is paid for twice. They quote logs. "
        "Also the scrubbed requests that wait for a person's own agent, for a day at most.",
        _AS_LOGS,
    ),
    "spending": Kept(
        "What each model call cost, by month. It shows how much a person uses the coach.", _ERASED
    ),
    "alarms": Kept("When the person's next retro or reminder is due.", "Replaced by the next."),
    "inbox": Kept(
        "Scrubbed messages and pushes that wait to be handled.",
        "The body until it is handled; the row seven days, to recognise a second delivery. "
        "An event that could not be handled is kept as long as logs.",
    ),
    "outbox": Kept("Messages that wait to be sent.", "Until sent."),
    "posts": Kept("The chat's ids for messages that the bot may update or reply under.", _ERASED),
    "devices": Kept(
        "Paired computers: their name, and when they last synced.",
        f"{_ERASED} A revoked one stays, marked so.",
    ),
    "pairing_codes": Kept("Hashes of pairing codes.", "30 days after the code expires."),
    "sealing_keys": Kept(
        "The bot's keys for what devices seal, wrapped under the master key.", "Until an admin destroys them."
    ),
    "groups": Kept("Cohorts and teams, and the channel of each.", _GROUP),
    "group_records": Kept(
        "A group's name, periods, assignments, extensions, rubric, anonymous totals and edits to its posts,"
        " and how many messages each person sent it today.",
        _GROUP,
    ),
    "members": Kept("Who is in which group, and in which role.", "Until they leave or are erased."),
    "invitations": Kept(
        "Hashes of invitation codes, and each link's free places.",
        "Until they expire or are replaced.",
    ),
    "submissions": Kept(
        "The index of the sessions that a student submitted to a cohort.",
        "As long as other logs, and at least a week after its period has closed. "
        "When its review is approved, its logs become the student's own.",
    ),
    "cohort_reviews": Kept("The review of a submission. The cohort's reviewers see it.", _MEMBER),
    "sent": Kept("Disputes and quotes that a student chose to pass on.", _MEMBER),
    "sightings": Kept(
        "Who has seen what of the person's, for them to look up. "
        "For a team's totals, `id` names team and period.",
        _ERASED,
    ),
    "lesson_ledgers": Kept(
        "Lessons proposed to the person and what became of each, with the id, date and project "
        "of every session and pull request that was counted. No quotes, but a rule or a "
        "skill for their laptop may be in their own words.",
        _ERASED,
    ),
    "instruction_files": Kept(
        "Scrubbed instruction files, such as `CLAUDE.md`, that the person chose to send.",
        _AS_LOGS,
    ),
    "github_links": Kept("Which GitHub account a person has proved.", "Until they unlink it or are erased."),
    "github_choices": Kept("Their GitHub login and choices.", _ERASED),
    "github_retros": Kept("Which of their pull requests have had a retro.", _ERASED),
    "github_watches": Kept("The repositories that are watched for merges.", "While the setting names them."),
    "github_merges": Kept("Hashes of the merges that have been seen, without authors.", "For good."),
    "workers": Kept("The processes that are serving.", "While they run."),
    "clock": Kept("The latest reading of the system clock, and its recent jumps.", "Replaced by the next."),
    "connections": Kept("When each chat platform was first and last heard.", "Replaced by the next."),
}
