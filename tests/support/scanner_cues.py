"""Works out from Kingfisher's rules which text each of them needs, for `transcripts/scrub/scanner_cues.json`.

After a change of its version, run `python -m tests.support.scanner_cues`.
"""

import json
import re
import warnings
from itertools import product
from re import _parser as parser

from kingfisher_sdk import Rules

from transcripts.scrub import scanner

MAX_SPELLINGS = 16


def spellings(sequence):
    """Returns all the lower-case texts that a part of a pattern can match, or None if they are many."""
    found = {""}
    for operation, argument in sequence:
        match operation.name:
            case "LITERAL":
                more = {chr(argument).lower()}
            case "IN" | "BRANCH":
                choices = [[one] for one in argument] if operation.name == "IN" else argument[1]
                each = [spellings(choice) for choice in choices]
                more = None if None in each else set().union(*each)
            case "SUBPATTERN":
                more = spellings(argument[3])
            case "MAX_REPEAT" if argument[:2] == (0, 1):
                more = (once := spellings(argument[2])) and once | {""}
            case _:
                more = None
        if not more or len(found) * len(more) > MAX_SPELLINGS:
            return None
        found = {left + right for left, right in product(found, more)}
    return found


def cue_sets(sequence, in_token=False):
    """Yields sets of texts of which every match holds one, each with whether it lies in the token itself."""
    sequence = list(sequence)
    for start, (operation, argument) in enumerate(sequence):
        for end in range(start + 1, len(sequence) + 1):
            if not (found := spellings(sequence[start:end])):
                break
            yield found, in_token
        if operation.name == "SUBPATTERN":
            yield from cue_sets(
                argument[3], in_token or (argument[0] == 1 and not can_hold_space(argument[3]))
            )
        elif operation.name == "BRANCH":
            yield set().union(*(best(choice)[0] for choice in argument[1])), in_token
        elif operation.name in ("MAX_REPEAT", "MIN_REPEAT") and argument[0]:
            yield from cue_sets(argument[2], in_token)


def can_hold_space(sequence):
    return bool(re.search(r"ANY|SPACE|NEGATE|NOT_LITERAL|LITERAL, (?:32|34|39)\)", str(sequence)))


def best(sequence):
    """Returns the rarest set: the one whose shortest text is longest, as far as that matters."""
    sets = [({""}, False), *cue_sets(sequence)]
    return max(sets, key=lambda one: (min(12, *map(len, one[0])), one[1], -len(one[0])))


def parse(source):
    """Parses a pattern in Rust's syntax. Flags and the names of classes do not bear on its literal text."""
    flags = re.VERBOSE if re.search(r"\(\?[ism]*x[ism]*\)", source) else 0
    source = re.sub(r"\(\?-?[ismx]+\)", "", source).replace(r"\z", "$")
    source = re.sub(r"\(\?<(?=\w)", "(?P<", re.sub(r"\[:\w+:\]", r"\\s\\w", source).replace(r"[\s\w]", r"\w"))
    with warnings.catch_warnings(action="ignore"):
        return parser.parse(source, flags)


def derive(rules):
    """Returns the cues by where they stand, and the rules that have no cue worth the name."""
    cues = {"in_token": set(), "nearby": set(), "without_cue": set()}
    for rule in rules.metadata():
        name = scanner.short_name(rule["id"])
        if rule["visible"] and not scanner.is_ignored(name):
            found, in_token = best(parse(rules.detail(rule["id"])["detection_regex"]))
            if min(map(len, found)) < 3:
                cues["without_cue"].add(name)
            else:
                cues["in_token" if in_token else "nearby"] |= found
    return {
        place: sorted(one for one in found if not any(other in one for other in found - {one}))
        for place, found in cues.items()
    }


if __name__ == "__main__":
    scanner.CUES_FILE.write_text(json.dumps(derive(Rules(confidence="low", cache=False))) + "\n")
