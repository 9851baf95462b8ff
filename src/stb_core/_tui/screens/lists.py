"""A screen that is a list to choose from."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rich.text import Text
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from .page import Page


class Entry(NamedTuple):
    caption: str
    note: str
    choose: Callable[[], object] | None
    """None while the entry can't be chosen."""


class ListPage(Page):
    """Its entries are made afresh whenever it comes into view."""

    _entries: tuple[Entry, ...] = ()

    def entries(self) -> Iterable[Entry]:
        raise NotImplementedError

    def first_highlight(self, entries: tuple[Entry, ...]) -> int | None:
        return next((index for index, entry in enumerate(entries) if entry.choose), None)

    def body(self) -> Iterable[Widget]:
        yield OptionList(id="entries")

    def on_screen_resume(self) -> None:
        entries = tuple(self.entries())
        is_unchanged = _lines(entries) == _lines(self._entries)
        self._entries = entries
        if is_unchanged:  # The highlight stays where the player left it.
            return
        width = max((len(entry.caption) for entry in entries), default=0) + 3
        listing = self.query_one(OptionList)
        listing.set_options(
            Option(Text.assemble((caption.ljust(width), "bold"), note), disabled=choose is None)
            for caption, note, choose in entries
        )
        listing.highlighted = self.first_highlight(entries)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active and (choose := self._entries[event.option_index].choose):
            choose()


def _lines(entries: Iterable[Entry]) -> list[tuple[str, str]]:
    return [(entry.caption, entry.note) for entry in entries]
