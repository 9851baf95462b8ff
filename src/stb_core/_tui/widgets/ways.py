"""The ways to make a roll, at the help level in force."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rich.text import Text
from textual.widgets import OptionList
from textual.widgets.option_list import Option

import stb_core as stb

from ..wording import choice_text, counted

_WIDTH = 21  # Leaves room for a scroll bar.


class Ways(OptionList, can_focus=False):
    listed: Sequence[stb.Move] = ()
    """The moves on show, which can be picked."""
    _shown: object = None

    def show(
        self,
        moves: Sequence[stb.Move],
        level: str,
        picked: stb.Move | None,
        figures: Mapping[stb.Move, str],
        *,
        may_pick: bool = True,
    ) -> None:
        """`figures` are a hint's, to stand beside the moves."""
        self.visible = level != "none"
        self.listed = moves if level == "list" else ()
        if self._shown != (moves, level, figures):  # A large box has hundreds to lay out.
            self._shown = (moves, level, figures)
            ways = counted(len(moves), "way")
            self.border_title = ways if self.listed else "Ways"
            options = [Option(_line(move, figures.get(move, ""))) for move in self.listed]
            if moves and level == "count":
                options = [Option(f"{ways} to make it", disabled=True)]
            self.set_options(options)
        self.border_subtitle = "Tab picks one" if self.listed and may_pick else ""
        self.highlighted = self.listed.index(picked) if picked in self.listed else None

    def neighbour(self, step: int) -> stb.Move | None:
        """The listed move after (1) or before (-1) the picked one."""
        if not self.listed:
            return None
        index = min(step, 0) if self.highlighted is None else self.highlighted + step
        return self.listed[index % len(self.listed)]


def _line(move: stb.Move, figure: str) -> Text:
    way = choice_text(move).removeprefix("shut ")
    if len(way) + len(figure) >= _WIDTH:
        figure = figure.rpartition(" ")[2]  # The number alone.
    return Text.assemble(f"{way} ".ljust(_WIDTH - len(figure)), (figure, "italic"))
