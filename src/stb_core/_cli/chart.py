"""Bar charts of chances, in text."""

from __future__ import annotations

import stb_core as stb

from . import output

_MOST_BARS = 48
_BAR_WIDTH = 44
_SHORT_LABEL = 20
"""A longer label takes its room from the bar."""
_EIGHTHS = " ▏▎▍▌▋▊▉█"


def print_chart(odds: stb.Odds) -> None:
    ranges = odds.ranges(_MOST_BARS)
    print_bars([(f"{low}-{high}" if low < high else str(low), float(p)) for low, high, p in ranges])


def print_bars(bars: list[tuple[str, float]]) -> None:
    tallest = max(chance for _, chance in bars) or 1.0
    labels = max(len(label) for label, _ in bars)
    width = _BAR_WIDTH - min(max(labels - _SHORT_LABEL, 0), _BAR_WIDTH // 2)
    percents = [output.percent(chance) for _, chance in bars]
    for (label, chance), percent in zip(bars, percents, strict=True):
        figures = f"{label:>{labels}}  {percent:>{max(map(len, percents))}}"
        print(f"  {figures}  {_bar(chance / tallest * width)}".rstrip())


def _bar(length: float) -> str:
    if not output.can_print(_EIGHTHS):
        return "#" * round(length)
    whole, eighths = divmod(round(length * 8), 8)
    return _EIGHTHS[-1] * whole + _EIGHTHS[eighths]
