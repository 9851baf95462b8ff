"""The engine's JSON Schema, which `tools/engine_schema.py` writes."""

from __future__ import annotations

import json
from functools import cache
from importlib.resources import files
from typing import Any


def read_schema() -> dict[str, Any]:
    schema: dict[str, Any] = json.loads((files(__package__) / "schema.json").read_bytes())
    return schema


@cache
def parameter_names() -> frozenset[str]:
    """Those of all methods and actions."""
    kinds = (name.partition(".") for name in read_schema()["$defs"])
    return frozenset(name for kind, _, name in kinds if kind == "parameter")
