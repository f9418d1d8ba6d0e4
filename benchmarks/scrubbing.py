"""How much the scrubber removes and keeps, and whether any input makes it crawl.

    python -m benchmarks.scrubbing [--seed N] [--cache-dir DIR] [--skip-hostile]

Exits with 1 when a share misses its floor, or time grows faster than the input.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from time import process_time

from tests.support import planted_elsewhere, planted_lines, planted_secrets
from tests.support.planted_secrets import FLOORS, HOSTILE, KNOWN_NAMES, KNOWN_TERMS, Case
from transcripts.scrub import Scrubber

# Four times the input may cost this many times the time. A quadratic pattern costs sixteen.
MAX_GROWTH = 8


def shares(scrubber: Scrubber, cases: list[Case]) -> bool:
    """Prints the share of each group of cases that came out right, and returns whether all floors are met."""
    total = Counter(case.group for case in cases)
    missed = [case for case in cases if not case.passed(scrubber.text(case.text).text)]
    met = True
    for group, count in total.items():
        kinds = Counter(case.kind for case in missed if case.group == group)
        share = 1 - kinds.total() / count
        met &= share >= FLOORS[group]
        verb = "kept" if group == "look-alike" else "removed"
        print(f"  {group:11}{share:8.2%} of {count:5} {verb:8}{dict(kinds.most_common(4)) or ''}")
    return met


def seconds(work: Callable[[], object], runs: int = 1) -> float:
    """Returns the least CPU time that the work took in so many runs."""

    def once() -> float:
        start = process_time()
        work()
        return process_time() - start

    return min(once() for _ in range(runs))


def hostile(scrubber: Scrubber, piece: str) -> tuple[float, float, int]:
    """Returns the seconds for a megabyte of one piece, their growth with size, and the texts dropped.

    Growth is taken on smaller sizes, where the time limit that drops a text cannot hide it.
    """
    whole = piece * (1_000_000 // len(piece.encode()))
    dropped: list[int] = []
    small = seconds(lambda: scrubber.text(whole[: len(whole) // 40]), runs=2)
    larger = seconds(lambda: scrubber.text(whole[: len(whole) // 10]), runs=2)
    full = seconds(lambda: dropped.append(scrubber.text(whole).dropped))
    return full, larger / max(small, 0.01), dropped[0]


def checks(scrubber: Scrubber, seed: int, with_hostile: bool) -> Iterator[bool]:
    for title, generator in (
        ("First", planted_secrets),
        ("Second", planted_elsewhere),
        ("Third", planted_lines),
    ):
        print(f"{title} set of surroundings")
        yield shares(scrubber, generator.cases(seed, repeats=10))
    if with_hostile:
        print("A megabyte of repeats: the slowest piece, and the worst growth for four times the input")
        for family, pieces in HOSTILE.items():
            results = {piece: hostile(scrubber, piece) for piece in pieces}
            slowest = max(results, key=results.__getitem__)
            growth = max(result[1] for result in results.values())
            dropped = sum(result[2] for result in results.values())
            print(
                f"  {family:11}{results[slowest][0]:5.2f} s  x{growth:4.1f}  {dropped} dropped  {slowest!r}"
            )
            yield growth <= MAX_GROWTH


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cache-dir", type=Path, help="where to keep the scanner's compiled rules")
    parser.add_argument("--skip-hostile", action="store_true", help="leave out the repeats, the slow part")
    args = parser.parse_args()
    scrubber = Scrubber(KNOWN_NAMES, KNOWN_TERMS, args.cache_dir)
    results = list(checks(scrubber, args.seed, not args.skip_hostile))
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
