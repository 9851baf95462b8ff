"""What a public value holds, as plain data that one release can record and a later one compare."""

import dataclasses
import enum
import inspect
from collections.abc import Mapping
from datetime import date
from fractions import Fraction

import numpy as np

_REBUILT_BY_REPR = {"Rules", "Board", "Move"}
_LONGEST_LISTED = 24


def field_names(value):
    """A record's public fields, or any other object's public properties and attributes."""
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
    elif hasattr(value, "_fields"):
        names = value._fields
    elif hasattr(value, "action_masks"):  # The rest of an environment is Gymnasium's.
        names = ["rules", "board", "current_roll"]
    else:
        properties = inspect.getmembers(type(value), lambda member: isinstance(member, property))
        names = [*dict(properties), *getattr(value, "__dict__", {})]
    return [name for name in names if not name.startswith("_")]


def held(value, like=None):
    """With `like`, an earlier record, only the fields that it has are read."""
    if type(value).__name__ in _REBUILT_BY_REPR or isinstance(value, (Fraction, date, enum.Enum)):
        return repr(value)
    if isinstance(value, np.ndarray) and value.size > _LONGEST_LISTED:
        numbers = np.nan_to_num(value.astype(float).ravel())
        return [value.size, rounded(numbers.sum()), rounded(numbers @ np.arange(value.size))]
    if isinstance(value, (np.ndarray, np.generic)):
        return held(value.tolist())
    if isinstance(value, float):
        return rounded(value)
    if value is None or isinstance(value, (int, str)):
        return value
    if isinstance(value, Exception):
        return held(value.args)
    if inspect.isroutine(value):
        return value.__name__
    if isinstance(value, Mapping):
        return held(list(value.items()), like)
    if isinstance(value, (list, tuple)) and not hasattr(value, "_fields"):
        likes = dict(enumerate(like or ()))
        return [held(part, likes.get(place)) for place, part in enumerate(value)]
    names = field_names(value) if like is None else like
    return {name: held(getattr(value, name), like and like[name]) for name in names}


def rounded(number):
    return f"{number:.10g}"
