"""A game in which the people throw real dice and type the faces."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

import stb_core as stb

from .. import wording
from ..seated_game import SeatedGame
from ..storage.store import Store
from ..widgets.box import Tile
from ..widgets.controls import letter
from ..widgets.dice import Dice
from ..widgets.face_pad import SPARE_LETTERS, FacePad, TypedThrow
from .game import GamePage
from .picking import TILE_LETTERS
from .seated import SeatedPage
from .versus import VersusPage


class RealDicePage(SeatedPage):
    """A roll is entered with its last face.

    Where one die may be thrown too, a lone face is entered by whatever goes on to its move.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("backspace", "take_back", show=False),
        Binding("space", "space", show=False),
        *(letter(key.lower(), f"face('{key}')") for key in SPARE_LETTERS),
    ]
    ROLLING_KEYS: ClassVar[dict[str, str]] = {
        "Digits": "a throw's faces, in any order; Backspace takes one back",
        "O": "one die, when that is allowed; or type its face and go on",
    }

    def __init__(self, store: Store, seated: SeatedGame) -> None:
        super().__init__(store, seated)
        self._typed = TypedThrow(
            sorted({face for die in seated.game.rules.dice_faces for face in die})
        )
        self._last_typed: list[int] = []
        self._has_one_die = False

    def panels(self) -> Iterable[Widget]:
        dice, *others = super().panels()
        return [dice, FacePad(self._typed.keys), *others]

    def action_number(self, number: int) -> None:
        if self.pick():
            super().action_number(number)
        else:
            self.action_face(str(number % 10))

    def action_face(self, key: str) -> None:
        if self.seated.cpu_to_play:
            self.say("The computer rolls its own dice. Wait for your turn, or press S to skip.")
        elif self.pick() and key in TILE_LETTERS:
            super().action_number(TILE_LETTERS[key])
        elif self._may_roll():
            keys = self._typed.begun + key
            if self._typed.press(key):
                self._after_typing()
            else:
                face = "10" if keys == "0" else keys
                self.say(f"No die shows {face}. {self._roll_prompt()}")

    def on_face_pad_clicked(self, event: FacePad.Clicked) -> None:
        if self._may_roll():
            self._typed.begun = ""
            self._typed.faces.append(event.face)
            self._after_typing()

    def action_take_back(self) -> None:
        """The picked tiles, or else the last face typed, even if it has completed a roll."""
        actions = self.game.actions
        if self.picked and self.pick():
            self.set_picked(())
        elif not self._typed and actions and actions[-1].is_entered and not actions[-1].move:
            super().action_undo()
            roll = actions[-1].roll  # In the dice's order, which may not be the order typed.
            is_known = sorted(self._last_typed) == sorted(roll)
            self._typed.faces = list(self._last_typed if is_known else roll)
        self._typed.take_back()
        self.say("")

    def action_roll(self) -> None:
        if self._may_roll():
            self._has_one_die = False
            self.say(f"These are your own dice. {self._roll_prompt()}")
        else:
            super().action_roll()

    def action_roll_one(self) -> None:
        if self._may_roll() and 1 in self.game.dice_options:
            self._has_one_die = True
            del self._typed.faces[1:]
            self._after_typing()
        elif self._may_roll():
            self.say(f"One die isn't allowed now. {self._roll_prompt()}")

    def action_undo(self) -> None:
        if self._typed:
            self._typed.clear()
            self.say("")
        else:
            super().action_undo()

    def action_toggle_tile(self) -> None:
        if not self._enter_lone_face():
            super().action_toggle_tile()

    def action_space(self) -> None:
        if not self._typed:  # Between two faces, a space only parts them.
            self.action_toggle_tile()

    def action_cursor(self, step: int) -> None:
        self._enter_lone_face()
        super().action_cursor(step)

    def action_change_line(self) -> None:
        self._enter_lone_face()
        super().action_change_line()

    def action_way(self, step: int) -> None:
        self._enter_lone_face()
        super().action_way(step)

    def action_hint(self) -> None:
        if not self._enter_lone_face() or self.pick():
            super().action_hint()

    def toggle(self, tile: Tile) -> None:
        self._enter_lone_face()
        super().toggle(tile)

    @property
    def _dice(self) -> int:
        """How many faces complete the roll."""
        return 1 if self._has_one_die else self.game.dice_options[0]

    def _has_lone_face(self) -> bool:
        if len(self._typed.faces) != 1 or self._typed.begun:
            return False
        game = self.game
        return 1 in game.dice_options and self._typed.faces[0] in game.rules.dice_faces[0]

    def _enter_lone_face(self) -> bool:
        if is_lone := self._has_lone_face():
            self._enter()
        return is_lone

    def _after_typing(self) -> None:
        if len(self._typed.faces) == self._dice:
            self._enter()
        else:
            self.say("")

    def _enter(self) -> None:
        try:
            self.game.enter_roll(self._typed.faces)
        except stb.RollError as refusal:  # Each face is some die's, but they don't fit together.
            self._typed.clear()
            self.say(f"{wording.sentence(str(refusal))} Type the faces again.")
        else:
            self._last_typed = self._typed.faces
            self.after_persons_action()

    def after_action(self) -> None:
        self._typed.clear()
        self._has_one_die = False
        super().after_action()

    def draw(self) -> None:
        super().draw()
        self.query_one(FacePad).display = self._may_roll()
        self.ways.display = not self._may_roll()
        if self._typed or self._has_one_die:
            unknown = [None] * (self._dice - len(self._typed.faces))
            faces = [*self._typed.faces, *unknown]
            self.query_one(Dice).show(faces, is_spent=False, in_order=not self._typed)

    def _rolling_buttons(self) -> dict[str, bool]:
        return {"roll_one": super()._rolling_buttons()["roll_one"]}

    def _roll_prompt(self) -> str:
        if self._typed.begun:
            return f"Type the second digit of {self._typed.begun}_."
        if left := self._typed and self._dice - len(self._typed.faces):
            more = "the other face" if left == 1 else f"{left} more faces"
            alone = ", or press Enter if you threw one die" if self._has_lone_face() else ""
            return f"Type {more}{alone}."
        or_one = " or one" if 1 in self.game.dice_options else ""
        dice = "one die" if self._dice == 1 else f"{self._dice} dice{or_one}"
        if max(self._typed.keys.values()) > 9:  # Or "17" would be typed, and read as 1 and 7.
            keys = "two digits" if len(min(self._typed.keys)) == 2 else "one key"
            return f"Throw {dice}, and type {keys} a face, as shown."
        return f"Throw {dice}, and type {'its face' if self._dice == 1 else 'the faces'}."


class _RealDiceGamePage(RealDicePage, GamePage):
    pass


class _RealDiceVersusPage(RealDicePage, VersusPage):
    pass


def page_for(store: Store, seated: SeatedGame) -> SeatedPage:
    if isinstance(seated.game, stb.Game):
        return (_RealDiceGamePage if seated.has_real_dice else GamePage)(store, seated)
    return (_RealDiceVersusPage if seated.has_real_dice else VersusPage)(store, seated)
