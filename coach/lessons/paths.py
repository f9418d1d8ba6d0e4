"""Which files guide an agent, and which of them a lesson may touch."""

import re

from coach.lessons.finding import Destination

# In place of a file's text: something is at this path, but it is a link or could not be read.
UNREAD = "\0"
# The real folder is named after the repository's whole path, which no model needs.
MEMORY = "~/.claude/projects/PROJECT/memory"

_NAME = r"\w[\w.-]*"
_SORTS: dict[Destination, str] = {
    "conventions": rf"""
        (?:{_NAME}/)*(?:CLAUDE|CLAUDE\.local|AGENTS|GEMINI)\.md | \.cursorrules | \.claude/CLAUDE\.md
        | \.(?:claude|cursor)/rules/(?:{_NAME}/)*{_NAME}\.mdc?
        | \.github/copilot-instructions\.md | \.github/instructions/{_NAME}\.md
        | ~/\.claude/CLAUDE\.md | ~/\.codex/AGENTS\.md | ~/\.gemini/GEMINI\.md
        | ~/\.claude/rules/{_NAME}\.md | {re.escape(MEMORY)}/{_NAME}\.md
    """,
    "skill": rf"""
        (?:~/)?\.(?:claude|agents|codex|cursor)/skills/{_NAME}/SKILL\.md
        | (?:~/)?\.claude/(?:commands|agents)/{_NAME}\.md
    """,
    "check": rf"\.github/workflows/{_NAME}\.ya?ml | \.gitlab-ci\.yml | \.pre-commit-config\.yaml",
    "template": rf"""
        \.github/ISSUE_TEMPLATE/{_NAME}\.(?:md|ya?ml) | (?:\.github/|docs/)?(?i:pull_request_template)\.md
        | \.gitlab/(?:issue|merge_request)_templates/{_NAME}\.md | \.specify/templates/{_NAME}\.md
    """,
}
_LONGEST = 200


def sort_of(path: str) -> Destination | None:
    """No pattern admits `..`, `.git`, a leading slash or a backslash, so none leads out of the repository."""
    if len(path) > _LONGEST:
        return None
    return next((sort for sort, names in _SORTS.items() if re.fullmatch(names, path, re.X | re.A)), None)


def is_instruction_file(path: str) -> bool:
    return sort_of(path) is not None


def may_create(path: str) -> bool:
    """Only where a reader would surely have seen the file, had it been there."""
    return "/" not in path or path.startswith(".")
