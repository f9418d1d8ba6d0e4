"""How a verdict is worded."""

from coach.verdict import LineCheck, Verdict
from coach_prompts.texts import Catalogue, Span


def verdict_line(catalogue: Catalogue, verdict: Verdict) -> list[Span]:
    """Returns the outcome with its counts, and what was seen of the advice's line."""
    if verdict.line is None:
        return _outcome(catalogue, verdict)
    line = line_check(catalogue, verdict.line)
    return line if verdict.rests_on_line else [*_outcome(catalogue, verdict), Span(" "), *line]


def line_check(catalogue: Catalogue, check: LineCheck) -> list[Span]:
    return catalogue.spans("line-found" if check.found else "line-missing", day=check.day)


def _outcome(catalogue: Catalogue, verdict: Verdict) -> list[Span]:
    if verdict.account:  # a few occasions that a model found bear a sentence, and no label
        partly = verdict.in_part
        tally = catalogue.text("verdict-tally", good=verdict.applied - partly, occasions=len(verdict.trials))
        seen = catalogue.text(
            "verdict-seen-in-part" if partly else "verdict-seen", tally=tally, partly=partly
        )
        return [Span(f"{verdict.account.text} {seen}")]
    if not verdict.trials:
        reason = "disputed" if verdict.set_aside else verdict.blind or "no_occasion"
        return catalogue.spans("verdict-not_visible", detail=catalogue.text(f"verdict-why-{reason}"))
    # With occasions, "not visible" is said of the change, and the headline tells why.
    key = (
        f"verdict-change-{verdict.change}"
        if verdict.outcome == "not_visible"
        else f"verdict-{verdict.outcome}"
    )
    return catalogue.spans(key, detail=" ".join(_counts(catalogue, verdict)))


def _counts(catalogue: Catalogue, verdict: Verdict) -> list[str]:
    """Returns a sentence for each count: now, before the advice, since it, and set aside."""
    now, before, kind = verdict.now, verdict.before, verdict.counted_by
    key = f"signal-{kind}-tally" if kind else "verdict-tally"
    # A verdict with no `before` was stored when the signal was counted, and not the habit.
    if before is not None and catalogue.has(f"habit-{kind}-tally"):
        key = f"habit-{kind}-tally"
    sentences = [catalogue.text(key, good=now.hits, occasions=now.total).rstrip(".") + "."]
    if verdict.in_part:
        sentences.append(catalogue.text("verdict-in-part", count=verdict.in_part))
    if before and before.total:
        sentences.append(catalogue.text("verdict-before", good=before.hits, occasions=before.total))
    if verdict.earlier_retros.total:
        since = verdict.earlier_retros + now
        sentences.append(catalogue.text("verdict-since", good=since.hits, occasions=since.total))
    if verdict.set_aside:
        sentences.append(catalogue.text("verdict-set-aside", count=verdict.set_aside))
    return sentences
