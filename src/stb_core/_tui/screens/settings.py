"""The help level, the kind of hints, the CPUs' pace and sound."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

from ..storage.settings import CHOICES
from ..widgets.controls import FORM_KEYS, Choice, Field
from .page import Page

_CAPTIONS = {
    "ways": "Help with sums",
    "hints": "Hints",
    "pace": "Computer's pace",
    "sound": "Sound",
}


class SettingsPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [*FORM_KEYS, Binding("enter", "back", show=False)]
    HEADING = "Settings"

    def body(self) -> Iterable[Widget]:
        settings = self.store.settings.load()
        for name, caption in _CAPTIONS.items():
            yield Field(caption, Choice(name, CHOICES[name], getattr(settings, name)))

    def on_choice_changed(self, event: Choice.Changed) -> None:
        change = {str(event.choice.id): event.choice.value}
        self.store.settings.update(lambda settings: replace(settings, **change))
