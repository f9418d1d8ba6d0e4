"""What a 500-prompt week costs and how long its opening takes: `make bench-week`.

The week is made of real logs, repeated under new ids until it has 500 prompts. The real command and SDK
talk to a loopback model that takes ten seconds a call and answers with as many moments as it may.
Each of its observations needs a repair.
"""

import argparse
import asyncio
import json
import os
import re
import sys
import tempfile
import time
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import cycle
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from coach.models import prices
from coach.models.interface import Cost
from coach.week.assignment import is_housekeeping
from coach_prompts.prompts import CRITERIA
from tests.loopback.model import BYTES_PER_TOKEN, LoopbackModel
from tests.support import player
from transcripts.extract import Extract, encode
from transcripts.reading import read_paths
from transcripts.scrub import Scrubber
from transcripts.selection import Selection
from transcripts.session import Session, Turn

PROMPTS = 500
SECONDS_PER_CALL = 10
MONDAY = datetime(2026, 12, 14, 8, tzinfo=UTC)
FILLER = "A sentence as long as the notes and reasons that a model writes here. " * 3
UNCOUNTED = "It was so 987 times."


def make_week(shared: Path) -> list[Session]:
    """Returns the real logs' sessions, repeated under new ids until they hold PROMPTS prompts."""
    real = read_paths(
        [shared / "logs" / "claude-code", shared / "logs" / "codex"], Selection(), Scrubber()
    ).sessions
    week: list[Session] = []
    for number, source in enumerate(cycle(real)):
        left = PROMPTS - sum(len(working_prompts(session)) for session in week)
        if not left:
            break
        prompts = working_prompts(source)
        end = prompts[left].n if left < len(prompts) else source.turns[-1].n + 1
        start = MONDAY + timedelta(days=number % 5, minutes=number * 10)
        turns = [
            replace(turn, key=f"{number}-{turn.n}", at=start + timedelta(seconds=turn.n))
            for turn in source.turns
            if turn.n < end
        ]
        week.append(replace(source, id=f"{number:08}", turns=turns))
    return week


def working_prompts(session: Session) -> list[Turn]:
    return [prompt for prompt in session.prompts if not is_housekeeping(prompt)]


def fullest(call: Any) -> Any:
    """Answers as the model, so as to make the next stage's request as large as it gets."""
    if call.shape == "Collection":
        quotes = player.prompts_in(call.prompt)
        moment = {"note": FILLER, "about": "theme", "criterion": None, "reads_as": "neutral"}
        moments = [moment | {"evidence": quotes[n : n + 2]} for n in range(0, len(quotes), 2)][:24]
        return {"moments": moments, "pushback": quotes[::4], "trials": [], "steering": []}
    if call.shape == "Judgement" and player.tagged("rejected", call):
        return repaired(call)
    if call.shape == "Judgement":
        quotes = player.collected_quotes(call)
        threes = [quotes[n : n + 3] for n in range(0, 54, 3)]
        passages = [{"evidence": evidence, "text": FILLER} for evidence in threes[13:]]
        return {
            "story": passages[:3],
            "loose_ends": passages[3:],
            "observations": [
                player.observation(None, f"topic{n}", FILLER + UNCOUNTED, evidence=threes[n])
                for n in range(4)
            ],
            "strength": {"evidence": threes[4], "text": FILLER},
            "scores": [
                {"criterion": criterion, "evidence": evidence, "reason": FILLER, "score": 2}
                for criterion, evidence in zip(CRITERIA, threes[5:13], strict=True)
            ],
        }
    return player.Player()(call)


def repaired(call: Any) -> Any:
    """Answers the judge's repair with its drafts, less the number that nobody counted."""
    drafts = re.findall(r"<rejected [^>]*>(.*)", call.prompt.replace(UNCOUNTED, ""))
    return {"observations": [json.loads(draft)["draft"] for draft in drafts], "strength": None, "scores": []}


async def slowly(call: Any) -> Any:
    await asyncio.sleep(SECONDS_PER_CALL)
    return fullest(call)


async def measure(week: list[Session]) -> None:
    with tempfile.TemporaryDirectory() as home:
        extract = Path(home, "week.json")
        extract.write_bytes(encode(Extract(sessions=week)))
        async with LoopbackModel(slowly) as model:
            variables = {"PATH": os.environ["PATH"], "HOME": home, "RETROCOACH_MODEL": "claude"}
            variables |= {"ANTHROPIC_API_KEY": model.key, "ANTHROPIC_BASE_URL": model.url}
            began = time.monotonic()
            pipe, nothing = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
            program = Path(sys.executable).with_name("retrocoach")
            process = await asyncio.create_subprocess_exec(
                program, "retro", extract, stdin=nothing, stdout=pipe, stderr=nothing, env=variables
            )
            opening = (await process.communicate())[0].decode()
            seconds = time.monotonic() - began
    if f"{PROMPTS} prompts" not in opening or "About topic0" not in opening:
        sys.exit(f"The model's review did not open:\n{opening}")
    turns = [turn for session in week for turn in session.turns]
    megabytes = sum(len(turn.text.encode()) for turn in turns) / 1e6
    print(f"{len(week)} sessions, {PROMPTS} prompts, {len(turns)} turns, {megabytes:.1f} MB of text")
    print(f"calls: {dict(Counter(call.shape for call in model.requests))}")
    print(f"opening after {seconds:.1f} s, start-up included, at {SECONDS_PER_CALL} s a call")
    report_cost(model.requests)


def report_cost(calls: list[Any]) -> None:
    """Prints the most that the calls could cost.

    That is at list prices, with all input at the dearer rate for cache writes and each `max_tokens` used up.
    """
    total = 0.0
    for name in dict.fromkeys(call.model for call in calls):
        own = [call for call in calls if call.model == name]
        sent = [
            len((call.instructions + call.prompt + json.dumps(call.schema)).encode()) // BYTES_PER_TOKEN
            for call in own
        ]
        usd = sum(
            prices.priced(
                prices.PRICES[name], Cost(cache_write_tokens=tokens, output_tokens=call.max_tokens)
            ).usd
            for tokens, call in zip(sent, own, strict=True)
        )
        allowed = sum(call.max_tokens for call in own)
        print(f"{name}: {sum(sent):,} tokens in, {allowed:,} allowed out, ${usd:.2f}")
        total += usd
    print(f"at most ${total:.2f}, counting {BYTES_PER_TOKEN} bytes a token")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path(__file__).resolve().parents[2] / "shared")
    shared = parser.parse_args().shared
    if not (shared / "logs").is_dir():
        parser.error(f"no logs in {shared}; name the folder that holds the real logs with --shared")
    asyncio.run(measure(make_week(shared)))


if __name__ == "__main__":
    main()
