"""The charts: several policies' scores together, and rule sets' odds side by side."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from .._analysis.comparison import RulesOdds
from .._base.limits import MAX_PLOTTED_RULE_SETS
from .._export.limits import MAX_PLOTTED_POLICIES
from .._odds.odds import Odds, Part
from .canvas import COLOURS, PLAIN_TEXT, labelled, new_figure, short_number, short_percent

_HIGHEST_ON_A_LINEAR_AXIS = 1_000


def distributions(odds: Mapping[str, Odds], *, title: str | None = None) -> Figure:
    """Draw the chance of each score, and of that score or less.

    Where scores pass 1,000, as digit scores do, they are shown by their size.

    Args:
        odds: A result of `evaluate` for each label.
        title: A heading over the figure.

    Returns:
        A figure that pyplot doesn't track: save it with `savefig`.

    Raises:
        OptionError: If `odds` is empty or not such a mapping, or a label or the title is not text.
        LimitError: If there are too many labels for one plot.

    Example:
        >>> from stb_core import plot
        >>> figure = plot.distributions({"Easy": stb.evaluate(stb.Rules(), stb.Easy())})
        >>> len(figure.axes)
        2
    """
    labels, plotted = labelled(
        odds, Odds, MAX_PLOTTED_POLICIES, "{'Easy': evaluate(rules, Easy())}"
    )
    parts = [one._parts() for one in plotted]
    highest = max(high for some in parts for _, high, _ in some)
    is_wide = highest > _HIGHEST_ON_A_LINEAR_AXIS
    headings = [f"Chance of each {'length of ' * is_wide}score", "Chance of that score or less"]
    figure, (each, at_most) = new_figure(title, (10, 4 + 0.12 * len(labels)), headings)

    lines = []
    for one, some, colour in zip(plotted, parts, COLOURS, strict=False):
        _draw_each(each, some, _digit_count if is_wide else int, highest, colour)
        lines.append(_draw_at_most(at_most, one, highest, colour))
    each.set_xlabel("Digits in the final score (0 is a shut box)" if is_wide else "Final score")
    each.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    at_most.set_xlabel("Final score")
    if is_wide:
        at_most.set_xscale("symlog", linthresh=1, linscale=max(len(str(highest)) / 12, 1))
        at_most.set_xlim(0, float(highest))
        at_most.locator_params(axis="x", numticks=8)
    else:
        at_most.sharex(each)
    for panel in (each, at_most):
        panel.set_ylim(bottom=0)
        panel.yaxis.set_major_formatter(PercentFormatter(1))
        panel.grid(axis="y", alpha=0.3)

    # The texts are set afterwards because a legend would drop a label that starts with "_".
    legend = figure.legend(
        lines, ["-"] * len(lines), loc="outside lower center", frameon=False,
        ncols=2 if max(map(len, labels)) < 25 else 1,
    )  # fmt: skip
    for text, label, one in zip(legend.get_texts(), labels, plotted, strict=True):
        mean, shut = short_number(float(one.mean)), short_percent(float(one.shut))
        text.set(text=f"{label}: mean {mean}, shuts {shut}", **PLAIN_TEXT)
    return figure


def _digit_count(score: int) -> int:
    return len(str(score)) if score else 0


def _draw_each(
    panel: Axes, parts: list[Part], group: Callable[[int], int], highest: int, colour: str
) -> None:
    chances: dict[int, float] = defaultdict(float)
    for score, _, chance in parts:
        chances[group(score)] += float(chance)
    groups = range(group(highest) + 1)
    panel.plot(groups, [chances[g] for g in groups], ".-", color=colour, linewidth=1, markersize=5)


def _draw_at_most(panel: Axes, odds: Odds, highest: int, colour: str) -> Line2D:
    each, its_chance = odds._outline()
    scores = np.minimum([0, *each, float(highest)], float(highest))
    chances = np.cumsum([0, *its_chance, 0])
    return panel.step(scores, chances, where="post", color=colour, linewidth=1.6)[0]


_WIDEST_LINEAR_RATIO = 1_000
_ROOM_FOR_FIGURES = 0.35


def comparison(odds: Mapping[str, RulesOdds], *, title: str | None = None) -> Figure:
    """Bars of the first three figures that `compare` gives, with a row for each label.

    Args:
        odds: One of the results of `compare` for each label.
        title: A heading over the figure.

    Returns:
        A figure that pyplot doesn't track: save it with `savefig`.

    Raises:
        OptionError: If `odds` is empty or not such a mapping, or a label or the title is not text.
        LimitError: If there are too many labels for one plot.
    """
    labels, rows = labelled(
        odds, RulesOdds, MAX_PLOTTED_RULE_SETS, "dict(zip(names, compare(rule_sets)))"
    )
    scores = [row.expected_score for row in rows]
    # Digit scores would flatten every other bar.
    is_wide = max(scores) > _WIDEST_LINEAR_RATIO * max(min(scores), 1)
    score_heading = "Expected score (log scale)" if is_wide else "Expected score"
    figure, (shut, score, first_seat) = new_figure(
        title,
        (8.5 + 0.09 * max(map(len, labels)), 0.9 + 0.32 * len(rows)),
        ["Chance to shut", score_heading, "First seat wins"],
        share_y=True,
    )
    if is_wide:
        score.set_xscale("symlog", linthresh=1)
    _draw_bars(shut, [row.shut_chance for row in rows], short_percent, COLOURS[0])
    _draw_bars(score, scores, short_number, COLOURS[1])
    _draw_bars(first_seat, [row.first_seat_chance for row in rows], short_percent, COLOURS[2])
    shut.set_yticks(range(len(labels)), labels, **PLAIN_TEXT)
    shut.set_ylim(len(labels) - 0.5, -0.5)
    return figure


def _draw_bars(
    panel: Axes, values: Sequence[float | None], write: Callable[[float], str], colour: str
) -> None:
    bars = panel.barh(range(len(values)), [value or 0 for value in values], 0.65, color=colour)
    figures = ["not computed" if value is None else write(value) for value in values]
    panel.bar_label(bars, figures, padding=3, fontsize="small")
    panel.margins(x=_ROOM_FOR_FIGURES)
    panel.set_xlim(left=0)
    panel.xaxis.set_visible(False)
    panel.spines["bottom"].set_visible(False)
    panel.tick_params(axis="y", length=0)
