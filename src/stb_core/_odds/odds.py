"""The distribution of a turn's final score."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, cast

from .._base.checks import as_integer, show, whole_number
from .._base.errors import GoalError, LimitError, OptionError
from .._base.figures import Figure, figure_dict, score_dict
from .._base.forks import LateModule
from .._base.limits import MAX_LISTED_SCORES, MAX_WRITTEN_SCORES
from .._base.public import FrozenDict, public, shapes
from .._rules.rules import Rules
from .._rules.table import table_of
from .columns import flat_row

if TYPE_CHECKING:
    from .plans import digit_scores
    from .plans.digit_scores import DigitScores
else:
    digit_scores = LateModule(".plans.digit_scores", __package__)

Part: TypeAlias = tuple[int, int, Any]
"""The lowest and the highest of some scores, and their chance."""


@public
@dataclass(frozen=True, repr=False)
class Odds(Generic[Figure]):
    """How likely each final score is: in Fractions if they are exact, else in floats.

    Attributes:
        distribution: The probability of each score that can happen, lowest score first. Read-only.
            Reading it raises a `LimitError` if there are more than 4,194,304.
        rules: The rules that were played, where they are known.
    """

    distribution: dict[int, Figure]
    rules: Rules | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "distribution", FrozenDict(sorted(self.distribution.items())))

    @classmethod
    def _unlisted(cls, many: DigitScores, rules: Rules) -> Odds[Any]:
        """Odds whose `distribution` is made when it is first read."""
        odds = object.__new__(cls)
        vars(odds).update(_boards=many, rules=rules)
        return odds

    @property
    def _many(self) -> DigitScores | None:
        return vars(self).get("_boards")

    if not TYPE_CHECKING:  # A type checker would then let any misspelt attribute pass.

        def __getattr__(self, name: str) -> Any:
            if name != "distribution" or not self._many:
                return object.__getattribute__(self, name)
            self._check_count(MAX_LISTED_SCORES, "a distribution")
            return vars(self).setdefault(name, FrozenDict(self._many.listed()))

    def __getstate__(self) -> dict[str, Any]:
        if self._many:
            return {"blocks": self._many.blocks, "rules": self.rules}
        return {"distribution": self.distribution, "rules": self.rules}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "blocks" in state:
            many = digit_scores.DigitScores(table_of(state["rules"]), state["blocks"])
            state = vars(self._unlisted(many, state["rules"]))
        vars(self).update(state)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Odds):
            return NotImplemented
        if max(self._count, other._count) > MAX_LISTED_SCORES:
            return bool(self._many and other._many and self._many.is_same_as(other._many))
        return self.distribution == other.distribution

    def __hash__(self) -> int:
        return hash(self.shut)

    @property
    def _count(self) -> int:
        """Of the scores. Where they aren't listed, boards that share one each count."""
        return self._many.boards if self._many else len(self.distribution)

    def _check_count(self, most: int, subject: str) -> None:
        if self._count > most:
            raise LimitError(
                f"these odds have about {self._count:,} scores, but the limit for {subject} is "
                f"{most:,}: use ranges, at_most and mean"
            )

    def _outline(self) -> tuple[list[float], list[float]]:
        """Scores, ascending, and their chances, as finely as a chart can show them."""
        if self._many:
            return self._many.outline()
        return [*map(float, self.distribution)], [*map(float, self.distribution.values())]

    @property
    def exact(self) -> bool:
        """Whether the probabilities are Fractions."""
        return not self._many and isinstance(next(iter(self.distribution.values())), Fraction)

    @cached_property
    def mean(self) -> Figure:
        """The expected score."""
        return self._moment(0, 1)

    @property
    def variance(self) -> Figure:
        """The variance of the score."""
        return self._moment(self.mean, 2)

    @property
    def deviation(self) -> float:
        """The standard deviation of the score. It is a root, and so a float even in exact odds."""
        return math.sqrt(self.variance)

    def _moment(self, about: Any, power: int) -> Figure:
        if self._many:
            return cast("Figure", self._many.moment(about, power))
        return self._sum((score - about) ** power * p for score, p in self.distribution.items())

    def ranges(self, most: int) -> list[tuple[int, int, Figure]]:
        """The scores in groups, as for the bars of a chart. 0 always has its own.

        Args:
            most: Up to this many scores each stand alone. More are put in about as many ranges of
                a round width or, if that would pass 100, grouped by their number of digits.

        Returns:
            Each group's lowest score, highest score and chance, ascending.

        Raises:
            OptionError: If `most` is no whole number from 1 to 1,000.
        """
        most = whole_number(most, "most", OptionError, 1, 1_000)
        parts = self._parts()
        widths = () if self._many else (1, 2, 5, 10, 20, 50, 100)
        width = next((w for w in widths if len(parts) <= most or parts[-1][1] < w * most), None)

        def group(part: Part) -> int:
            # Digit scores crowd toward 0, so they are grouped by their length.
            return -(-part[0] // width) if width else len(str(part[0])) * (part[0] > 0)

        groups = (zip(*some, strict=True) for _, some in groupby(parts, group))
        return [(min(lows), max(highs), self._sum(chances)) for lows, highs, chances in groups]

    def _parts(self) -> list[Part]:
        """Ascending. Each is one score or, where they aren't listed, some of one length."""
        if self._many:
            return sorted(self._many.by_length())
        return [(score, score, chance) for score, chance in self.distribution.items()]

    @property
    def shut(self) -> Figure:
        """The chance to shut the box."""
        return self.at_most(0)

    def at_most(self, score: int) -> Figure:
        """The chance to end on this score or a lower one.

        Args:
            score: The highest score that counts.

        Returns:
            The sum of those scores' chances.

        Raises:
            GoalError: If `score` is no whole number.
        """
        if (most := as_integer(score)) is None:
            raise GoalError(f"at_most's score must be a whole number, not {show(score)}")
        if self._many:
            return cast("Figure", min(self._many.at_most(most), 1.0))
        chance = self._sum(p for final, p in self.distribution.items() if final <= most)
        return chance if self.exact else cast("Figure", min(chance, 1.0))

    def _sum(self, values: Iterable[Any]) -> Figure:
        return cast("Figure", sum(values, Fraction()) if self.exact else math.fsum(values))

    def to_dict(self) -> shapes.OddsDict:
        """The mean, the chance to shut, each score's chance and the deviation, ready for JSON.

        More than 524,288 scores are given as `ranges`, each from a "score" "up_to" another.
        """
        scores: list[shapes.ScoreChanceDict]
        if self._count > MAX_WRITTEN_SCORES:
            scores = [
                {**score_dict(lowest), "up_to": score_dict(highest), **figure_dict(p)}
                for lowest, highest, p in self.ranges(1)
            ]
        else:
            listed = self.distribution.items()
            scores = [cast("Any", {**score_dict(s), **figure_dict(p)}) for s, p in listed]
        return {
            "mean": figure_dict(self.mean),
            "shut": figure_dict(self.shut),
            "scores": scores,
            "deviation": self.deviation,
        }

    def to_rows(self) -> list[dict[str, Any]]:
        """A flat row for each score, with its chance and the settings, for `pandas.DataFrame`.

        Returns:
            The rows, lowest score first.

        Raises:
            LimitError: If there are more than 524,288 scores.
        """
        self._check_count(MAX_WRITTEN_SCORES, "rows")
        return [
            flat_row(self.rules, {"score": s, "chance": p}) for s, p in self.distribution.items()
        ]

    def __repr__(self) -> str:
        count = "many" if self._many else len(self.distribution)
        return f"<Odds of {count} scores: mean {float(self.mean):.6g}, shut {float(self.shut):.6g}>"
