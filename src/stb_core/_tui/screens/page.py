"""What every screen has: a heading, a body, and a footer of keys."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer, Static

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

    def action_back(self) -> None:
        if self.is_active:  # A second press may be queued behind the first.
            self.app.pop_screen()
