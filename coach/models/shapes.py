"""Shows a model the shape of its answer, and checks what comes back against it."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

# What a server that does not enforce the schema lets a model put around its JSON.
_WRAPPED = re.compile(r"\s*(?:<think>.*?</think>\s*)?(?:```(?:json)?(.*)```\s*|(.*))", re.DOTALL)


class _ClosedSchema(GenerateJsonSchema):
    def model_schema(self, schema: Any) -> JsonSchemaValue:
        return {**super().model_schema(schema), "additionalProperties": False}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def closed_schema(shape: type[BaseModel]) -> dict[str, Any]:
    """Returns a schema that allows no extra fields, and has no titles that only repeat their names."""
    return shape.model_json_schema(schema_generator=_ClosedSchema)


def with_longer_strings(schema: Any) -> Any:
    """Doubles each `maxLength`. It is meant as a hint, and as a rule it would end a sentence mid-word."""
    if isinstance(schema, dict):
        return {k: v * 2 if k == "maxLength" else with_longer_strings(v) for k, v in schema.items()}
    return list(map(with_longer_strings, schema)) if isinstance(schema, list) else schema


def without_limits(schema: Any) -> Any:
    """Drops the limits on length, for a client that would refuse a whole answer that is a little over one."""
    if isinstance(schema, dict):
        return {k: without_limits(v) for k, v in schema.items() if k not in ("maxLength", "maxItems")}
    return list(map(without_limits, schema)) if isinstance(schema, list) else schema


def with_schema(instructions: str, schema: dict[str, Any]) -> str:
    shown = json.dumps(schema, separators=(",", ":"), ensure_ascii=False)
    return f"{instructions}\n\nAnswer in JSON of this schema: {shown}"


def in_shape(text: str, shape: type[BaseModel]) -> str | None:
    """Returns the answer's JSON, or None if it does not fit the schema."""
    unwrapped = _WRAPPED.fullmatch(text)
    assert unwrapped
    text = unwrapped[1] or unwrapped[2] or ""
    with suppress(ValueError):
        shape.model_validate_json(text)
        return text
    with suppress(ValueError, RecursionError):
        text = _with_lower_case_choices(text, shape)
        shape.model_validate_json(text)
        return text
    return None


def _with_lower_case_choices(text: str, shape: type[BaseModel]) -> str:
    """Lower-cases the values of enums, since Claude does not guarantee their case."""
    choices = set(_choices(shape.model_json_schema()))

    def lowered(fields: dict[str, Any]) -> dict[str, Any]:
        lower = {name: value.lower() for name, value in fields.items() if isinstance(value, str)}
        return fields | dict(lower.items() & choices)

    return json.dumps(json.loads(text, object_hook=lowered), ensure_ascii=False)


def _choices(schema: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each enum value, with the name of its field."""
    for part in (schema, *schema.get("$defs", {}).values()):
        for name, field in part.get("properties", {}).items():
            for kind in field.get("anyOf", [field]):
                yield from ((name, value) for value in kind.get("enum", ()))
