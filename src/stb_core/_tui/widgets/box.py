"""The box: tiles that flip, and a cursor among them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

import stb_core as stb

_LONGEST_LINE = 13
_FLIP_SECONDS = 0.25
_OPEN, _COVERED = "bold #3b2410 on #f0dcae", "#3b2410 on #b39a6b"
_PICKED, _FALLING, _SHUT = "bold #1c1205 on #ffb62e", "#3b2410 on #c0935a", "#a37b4d on #5a3a1c"
_CURSOR = "bold #ffd76a"


class Tile(Widget):
    fall = reactive(0.0)
    """From 0, upright, to 1, shut."""
    is_picked = reactive(False)
    is_covered = reactive(False)
    has_cursor = reactive(False)

    @dataclass
    class Clicked(Message):
        tile: Tile

    def __init__(self, rules: stb.Rules, bit: int) -> None:
        alone = stb.Move(rules, 1 << bit)
        self.number, self.label = alone.tiles[0], alone.labels[0]
        equals_before = rules.tiles[:bit].count(self.number) if rules.rows == 1 else 0
        self.key = f"{self.label}-{equals_before + 1}" if equals_before else self.label
        """The label, made unique among equal tiles."""
        points = rules.points.get(self.number)
        self._worth = "" if points is None else f"={points}" if points < 100 else str(points)
        self.is_open, self.last_seen_open = True, 0
        super().__init__(id=f"tile-{self.key}")

    def flip(self, is_open: bool, *, at_once: bool) -> None:
        if is_open != self.is_open:
            self.is_open, fall = is_open, float(not is_open)
            if at_once:
                self.app.animator.force_stop_animation(self, "fall")
                self.fall = fall
            else:
                self.animate("fall", fall, duration=_FLIP_SECONDS, easing="linear")

    def render(self) -> Text:
        number = str(self.number)
        if self.is_picked:
            style = _PICKED
            lines = ["╔═══╗", _between("║║", number), _between("╚╝", self._worth, "═")]
        elif self.fall > 0.8:
            style, lines = _SHUT, ["", "", f"{number:^5}"]
        elif self.fall > 0.2:
            style, lines = _FALLING, ["", "╭───╮", _between("╰╯", number)]
        else:
            style = _COVERED if self.is_covered else _OPEN
            lines = ["╭───╮", _between("││", number), _between("╰╯", self._worth, "─")]
        cursor = Text("  ▲" if self.has_cursor else "", _CURSOR)
        return Text("\n").join([*(Text.assemble((line, style)) for line in lines), cursor])

    def on_click(self) -> None:
        self.post_message(self.Clicked(self))


class Box(Vertical):
    """A back row stands above the front one, and a long row folds in two.

    Picks are sets of the tiles' keys. To the rules equal tiles are interchangeable, so the box
    itself remembers which of them were shut: those that the player picked.
    """

    def __init__(self, rules: stb.Rules) -> None:
        super().__init__()
        self._tiles = [Tile(rules, bit) for bit in range(len(rules.tiles))]
        self._has_back_row = rules.rows == 2
        self._times_shown = 0
        self._lines = [self._tiles]
        if self._has_back_row or len(self._tiles) > _LONGEST_LINE:
            half = math.ceil(len(self._tiles) / 2)
            first, second = self._tiles[:half], self._tiles[half:]
            self._lines = [second, first] if self._has_back_row else [first, second]
        self.set_class(len(self._lines) == 1, "one-line")
        self.cursor = self._tiles[0]
        self.picks_shut = False
        """Whether the tiles to pick are the shut ones, to reopen them."""

    def compose(self) -> ComposeResult:
        for line in self._lines:
            yield Horizontal(*line)

    def may_pick(self, tile: Tile) -> bool:
        return tile.is_open != self.picks_shut

    def show(
        self, board: stb.Board, picked: Collection[str], *, has_cursor: bool, at_once: bool = False
    ) -> None:
        # Of equal tiles, the picked ones fall first, and the last to fall is the first to rise.
        by_claim = sorted(self._tiles, key=lambda tile: (tile.last_seen_open, not tile.is_picked))
        still_open = _keys(board.labels, reversed(by_claim))
        self._times_shown += 1
        for tile in self._tiles:
            tile.flip(tile.key in still_open, at_once=at_once or self._times_shown == 1)
            tile.is_picked = tile.key in picked
            if tile.is_open:
                tile.last_seen_open = self._times_shown
        if self._has_back_row:
            for back, front in zip(*self._lines, strict=True):
                back.is_covered = front.is_open and not front.is_picked
        if not self.may_pick(self.cursor):
            self.move_cursor(1)
        for tile in self._tiles:
            tile.has_cursor = has_cursor and tile is self.cursor and self.may_pick(tile)

    def labels_of(self, picked: Collection[str]) -> list[str]:
        return [tile.label for tile in self._tiles if tile.key in picked]

    def keys_of(self, move: stb.Move) -> set[str]:
        return _keys(move.labels, filter(self.may_pick, self._tiles))

    def tiles_to_pick(self, number: int) -> list[Tile]:
        """Those with this number; of a front and a back tile, only the front one."""
        tiles = [tile for tile in self._tiles if self.may_pick(tile) and tile.number == number]
        return tiles[:1] if self._has_back_row else tiles

    def move_cursor(self, step: int) -> None:
        """To the next tile to pick on the right (1) or left (-1), going round at the ends."""
        tiles = [tile for line in self._lines for tile in line][::step]
        after = tiles.index(self.cursor) + 1
        onward = tiles[after:] + tiles[:after]
        self.cursor = next(filter(self.may_pick, onward), self.cursor)

    def change_line(self) -> None:
        """To the nearest open tile of the other line."""
        here, there = self._lines[0], self._lines[-1]
        if self.cursor not in here:
            here, there = there, here
        column = here.index(self.cursor)
        self.cursor = min(
            (tile for tile in there if tile.is_open),
            key=lambda tile: abs(there.index(tile) - column),
            default=self.cursor,
        )


def _keys(labels: Iterable[str], tiles: Iterable[Tile]) -> set[str]:
    """The keys of the first tiles that bear these labels."""
    wanted, keys = Counter(labels), set()
    for tile in tiles:
        if wanted[tile.label]:
            wanted[tile.label] -= 1
            keys.add(tile.key)
    return keys


def _between(sides: str, text: str, fill: str = " ") -> str:
    return f"{sides[0]}{text:{fill}^3}{sides[1]}" if len(text) <= 3 else f"{text:{fill}^5}"
