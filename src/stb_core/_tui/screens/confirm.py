"""A question to answer with yes or no."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import Static

from ..widgets.controls import KeyButton, letter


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
