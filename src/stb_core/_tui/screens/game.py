"""A game of whole turns, one after another."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.widget import Widget

import stb_core as stb

from .. import wording
from ..seated_game import SeatedGame
from ..storage.best_scores import Category
from ..storage.store import Store
from ..widgets.controls import letter
from ..widgets.scores import Scores
from .dialogs import Confirm
from .seated import Advice, SeatedPage

_LONGEST_TITLE = 58  # Leaves room for the lives.


class GamePage(SeatedPage):
    BINDINGS: ClassVar[list[BindingType]] = [letter("g", "give_up")]
    OWN_KEYS: ClassVar[dict[str, str]] = {"G": "give up the turn, and score the open tiles"}

    def __init__(self, store: Store, seated: SeatedGame) -> None:
        super().__init__(store, seated)
        self._best_scores = store.best_scores.load()
        self._is_new_best = False

    @property
    def game(self) -> stb.Game:
        assert isinstance(self.seated.game, stb.Game)
        return self.seated.game

    def panels(self) -> Iterable[Widget]:
        return *super().panels(), Scores()

    def action_give_up(self) -> None:
        def give_up() -> None:
            self.game.give_up()
            self.after_persons_action()

        if self.seated.awaits_person:
            self.app.push_screen(Confirm(wording.give_up_question(self.game), give_up))

    def rules_text(self) -> str:
        return f"{self.game.rules.describe()} {wording.length_text(self.game)}"

    def advice(self, seated: SeatedGame, progress: stb.Progress) -> Advice:
        game = seated.game
        assert isinstance(game, stb.Game)
        if self.settings.hints == "high-tile":
            # It shows no figures, so it needn't wait for the rivals to be worked out.
            return Advice.by_rule_of_thumb(game.hint(policy=stb.HighTile(), progress=progress).best)
        hint = game.hint(rivals=seated.cpu_policies, progress=progress)
        return Advice.of(hint, _assumption(seated, game), _seats_to_tie_with(game))

    def after_action(self) -> None:
        if self.game.is_over:
            self._is_new_best = self._best_scores.is_improved_by(self.seated)
        super().after_action()

    def save(self) -> None:
        super().save()
        if self.game.is_over:
            self._best_scores = self.store.best_scores.load()

    def draw_boards(self) -> None:
        """A turn that has ended stays on show until the next roll."""
        game = self.game
        ended = game.actions[-1] if game.actions and game.actions[-1].ends_turn else None
        self.box.border_subtitle = "" if ended else self._target()
        board = ended.after if ended else game.board
        title = Text(game.players[ended.seat if ended else game.seat])
        if game.rules.has_lives:
            title.truncate(_LONGEST_TITLE, overflow="ellipsis")
            title.append(f" · {wording.lives_text(board.lives + self._has_earned_life())}")
        self.box.border_title = title
        self.box.show(board, self.picked, has_cursor=self.pick() is not None)
        self.query_one(Scores).show(game)

    def news(self, last: stb.Action) -> str:
        if last.ends_turn:
            return wording.turn_end_text(self.game, last)
        return wording.life_spent_text(self.game, last) if last.spends_life else ""

    def own_buttons(self) -> dict[str, bool]:
        return {"give_up": True}

    def prompt(self) -> str:
        if self.game.is_over:
            return super().prompt() + " A new best score!" * self._is_new_best
        is_fresh = self._has_earned_life() and (self.seated.cpu_to_play or not self.picked)
        earned = "A life earned! " if is_fresh else ""
        return earned + wording.round_end_text(self.game) + super().prompt()

    def _has_earned_life(self) -> bool:
        """Whether the roll that awaits its move has earned a life, which the board can't show."""
        return bool(self.game.current_roll) and self.game.actions[-1].earns_life

    def _target(self) -> str:
        standings = self.game.standings
        if standings and standings.score_to_beat is not None:
            return wording.target_text(standings.score_to_beat)
        best = self._best_scores.total_in(Category.of(self.seated, self.game.seat))
        return f"Best total: {best}" if best is not None and len(self.game.players) == 1 else ""


def _assumption(seated: SeatedGame, game: stb.Game) -> str:
    """How the rivals that still have turns to come are taken to play."""
    standings = game.standings
    assert standings is not None
    to_come = [
        seat
        for seat in standings.rivals
        if seat not in standings.out and (seat > standings.seat or standings.rounds_left != 0)
    ]
    return wording.assumption_text(seated, to_come) + " A tie counts half." * seated.may_tie


def _seats_to_tie_with(game: stb.Game) -> int:
    """In the game's last turn, how many seats lead if a tie with them is the most to be had."""
    *rivals, own = game.totals
    is_last_round = game.round + 1 == game.rounds
    if isinstance(game.ending, stb.UntilTotal):
        is_last_round = max(game.totals) >= game.ending.total
    if not (is_last_round and rivals and game.seat == len(rivals) and own <= min(rivals)):
        return 0
    winning = max(min(rivals) - own - 1, 0 if game.rules.instant_win else -1)
    can_win = winning >= 0 and (
        stb.hint(game.board, game.current_roll, stb.AtMost(winning)).options[0].value > 0
    )
    return 0 if can_win else rivals.count(min(rivals))
