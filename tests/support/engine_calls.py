"""Calling the engine in this process, with every exchange held to its published schema."""

import io
import json
from functools import cache

from jsonschema import Draft202012Validator

from stb_core._engine.methods import METHODS
from stb_core._engine.protocol import answer, serve


def _closed(part):
    """The schema lets later releases add fields. Today's results must have only those it lists."""
    if isinstance(part, list):
        return [_closed(item) for item in part]
    if not isinstance(part, dict):
        return part
    closed = {key: _closed(value) for key, value in part.items()}
    is_record = part.get("type") == "object" and "properties" in part
    return {"additionalProperties": False} | closed if is_record else closed


@cache
def validator(name=None):
    part = _CLOSED if name is None else {"$ref": f"#/$defs/{name}", "$defs": _CLOSED["$defs"]}
    return Draft202012Validator(part)


def request(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def respond(message, methods=METHODS):
    line = message if isinstance(message, bytes) else json.dumps(message).encode()
    response = answer(methods, line)
    return response and json.loads(response)


def served(data):
    """The responses to a whole stream of input."""
    responses = io.BytesIO()
    serve(METHODS, io.BytesIO(data), responses)
    return [json.loads(line) for line in responses.getvalue().decode("ascii").splitlines()]


SCHEMA = respond(request("schema"))["result"]
_CLOSED = _closed(SCHEMA)


def call(method, **params):
    validator(f"{method}.params").validate(params)
    response = respond(request(method, **params))
    validator("response").validate(response)
    assert "error" not in response, response["error"]
    validator(f"{method}.result").validate(response["result"])
    return response["result"]


def refusal(method, **params):
    response = respond(request(method, **params))
    validator("response").validate(response)
    assert response["error"]["code"] == -32602, response
    return response["error"]
