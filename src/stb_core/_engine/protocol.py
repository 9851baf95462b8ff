"""JSON-RPC 2.0, with one message a line."""

from __future__ import annotations

import difflib
import json
import math
from collections.abc import Callable, Iterator, Mapping
from typing import IO, Any, TypeAlias

import stb_core as stb

from .._base.checks import one_of, show
from .._base.files import parse_json, whole_if_whole
from .._base.limits import MAX_BATCH, MAX_LINE_BYTES
from .schema import parameter_names

Methods: TypeAlias = Mapping[str, Callable[[dict[str, Any]], object]]

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603

_MEMBERS = {"jsonrpc", "id", "method", "params"}
_SKIPPED_AT_ONCE = 2**16
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


def serve(methods: Methods, requests: IO[bytes], responses: IO[bytes]) -> None:
    """Answer each line as soon as it arrives, until the input ends."""
    for line in _lines(requests):
        if response := answer(methods, line):
            responses.write(f"{response}\n".encode())
            responses.flush()


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    """An oversized line is cut just past the limit, and its rest is never held in memory."""
    while line := stream.readline(MAX_LINE_BYTES + 1):
        end = line
        while end and not end.endswith(b"\n"):
            end = stream.readline(_SKIPPED_AT_ONCE)
        yield line.removesuffix(b"\n")


def answer(methods: Methods, line: bytes) -> str | None:
    """The response to a line, in ASCII; None for a blank line or for notifications."""
    if len(line) > MAX_LINE_BYTES:
        too_long = f"the line is too long: the limit is {MAX_LINE_BYTES:,} bytes"
        return _error(None, INVALID_REQUEST, too_long)
    try:
        text = line.decode().removeprefix("\ufeff")
        if not text.strip():
            return None
        message = parse_json(text, "the line", stb.OptionError, parse_float=whole_if_whole)
    except UnicodeDecodeError:
        return _error(None, PARSE_ERROR, "the line isn't UTF-8")
    except stb.StbError as error:
        return _error(None, PARSE_ERROR, str(error))
    if not isinstance(message, list):
        return _respond(methods, message)
    if not 0 < len(message) <= MAX_BATCH:
        wrong_size = f"a batch holds 1 to {MAX_BATCH:,} requests, not {len(message):,}"
        return _error(None, INVALID_REQUEST, wrong_size)
    responses = [response for request in message if (response := _respond(methods, request))]
    return f"[{','.join(responses)}]" if responses else None


def _respond(methods: Methods, request: Any) -> str | None:
    if not isinstance(request, dict):
        return _error(None, INVALID_REQUEST, f"a request is an object, not {show(request)}")
    id_ = request.get("id")
    if not _is_id(id_):
        return _error(None, INVALID_REQUEST, f"id must be a string or a number, not {show(id_)}")
    if fault := _fault_of(request):
        return _error(id_, INVALID_REQUEST, fault)
    if "id" not in request:
        return None  # A notification gets no answer, and no method has any other effect.
    name, params = request["method"], request.get("params")
    if name not in methods:
        return _error(id_, METHOD_NOT_FOUND, _unknown_method(name, methods))
    if params and isinstance(params, list):
        return _error(id_, INVALID_PARAMS, "params must be an object: parameters go by name")
    try:
        return _encode({"jsonrpc": "2.0", "id": id_, "result": methods[name](params or {})})
    except stb.StbError as error:
        # Clients match the name SaveError, and can't know its subclasses.
        kind = stb.SaveError if isinstance(error, stb.SaveError) else type(error)
        data = {"type": kind.__name__, "code": error.code, "facts": error.facts}
        return _error(id_, INVALID_PARAMS, str(error), data)
    except Exception as error:  # One request that fails must not end the caller's process.
        data = {"type": type(error).__name__}
        return _error(id_, INTERNAL_ERROR, f"{name} failed: {show(error)}", data)


def _is_id(value: object) -> bool:
    return (
        value is None
        or type(value) in (str, int)
        or (type(value) is float and math.isfinite(value))
    )


def _fault_of(request: dict[str, Any]) -> str | None:
    if request.get("jsonrpc") != "2.0":
        return 'a request needs the member "jsonrpc": "2.0"'
    if not isinstance(request.get("method"), str):
        return f"method must be a string, not {show(request.get('method'))}"
    if not isinstance(request.get("params"), (dict, list, type(None))):
        return f"params must be an object, not {show(request['params'])}"
    # Clients add members of their own. Ignoring misplaced parameters would answer another question.
    for member in sorted(request.keys() - _MEMBERS):
        is_misspelt = "params" not in request and _is_like_params(member)
        if is_misspelt or member in parameter_names():
            return f'{show(member)} is no member of a request: parameters go inside "params"'
    return None


def _is_like_params(member: str) -> bool:
    return bool(difflib.get_close_matches(member[:20].lower(), ["params"], cutoff=0.7))


def _unknown_method(name: str, methods: Methods) -> str:
    try:
        right = one_of(name, methods, "method", stb.OptionError)
    except stb.OptionError as error:
        return str(error)
    return f"unknown method {show(name)}: did you mean {right!r}?"


def _error(id_: object, code: int, message: str, data: object = None) -> str:
    error = {"code": code, "message": message} | ({"data": data} if data else {})
    return _encode({"jsonrpc": "2.0", "id": id_, "error": error})
