"""The schemas of the models' answers. Their class names, field names and docstrings are sent to the model.

Limits are hints in the schema, not validated: one sentence too many should not void a paid answer.
"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from coach.signals.occasion import Kind
from coach_prompts.prompts import Criterion
from transcripts.session import Role


def _max_length(most: int) -> Any:
    return Field(json_schema_extra={"maxLength": most})


def _max_items(most: int) -> Any:
    return Field(json_schema_extra={"maxItems": most})


def _require_all(schema: dict[str, Any]) -> None:
    schema["required"] = list(schema["properties"])


# Strict servers reject a schema with optional fields. An answer that leaves out one with a default is kept.
_ALL_REQUIRED = ConfigDict(json_schema_extra=_require_all)

Label = Annotated[str, _max_length(70)]
Sentence = Annotated[str, _max_length(240)]
Sentences = Annotated[str, _max_length(480)]


class Quote(BaseModel):
    session: Annotated[str, _max_length(40)]
    turn: int
    role: Role
    quote: Sentence


Quotes = Annotated[list[Quote], _max_items(3)]


class Moment(BaseModel):
    evidence: Quotes
    note: Sentences
    about: Kind | Literal["theme", "circling", "put_off", "other"]
    criterion: Criterion | None
    reads_as: Literal["good", "bad", "neutral"]


class Trial(BaseModel):
    recommendation: int
    evidence: Quotes
    applied: bool


class Collection(BaseModel):
    moments: Annotated[list[Moment], _max_items(24)]
    pushback: list[Quote]
    trials: list[Trial]
    steering: Quotes


class Sifting(BaseModel):
    keep: list[int]


class Advice(BaseModel):
    model_config = _ALL_REQUIRED

    text: Sentence
    trigger: Sentence
    check: Sentence
    suggested: Sentence = Field(default_factory=str)


class Wording(BaseModel):
    title: Label
    text: Sentences
    question: Sentence


class Observation(BaseModel):
    evidence: Quotes
    topic: Label
    signal: Kind | None
    criterion: Criterion | None
    wording: Wording
    advice: Advice | None


class Passage(BaseModel):
    evidence: Quotes
    text: Sentences


class Score(BaseModel):
    criterion: Criterion
    evidence: Quotes
    reason: Sentence
    score: int | None


class Occasion(BaseModel):
    quote: Quote
    habit: Literal["applied", "partly", "not_applied", "no_occasion"]


class FollowUp(BaseModel):
    recommendation: int
    corrections: Annotated[list[Occasion], _max_items(6)]
    account: Passage | None


class Judgement(BaseModel):
    model_config = _ALL_REQUIRED

    story: Annotated[list[Passage], _max_items(4)] = Field(default_factory=list)
    loose_ends: Annotated[list[Passage], _max_items(2)] = Field(default_factory=list)
    observations: Annotated[list[Observation], _max_items(4)]
    strength: Passage | None
    follow_ups: list[FollowUp] = Field(default_factory=list)
    scores: Annotated[list[Score], _max_items(8)]


class Ruling(BaseModel):
    point: Label
    evidence_shows_it: bool
    leans_on_the_unseen: bool
    already_corrected: bool
    steered: bool
    would_apply_advice: bool
    rewrite: Wording | None
    better_advice: Advice | None
    better_score: int | None


class Critique(BaseModel):
    rulings: Annotated[list[Ruling], _max_items(30)]


class Lookup(BaseModel):
    search: Label | None
    session: Label | None
    turn: int | None


class Count(BaseModel):
    first_day: Label
    last_day: Label
    work: Annotated[list[Label], _max_items(10)]
    words: Annotated[list[Label], _max_items(10)]


class Heard(BaseModel):
    model_config = _ALL_REQUIRED

    their_words: Sentences
    kind: Literal[
        "right",
        "wrong",
        "deliberate",
        "fact",
        "accept",
        "reword",
        "decline",
        "priority",
        "notes",
        "skip",
        "request",
    ]
    number: int | None
    of_verdict: bool
    of_story: bool = Field(default_factory=bool)
    signal: Kind | None
    project: Label | None


class Response(BaseModel):
    tells_of_logs: bool
    evidence: Quotes
    text: Sentences


class Proposal(BaseModel):
    evidence: Quotes
    advice: Advice


class Reply(BaseModel):
    model_config = _ALL_REQUIRED

    lookups: Annotated[list[Lookup], _max_items(4)]
    counts: Annotated[list[Count], _max_items(3)] = Field(default_factory=list)
    heard: Annotated[list[Heard], _max_items(6)]
    passages: Annotated[list[Response], _max_items(3)]
    proposal: Proposal | None


class Intent(BaseModel):
    model_config = _ALL_REQUIRED

    command: Sentences
    faq: Annotated[list[Label], _max_items(3)] = Field(default_factory=list)
    likely: Annotated[list[Label], _max_items(3)]


class GroupReply(BaseModel):
    about: Annotated[list[Literal[Criterion, Kind, "advice", "people"]], _max_items(3)]
    text: Sentences


class Entry(BaseModel):
    section: Literal["themes", "decisions", "friction", "avoiding", "momentum"]
    observation: int | None
    evidence: Quotes
    text: Sentences


class Notes(BaseModel):
    entries: Annotated[list[Entry], _max_items(12)]
    question: Sentence
    question_observation: int | None
    withdrawn_recommendations: Annotated[list[int], _max_items(6)]
    proposals: Annotated[list[Proposal], _max_items(2)]
