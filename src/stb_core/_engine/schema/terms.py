"""Short ways to write JSON Schema."""

from __future__ import annotations

from typing import Any, TypeAlias

Schema: TypeAlias = dict[str, Any]

INTEGER: Schema = {"type": "integer"}
NUMBER: Schema = {"type": "number"}
STRING: Schema = {"type": "string"}
BOOLEAN: Schema = {"type": "boolean"}
NULL: Schema = {"type": "null"}


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def array(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def either(*options: Schema) -> Schema:
    return {"anyOf": list(options)}


def maybe(schema: Schema) -> Schema:
    return either(schema, NULL)


def told(description: str, schema: Schema) -> Schema:
    return {"description": description} | schema


def record(fields: dict[str, Schema]) -> Schema:
    """An object. A field whose name ends in "?" may be absent. Later releases may add fields."""
    return {
        "type": "object",
        "properties": {name.removesuffix("?"): schema for name, schema in fields.items()},
        "required": [name for name in fields if not name.endswith("?")],
    }


def closed(fields: dict[str, Schema]) -> Schema:
    """A `record` that may have no other fields."""
    return record(fields) | {"additionalProperties": False}
