"""The faces of real dice: typed with a key for each, or clicked."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual import events
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widgets import Static

SPARE_LETTERS = "ABCDFIJKLMWXYZ"
"""Those that are no command during a game."""
_FACE = Style.parse("bold #1c1205 on #fbf7ee")
_MOST_SPACED_OUT = 9


def _keys_for(faces: Sequence[int]) -> dict[str, int]:
    """What to type for each face. No keys begin another face's, so none needs Enter after it.

    A face up to 10 has its digit, and each higher one a letter. If the letters don't go round,
    every face takes two digits, as on percentile dice, where 100 is 00.
    """
    high = [face for face in faces if face > 10]
    if len(high) > len(SPARE_LETTERS):
        return {f"{face % 100:02}": face for face in faces}
    digits = {str(face % 10): face for face in faces if face <= 10}
    return digits | dict(zip(SPARE_LETTERS, high, strict=False))


class TypedThrow:
    def __init__(self, faces: Sequence[int]) -> None:
        self.keys = _keys_for(faces)
        self.faces: list[int] = []
        self.begun = ""
        """The first digit of a face that takes two."""

    def __bool__(self) -> bool:
        return bool(self.faces or self.begun)

    def press(self, key: str) -> bool:
        """Take a key, and say whether it was a face's."""
        typed, self.begun = self.begun + key, ""
        if typed in self.keys:
            self.faces.append(self.keys[typed])
        elif any(keys.startswith(typed) for keys in self.keys):
            self.begun = typed
        else:
            return False
        return True

    def take_back(self) -> None:
        if self.begun:
            self.begun = ""
        else:
            del self.faces[-1:]

    def clear(self) -> None:
        self.faces, self.begun = [], ""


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
