"""What all plots share: their look, and callers' labels kept as plain text."""

from __future__ import annotations

import io
from collections.abc import Mapping
from typing import Any, TypeVar

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .._base.checks import show
from .._base.errors import LimitError, OptionError
from .._export.limits import MAX_LABEL_LENGTH

Plotted = TypeVar("Plotted")

PLAIN_TEXT: dict[str, Any] = {"parse_math": False, "usetex": False}
# The first seven stay apart for the colour-blind.
COLOURS = (
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00",
    "#56b4e9", "#000000", "#888888", "#882255", "#999933",
)  # fmt: skip


class Picture(Figure):
    """A figure that pyplot doesn't track, which a notebook shows all the same."""

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


def new_figure(
    title: str | None, size: tuple[float, float], headings: list[str], share_y: bool = False
) -> tuple[Figure, list[Axes]]:
    """A row of panels, one for each heading."""
    figure = Picture(figsize=size, layout="constrained")
    if title is not None:
        figure.suptitle(plain(title, "title", 2 * MAX_LABEL_LENGTH), weight="bold", **PLAIN_TEXT)
    panels = list(figure.subplots(1, len(headings), sharey=share_y, squeeze=False)[0])
    for panel, heading in zip(panels, headings, strict=True):
        panel.set_title(heading, loc="left", fontsize="medium")
        panel.spines[["top", "right"]].set_visible(False)
        panel.set_axisbelow(True)
    return figure, panels


def labelled(
    given: object, kind: type[Plotted], most: int, example: str
) -> tuple[list[str], list[Plotted]]:
    """The labels and the values of a caller's mapping."""
    if not isinstance(given, Mapping) or not given:
        raise OptionError(f"expected labelled odds, such as {example}, not {show(given)}")
    if len(given) > most:
        raise LimitError(f"{len(given):,} are too many for one plot: the limit is {most}")
    for label, value in given.items():
        if not isinstance(value, kind):
            raise OptionError(
                f"{show(label)} must label {kind.__name__}, as in {example}, not {show(value)}"
            )
    return [plain(label, "a label", MAX_LABEL_LENGTH) for label in given], list(given.values())


def plain(text: object, name: str, longest: int) -> str:
    """Text on one line. A long one loses its middle, since labels often differ at an end."""
    if not isinstance(text, str):
        raise OptionError(f"{name} must be text, not {show(text)}")
    if len(text) > longest:
        text = f"{text[: longest // 2]}…{text[1 - longest // 2 :]}"
    return "".join(character if character.isprintable() else " " for character in text)


def short_number(value: float) -> str:
    return f"{value:,.2f}" if value < 1e6 else f"{value:.3g}"


def short_percent(chance: float) -> str:
    return f"{chance:.2%}" if chance >= 0.001 or not chance else f"{100 * chance:.2g}%"
