"""Dice with pips."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text
from textual.widgets import Static

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_MOST_WITH_PIPS = 4
_FRESH, _SPENT = "bold #1c1205 on #fbf7ee", "#1c1205 on #8d897f"


class Dice(Static):
    def show(self, faces: Sequence[int | None], *, is_spent: bool) -> None:
        """None stands for a die that hasn't been thrown."""
        style = _SPENT if is_spent else _FRESH
        has_pips = len(faces) <= _MOST_WITH_PIPS
        dice = [_pips(face) if has_pips else [_number(face)] for face in faces]
        pairs = [
            Text("\n").join(
                Text("  ").join(Text.assemble((f" {part} ", style)) for part in line)
                for line in zip(*dice[first : first + 2], strict=True)
            )
            for first in range(0, len(dice), 2)
        ]
        self.update(Text("\n\n" if has_pips else "\n").join(pairs), layout=False)

    async def on_click(self) -> None:
        await self.run_action("screen.roll")


def _pips(face: int | None) -> Sequence[str]:
    return _PIPS.get(face or 0, ("     ", _number(face), "     "))


def _number(face: int | None) -> str:
    return f"{face or '?':^5}"
