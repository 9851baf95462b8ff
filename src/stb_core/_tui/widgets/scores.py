"""The table of turns and totals."""

from __future__ import annotations

from collections.abc import Collection

from rich.table import Table
from rich.text import Text
from textual.widgets import Static

import stb_core as stb

from ..seated_game import AnyGame
from ..wording import results_of

_MOST_SEATS = 6
_WIDTH, _NAME_WIDTH = 30, 8


class Scores(Static):
    BORDER_TITLE = "Scores"

    def show(self, game: stb.Game) -> None:
        """As many of the latest rounds as fit, and the seats around the one to play."""
        scores = {(turn.seat, turn.round): turn.score for turn in game.turns}
        first = max(0, min(game.seat - _MOST_SEATS // 2, len(game.players) - _MOST_SEATS))
        seats = range(len(game.players))[first : first + _MOST_SEATS]

        def round_column(round_: int) -> list[str]:
            found = (scores.get((seat, round_)) for seat in seats)
            return [f"R{round_ + 1}", *("·" if score is None else str(score) for score in found)]

        heading, results = results_of(game)
        columns = [[heading, *(str(results[seat]) for seat in seats)]]
        last = min(max(game.round + 1, 5), game.rounds or game.round + 1)
        for round_ in sorted(range(last), key=lambda round_: abs(round_ - game.round)):
            column = round_column(round_)
            if sum(1 + max(map(len, each)) for each in [column, *columns]) > _WIDTH - _NAME_WIDTH:
                break
            columns.insert(0 if round_ <= game.round else -1, column)
        table = Table(box=None, expand=True, padding=(0, 0, 0, 1), pad_edge=False)
        table.header_style = "dim"
        table.add_column(no_wrap=True, ratio=1)
        for column in columns:
            table.add_column(column[0], justify="right", no_wrap=True)
        for row, seat in enumerate(seats, start=1):
            mark, style = standing_of(game, seat, game.out)
            name = Text(f"{mark} {game.players[seat]}")
            table.add_row(name, *(column[row] for column in columns), style=style)
        self.update(table, layout=False)


def standing_of(game: AnyGame, seat: int, out: Collection[int]) -> tuple[str, str]:
    """The mark before a seat's name, and the style of its row."""
    if game.is_over:
        return f"{game.places[seat]}.", "bold #ffd76a" if game.places[seat] == 1 else ""
    if seat in out:
        return "×", "dim"
    return ("▸", "bold") if seat == game.seat else (" ", "")
