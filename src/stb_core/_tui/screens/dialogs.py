"""Screens that open over another: a question to answer with yes or no, and the help."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from ..storage.store import Store
from ..widgets.controls import KeyButton, letter
from .page import Page


class Confirm(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        letter("y", "yes"),
        letter("n", "no"),
        Binding("escape", "no"),
        letter("q", "app.quit"),
    ]

    def __init__(self, question: str, if_yes: Callable[[], object]) -> None:
        super().__init__()
        self._question, self._if_yes = question, if_yes

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(Text(self._question))
            yield Horizontal(KeyButton("Y", "Yes", "yes"), KeyButton("N", "No", "no"))

    def action_yes(self) -> None:
        if self.is_active:
            self.dismiss()
            self._if_yes()

    def action_no(self) -> None:
        if self.is_active:
            self.dismiss()


class HelpPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,enter", "back", show=False)]
    HEADING = "How to play"
    IS_FOR_READING = True

    def __init__(self, store: Store, rules: str, keys: Mapping[str, str]) -> None:
        super().__init__(store)
        self._rules, self._keys = rules, keys

    def body(self) -> Iterable[Widget]:
        keys = Table.grid(padding=(0, 2))
        keys.add_column(style="bold #ffd76a")
        for key, meaning in self._keys.items():
            keys.add_row(key, meaning)
        yield Static(Text(self._rules), classes="paragraph")
        yield Static(keys, classes="paragraph")
