"""The rules in force, and the keys."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Static

from ..storage.store import Store
from .page import Page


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
