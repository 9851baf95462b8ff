"""The faces that real dice can show, each with its key, ready to click."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual import events
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widgets import Static

_FACE = Style.parse("bold #1c1205 on #fbf7ee")
_MOST_SPACED_OUT = 9


class FacePad(VerticalScroll, can_focus=False):
    BORDER_TITLE = "Type or click"

    @dataclass
    class Clicked(Message):
        face: int

    def __init__(self, keys: Mapping[str, int]) -> None:
        cells = [_cell(key, face) for key, face in keys.items()]
        across, gap = (3, "  ") if len(cells) <= _MOST_SPACED_OUT else (4, "")
        lines = [
            Text(gap).join(cells[first : first + across]) for first in range(0, len(cells), across)
        ]
        super().__init__(Static(Text("\n\n" if gap else "\n").join(lines)))

    def on_click(self, event: events.Click) -> None:
        if face := event.style.meta.get("face"):
            self.post_message(self.Clicked(face))


def _cell(key: str, face: int) -> Text:
    caption = key if key.lstrip("0") == str(face) else f"{key}={face}"
    return Text.assemble((f"{caption:^5}", _FACE + Style(meta={"face": face})))
