"""Loads the prompts and the rubric. A file of the same name in a team's folder takes the place of ours."""

import hashlib
import re
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

Criterion = Literal[
    "task_framing",
    "result_verification",
    "trust_calibration",
    "context_management",
    "work_decomposition",
    "owning_decisions",
    "changing_approach",
    "reversibility",
]
CRITERIA: tuple[Criterion, ...] = get_args(Criterion)

Job = Literal[
    "collector",
    "sifter",
    "judge",
    "critic",
    "conversation",
    "notes",
    "lessons",
    "router",
    "pull_request",
    "intent",
    "group",
]

# How a prompt marks a field of the answer, or a part of the input.
_FIELD = re.compile(r"(?:`<?|\*\*)([a-z_]+)(?:>?`|\*\*)")


class Scale(Struct):
    """One criterion of the rubric, with a description for each score from 0 to 4."""

    id: Criterion
    name: str
    asks: str
    not_visible: str
    anchors: Annotated[list[str], Meta(min_length=5, max_length=5)]


class Rubric(Struct):
    name: str
    criteria: list[Scale]

    def __post_init__(self) -> None:
        if sorted(scale.id for scale in self.criteria) != sorted(CRITERIA):
            raise ValueError(f"it needs each of these criteria once: {', '.join(CRITERIA)}")

    @property
    def version(self) -> str:
        """The name and a hash of the rubric, so that scores from different rubrics can be told apart."""
        return f"{self.name}@{hashlib.sha256(msgspec.json.encode(self)).hexdigest()[:6]}"

    def scale(self, criterion: Criterion) -> Scale:
        return next(scale for scale in self.criteria if scale.id == criterion)


class Prompts:
    def __init__(self, overrides: Path | None = None) -> None:
        self._overrides = overrides
        self.rubric = msgspec.toml.decode(self._read("rubric.toml"), type=Rubric)

    def rubric_named(self, name: str | None) -> Rubric:
        """Returns `rubric-NAME.toml` from the team's folder, or the default rubric if there is no name."""
        return msgspec.toml.decode(self._read(f"rubric-{name}.toml"), type=Rubric) if name else self.rubric

    def rubric_to_show(self, language: str, name: str | None = None) -> Rubric:
        """Returns the rubric for a person to read, translated if it is the built-in one.

        A model always gets the original, so that scores compare across languages.
        """
        translated = files("coach_prompts") / "catalogue" / language / "rubric.toml"
        if (
            name
            or (self._overrides and (self._overrides / "rubric.toml").is_file())
            or not translated.is_file()
        ):
            return self.rubric_named(name)
        return msgspec.toml.decode(translated.read_bytes(), type=Rubric)

    def rubric_names(self) -> list[str]:
        found = self._overrides.glob("rubric-*.toml") if self._overrides else ()
        return sorted(path.stem.removeprefix("rubric-") for path in found)

    def instructions(self, job: Job) -> str:
        """Returns a job's system prompt: its own file, then the shared ones."""
        shared = (
            ["voice", "evidence"] if job in ("judge", "critic", "conversation", "notes") else ["evidence"]
        )
        shared = [] if job in ("intent", "group") else shared  # they are given no log
        return "\n\n".join(self._read(f"prompts/{name}.md").strip() for name in [job, *shared])

    def unmentioned_fields(self) -> dict[str, list[str]]:
        """Returns, for each of the team's prompts, the fields that ours explains and theirs never names.

        A prompt has no version, so this is how one shows that it was written for an earlier schema.
        """
        found = {}
        for ours in sorted((files("coach_prompts") / "prompts").iterdir(), key=str):
            named = set(re.findall(r"\w+", self._read(f"prompts/{ours.name}")))
            fields = dict.fromkeys(_FIELD.findall(ours.read_text(encoding="utf-8")))
            if missing := [field for field in fields if field not in named]:
                found[ours.name] = missing
        return found

    def _read(self, name: str) -> str:
        if self._overrides and (own := self._overrides / Path(name).name).is_file():
            return own.read_text(encoding="utf-8-sig")
        return (files("coach_prompts") / name).read_text(encoding="utf-8")
