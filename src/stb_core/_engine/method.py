"""A method of the engine, declared once for both the calls and the schema."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .parameters import Params, checked

BOARD = ("rules", "open", "shut", "mask", "lives")
"""The parameters that give a board."""


@dataclass(frozen=True)
class Method:
    run: Callable[[Params], Any]
    needed: tuple[str, ...]
    optional: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.run.__name__

    @property
    def description(self) -> str:
        return self.run.__doc__ or ""

    def __call__(self, params: Params) -> Any:
        return self.run(checked(params, self.name, self.needed, self.optional))


def method(
    *optional: str, needs: tuple[str, ...] = ()
) -> Callable[[Callable[[Params], Any]], Method]:
    """Make a function a Method that takes these parameters."""
    return lambda run: Method(run, needs, optional)
