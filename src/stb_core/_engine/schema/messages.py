"""The whole schema: a request for any method, a response, and the definitions behind them."""

from __future__ import annotations

import json
import re
from collections.abc import Collection

import stb_core as stb

from ..method import Method
from .requests import PARAMETERS, parameters
from .results import RESULTS, SHARED
from .terms import INTEGER, STRING, Schema, closed, either, record, ref, told

PROTOCOL_VERSION = 1

_VERSION: Schema = {"const": "2.0"}
_ID: Schema = {"type": ["string", "number", "null"]}
_ERROR = record({"code": INTEGER, "message": STRING, "data?": record({"type": STRING})})
_RESPONSE = either(
    closed({"jsonrpc": _VERSION, "id": _ID, "result": {}}),
    closed({"jsonrpc": _VERSION, "id": _ID, "error": _ERROR}),
)


def schema_of(methods: Collection[Method]) -> Schema:
    definitions = {"response": _RESPONSE}
    for method in methods:
        params = closed(parameters(method.needed, method.optional))
        definitions[f"{method.name}.params"] = told(method.description, params)
        definitions[f"{method.name}.result"] = RESULTS[method.name]
    definitions |= {f"parameter.{name}": schema for name, schema in PARAMETERS.items()}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A request to stb engine, protocol {PROTOCOL_VERSION}",
        "description": "$defs holds response and, for each method, NAME.params and NAME.result.",
        "oneOf": [_request(method) for method in methods],
        "$defs": definitions | SHARED | _rules_definitions(),
    }


def _request(method: Method) -> Schema:
    params = {"params" if method.needed else "params?": ref(f"{method.name}.params")}
    return closed({"jsonrpc": _VERSION, "id?": _ID, "method": {"const": method.name}} | params)


def _rules_definitions() -> dict[str, Schema]:
    """The strategy's definition of the rules, with all that it refers to."""
    known, found, wanted = stb.strategy_schema()["$defs"], {}, ["rules"]
    for name in wanted:
        if name not in found:
            found[name] = known[name]
            wanted += re.findall(r'"#/\$defs/(\w+)"', json.dumps(known[name]))
    return found
