"""The application: its look, its store, and the screen that it opens on."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, TypeAlias

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.errors import NoWidget
from textual.filter import LineFilter
from textual.theme import Theme
from textual.widget import Widget

import stb_core as stb

from .screens.menu import MenuPage
from .screens.page import Page
from .screens.real_dice import page_for
from .screens.studies import StudiesPage, StudyPage
from .seated_game import SeatedGame
from .storage.store import Store

Opening: TypeAlias = SeatedGame | stb.Study | str
"""A text is "menu", "continue" or the name of a pack of studies."""

_NOTICE_SECONDS = 15
_FELT = Theme(
    name="felt",
    primary="#ffb62e",
    secondary="#a9743c",
    accent="#ffd76a",
    foreground="#f1ead8",
    background="#10301f",
    surface="#17412b",
    panel="#0a2015",
    success="#8fe39a",
    warning="#ffb62e",
    error="#ff9d87",
)
_LOOKALIKES = {
    "+": "╭╮╰╯┌┐└┘✓",
    "#": "╔╗╚╝║",
    "-": "─−",
    "=": "═",
    "|": "│",
    "o": "●",
    "^": "▲↑",
    "v": "↓",
    "<": "◂←",
    ">": "▸→",
    "x": "×",
    "/": "÷",
    ".": "·…",
    " ": "▀▁▂▃▄▅▆▇█▉▊▋▌▍▎▏▐▔",
}
_TABLE = {ord(glyph): plain for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs}


class _AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [segment._replace(text=_plain(segment.text)) for segment in segments]


def _plain(text: str) -> str:
    return "".join(
        glyph if glyph.isascii() else "?" * cell_len(glyph) for glyph in text.translate(_TABLE)
    )


class PlayApp(App[None]):
    TITLE = "Shut the Box"
    CSS_PATH = "play.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False  # Two quick clicks on a tile would select its text.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, folder: Path, opening: Opening = "menu", *, is_ascii: bool = False) -> None:
        super().__init__()
        self.store = Store(folder, self._report)
        self._opening = opening
        self._stand_ins = [_AsciiOnly()] if is_ascii else []
        self._last_click: tuple[events.MouseDown, Widget] | None = None
        self._is_stray = False
        self.register_theme(_FELT)
        self.theme = _FELT.name

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._stand_ins]

    async def on_event(self, event: events.Event) -> None:
        """A double click plays one step, though the first click may bring up another control."""
        if isinstance(event, events.MouseDown) and not event.is_forwarded:
            self._is_stray = self._is_second_click(event)
        if not (self._is_stray and isinstance(event, events.MouseDown | events.MouseUp)):
            await super().on_event(event)

    def _is_second_click(self, click: events.MouseDown) -> bool:
        """Whether it lands on something new, or on dice that may by now be another player's."""
        try:
            target, _ = self.get_widget_at(*click.screen_offset)
        except NoWidget:
            return False
        if self._last_click:
            first, first_target = self._last_click
            is_soon = click.time - first.time < self.CLICK_CHAIN_TIME_THRESHOLD
            if is_soon and first.screen_offset == click.screen_offset:
                return target is not first_target or target.has_class("rolls")
        self._last_click = click, target
        return False

    def on_mount(self) -> None:
        self.push_screen(self._first_page())

    async def action_back(self) -> None:
        """Behind the first page lies the menu, which is made only once it is wanted."""
        if len(self.screen_stack) > 2:  # Textual keeps a blank screen at the bottom.
            self.pop_screen()
        else:
            self.switch_screen(MenuPage(self.store))

    def _first_page(self) -> Page:
        if isinstance(self._opening, SeatedGame):
            return page_for(self.store, self.store.resumed_if_daily(self._opening))
        if isinstance(self._opening, stb.Study):
            return StudyPage(self.store, self._opening)
        if self._opening in stb.Study.PACKS:
            return StudiesPage(self.store, self._opening)
        if self._opening == "continue":
            if unfinished := self.store.games.unfinished():
                return page_for(self.store, unfinished[0])
            self._report("There is no unfinished game to continue.")
        return MenuPage(self.store)

    def _report(self, message: str) -> None:
        self.notify(message, severity="warning", timeout=_NOTICE_SECONDS, markup=False)
