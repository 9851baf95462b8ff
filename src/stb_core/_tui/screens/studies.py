"""A pack of studies, each opened by solving the one before, and a study being played."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widget import Widget

import stb_core as stb

from .. import wording
from ..packs import named, place_of
from ..storage.store import Store
from ..thinking import think
from ..widgets.controls import KeyButton, letter
from ..widgets.notes import Notes
from .dialogs import HelpPage
from .page import Entry, ListPage
from .picking import PICKING_KEYS, PickingPage

_AIM = "In a study the rolls are known in advance: use them in order, and shut every tile."
_DAILY_NOTE = "The same study for everyone on this date. They get harder from Monday to Sunday."
_KEYS = {
    **PICKING_KEYS,
    "U, H": "undo a move; ask for a hint. ↑ and ↓ scroll its reason",
    "T, N": "restart; once the study is solved, go on to the next",
    "E": "settings: help with sums, and sound",
    "Esc, Q": "go back; quit. The study is saved after every move",
}


class StudyPage(PickingPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        letter("n", "next"),
        # The built-in and daily studies have one line of tiles, which leaves these keys free.
        Binding("up", "scroll_notes(-1)", show=False),
        Binding("down", "scroll_notes(1)", show=False),
        Binding("pageup", "scroll_notes(-5)", show=False),
        Binding("pagedown", "scroll_notes(5)", show=False),
    ]

    def __init__(self, store: Store, study: stb.Study) -> None:
        super().__init__(store, study.rules)
        self.study, self.attempt = study, store.attempt_at(study)
        self._is_saved, self._stored = True, store.stored_attempt(study)
        self._place = place_of(study)
        self._next = self._place.following if self._place else None
        self._reason: str | None = None
        """The latest hint's, until the position changes."""

    def body(self) -> Iterable[Widget]:
        buttons = [
            KeyButton("P", "Shut", "shut"),
            KeyButton("N", "Next study", "next"),
            KeyButton("U", "Undo", "undo"),
            KeyButton("H", "Hint", "hint"),
        ]
        return self.layout_with([Notes(), self.ways], buttons)

    def pick(self) -> stb.Pick | None:
        return None if self.attempt.is_over else self.attempt.pick(self.picked_labels)

    def play(self, move: stb.Move) -> None:
        if self._catch_up():
            return
        self.attempt.shut(move)
        if self.attempt.is_over:
            self.ring()
        self._after_action()

    def action_undo(self) -> None:
        if self._catch_up():
            return
        if self.attempt.played:
            self.attempt.undo()
            self._after_action()
        else:
            self.set_picked((), "There is nothing to undo.")

    def action_restart(self) -> None:
        if not self._catch_up():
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

    def action_scroll_notes(self, lines: int) -> None:
        self.query_one(Notes).scroller.scroll_relative(y=lines, animate=False, immediate=True)

    def action_help(self) -> None:
        rules = self.study.rules.replace(one_die="never")  # A study's rolls are of all the dice.
        self.app.push_screen(HelpPage(self.store, f"{_AIM}\n\n{rules.describe()}", _KEYS))

    def _after_action(self) -> None:
        self.workers.cancel_node(self)
        self._reason = None
        self._save()
        self.set_picked(())

    def _save(self) -> None:
        self._is_saved = self.store.save_attempt(self.attempt)
        self._stored = self.store.stored_attempt(self.study)

    def _catch_up(self) -> bool:
        """Take up the attempt where another window has left it, if one has played on."""
        stored = self.store.stored_attempt(self.study)
        if stored == self._stored:
            return False
        self.workers.cancel_node(self)
        self.attempt, self._stored, self._reason = self.store.attempt_at(self.study), stored, None
        self.set_picked((), "Another window has played on in this study. This is where it stands.")
        return True

    async def _give_hint(self) -> None:
        counted, picked_before = copy.copy(self.attempt), self.picked
        hint = await think(counted.hint)
        if self._catch_up():
            return
        self.attempt, self._reason = counted, hint.reason
        self._save()
        self.show_hint(hint.move, f"Hint: {hint}", picked_before)

    def draw(self) -> None:
        attempt, pick = self.attempt, self.pick()
        self.put("heading", self._heading())
        trouble = "" if self._is_saved else " · not saved"
        self.put("detail", f"Rules: {wording.study_rules_name(self.study)}{trouble}")
        self.box.border_title = Text(self.study.title or "")
        self.box.show(attempt.board, self.picked, has_cursor=pick is not None)
        self.show_equation(pick)
        self.put("rolls", self._rolls())
        self.query_one(Notes).show(self._reason or self.study.lesson or _DAILY_NOTE)
        move = pick.move if pick else None
        self.ways.show(attempt.moves, self.settings.ways, move, {})
        self.put("message", self.remark or self._prompt())
        enabled = {"undo": bool(attempt.played)}
        if not attempt.is_won:
            enabled |= {"shut": move is not None, "hint": True}
        elif self._next:
            enabled["next"] = True
        self.show_buttons(enabled, "undo" if attempt.is_lost else "shut" if move else "next")

    def _heading(self) -> str:
        if place := self._place:
            return f"{named(place.pack, 'study')} {place.number} of {place.pack_size}"
        return "Daily study"

    def _rolls(self) -> Text:
        now, line = len(self.attempt.played), Text()
        for index, roll in enumerate(self.study.rolls):
            text = wording.roll_text(roll, self.study.rules)
            if index == now:
                line.append(f"[{text}]", "bold #1c1205 on #ffb62e")
            else:
                line.append(text, "dim strike" if index < now else "bold")
            line.append("  ")
        return line

    def _prompt(self) -> str:
        attempt = self.attempt
        if attempt.is_won:
            last = "That's the last." if self._place else "There is a new one every day."
            return f"Solved! {'Press N for the next study.' if self._next else last}"
        if not attempt.rolls_left:
            return "The rolls have run out. Press U to undo, or T to restart."
        roll = wording.roll_text(attempt.rolls_left[0], self.study.rules)
        if attempt.is_lost:
            return f"No move for {roll}. Press U to undo, or T to restart."
        return f"Shut every tile with these rolls. Pick tiles for {roll}, then press P."


class StudiesPage(ListPage):
    def __init__(self, store: Store, pack: str) -> None:
        super().__init__(store)
        self._pack = pack

    def on_mount(self) -> None:
        self.put("heading", named(self._pack, "studies"))

    def entries(self) -> Iterable[Entry]:
        progress, studies = self.store.study_progress.load(), stb.builtin_studies(self._pack)
        self.put("detail", f"{len(progress.completed_in(self._pack))} of {len(studies)} solved")
        for number, study in enumerate(studies, start=1):
            caption = f"{number:>2}  {study.title}"
            if progress.is_unlocked(study):
                note = "✓ solved" if study.id in progress.completed else ""
                yield Entry(caption, note, partial(self._open, study))
            else:
                yield Entry(caption, "locked", None)

    def first_highlight(self, entries: tuple[Entry, ...]) -> int:
        return max(index for index, entry in enumerate(entries) if entry.choose)

    def _open(self, study: stb.Study) -> None:
        self.app.push_screen(StudyPage(self.store, study))
