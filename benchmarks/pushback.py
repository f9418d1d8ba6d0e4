"""Scores a pushback finder against model-labelled prompts of real logs: `python -m benchmarks.pushback`."""

import argparse
from pathlib import Path

from tests.support.pushback import by_rules, score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "shared", nargs="?", type=Path, default=Path(__file__).resolve().parents[2] / "shared"
    )
    shared = parser.parse_args().shared
    if not (shared / "logs" / "pushback.jsonl").is_file():
        parser.error(f"no logs/pushback.jsonl in {shared}; name the folder that holds the labelled logs")
    print(score(by_rules, shared))


if __name__ == "__main__":
    main()
