"""Finds the written rules that could go: those that are stale, doubled or contradicted. It compares words."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Literal

from msgspec import Struct

from coach.lessons.diffs import EditRefused, make_change
from coach.lessons.finding import Change, Edit
from coach.lessons.guides import Guides
from coach.lessons.hook_wording import hook_for
from coach.lessons.written import Written, holds_everywhere, rules_in
from coach.signals import phrases
from coach_prompts.texts import Catalogue, Span

# Given an instruction file and a path or command that it names, says whether the repository has lost that.
IsGone = Callable[[str, str], bool]

_MAX_COMPARED = 500
_FILLER = re.compile(
    r"\b(?:always|please|ever|important|make sure to|you|must|should|the|an?|всегда|никогда)\b"
)
_NOT = re.compile(r"\b(?:never|do not|don't|avoid|не)\b")
_RIVALS = ({"npm", "pnpm", "yarn", "bun"}, {"tabs", "spaces"}, {"single", "double"}, {"jest", "vitest"})
_RATHER = re.compile(r"use (\S+) (.*?)(?:not|instead of|rather than) (?:use )?(\S+)")
# What a rule names in such a sentence need not exist.
_MAY_BE_ABSENT = re.compile(
    r"\b(?:e\.g|example|such as|like|creat\w+|generat\w+|writ\w+|add|new|if|no|not|never|don't|removed|old"
    r"|например|созда\w+|не|если)\b",
    re.I,
)
# Under any other heading, a rule may be for one part of the project only.
_GENERAL = re.compile(
    r"\W*(?:(?:important|general|project|code|coding|development|other|more|and|rules?|conventions?|style|notes?"
    r"|guidelines?|instructions?|git|tests?|testing|workflow|tools?|tooling|commands?|dependencies|правила)\b\W*)*",
    re.I,
)


class Removal(Struct, kw_only=True):
    why: Literal["stale", "doubled", "contradicted"]
    path: str
    rule: str
    other: str  # what is gone, or the rule that this one repeats or contradicts
    other_path: str = ""
    changes: list[Change] = []  # any one of them settles it

    def described(self, catalogue: Catalogue) -> list[Span]:
        places = {"path": self.path, "other_path": self.other_path}
        return catalogue.spans(f"removal-{self.why}", rule=self.rule, other=self.other, **places)


def find(guides: Guides, is_gone: IsGone | None) -> list[Removal]:
    """With no `is_gone` the repository cannot be seen, and no rule is stale."""
    rules = list(rules_in(guides))
    stale = list(_stale(rules, guides, is_gone)) if is_gone else []
    general = [rule for rule in rules if holds_everywhere(rule.path, guides) and _is_an_order(rule)]
    return [*_clashes(general[:_MAX_COMPARED], guides), *stale]


def _stale(rules: Sequence[Written], guides: Guides, is_gone: IsGone) -> Iterator[Removal]:
    for rule in rules:
        if rule.path.startswith("~/") or _MAY_BE_ABSENT.search(re.sub("`[^`]*`", "", rule.text)):
            continue
        named = re.findall(r"`([^`]+)`", rule.text)
        if gone := [name for name in named if is_gone(rule.path, name)]:
            # An item that is also about something else is to be mended, not removed.
            changes = _removing([rule], guides) if gone == named and len(rule.sentences) == 1 else []
            yield Removal(why="stale", path=rule.path, rule=rule.text, other=gone[0], changes=changes)


def _clashes(rules: Sequence[Written], guides: Guides) -> Iterator[Removal]:
    gists = {rule: _gist(rule.text) for rule in rules}
    hooks = {rule: hook_for(rule.text) for rule in rules}
    settled: set[int] = set()
    for (_, first), (place, second) in combinations(enumerate(rules), 2):
        if place in settled or not _read_together(first, second, guides):
            continue
        why: Literal["doubled", "contradicted"]
        if gists[first] == gists[second] or (hooks[first] and hooks[first] == hooks[second]):
            # The fuller wording stays.
            kept, rule = (second, first) if len(gists[second]) > len(gists[first]) else (first, second)
            if "~/" in kept.path + rule.path and kept.path != rule.path:
                continue  # a team needs its copy, and the person's other projects need theirs
            why, changes = "doubled", _removing([rule], guides)
        elif _opposes(gists[first], gists[second]) or _opposes(gists[second], gists[first]):
            kept, rule, why, changes = first, second, "contradicted", _removing([first, second], guides)
        else:
            continue
        settled.add(place)
        yield Removal(
            why=why, path=rule.path, rule=rule.text, other=kept.text, other_path=kept.path, changes=changes
        )


def _is_an_order(rule: Written) -> bool:
    folded = phrases.fold(rule.text).lstrip("*")
    is_order = phrases.opens("rule", folded) or re.match(r"(?:run|indent|install|format)\b", folded)
    return bool(is_order or hook_for(rule.text)) and len(rule.sentences) == 1 and not folded.endswith(":")


def _gist(text: str) -> str:
    words = _FILLER.sub("", _NOT.sub("not", phrases.fold(text)))
    return " ".join(re.findall(r"[\w./+=-]*[\w+]", words))


def _opposes(one: str, other: str) -> bool:
    if one == f"not {other}":
        return True
    if (rather := _RATHER.fullmatch(one)) and f"{other} ".startswith(f"use {rather[3]} "):
        rest = other.removeprefix(f"use {rather[3]}").strip()
        return rest in ("", rather[2].strip()) or bool(_RATHER.fullmatch(other) and rather[1] in rest.split())
    words, others = one.split(), other.split()
    differing = [{a, b} for a, b in zip(words, others, strict=False) if a != b]
    is_choice = len(words) == len(others) and len(differing) == 1 and "not" not in words
    return is_choice and any(differing[0] <= rivals for rivals in _RIVALS)


def _read_together(one: Written, other: Written, guides: Guides) -> bool:
    """Whether one agent reads both, for the same work. Each agent's file may well repeat another's."""
    if (one.path, one.context) == (other.path, other.context):
        return True
    if not all(_GENERAL.fullmatch(re.sub(r"^# .*", "", rule.context)) for rule in (one, other)):
        return False
    imported = {"AGENTS.md"} if "@AGENTS.md" in guides.shown.get("CLAUDE.md", "") else set()
    by_claude = all("claude" in rule.path.lower() or rule.path in imported for rule in (one, other))
    return one.path == other.path or by_claude or all(r.path.endswith("AGENTS.md") for r in (one, other))


def _removing(rules: Sequence[Written], guides: Guides) -> list[Change]:
    changes = []
    for rule in rules:
        # An edit finds its lines by their text, and the same lines may stand for something else further on.
        others = [each for each in rules_in(guides) if each.path == rule.path and each.lines == rule.lines]
        if rule.stands_alone and others[-1] == rule and not rule.path.startswith("~/"):
            with suppress(EditRefused):
                changes.append(make_change(Edit(rule.path, "", rule.lines, removes=True), guides).change)
    return changes
