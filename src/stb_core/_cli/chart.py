"""A bar chart of scores, in text."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby

from . import output

_MOST_BARS = 48
_BAR_WIDTH = 44
_EIGHTHS = " ▏▎▍▌▋▊▉█"


def print_chart(distribution: Mapping[int, float | Fraction]) -> None:
    bars = _bars(distribution)
    tallest = max(chance for _, chance in bars)
    labels = max(len(label) for label, _ in bars)
    percents = [output.percent(chance) for _, chance in bars]
    for (label, chance), percent in zip(bars, percents, strict=True):
        figures = f"{label:>{labels}}  {percent:>{max(map(len, percents))}}"
        print(f"  {figures}  {_bar(chance / tallest)}".rstrip())


def _bars(distribution: Mapping[int, float | Fraction]) -> list[tuple[str, float]]:
    """A bar for each score or, where those are too many, for each range. 0 always has its own."""
    highest = max(distribution)
    width = next(
        w for p in range(200) for w in (10**p, 2 * 10**p, 5 * 10**p) if highest < w * _MOST_BARS
    )

    def group(score: int) -> int:
        if len(distribution) <= _MOST_BARS:
            return score
        # Digit scores crowd toward 0, so they are grouped by their length.
        return -(-score // width) if width <= 100 else len(str(score)) * (score > 0)

    bars = []
    for _, some in groupby(distribution, group):
        scores = list(some)
        label = f"{scores[0]}-{scores[-1]}" if len(scores) > 1 else str(scores[0])
        bars.append((label, sum(float(distribution[score]) for score in scores)))
    return bars


def _bar(length: float) -> str:
    if not output.can_print(_EIGHTHS):
        return "#" * round(length * _BAR_WIDTH)
    whole, eighths = divmod(round(length * _BAR_WIDTH * 8), 8)
    return _EIGHTHS[-1] * whole + _EIGHTHS[eighths]
