"""The table of best scores."""

from __future__ import annotations

from collections.abc import Iterable

from rich.table import Column, Table
from rich.text import Text
from textual.widget import Widget
from textual.widgets import Static

from .. import wording
from .page import Page


class BestScoresPage(Page):
    HEADING = "Best scores"
    IS_FOR_READING = True

    def body(self) -> Iterable[Widget]:
        entries = self.store.best_scores.load().entries
        numbers = Column("Rounds", justify="right"), Column("Total", justify="right", no_wrap=True)
        table = Table("Game", *numbers, "Player", "", box=None, pad_edge=False, header_style="dim")
        for (rules, rounds, day, had_help, has_real_dice), total, name in entries:
            game = f"daily dice, {day}" if day else wording.rules_text(rules)
            game += ", real dice" if has_real_dice else ""
            cells = game, rounds, total, name, "with hints or undo" if had_help else ""
            table.add_row(*(Text(str(cell)) for cell in cells))
        yield Static(table if entries else "Finish a game to set one.", classes="paragraph")
