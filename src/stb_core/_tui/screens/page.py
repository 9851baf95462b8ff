"""What every screen has: a heading, a body and a footer of keys. Also a screen that is a list."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer, OptionList, Static
from textual.widgets.option_list import Option

from ..storage.store import Store
from ..widgets.controls import letter


class Page(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "Back", key_display="Esc"),
        letter("q", "app.quit", "Quit"),
    ]
    HEADING = "Shut the Box"
    IS_FOR_READING = False
    """Whether the arrow keys scroll the body."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield Static(Text(self.HEADING), id="heading")
            yield Static(id="detail")
        yield VerticalScroll(*self.body(), id="body", can_focus=self.IS_FOR_READING)
        yield Footer(show_command_palette=False)

    def body(self) -> Iterable[Widget]:
        return ()

    def put(self, place: str, text: str | Text) -> None:
        """Fill the Static with this id. A string is never read as markup."""
        static, content = self.query_one(f"#{place}", Static), Text.assemble(text)
        if static.content != content:  # Each update lays the screen out again.
            static.update(content)

    def start(self, task: Callable[[], Awaitable[None]]) -> None:
        """Run the task while the screen goes on answering, in place of any earlier one."""
        # Not task(): a coroutine that is cancelled before it starts warns that it was never run.
        self.run_worker(task, exclusive=True)

    def on_screen_suspend(self) -> None:
        """Nothing goes on out of sight: CPUs wait, and a hint that isn't ready is dropped."""
        self.workers.cancel_node(self)

    async def action_back(self) -> None:
        if self.is_active:  # A second press may be queued behind the first.
            await self.app.action_back()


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
