"""The whole schema: a request for any method, a response, and the definitions behind them."""

from __future__ import annotations

import json
import re
from collections.abc import Collection
from typing import TYPE_CHECKING

import stb_core as stb

from ..._base.forks import LateModule
from ..method import Method
from .requests import PARAMETERS, parameters
from .results import RESULTS, SHARED
from .terms import INTEGER, STRING, Schema, closed, either, record, ref, told

if TYPE_CHECKING:
    from stb_core import versus
else:
    versus = LateModule("stb_core.versus")

PROTOCOL_VERSION = 1

_VERSION: Schema = {"const": "2.0"}
_ID: Schema = {"type": ["string", "number", "null"]}
_REFUSAL = record({"type": STRING, "code?": STRING, "facts?": {"type": "object"}})
_ERROR = record({"code": INTEGER, "message": STRING, "data?": _REFUSAL})
_NO_PARAMS: Schema = {"type": ["array", "null"], "maxItems": 0}


def schema_of(methods: Collection[Method]) -> Schema:
    # Code generators make a type only for what the root leads to.
    result = either(*(ref(f"{method.name}.result") for method in methods))
    definitions = {
        "request": {"oneOf": [_request(method) for method in methods]},
        "response": either(
            closed({"jsonrpc": _VERSION, "id": _ID, "result": result}),
            closed({"jsonrpc": _VERSION, "id": _ID, "error": _ERROR}),
        ),
    }
    for method in methods:
        params = closed(parameters(method.needed, method.optional))
        definitions[f"{method.name}.params"] = told(method.description, params)
        definitions[f"{method.name}.result"] = RESULTS[method.name]
    definitions |= {f"parameter.{name}": schema for name, schema in PARAMETERS.items()}
    definitions["parameter.form"] = {"enum": list(versus.form_names())}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A message of stb engine, protocol {PROTOCOL_VERSION}",
        "description": "A request or a response. $defs has NAME.params and NAME.result by method.",
        "oneOf": [ref("request"), ref("response")],
        "$defs": definitions | SHARED | _rules_definitions(),
    }


def _request(method: Method) -> Schema:
    named = ref(f"{method.name}.params")
    params = {"params": named} if method.needed else {"params?": either(named, _NO_PARAMS)}
    return record({"jsonrpc": _VERSION, "id?": _ID, "method": {"const": method.name}} | params)


def _rules_definitions() -> dict[str, Schema]:
    """The strategy's definition of the rules, with all that it refers to."""
    known, found, wanted = stb.strategy_schema()["$defs"], {}, ["rules"]
    for name in wanted:
        if name not in found:
            found[name] = known[name]
            wanted += re.findall(r'"#/\$defs/(\w+)"', json.dumps(known[name]))
    return found
