"""The parts of an environment as a spec's JSON and a pickle hold them."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import gymnasium
import numpy as np

from .._base.checks import show
from .._base.errors import GoalError
from .._rules.custom_moves import CustomMoves
from .._rules.rules import Rules
from .._solver.goals import AtMost, Goal, Maximize, UtilityTable, check_goal


def written_arguments(rules: Rules, goal: Goal) -> dict[str, Any]:
    """Stand-ins for the arguments that `EnvSpec.to_json` can't write field by field."""
    written: dict[str, Any] = {}
    if isinstance(rules.moves, CustomMoves):
        written["rules"] = rules.to_dict()
    if isinstance(goal, Maximize):
        assert isinstance(goal.utility, UtilityTable)
        written["goal"] = {"utility": {str(at): str(worth) for at, worth in goal.utility.items()}}
    return written


def read_rules(given: Rules | str | Mapping[str, Any]) -> Rules:
    if not isinstance(given, Mapping):
        return Rules.preset(given) if isinstance(given, str) else given
    if "_uneven_dice" not in given:
        return Rules.from_dict(given)
    # `EnvSpec.to_json` wrote the fields of a Rules, which are what `dataclasses.replace` passes.
    fields = {name: _with_tuples(value) for name, value in given.items()}
    fields["points"] = {int(number): points for number, points in fields["points"].items()}
    return Rules(**fields, _is_stored=True)  # type: ignore[arg-type]


def _with_tuples(value: Any) -> Any:
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value


def read_goal(given: Goal | Mapping[str, Any]) -> Goal:
    if isinstance(given, Mapping) and given.keys() == {"target"}:
        return AtMost(given["target"])
    if isinstance(given, Mapping) and given.keys() == {"utility"}:
        try:
            utilities = {int(score): Fraction(worth) for score, worth in given["utility"].items()}
        except (ArithmeticError, AttributeError, TypeError, ValueError):
            raise GoalError(f"utility must map scores to numbers, not {show(given)}") from None
        return Maximize(lambda score: utilities.get(score))  # type: ignore[arg-type, return-value]
    return check_goal(given)


def plain_generator(generator: np.random.Generator) -> Any:
    """NumPy 1.26 can't open NumPy 2's own pickle of a generator, but both can open this."""
    bits = generator.bit_generator
    if not isinstance(bits.seed_seq, np.random.SeedSequence):
        return generator
    return type(bits), bits.seed_seq.state, bits.state


def live_generator(stored: Any) -> Any:
    if not isinstance(stored, tuple):
        return stored
    kind, seeds, state = stored
    bits = kind(np.random.SeedSequence(**seeds))
    bits.state = state
    return np.random.Generator(bits)


def with_generators(attributes: dict[str, Any], convert: Callable[[Any], Any]) -> dict[str, Any]:
    """An environment's attributes, with its generator and those of its spaces converted."""
    converted = dict(attributes)
    for name, part in attributes.items():
        if name == "_np_random" and part is not None:
            converted[name] = convert(part)
        elif name == "spaces" and isinstance(part, dict):
            converted[name] = with_generators(part, convert)
        elif isinstance(part, gymnasium.Space):
            converted[name] = copy.copy(part)
            vars(converted[name]).update(with_generators(vars(part), convert))
    return converted
