"""The headline odds of rule sets, side by side."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .._export.limits import MAX_PLOTTED_RULE_SETS
from .._players.comparison import RulesOdds
from .canvas import COLOURS, PLAIN_TEXT, labelled, new_figure, short_number, short_percent

_WIDEST_LINEAR_RATIO = 1_000
_ROOM_FOR_FIGURES = 0.35


def comparison(odds: Mapping[str, RulesOdds], *, title: str | None = None) -> Figure:
    """Bars of the three figures that `compare` gives, with a row for each label."""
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
