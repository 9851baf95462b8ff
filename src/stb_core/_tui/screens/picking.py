"""What games and studies share: picking tiles for a roll, and shutting them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import OptionList, Static

import stb_core as stb

from .. import wording
from ..storage.store import Store
from ..widgets.box import Box, Tile
from ..widgets.controls import KeyButton, letter
from ..widgets.ways import Ways
from .page import Page
from .settings import SettingsPage

TILE_LETTERS = {"A": 11, "B": 12, "C": 13, "D": 14}
PICKING_KEYS = {
    "Arrows": "move among the tiles",
    "Enter, Space": "pick a tile or put it back, as a click does",
    "1-9, 0, A-D": "pick or put back a tile by its number: 0 is 10, and A is 11",
    "Tab": "pick the next of the listed ways",
    "P": "shut the picked tiles",
}


class PickingPage(Page):
    """Subclasses say what is awaited, play the move, and draw the rest of the screen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "cursor(-1)", show=False),
        Binding("right", "cursor(1)", show=False),
        Binding("up,down", "change_line", show=False),
        Binding("enter,space", "toggle_tile", show=False),
        *(Binding(str(number % 10), f"number({number})", show=False) for number in range(1, 11)),
        *(letter(key.lower(), f"number({number})") for key, number in TILE_LETTERS.items()),
        Binding("tab", "way(1)", show=False),
        Binding("shift+tab", "way(-1)", show=False),
        letter("p", "shut"),
        letter("u", "undo"),
        letter("h", "hint"),
        Binding("question_mark", "help", "Help"),
        letter("e", "settings", "Settings"),
        letter("t", "restart", "Restart"),
    ]

    def __init__(self, store: Store, rules: stb.Rules) -> None:
        super().__init__(store)
        self.settings = store.settings.load()
        self.box, self.ways = Box(rules), Ways()
        self.boxes = [self.box]
        """All that are in view. `box` is the one in which tiles are picked."""
        self.picked: frozenset[str] = frozenset()
        """The keys of the box's tiles."""
        self.remark = ""
        """Shown instead of the usual prompt until the pick or the position changes."""

    @property
    def picked_labels(self) -> list[str]:
        return self.box.labels_of(self.picked)

    def pick(self) -> stb.Pick | None:
        """The picked tiles against the roll; None unless the player has a move to make."""
        raise NotImplementedError

    def play(self, move: stb.Move) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def layout_with(
        self, panels: Iterable[Widget], buttons: Iterable[KeyButton]
    ) -> Iterable[Widget]:
        yield from self.boxes
        yield Static(id="equation")
        yield Horizontal(*panels, id="panels")
        yield Static(id="message")
        yield Horizontal(*buttons, id="buttons")

    def show_buttons(self, enabled: Mapping[str, bool], suggested: str | None) -> None:
        """Buttons that `enabled` doesn't name are hidden."""
        for button in self.query(KeyButton):
            button.display = button.id in enabled
            button.disabled = not enabled.get(str(button.id))
            button.set_class(button.id == suggested, "suggested")

    def show_equation(self, pick: stb.Pick | None, news: str = "") -> None:
        self.put("equation", pick.equation if pick else news)
        equation = self.query_one("#equation")
        equation.set_class(bool(pick and pick.is_legal), "right")
        equation.set_class(bool(pick and pick.reason), "wrong")

    def say(self, remark: str) -> None:
        self.remark = remark
        self.draw()

    def set_picked(self, keys: Iterable[str], remark: str = "") -> None:
        self.picked = frozenset(keys)
        self.say(remark)

    def pick_move(self, move: stb.Move, remark: str = "") -> None:
        self.set_picked(self.box.keys_of(move), remark)

    def show_hint(self, move: stb.Move | None, remark: str, picked_before: frozenset[str]) -> None:
        """Tiles picked while the hint was worked out stay picked: P may be on its way."""
        if self.picked and self.picked != picked_before:
            self.say(remark)
        elif move:
            self.pick_move(move, remark)
        else:
            self.set_picked((), remark)

    def ring(self) -> None:
        if self.settings.sound == "on":
            self.app.bell()

    def on_screen_resume(self) -> None:
        self.settings = self.store.settings.load()
        self.say("")

    def on_tile_clicked(self, event: Tile.Clicked) -> None:
        self.toggle(event.tile)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.pick() and event.option_index < len(self.ways.listed):
            self.pick_move(self.ways.listed[event.option_index])

    def action_cursor(self, step: int) -> None:
        self.box.move_cursor(step)
        self.draw()

    def action_change_line(self) -> None:
        self.box.change_line()
        self.draw()

    def action_toggle_tile(self) -> None:
        self.toggle(self.box.cursor)

    def action_number(self, number: int) -> None:
        """Pick one more tile with this number or, if all of them are picked, put them back."""
        if self.pick() and (tiles := self.box.tiles_to_pick(number)):
            if unpicked := [tile for tile in tiles if tile.key not in self.picked]:
                self.toggle(unpicked[0])
            else:
                self.box.cursor = tiles[0]
                self.set_picked(self.picked - {tile.key for tile in tiles})

    def action_way(self, step: int) -> None:
        if self.pick() and (move := self.ways.neighbour(step)):
            self.pick_move(move)

    def action_shut(self) -> None:
        pick = self.pick()
        if pick and pick.move:
            self.play(pick.move)
        elif pick:
            self.say(self._why_not(pick))

    def action_settings(self) -> None:
        self.app.push_screen(SettingsPage(self.store))

    def toggle(self, tile: Tile) -> None:
        if self.box.may_pick(tile) and self.pick():
            self.box.cursor = tile
            self.set_picked(self.picked ^ {tile.key})

    def _why_not(self, pick: stb.Pick) -> str:
        if not self.picked:
            return "Pick some tiles first: Enter, a number key or a click."
        if pick.reason:
            return f"{wording.sentence(pick.reason)} Change your pick."
        return "Those tiles don't make the roll yet: pick more."
