"""Bar charts of chances, in text."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby

from . import output

_MOST_BARS = 48
_BAR_WIDTH = 44
_SHORT_LABEL = 20
"""A longer label takes its room from the bar."""
_EIGHTHS = " ▏▎▍▌▋▊▉█"


def print_chart(distribution: Mapping[int, float | Fraction]) -> None:
    print_bars(_bars(distribution))


def print_bars(bars: list[tuple[str, float]]) -> None:
    tallest = max(chance for _, chance in bars) or 1.0
    labels = max(len(label) for label, _ in bars)
    width = _BAR_WIDTH - min(max(labels - _SHORT_LABEL, 0), _BAR_WIDTH // 2)
    percents = [output.percent(chance) for _, chance in bars]
    for (label, chance), percent in zip(bars, percents, strict=True):
        figures = f"{label:>{labels}}  {percent:>{max(map(len, percents))}}"
        print(f"  {figures}  {_bar(chance / tallest * width)}".rstrip())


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
        return "#" * round(length)
    whole, eighths = divmod(round(length * 8), 8)
    return _EIGHTHS[-1] * whole + _EIGHTHS[eighths]
