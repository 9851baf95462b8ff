"""Write the engine's JSON Schema. Its results come from the types that its methods return."""

import importlib.util
import json
import re
import sys
import typing
from pathlib import Path
from types import ModuleType
from unittest import mock

import pydantic
import typing_extensions
from engine_parameters import (
    INTEGER,
    PARAMETERS,
    STRING,
    Schema,
    closed,
    either,
    parameters,
    record,
    ref,
    told,
)
from pydantic.json_schema import GenerateJsonSchema

import stb_core as stb
from stb_core._engine.method import Method
from stb_core._engine.methods import METHODS, PROTOCOL_VERSION

STORED = Path(__file__).parent.parent / "src" / "stb_core" / "_engine" / "schema.json"
_VERSION: Schema = {"const": "2.0"}
_ID: Schema = {"type": ["string", "number", "null"]}
_REFUSAL = record({"type": STRING, "code?": STRING, "facts?": {"type": "object"}})
_ERROR = record({"code": INTEGER, "message": STRING, "data?": _REFUSAL})
_NO_PARAMS: Schema = {"type": ["array", "null"], "maxItems": 0}


def whole_schema() -> Schema:
    methods, (results, shared) = METHODS.values(), _results()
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
        definitions[f"{method.name}.result"] = results[method.name]
    definitions |= {f"parameter.{name}": schema for name, schema in PARAMETERS.items()}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A message of stb engine, protocol {PROTOCOL_VERSION}",
        "description": "A request or a response. $defs has NAME.params and NAME.result by method.",
        "oneOf": [ref("request"), ref("response")],
        "$defs": definitions | shared | _rules_definitions(),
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


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def normalize_name(self, name: str) -> str:
        """`StudyStepDict` is defined as "studyStep". An action has always been an "event"."""
        name = super().normalize_name(name).removesuffix("Dict")
        return "event" if name == "Action" else name[0].lower() + name[1:]


def _results() -> tuple[dict[str, Schema], dict[str, Schema]]:
    """The schema of each method's result, and the definitions that those share."""
    names = {"shapes": _shapes()}
    types = {
        name: typing.get_type_hints(one.run, localns=names)["return"]
        for name, one in METHODS.items()
    }
    adapters = [(name, "validation", pydantic.TypeAdapter(kind)) for name, kind in types.items()]
    results, shared = pydantic.TypeAdapter.json_schemas(adapters, schema_generator=_Generator)
    for definition in shared["$defs"].values():
        definition.pop("title", None)  # Code generators would name their types by it.
    return {name: schema for (name, _), schema in results.items()}, shared["$defs"]


def _shapes() -> ModuleType:
    """A copy of `stb_core.shapes`, with what pydantic needs to know and the library doesn't."""
    spec = importlib.util.spec_from_file_location(
        "engine_shapes", STORED.parent.parent / "shapes.py"
    )
    shapes = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    # Before Python 3.12, pydantic reads only the TypedDict of typing_extensions.
    with mock.patch("typing.TypedDict", typing_extensions.TypedDict):
        spec.loader.exec_module(shapes)

    def described(kind: object, description: str, **more: str) -> object:
        return typing.Annotated[kind, pydantic.Field(description=description, **more)]

    named = typing_extensions.TypeAliasType
    shapes.RulesDict = named("Rules", shapes.RulesDict)  # The strategy's definition replaces it.
    shapes.Roll = named("Roll", described(shapes.Roll, "The faces, or their total."))
    shapes.Choice = named("Choice", described(shapes.Choice, "A move, or a number of dice."))
    shapes.Digits = described(str, "The number's digits, since JavaScript rounds past 2^53.")
    shapes.FractionText = described(str, "The exact value.", pattern="^-?[0-9]+/[0-9]+$")
    return shapes


def schema_text() -> str:
    """With one definition on each line, so that a change shows where it is."""
    schema = whole_schema()
    definitions = schema.pop("$defs").items()
    lines = (json.dumps({name: part}, separators=(",", ":"))[1:-1] for name, part in definitions)
    return json.dumps(schema).removesuffix("}") + ', "$defs": {\n' + ",\n".join(lines) + "\n}}\n"


if __name__ == "__main__":
    STORED.write_text(schema_text(), encoding="utf-8")
