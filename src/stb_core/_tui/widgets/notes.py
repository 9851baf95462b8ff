"""A study's rolls, and under them its lesson or a hint's reason."""

from __future__ import annotations

from rich.console import Group
from rich.padding import Padding
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Static


class Notes(Vertical):
    BORDER_TITLE = "Rolls"

    def __init__(self) -> None:
        super().__init__()
        self._prose, self._text = Static(), ""
        self.scroller = VerticalScroll(self._prose, can_focus=False)

    def compose(self) -> ComposeResult:
        yield Static(id="rolls")
        yield self.scroller

    def on_mount(self) -> None:
        self.watch(self.scroller, "show_vertical_scrollbar", self._offer_scrolling)

    def show(self, text: str) -> None:
        """An indented line keeps its indent where it wraps."""
        if text != self._text:
            self._text = text
            lines = (
                Padding(Text(line.lstrip()), (0, 0, 0, len(line) - len(line.lstrip())))
                for line in text.splitlines()
            )
            self._prose.update(Group(*lines))
            self.scroller.scroll_home(animate=False)

    def _offer_scrolling(self, overflows: bool) -> None:
        self.border_subtitle = "↑↓ for more" if overflows else ""
