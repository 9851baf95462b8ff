"""A head-to-head game, with every board in view."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.widget import Widget

import stb_core as stb

from ..._base.forks import LateModule
from .. import wording
from ..seated_game import SeatedGame
from ..storage.store import Store
from ..widgets.boards import Boards
from ..widgets.box import Box, Tile
from ..widgets.controls import KeyButton
from .seated import Advice, SeatedPage

if TYPE_CHECKING:
    from stb_core import versus
else:
    versus = LateModule("stb_core.versus")


class VersusPage(SeatedPage):
    """The box shows one board at a time. Canoga has a box for each seat, and a pick is on one."""

    OWN_KEYS: ClassVar[dict[str, str]] = {
        "Up, Down": "in Canoga, pick your own tiles or your rival's shut ones"
    }

    def __init__(self, store: Store, seated: SeatedGame) -> None:
        super().__init__(store, seated)
        self._reopens = isinstance(self.game.form, versus.Canoga)
        self.boxes = [self.box, *([Box(self.game.rules)] if self._reopens else [])]
        self.add_class("versus").set_class(self._reopens, "two-boxes")
        self._seat_on_show = self.game.seat
        self._go_to_first_move()

    @property
    def game(self) -> versus.Game:
        assert not isinstance(self.seated.game, stb.Game)
        return self.seated.game

    def panels(self) -> Iterable[Widget]:
        return *super().panels(), Boards()

    def pick_so_far(self) -> stb.Pick:
        return self.game.pick(self.picked_labels, reopen=self.box.picks_shut)

    def pick_move(self, move: stb.Move, remark: str = "") -> None:
        self._go_to(reopens=isinstance(move, versus.Reopening))
        super().pick_move(move, remark)

    def toggle(self, tile: Tile) -> None:
        if self.pick() and self.box not in tile.ancestors:
            self._change_box()
        super().toggle(tile)

    def action_change_line(self) -> None:
        if not self._reopens:
            super().action_change_line()
        elif self.pick() and self._may_change_box():
            self._change_box()

    def _may_change_box(self) -> bool:
        rivals = self.game.boards[1 - self.game.seat]
        return self.box.picks_shut or len(rivals) < len(self.game.rules.tiles)

    def _change_box(self) -> None:
        self._go_to(reopens=not self.box.picks_shut)
        self.set_picked(())

    def rules_text(self) -> str:
        return self.game.form.describe()

    def advice(self, seated: SeatedGame, progress: stb.Progress) -> Advice:
        game = seated.game
        assert not isinstance(game, stb.Game)
        hint = game.hint(progress=progress)
        if self.settings.hints == "high-tile":
            action = copy.copy(game).step(stb.HighTile())
            return Advice.by_rule_of_thumb(action.move or len(action.roll))
        # Canoga's two boxes leave no line for this. The review says it.
        assumed = "That assumes that everyone plays their best."
        tie = " A tie counts half." * seated.may_tie
        return Advice.of(hint, "" if self._reopens else assumed + tie)

    def after_action(self) -> None:
        self._go_to_first_move()
        super().after_action()

    def draw_boards(self) -> None:
        if self._reopens:
            self._draw_both_boxes()
        else:
            self._draw_one_box()
        self.query_one(Boards).show(self.game)

    def _draw_one_box(self) -> None:
        game, seat = self.game, self.game.seat
        if self.seated.cpu_to_play and game.actions:
            seat = game.actions[-1].seat  # The last move stays on show until the CPU has rolled.
        board = game.boards[seat]
        is_another = board != game.boards[self._seat_on_show]
        self._seat_on_show = seat
        title = "Both players" if self.seated.shares_board else game.players[seat]
        self.box.border_title = Text(title)
        self.box.show(board, self.picked, has_cursor=self.pick() is not None, at_once=is_another)

    def _draw_both_boxes(self) -> None:
        game, may_pick = self.game, self.pick() is not None
        for seat, box in enumerate(self.boxes):
            picked = self.picked if box is self.box else ()
            box.border_title = Text(game.players[seat])
            box.border_subtitle = self._offer(box) if may_pick else ""
            box.set_class(seat == game.seat and not game.is_over, "to-play")
            box.show(game.boards[seat], picked, has_cursor=may_pick and box is self.box)
        self.query_one("#shut", KeyButton).relabel("Reopen" if self.box.picks_shut else "Shut")

    def prompt(self) -> str:
        if self.game.is_over and not self.seated.shares_board:
            return wording.decider_text(self.game) + super().prompt()
        return super().prompt()

    def news(self, last: stb.Action) -> str:
        return "" if self.game.current_roll else wording.last_roll_text(self.game, last)

    def _go_to(self, *, reopens: bool) -> None:
        """To the box that such a move is picked on."""
        if self._reopens:
            self.box = self.boxes[self.game.seat ^ reopens]
            self.box.picks_shut = reopens

    def _go_to_first_move(self) -> None:
        moves = self.game.moves
        self._go_to(reopens=bool(moves) and isinstance(moves[0], versus.Reopening))

    def _offer(self, box: Box) -> str:
        if box is self.box:
            return "Pick shut tiles to reopen" if box.picks_shut else "Pick tiles to shut"
        if not self._may_change_box():
            return ""
        return "↑↓ to shut these" if self.box.picks_shut else "↑↓ to reopen these"
