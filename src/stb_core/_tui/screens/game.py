"""A game being played."""

from __future__ import annotations

import asyncio
import copy
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.widget import Widget

import stb_core as stb

from .. import wording
from ..seated_game import FOLLOWER, SeatedGame
from ..storage.best_scores import Category
from ..storage.store import Store
from ..thinking import think, think_aloud
from ..widgets.controls import KeyButton, letter
from ..widgets.dice import Dice
from ..widgets.scores import Scores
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
_LONGEST_TITLE = 58  # Leaves room for the lives.
_STEPS_AFTER_NEWS = 3  # The end of a turn, or a life spent, takes longer to read.


class GamePage(PickingPage):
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

    def __init__(self, store: Store, seated: SeatedGame) -> None:
        super().__init__(store, seated.game.rules)
        self.seated = seated
        self._best_scores = store.best_scores.load()
        self._figures: dict[stb.Move, str] = {}
        self._is_saved, self._is_new_best = True, False
        self._skipping = asyncio.Event()

    @property
    def game(self) -> stb.Game:
        return self.seated.game

    def body(self) -> Iterable[Widget]:
        buttons = [
            KeyButton("R", "Roll", "roll"),
            KeyButton("O", "One die", "roll_one"),
            KeyButton("P", "Shut", "shut"),
            KeyButton("S", "Skip", "skip"),
            KeyButton("V", "Review", "review"),
            KeyButton("N", "New game", "new_game"),
            KeyButton("U", "Undo", "undo"),
            KeyButton("H", "Hint", "hint"),
        ]
        return self.layout_with(self.panels(), buttons)

    def panels(self) -> Iterable[Widget]:
        return Dice(self.game.rules), self.ways, Scores()

    def on_mount(self) -> None:
        if self.game.is_over or self.seated in self.store.games.unsaved:  # An earlier save failed.
            self._save()

    def on_screen_resume(self) -> None:
        self._restart_thinking()

    def pick(self) -> stb.Pick | None:
        is_awaited = self.seated.awaits_person and self.game.current_roll
        return self.game.pick(self.picked_labels) if is_awaited else None

    def play(self, move: stb.Move) -> None:
        self.game.shut(move)
        self._after_persons_action()

    def action_roll(self) -> None:
        if self._may_roll():
            self.game.roll()
            self._after_persons_action()
        elif self.pick():
            self.say("This roll stands: pick tiles for it, and press P.")

    def action_roll_one(self) -> None:
        if self._may_roll() and 1 in self.game.board.dice_options:
            self.game.roll(1)
            self._after_persons_action()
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
        elif len(self.game.board.dice_options) == 1:
            self.action_roll()

    def action_skip(self) -> None:
        self._skipping.set()

    def action_undo(self) -> None:
        if self.seated.can_undo:
            self.seated.undo()
            self._after_persons_action()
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
            self._after_persons_action()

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
        rules = f"{self.game.rules.describe()} {wording.length_text(self.game)}"
        if self.game.rules.rows == 2:
            rules += " In sums, 5f is the front 5 and 5b the back one."
        if self.game.rules.points:
            rules += " Such points are shown on the tile's lower edge."
        self.app.push_screen(HelpPage(self.store, rules, self.ROLLING_KEYS | _KEYS))

    def _may_roll(self) -> bool:
        return self.seated.awaits_person and not self.game.current_roll

    def _has_choice(self) -> bool:
        game = self.game
        return self.seated.awaits_person and bool(game.moves or len(game.board.dice_options) > 1)

    def _after_persons_action(self) -> None:
        self._after_action()
        self._restart_thinking()

    def _after_action(self) -> None:
        if self.game.is_over:
            self._is_new_best = self._best_scores.is_improved_by(self.seated)
        self._save()
        if self._ended_turn():
            self.ring()
        self._figures = {}
        self.set_picked(())

    def _save(self) -> None:
        self._is_saved = self.store.save(self.seated)
        if self.game.is_over:
            self._best_scores = self.store.best_scores.load()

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
            steps = _STEPS_AFTER_NEWS if self._ended_turn() or self._missed() else 1
            action, _ = await asyncio.gather(self._step(ahead, policy), self._pause(steps))
            if action.move:
                self.pick_move(action.move)
                await self._pause(1)
            self.seated.game = ahead
            self._after_action()

    async def _step(self, game: stb.Game, policy: stb.Policy) -> stb.Action:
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
        counted, picked_before = copy.copy(self.game), self.picked
        rule_of_thumb = stb.HighTile() if self.settings.hints == "high-tile" else None
        # A rule of thumb shows no figures, so it needn't wait for the rivals to be worked out.
        rivals = None if rule_of_thumb else self.seated.cpu_policies
        job = partial(counted.hint, policy=rule_of_thumb, rivals=rivals)
        try:
            hint = await think_aloud(job, lambda done: self.say(f"Thinking…{done}"))
        except stb.StbError as refusal:
            self.say(f"There is no hint: {refusal}.")
            return
        self.seated.game = counted
        self._save()
        best = hint.best
        if rule_of_thumb:
            remark = wording.rule_of_thumb_text(best)
        else:
            remark = wording.hint_text(hint.options[0], self.seated, hint.reason)
            self._figures = {
                option.choice: wording.figure_text(option)
                for option in hint.options
                if isinstance(option.choice, stb.Move)
            }
        self.show_hint(best if isinstance(best, stb.Move) else None, remark, picked_before)

    def _ended_turn(self) -> stb.Action | None:
        """The last action, if it ended a turn. That turn stays on show until the next roll."""
        actions = self.game.actions
        return actions[-1] if actions and actions[-1].ends_turn else None

    def _missed(self) -> stb.Action | None:
        """The last action, if it was a roll with no move after which the turn goes on."""
        actions = self.game.actions
        return actions[-1] if actions and actions[-1].spends_life else None

    def _has_earned_life(self) -> bool:
        """Whether the roll that awaits its move has earned a life, which the board can't show."""
        return bool(self.game.current_roll) and self.game.actions[-1].earns_life

    def draw(self) -> None:
        game, ended, missed = self.game, self._ended_turn(), self._missed()
        pick = game.pick(self.picked_labels) if game.current_roll else None
        luck = " · real dice" if self.seated.has_real_dice else f" · seed {game.seed}"
        remark = ("" if game.day else luck) if self._is_saved else " · not saved"
        self.put("heading", wording.game_title(game))
        self.put("detail", wording.round_text(game) + remark)
        self.box.border_subtitle = "" if ended else self._target()
        board = ended.after if ended else game.board
        title = Text(game.players[ended.seat if ended else game.seat])
        if game.rules.has_lives:
            title.truncate(_LONGEST_TITLE, overflow="ellipsis")
            title.append(f" · {wording.lives_text(board.lives + self._has_earned_life())}")
        self.box.border_title = title
        may_pick = self.pick() is not None
        self.box.show(board, self.picked, has_cursor=may_pick)
        self.show_equation(pick)
        if ended:
            self.put("equation", wording.turn_end_text(game, ended))
        elif missed:
            self.put("equation", wording.life_spent_text(game, missed))
        self._draw_dice(is_spent=not (game.current_roll or ended or missed))
        moves = tuple(self._figures) or game.moves
        move = pick.move if pick else None
        self.ways.show(moves, self.settings.ways, move, self._figures, may_pick=may_pick)
        self.query_one(Scores).show(game)
        self.put("message", self.remark or self._prompt())
        self._draw_buttons(pick)

    def _draw_dice(self, *, is_spent: bool) -> None:
        game = self.game
        faces = game.actions[-1].roll if game.actions else [None] * game.board.dice_options[0]
        self.query_one(Dice).show(faces, is_spent=is_spent)

    def _draw_buttons(self, pick: stb.Pick | None) -> None:
        undo = {"undo": self.seated.can_undo}
        if self.game.is_over:
            self.show_buttons({"review": True, "new_game": True, **undo}, "review")
        elif self.seated.cpu_to_play:
            self.show_buttons({"skip": True, **undo}, None)
        else:
            may_shut = pick is not None and pick.is_legal
            enabled = self._rolling_buttons() | {"shut": may_shut, "hint": self._has_choice()}
            self.show_buttons(enabled | undo, "shut" if may_shut else None if pick else "roll")

    def _rolling_buttons(self) -> dict[str, bool]:
        may_roll = self._may_roll()
        return {"roll": may_roll, "roll_one": may_roll and 1 in self.game.board.dice_options}

    def _target(self) -> str:
        standings = self.game.standings
        if standings and standings.score_to_beat is not None:
            return wording.target_text(standings.score_to_beat)
        best = self._best_scores.total_in(Category.of(self.seated, self.game.seat))
        return f"Best total: {best}" if best is not None and len(self.game.players) == 1 else ""

    def _prompt(self) -> str:
        game = self.game
        name = game.players[game.seat]
        if game.is_over:
            return wording.result_text(game) + (" A new best score!" if self._is_new_best else "")
        earned = "A life earned! " if self._has_earned_life() else ""
        if self.seated.cpu_to_play:
            move = game.pick(self.picked_labels).move if self.picked else None
            return earned + (f"{name} shuts {move}." if move else f"{name} is thinking…")
        if roll := game.current_roll:
            pick = game.pick(self.picked_labels)
            if pick.is_legal:
                return "Press P to shut."
            if pick.reason:
                return wording.sentence(pick.reason)
            return f"{earned}Pick tiles for {wording.roll_text(roll, game.rules)}, then press P."
        up_next = f"Next up: {name}. " if self._ended_turn() and len(game.players) > 1 else ""
        return up_next + self._roll_prompt()

    def _roll_prompt(self) -> str:
        if len(options := self.game.board.dice_options) > 1:
            return f"Press R to roll {options[0]} dice, or O to roll one."
        return "Press R to roll."
