"""The model's half of `doctor --live`: every real schema, with its real instructions and an invented input.

No finding holds a server's own words, or any name that the settings give, so they can go into a bug report.
"""

from collections.abc import AsyncIterator

from pydantic import BaseModel

from bot.admin.findings import Finding, State, found
from bot.admin.model_checks import ACCOUNT_ERRORS, check_caps, long_question
from bot.settings.schema import Settings
from coach.lessons.schemas import Incidents, Routes
from coach.models import prices
from coach.models.budget import Budget
from coach.models.interface import TRANSIENT_ERRORS, Model, ModelError, Request, Tier
from coach.models.metered import tier_of
from coach.models.openai_compatible import OpenAICompatible
from coach.prompting import markup, schemas
from coach.pull_request.readers import Misses
from coach_prompts.prompts import Job, Prompts

MAX_TOKENS = 4000

_SAID = "No, keep the prices in cents."
_QUOTE = {"session": "0000test", "turn": 1, "role": "human", "quote": _SAID}
_TURN = markup.wrap("turn", _SAID, n=1, role="human")
_LOGS = markup.wrap("logs", markup.wrap("session", _TURN, id="0000test", project="shop"))
_MOMENTS = markup.wrap("moments", markup.line({"about": "pushback", "evidence": [_QUOTE]}))
_CLAIM = markup.line({"text": "You corrected the unit.", "evidence": [_QUOTE]})
_POINT = markup.wrap("point", _CLAIM + _LOGS, name="strength")
_DISCUSSION = markup.data("review", {"observations": []}) + markup.data(
    "discussion", {"person": "That was fine."}
)

SAMPLES: dict[Job, tuple[type[BaseModel], str]] = {
    "collector": (schemas.Collection, _LOGS),
    "sifter": (schemas.Sifting, _MOMENTS),
    "judge": (schemas.Judgement, _MOMENTS),
    "critic": (schemas.Critique, _POINT),
    "conversation": (schemas.Reply, _LOGS + _DISCUSSION),
    "notes": (schemas.Notes, _LOGS + _DISCUSSION),
    "lessons": (Incidents, _LOGS),
    "router": (Routes, _POINT),
    "pull_request": (Misses, _LOGS),
    "intent": (schemas.Intent, markup.data("actions", ["help"]) + markup.data("message", _SAID)),
    "group": (schemas.GroupReply, markup.data("totals", []) + markup.data("message", _SAID)),
}


def plan(model: Model, prompts: Prompts) -> list[tuple[str, Request]]:
    """Returns one request for each job, and one for the fallback model if there is one."""

    def request(job: Job, *, fallback: bool = False) -> tuple[str, Request]:
        (shape, text), tier = SAMPLES[job], "fallback" if fallback else tier_of(job)
        return job, Request(tier, prompts.instructions(job), (text,), shape, MAX_TOKENS)

    planned = [*map(request, SAMPLES), *([request("judge", fallback=True)] if model.name("fallback") else [])]
    if isinstance(model, OpenAICompatible):
        tiers: dict[str, Tier] = {model.name("small"): "small", model.name("strong"): "strong"}
        planned += [("window", long_question(tier, model.room)) for tier in tiers.values()]
    return planned


def max_usd(model: Model, planned: list[tuple[str, Request]]) -> float:
    return sum(model.ceiling(request.tier, request.size, request.max_tokens) for _, request in planned)


async def check(
    settings: Settings, model: Model, planned: list[tuple[str, Request]]
) -> AsyncIterator[Finding]:
    """Sends the planned requests. It spends no more than `max_usd` says, retries included."""
    budget = Budget(max_usd(model, planned))
    for job, request in planned:
        name = _public_name(model, request.tier)
        try:
            answer = await model.ask(request, budget)
        except ModelError as error:
            state: State = "outage" if error.trouble in TRANSIENT_ERRORS else "fault"
            # Retros work without a fallback model.
            state = "note" if request.tier == "fallback" else state
            detail = f"{error.trouble} {error.detail}".strip()
            yield found(state, "live-model-failed", job=job, model=name, detail=detail)
            if error.trouble == "cut_short":
                yield found(
                    "note", "doctor-model-cut_short", name=name, window=str(settings.local_model_context)
                )
            if error.trouble in ACCOUNT_ERRORS:
                yield found("note", "live-model-stopped")
                break
        else:
            detail = f"tries={answer.cost.calls} {answer.detail}"
            yield found("ok", "live-model-ok", job=job, model=name, detail=detail)
    for finding in check_caps(settings, model, _public_name(model, "strong")):
        yield finding
    yield found("ok", "live-model-cost", calls=budget.spent.calls, usd=f"{budget.spent.usd:.2f}")


def _public_name(model: Model, tier: Tier) -> str:
    return prices.model_id(model.name(tier)) or tier
