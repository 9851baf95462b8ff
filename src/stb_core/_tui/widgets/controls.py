"""Small controls that work by key and by mouse."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Button, Label

FORM_KEYS = (
    Binding("up", "app.focus_previous", show=False, priority=True),
    Binding("down", "app.focus_next", "Move", key_display="↑↓", priority=True),
)


def letter(key: str, action: str, description: str = "") -> Binding:
    """A letter's binding, whatever Caps Lock says. With a description, the footer shows it."""
    upper = key.upper()
    return Binding(f"{key},{upper}", action, description, bool(description), key_display=upper)


class KeyButton(Button, can_focus=False):
    """Runs one of the screen's actions, and names the key that does the same."""

    def __init__(self, key: str, label: str, action: str) -> None:
        super().__init__(id=action, action=f"screen.{action}", compact=True)
        self.active_effect_duration = 0  # Clicks during the effect would be dropped.
        self._key = key
        self.relabel(label)

    def relabel(self, label: str) -> None:
        self.label = Text.assemble((self._key, "bold underline"), f" {label}")


class Choice(Widget, can_focus=True):
    """One of a few values, changed with the left and right keys or a click."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        Binding("right,space", "step(1)", "Change", key_display="←→"),
    ]

    value = reactive("")

    @dataclass
    class Changed(Message):
        """Posted for the player's changes only."""

        choice: Choice

    def __init__(self, name: str, captions: Mapping[str, str], value: str | None = None) -> None:
        super().__init__(id=name)
        self._captions = captions
        self.value = value or next(iter(captions))

    def render(self) -> Text:
        """A value that is set from outside needs no caption."""
        return Text(f"◂ {self._captions.get(self.value, self.value)} ▸")

    def action_step(self, step: int) -> None:
        values = list(self._captions)
        index = values.index(self.value) + step if self.value in values else 0
        self.value = values[index % len(values)]
        self.post_message(self.Changed(self))

    def on_click(self, event: events.Click) -> None:
        self.action_step(-1 if event.x <= 2 else 1)


class Field(Horizontal):
    """A line of a form."""

    def __init__(self, caption: str, control: Widget) -> None:
        super().__init__(Label(caption), control, id=f"{control.id}-field")
