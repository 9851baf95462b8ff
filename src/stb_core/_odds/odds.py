"""The distribution of a turn's final score."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, cast

from .._base.checks import as_integer, show
from .._base.errors import GoalError
from .._base.figures import Figure
from .._base.frozen import FrozenDict
from .._base.public import public
from .._base.shapes import figure_dict, score_fields
from .._rules.columns import setting_columns
from .._rules.rules import Rules


@public
@dataclass(frozen=True, repr=False)
class Odds(Generic[Figure]):
    """How likely each final score is: in Fractions if they are exact, else in floats."""

    distribution: dict[int, Figure]
    """The probability of each score that can happen, lowest score first. Read-only."""
    rules: Rules | None = field(default=None, compare=False)
    """The rules that were played, where they are known."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "distribution", FrozenDict(sorted(self.distribution.items())))

    @property
    def exact(self) -> bool:
        """Whether the probabilities are Fractions."""
        return isinstance(next(iter(self.distribution.values())), Fraction)

    @property
    def mean(self) -> Figure:
        """The expected score."""
        return self._sum(score * chance for score, chance in self.distribution.items())

    @property
    def shut(self) -> Figure:
        """The chance to shut the box."""
        return self.at_most(0)

    def at_most(self, score: int) -> Figure:
        """The chance to end on this score or a lower one."""
        if (most := as_integer(score)) is None:
            raise GoalError(f"at_most's score must be a whole number, not {show(score)}")
        chance = self._sum(p for final, p in self.distribution.items() if final <= most)
        return chance if self.exact else cast("Figure", min(chance, 1.0))

    def _sum(self, values: Iterable[Any]) -> Figure:
        return cast("Figure", sum(values, Fraction()) if self.exact else math.fsum(values))

    def to_dict(self) -> dict[str, Any]:
        """The mean, the chance to shut and each score's chance, ready for JSON."""
        scores = [score_fields("score", s) | figure_dict(p) for s, p in self.distribution.items()]
        return {"mean": figure_dict(self.mean), "shut": figure_dict(self.shut), "scores": scores}

    def to_rows(self) -> list[dict[str, Any]]:
        """A flat row for each score, with its chance and the settings, for `pandas.DataFrame`."""
        settings = {} if self.rules is None else setting_columns(self.rules)
        return [settings | {"score": s, "chance": p} for s, p in self.distribution.items()]

    def __repr__(self) -> str:
        mean, shut, count = float(self.mean), float(self.shut), len(self.distribution)
        return f"<Odds of {count} scores: mean {mean:.6g}, shut {shut:.6g}>"
