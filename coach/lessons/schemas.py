"""The schemas of the readers' and the router's answers. Their names are sent to the model."""

from typing import Literal

from pydantic import BaseModel

from coach.lessons.finding import Cause, Destination
from coach.lessons.hooks import Template
from coach.prompting.schemas import Label, Quotes, Sentence, Sentences


class Incident(BaseModel):
    evidence: Quotes
    kind: Literal["mistake", "workflow"]
    title: Label
    what: Sentences
    rule: Sentence


class Incidents(BaseModel):
    incidents: list[Incident]


class ProposedEdit(BaseModel):
    path: str
    anchor: str
    replaces: bool
    text: str


class ProposedHook(BaseModel):
    template: Template
    value: str


class Route(BaseModel):
    points: list[int]
    theme: Label
    guide: str | None
    already_written: str | None
    cause: Cause | None
    rule: Sentence
    destination: Destination
    hook: ProposedHook | None
    edit: ProposedEdit | None
    why: Sentence


class Routes(BaseModel):
    routes: list[Route]
