"""Whether a policy is sure to play the same under all standings.

Watching it play can't tell, since `type(x)` and `x is y` leave no trace. So its code is read
instead, and whatever that leaves in doubt counts as heeding them, which costs only time.
"""

from __future__ import annotations

import ast
import dis
import inspect
import textwrap
from types import FunctionType
from typing import Any

from .._rules.standings import check_standings
from .._solver.built_in import BuiltInPolicy, is_built_in

_PLACES = {"choose_dice": 1, "dice_probabilities": 1, "choose_move": 2, "move_probabilities": 2}
"""Where the standings come among each method's arguments."""
_READS_FRAMES = {"locals", "vars", "eval", "exec", "_getframe", "currentframe", "stack", "f_locals"}
_DEEPEST = 8


def is_standings_blind(policy: object) -> bool:
    methods = ((getattr(policy, name, None), place) for name, place in _PLACES.items())
    return bool(getattr(policy, "standings_blind", False)) or all(
        method is None or _ignores(method, place, _DEEPEST) for method, place in methods
    )


def _ignores(call: Any, argument: int | str, depth: int) -> bool:
    """Whether a callable does nothing with an argument but hand it to others that ignore it."""
    function, owner = (call.__func__, call.__self__) if inspect.ismethod(call) else (call, None)
    if not isinstance(function, FunctionType) or not depth:
        return False
    code = function.__code__
    if isinstance(owner, BuiltInPolicy) and function.__globals__.get("__name__", "").startswith(
        "stb_core."
    ):
        return not owner._heeds_standings
    names = code.co_varnames[owner is not None : code.co_argcount]
    if isinstance(argument, int):
        rest = code.co_varnames[code.co_argcount + code.co_kwonlyargcount :]
        if argument >= len(names) and not code.co_flags & inspect.CO_VARARGS:
            return False
        argument = (*names, *rest)[min(argument, len(names))]  # It may land in *args.
    elif argument not in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
        return False
    if argument in code.co_cellvars or _READS_FRAMES.intersection(code.co_names):
        return False
    # One instruction may name two variables.
    used = (one.argval for one in dis.get_instructions(code) if one.opcode in dis.haslocal)
    if not any(argument in (name if isinstance(name, tuple) else (name,)) for name in used):
        return True
    try:
        return _only_hands_on(function, owner, argument, depth)
    except (OSError, SyntaxError, LookupError, AttributeError, TypeError, ValueError):
        return False  # There is no source, or no telling what it calls.


def _assigned(function: FunctionType, owner: Any) -> set[str]:
    """The attributes and outer variables that a policy's own code may change as it plays."""
    members = (member for kind in type(owner).__mro__ for member in vars(kind).values())
    return {
        step.argval
        for one in (function, *members)
        if isinstance(one, FunctionType) and one.__name__ not in ("__init__", "__post_init__")
        for step in dis.get_instructions(one)
        if step.opname in ("STORE_ATTR", "STORE_GLOBAL", "STORE_DEREF")
    }


def _only_hands_on(function: FunctionType, owner: Any, name: str, depth: int) -> bool:
    code, outer = function.__code__, inspect.getclosurevars(function)
    nodes = list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(code)))))
    changing, outside = _assigned(function, owner), {**outer.globals, **outer.nonlocals}
    known = {key: outside[key] for key in outside.keys() - {*code.co_varnames, *changing}}
    if owner is not None:
        known[code.co_varnames[0]] = owner

    def value(node: ast.expr) -> Any:
        match node:
            case ast.Name(id=variable):
                return known[variable]
            case ast.Attribute(value=whole, attr=part) if part not in changing:
                if isinstance(inspect.getattr_static(found := value(whole), part, None), property):
                    raise LookupError(part)
                return getattr(found, part)
            case ast.Call(func=ast.Name(id="super"), args=[]):
                return super(known["__class__"], owner)
            case ast.Call(func=maker, args=[], keywords=[]):
                if BuiltInPolicy in value(maker).__bases__ and is_built_in(made := value(maker)()):
                    return made
        raise LookupError(node)

    uses = {node for node in nodes if isinstance(node, ast.Name) and node.id == name}
    discarded = {node.value for node in nodes if isinstance(node, ast.Expr)}
    handed = set()
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        if any(isinstance(one, ast.Starred) for one in call.args):
            continue
        for place, given in [*enumerate(call.args), *((k.arg, k.value) for k in call.keywords)]:
            if given in uses and place is not None:
                is_check = value(call.func) is check_standings and call in discarded
                if is_check or _ignores(value(call.func), place, depth - 1):
                    handed.add(given)
    return bool(uses) and handed == uses
