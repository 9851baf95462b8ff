"""What every game has, whole turns or head to head: rolls, CPUs, hints, undo and saving."""

from __future__ import annotations

import asyncio
import copy
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

from textual.binding import BindingType
from textual.widget import Widget

import stb_core as stb

from .. import wording
from ..seated_game import FOLLOWER, AnyGame, SeatedGame
from ..storage.store import Store
from ..thinking import think, think_aloud
from ..widgets.controls import KeyButton, letter
from ..widgets.dice import Dice
from .dialogs import Confirm, HelpPage
from .picking import PICKING_KEYS, PickingPage
from .review import ReviewPage

_KEYS = {
    **PICKING_KEYS,
    "U, H": "undo; ask for a hint",
    "S": "skip through the computer's turns",
    "V": "after the game, review its luck and mistakes",
    "T, N": "restart with the same seed; start a new game",
    "E": "settings: help with sums, hints, pace and sound",
    "Esc, Q": "go to the menu; quit. The game is saved after every action",
}
_STEPS_AFTER_NEWS = 3  # A roll with no move, or the end of a whole turn, takes longer to read.


class Advice(NamedTuple):
    best: stb.Move | int
    text: str
    figures: dict[stb.Move, str]
    """To stand beside the listed ways, the best first."""

    @classmethod
    def of(cls, hint: stb.Hint[float, Any], assumed: str, tying: int = 0) -> Advice:
        """`tying` is how many seats lead, if a tie with them is the most to be had."""
        figures = {
            option.choice: wording.figure_text(option, tying)
            for option in hint.options
            if isinstance(option.choice, stb.Move)
        }
        return cls(hint.best, wording.hint_text(hint, assumed, tying), figures)

    @classmethod
    def by_rule_of_thumb(cls, best: stb.Move | int) -> Advice:
        return cls(best, wording.rule_of_thumb_text(best), {})


class SeatedPage(PickingPage):
    """Subclasses draw the boards, tell what has just happened, and work out the hints."""

    BINDINGS: ClassVar[list[BindingType]] = [
        letter("r", "roll"),
        letter("o", "roll_one"),
        letter("s", "skip"),
        letter("v", "review"),
        letter("n", "new_game", "New game"),
    ]
    ROLLING_KEYS: ClassVar[dict[str, str]] = {
        "R, O": "roll all the dice, or one die when that is allowed"
    }
    OWN_KEYS: ClassVar[dict[str, str]] = {}

    def __init__(self, store: Store, seated: SeatedGame) -> None:
        super().__init__(store, seated.game.rules)
        self.seated = seated
        self._figures: dict[stb.Move, str] = {}
        self._is_saved = True
        self._skipping = asyncio.Event()

    @property
    def game(self) -> AnyGame:
        return self.seated.game

    def rules_text(self) -> str:
        raise NotImplementedError

    def advice(self, seated: SeatedGame, progress: stb.Progress) -> Advice:
        """Counts a hint in the game. It runs in another thread, on a copy."""
        raise NotImplementedError

    def draw_boards(self) -> None:
        raise NotImplementedError

    def news(self, last: stb.Action) -> str:
        """What stands in place of the equation, if anything."""
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        buttons = [
            KeyButton("R", "Roll", "roll").add_class("rolls"),
            KeyButton("O", "One die", "roll_one").add_class("rolls"),
            KeyButton("P", "Shut", "shut"),
            KeyButton("S", "Skip", "skip"),
            KeyButton("V", "Review", "review"),
            KeyButton("N", "New game", "new_game"),
            KeyButton("U", "Undo", "undo"),
            KeyButton("H", "Hint", "hint"),
            KeyButton("G", "Give up", "give_up"),
        ]
        return self.layout_with(self.panels(), buttons)

    def panels(self) -> Iterable[Widget]:
        return Dice(self.game.rules), self.ways

    def on_mount(self) -> None:
        if self.game.is_over or self.seated in self.store.games.unsaved:  # An earlier save failed.
            self.save()

    def on_screen_resume(self) -> None:
        self._restart_thinking()

    def pick(self) -> stb.Pick | None:
        is_awaited = self.seated.awaits_person and self.game.current_roll
        return self.pick_so_far() if is_awaited else None

    def pick_so_far(self) -> stb.Pick:
        """The picked tiles against the roll, which may be a CPU's."""
        return self.game.pick(self.picked_labels)

    def play(self, move: stb.Move) -> None:
        self.game.shut(move)
        self.after_persons_action()

    def action_roll(self) -> None:
        if self._may_roll():
            self.game.roll()
            self.after_persons_action()
        elif self.pick():
            self.say("This roll stands: pick tiles for it, and press P.")

    def action_roll_one(self) -> None:
        if self._may_roll() and 1 in self.game.dice_options:
            self.game.roll(1)
            self.after_persons_action()
        elif self._may_roll():
            self.say("One die isn't allowed now: press R to roll, or ? for the rules.")

    def action_toggle_tile(self) -> None:
        """With no tiles to pick, Enter and Space do what comes next."""
        if self.pick():
            super().action_toggle_tile()
        elif self.game.is_over:
            self.action_review()
        elif self.seated.cpu_to_play:
            self.action_skip()
        elif len(self.game.dice_options) == 1:
            self.action_roll()

    def action_skip(self) -> None:
        self._skipping.set()

    def action_undo(self) -> None:
        if self.seated.can_undo:
            undone = self.seated.undo()
            self.after_persons_action()
            self.say(f"{wording.undo_text(self.game, undone)}\n{self.prompt()}")
        else:
            self.set_picked((), "There is nothing to undo.")

    def action_hint(self) -> None:
        if self._has_choice():
            self.say("Thinking…")
            self.start(self._give_hint)
        elif self._may_roll():
            self.say(f"There is nothing to decide yet. {self._roll_prompt()}")

    def action_restart(self) -> None:
        def restart() -> None:
            self.seated.restart()
            self.after_persons_action()

        if self.game.is_over:
            restart()
        elif self.game.actions:
            same = "" if self.seated.has_real_dice else ", with the same dice"
            self.app.push_screen(Confirm(f"Start this game again{same}?", restart))

    def action_new_game(self) -> None:
        def start() -> None:
            self.app.switch_screen(type(self)(self.store, self.seated.rematch()))

        is_kept = self.game.actions and not self.game.is_over
        kept = "\nThis one stays in the menu, under Continue." if is_kept else ""
        self.app.push_screen(Confirm(f"Start a new game?{kept}", start))

    def action_review(self) -> None:
        if self.game.is_over:
            self.app.push_screen(ReviewPage(self.store, self.seated))

    def action_help(self) -> None:
        rules = self.rules_text()
        if self.game.rules.rows == 2:
            rules += " In sums, 5f is the front 5 and 5b the back one."
        if self.game.rules.points:
            rules += " Such points are shown on the tile's lower edge."
        self.app.push_screen(HelpPage(self.store, rules, self.ROLLING_KEYS | self.OWN_KEYS | _KEYS))

    def _may_roll(self) -> bool:
        return self.seated.awaits_person and not self.game.current_roll

    def _has_choice(self) -> bool:
        game = self.game
        return self.seated.awaits_person and bool(game.moves or len(game.dice_options) > 1)

    def after_persons_action(self) -> None:
        self.after_action()
        self._restart_thinking()

    def after_action(self) -> None:
        self.save()
        if self.game.actions and self.game.actions[-1].ends_turn:
            self.ring()
        self._figures = {}
        self.set_picked(())

    def save(self) -> None:
        self._is_saved = self.store.save(self.seated)

    def _restart_thinking(self) -> None:
        """Drop what was being worked out for an earlier position, and let any CPUs play."""
        self.workers.cancel_node(self)
        self._skipping.clear()
        if self.seated.cpu_to_play and self.is_active:
            self.set_picked(())
            self.start(self._play_cpus)

    async def _settle_follower(self) -> None:
        """It keeps one level for a whole game."""
        if FOLLOWER in self.seated.cpus and self.seated.followed_level is None:
            job = partial(self.store.recent_games.load().level_for, self.seated)
            self.seated.followed_level = await think(job)

    async def _play_cpus(self) -> None:
        await self._settle_follower()
        while policy := self.seated.cpu_to_play:
            # A copy is thought on, so that an undo or a restart can't race with the thinking.
            ahead = copy.copy(self.game)
            steps = _STEPS_AFTER_NEWS if self._has_news() else 1
            action, _ = await asyncio.gather(self._step(ahead, policy), self._pause(steps))
            if action.move:
                self.pick_move(action.move)
                await self._pause(1)
            self.seated.game = ahead
            self.after_action()

    async def _step(self, game: AnyGame, policy: stb.Policy) -> stb.Action:
        try:
            return await think(partial(game.step, policy))
        except stb.StbError as refusal:  # Some rules can be played, but are too large to solve.
            name = game.players[game.seat]
            self.store.folder.tell(f"{name} plays by the high-tile rule of thumb: {refusal}.")
            return game.step(stb.HighTile())

    async def _pause(self, steps: int) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(steps * self.settings.seconds_a_step):
                await self._skipping.wait()

    async def _give_hint(self) -> None:
        await self._settle_follower()
        counted, picked_before = replace(self.seated, game=copy.copy(self.game)), self.picked
        job = partial(self.advice, counted)
        try:
            advice = await think_aloud(job, lambda done: self.say(f"Thinking…{done}"))
        except stb.StbError as refusal:
            self.say(f"There is no hint: {refusal}.")
            return
        self.seated.game = counted.game
        self.save()
        best, text, self._figures = advice
        self.show_hint(best if isinstance(best, stb.Move) else None, text, picked_before)

    def _has_news(self) -> bool:
        """Whether the last action was a roll with no move, or else ended a whole turn."""
        if not (actions := self.game.actions):
            return False
        return actions[-1].is_miss or (actions[-1].ends_turn and isinstance(self.game, stb.Game))

    def draw(self) -> None:
        game = self.game
        luck = " · real dice" if self.seated.has_real_dice else f" · seed {game.seed}"
        remark = ("" if self.seated.day else luck) if self._is_saved else " · not saved"
        self.put("heading", wording.game_title(self.seated))
        self.put("detail", wording.round_text(game) + remark)
        self.draw_boards()
        pick = self.pick_so_far() if game.current_roll else None
        self.show_equation(pick, self.news(game.actions[-1]) if game.actions else "")
        rolled = game.actions[-1].roll if game.actions else ()
        self.query_one(Dice).show(
            rolled or [None] * game.dice_options[0],
            is_spent=not (game.current_roll or self._has_news()),
        )
        moves, move = tuple(self._figures) or game.moves, pick.move if pick else None
        may_pick = self.pick() is not None
        self.ways.show(moves, self.settings.ways, move, self._figures, may_pick=may_pick)
        self.put("message", self.remark or self.prompt())
        self._draw_buttons(pick)

    def _draw_buttons(self, pick: stb.Pick | None) -> None:
        undo = {"undo": self.seated.can_undo}
        if self.game.is_over:
            self.show_buttons({"review": True, "new_game": True, **undo}, "review")
        elif self.seated.cpu_to_play:
            self.show_buttons({"skip": True, **undo}, None)
        else:
            may_shut = pick is not None and pick.is_legal
            enabled = self._rolling_buttons() | {"shut": may_shut, "hint": self._has_choice()}
            suggested = "shut" if may_shut else None if pick else "roll"
            self.show_buttons(enabled | undo | self.own_buttons(), suggested)

    def _rolling_buttons(self) -> dict[str, bool]:
        may_roll = self._may_roll()
        return {"roll": may_roll, "roll_one": may_roll and 1 in self.game.dice_options}

    def own_buttons(self) -> dict[str, bool]:
        """Those that only this kind of game offers a person."""
        return {}

    def prompt(self) -> str:
        game = self.game
        name = game.players[game.seat]
        if game.is_over:
            return wording.result_text(game)
        pick = self.pick_so_far() if game.current_roll else None
        if self.seated.cpu_to_play:
            move = pick and pick.move
            return f"{name} {wording.verb_of(move)}s {move}." if move else f"{name} is thinking…"
        if pick and game.current_roll:
            if pick.move:
                return f"Press P to {wording.verb_of(pick.move)}."
            if pick.reason:
                return wording.sentence(pick.reason)
            return (
                f"Pick tiles for {wording.roll_text(game.current_roll, game.rules)}, then press P."
            )
        has_passed = game.actions[-1].ends_turn if game.actions else not isinstance(game, stb.Game)
        up_next = f"Next up: {name}. " if has_passed and len(game.players) > 1 else ""
        return up_next + self._roll_prompt()

    def _roll_prompt(self) -> str:
        if len(options := self.game.dice_options) > 1:
            return f"Press R to roll {options[0]} dice, or O to roll one."
        return "Press R to roll."
