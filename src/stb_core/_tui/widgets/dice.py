"""Dice with pips."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text
from textual.widgets import Static

import stb_core as stb

from ..wording import die_text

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
    """Unless all are ordinary dice, each has its kind written under it."""

    def __init__(self, rules: stb.Rules) -> None:
        super().__init__(classes="rolls")
        kinds = [die_text(faces) for faces in rules.dice_faces]
        self._kinds = [] if set(kinds) == {"d6"} else kinds

    def show(self, faces: Sequence[int | None], *, is_spent: bool, in_order: bool = True) -> None:
        """None stands for a die that hasn't been thrown."""
        style = _SPENT if is_spent else _FRESH
        has_pips = len(faces) <= _MOST_WITH_PIPS
        dice = [
            [Text.assemble((f" {part} ", style)) for part in _picture(face, has_pips)]
            for face in faces
        ]
        has_captions = has_pips and bool(self._kinds)
        if has_captions:
            for die, kind in zip(dice, self._kinds, strict=False):
                die.append(Text.assemble((f"{kind if in_order else '':^7}", "dim")))
        pairs = [
            Text("\n").join(map(Text("  ").join, zip(*dice[first : first + 2], strict=True)))
            for first in range(0, len(dice), 2)
        ]
        self.update(
            Text("\n\n" if has_pips and not has_captions else "\n").join(pairs), layout=False
        )

    async def on_click(self) -> None:
        await self.run_action("screen.roll")


def _picture(face: int | None, has_pips: bool) -> Sequence[str]:
    if not has_pips:
        return [_number(face)]
    return _PIPS.get(face or 0, ("     ", _number(face), "     "))


def _number(face: int | None) -> str:
    return f"{face or '?':^5}"
