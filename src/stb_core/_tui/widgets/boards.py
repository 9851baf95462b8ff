"""Every seat's board in a head-to-head game, with what its last roll did."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text
from textual.widget import Widget

import stb_core as stb

from .. import wording
from .scores import standing_of

if TYPE_CHECKING:
    from stb_core import versus

_SHORTEST_NAME = 6


class Boards(Widget):
    BORDER_TITLE = "Players"

    _game: versus.Game | None = None

    def show(self, game: versus.Game) -> None:
        self._game = game
        self.refresh()

    def render(self) -> Text:
        """Two lines a seat where they fit, and else one."""
        if (game := self._game) is None:
            return Text()
        width, lines = self.size.width, []
        has_room = 2 * len(game.players) <= self.size.height
        last_of = {action.seat: action for action in game.actions}
        for seat, board in enumerate(game.boards):
            mark, style = standing_of(game, seat, game.ended)
            name, tiles = f"{mark} {game.players[seat]}", _tiles(board, width - _SHORTEST_NAME)
            if has_room:
                last = last_of.get(seat)
                lines.append(_spread(name, _outcome(last) if last else "", width, style))
                lines.append(Text(f"  {tiles}", style))
            else:
                lines.append(_spread(name, tiles, width, style))
        return Text("\n", no_wrap=True, overflow="ellipsis").join(lines)


def _outcome(last: stb.Action) -> str:
    roll = wording.roll_text(last.roll, last.board.rules)
    return f"{roll}: {last}" if last.move else f"{roll}: no move" if last.is_miss else roll


def _tiles(board: stb.Board, width: int) -> str:
    """Each in its place, with a dot for a shut one. If that is too wide, only the open ones."""
    rules = board.rules
    cells = [
        str(number) if board.mask >> bit & 1 else "·".rjust(len(str(number)))
        for bit, number in enumerate(rules.tiles)
    ]
    half = len(cells) // rules.rows
    text = "|".join(" ".join(row) for row in (cells[:half], cells[half:]) if row)
    return text if len(text) <= width + 2 else " ".join(map(str, board.tiles))


def _spread(left: str, right: str, width: int, style: str) -> Text:
    line = Text(left, style)
    line.truncate(max(width - len(right) - 1, _SHORTEST_NAME - 3), overflow="ellipsis", pad=True)
    return line.append(f" {right}")
