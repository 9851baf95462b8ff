"""The combinations of several values for each of some settings."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import islice, product
from typing import Any, TypeVar

from .._base.checks import items_of, one_of, show
from .._base.errors import LimitError, RulesError
from .._base.limits import MAX_COMPARED
from .reading.settings import read_value
from .settings import SETTINGS

_OFF = {"points": None, "low_total": None, "doubles_earn_life": False}
Made = TypeVar("Made")
_Choice = tuple[str, int]
"""A setting, and a place among its values."""


def combinations_of(
    given: Mapping[str, Any], make: Callable[..., Made], standard: Callable[..., object]
) -> tuple[Made, ...]:
    """What `make` gives for each combination that it doesn't refuse as nonsense.

    A setting that doesn't apply to a combination is left out of it. So that a slip isn't passed
    over, a value must suit one of the combinations, or else the `standard` game.
    """
    values = _values_of(given)

    @cache
    def own_flaw(name: str, place: int) -> str | None:
        try:
            standard(**{name: values[name][place]})
        except (RulesError, LimitError) as flaw:
            return str(flaw)
        return None

    found: dict[Made, None] = {}
    used: set[_Choice] = set()
    flaws: dict[_Choice, str] = {}

    def add(chosen: Iterable[_Choice], **left_out: object) -> None:
        applied = [(name, place) for name, place in chosen if name not in left_out]
        settings = {name: values[name][place] for name, place in applied}
        try:
            found[make(**settings, **left_out)] = None
            used.update(applied)
        except LimitError as error:
            named = ", ".join(f"{name}={show(value)}" for name, value in settings.items())
            raise LimitError(f"with {named}: {error}") from None
        except RulesError as error:
            for choice in set(applied) - used:
                # Another setting may be what is wrong here, so the value's own flaw comes first.
                if choice not in flaws or str(error) == own_flaw(*choice):
                    flaws[choice] = str(error)
            if idle := vars(error).get("idle_setting"):
                add(applied, **left_out, **{idle: _OFF[idle]})

    for chosen in product(*([(name, n) for n in range(len(values[name]))] for name in values)):
        add(chosen)

    unused = sorted(flaws.keys() - used, key=lambda one: (flaws[one] != own_flaw(*one), one))
    for choice in unused:
        if own_flaw(*choice) or all(name != choice[0] for name, _ in used):
            raise RulesError(flaws[choice])
    return tuple(found)


def _values_of(given: Mapping[str, Any]) -> dict[str, list[object]]:
    listed: dict[str, tuple[Any, ...]] = {}
    for key, some in given.items():
        name = one_of(key, SETTINGS, "setting", RulesError)
        if name in listed:
            raise RulesError(f"the setting {name} is given twice: keep one")
        is_one = isinstance(some, str | Mapping) or not isinstance(some, Iterable)
        listed[name] = (some,) if is_one else items_of(some, name, RulesError, MAX_COMPARED)
        if not listed[name]:
            raise RulesError(f"{name} has no values to try: list some, or leave it out")
    if (count := math.prod(map(len, listed.values()))) > MAX_COMPARED:
        raise LimitError(
            f"these values make {count:,} combinations or more, but the limit is {MAX_COMPARED:,}"
        )
    return {name: [_read(name, value) for value in some] for name, some in listed.items()}


def _read(name: str, value: object) -> object:
    """An iterator would be used up by the first combination."""
    if isinstance(value, Iterator):
        value = list(islice(value, MAX_COMPARED))
    return read_value(name, value)
