"""A study being played."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

import stb_core as stb

from .. import wording
from ..storage.store import Store
from ..thinking import think
from ..widgets.controls import KeyButton, letter
from .help import HelpPage
from .picking import PICKING_KEYS, PickingPage

_AIM = "In a study the rolls are known in advance: use them in order, and shut every tile."
_KEYS = {
    **PICKING_KEYS,
    "U, H": "undo a move; ask for a hint",
    "T, N": "restart; once the study is solved, go on to the next",
    "E": "settings: help with sums, and sound",
    "Esc, Q": "go back; quit. The study is saved after every move",
}


class StudyPage(PickingPage):
    BINDINGS: ClassVar[list[BindingType]] = [letter("n", "next")]

    def __init__(self, store: Store, study: stb.Study) -> None:
        super().__init__(store, study.rules)
        self.study, self.attempt = study, store.attempt_at(study)
        self._is_saved = True
        studies = stb.builtin_studies()
        self._number = studies.index(study) + 1
        self._next = studies[self._number] if self._number < len(studies) else None

    def body(self) -> Iterable[Widget]:
        notes = VerticalScroll(Static(id="rolls"), Static(id="lesson"), id="notes", can_focus=False)
        notes.border_title = "Rolls"
        buttons = [
            KeyButton("P", "Shut", "shut"),
            KeyButton("N", "Next study", "next"),
            KeyButton("U", "Undo", "undo"),
            KeyButton("H", "Hint", "hint"),
        ]
        return self.layout_with([notes, self.ways], buttons)

    def pick(self) -> stb.Pick | None:
        return None if self.attempt.is_over else self.attempt.pick(self.picked_labels)

    def play(self, move: stb.Move) -> None:
        self.attempt.shut(move)
        if self.attempt.is_over:
            self.ring()
        self._after_action()

    def action_undo(self) -> None:
        if self.attempt.played:
            self.attempt.undo()
            self._after_action()
        else:
            self.set_picked((), "There is nothing to undo.")

    def action_restart(self) -> None:
        self.attempt.restart()
        self._after_action()

    def action_hint(self) -> None:
        if not self.attempt.is_won and self.attempt.hints_left != 0:
            self.say("Thinking…")
            self.start(self._give_hint)

    def action_toggle_tile(self) -> None:
        if self.attempt.is_won:
            self.action_next()
        else:
            super().action_toggle_tile()

    def action_next(self) -> None:
        if self.attempt.is_won and self._next and self.is_active:
            self.app.switch_screen(StudyPage(self.store, self._next))

    def action_help(self) -> None:
        rules = self.study.rules.replace(one_die="never")  # A study's rolls are of all the dice.
        self.app.push_screen(HelpPage(self.store, f"{_AIM}\n\n{rules.describe()}", _KEYS))

    def _after_action(self) -> None:
        self.workers.cancel_node(self)
        self._is_saved = self.store.save_attempt(self.attempt)
        self.set_picked(())

    async def _give_hint(self) -> None:
        counted, picked_before = copy.copy(self.attempt), self.picked
        hint = await think(counted.hint)
        self.attempt = counted
        self._is_saved = self.store.save_attempt(counted)
        self.show_hint(hint.move, f"Hint: {hint}", picked_before)

    def draw(self) -> None:
        attempt, pick = self.attempt, self.pick()
        self.put("heading", f"Study {self._number} of {len(stb.builtin_studies())}")
        trouble = "" if self._is_saved else " · not saved"
        self.put("detail", f"Rules: {wording.rules_name(self.study.rules)}{trouble}")
        self.box.border_title = Text(self.study.title or "")
        self.box.show(attempt.board, self.picked, has_cursor=pick is not None)
        self.show_equation(pick)
        self.put("rolls", self._rolls())
        self.put("lesson", self.study.lesson or "")
        move = pick.move if pick else None
        self.ways.show(attempt.moves, self.settings.ways, move, {})
        self.put("message", self.remark or self._prompt())
        enabled = {"undo": bool(attempt.played)}
        if not attempt.is_won:
            enabled |= {"shut": move is not None, "hint": True}
        elif self._next:
            enabled["next"] = True
        self.show_buttons(enabled, "undo" if attempt.is_lost else "shut" if move else "next")

    def _rolls(self) -> Text:
        now, line = len(self.attempt.played), Text()
        for index, roll in enumerate(self.study.rolls):
            if index == now:
                line.append(
                    f"[{wording.roll_text(roll, self.study.rules)}]", "bold #1c1205 on #ffb62e"
                )
            else:
                line.append(
                    wording.roll_text(roll, self.study.rules),
                    "dim strike" if index < now else "bold",
                )
            line.append("  ")
        return line

    def _prompt(self) -> str:
        attempt = self.attempt
        if attempt.is_won:
            return "Solved! " + (
                "Press N for the next study." if self._next else "That's the last."
            )
        if not attempt.rolls_left:
            return "The rolls have run out. Press U to undo, or T to restart."
        roll = wording.roll_text(attempt.rolls_left[0], self.study.rules)
        if attempt.is_lost:
            return f"No move for {roll}. Press U to undo, or T to restart."
        return f"Shut every tile with these rolls. Pick tiles for {roll}, then press P."
