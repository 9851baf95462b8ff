"""Every choice of a position, ranked by its win chance."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from .._base.blocks import Progress, check_options
from .._base.public import shapes
from .._players import hints
from .._players.hard import WinChance
from .._players.hints import Option, advise, doing_text, win_text
from .._players.reasons import Reason
from .._rules.board import Board, Move, RollLike, board_at, check_dice
from .._rules.dice import Roll
from .._rules.table import table_of
from . import machine
from .forms import Form, check_form, public_in_versus
from .machine import NO_MOVE, Position
from .reasons import next_roll, next_roller, reason_for
from .seats import hard_ranking
from .solving.solution import win_chance, win_chances_after
from .values import check_move, check_position, move_of


@public_in_versus
@dataclass(frozen=True, repr=False)
class Hint(hints.Hint[float, Any]):
    """A `stb.Hint` for a head-to-head position. Its options are ranked by `win_chance`.

    An option's `expected_score` and `shut_chance` are those of the seat's board, if it were played
    on alone. Its `survival_chance` is that of the next roll on that board, which in `Shared` is the
    rival's after a move.

    Attributes:
        form: The game.
        boards: Each seat's board. In `Shared` they are the same.
        seat: The seat to play.
        ended: In `Freeze`, the seats whose play has ended.
        win_chance: The seat's win chance if it makes the best choice, or has none.
    """

    form: Form = field(kw_only=True)
    boards: tuple[Board, ...] = field(kw_only=True, repr=False)
    seat: int = field(kw_only=True)
    ended: tuple[int, ...] = field(kw_only=True, repr=False)
    win_chance: WinChance = field(kw_only=True)

    def to_dict(self) -> shapes.VersusHintDict:
        """What `stb versus --json` prints for a position."""
        return {
            **super().to_dict(),
            "form": self.form.name,
            "boards": [{"open": list(board.tiles), "mask": board.mask} for board in self.boards],
            "seat": self.seat,
            "ended": list(self.ended),
            "win_chance": hints.win_dict(self.win_chance),
        }

    @property
    def _position(self) -> Position:
        return Position(tuple(one.mask for one in self.boards), self.seat, frozenset(self.ended))

    def _checked(self, board: Board, choice: Any) -> Move | int:
        if self.roll is None:
            return check_dice(board, choice, machine.throws(self.form, self._position))
        return check_move(self.form, self._position, self.roll, choice, False)

    def _against(self, other: Option[float]) -> Reason:
        return reason_for(self.form, self._position, self.options[0], other)

    def __str__(self) -> str:
        wins = ((one.choice, one.win_chance) for one in self.options)
        lines = [f"{doing_text(one)}: {win_text(win)}" for one, win in wins if win is not None]
        return "\n".join(lines) or f"There is no move: {win_text(self.win_chance)}."


def hint(
    form: Form,
    boards: Board | Iterable[Board] | None = None,
    roll: RollLike | None = None,
    *,
    seat: int = 0,
    ended: Iterable[int] = (),
    progress: Progress | None = None,
) -> Hint:
    """Rank the moves for a roll or, without one, the numbers of dice, by their win chances.

    Every seat is taken to play to win. With three or four seats, the chances are estimates, and
    say so, until one seat is left to play.

    Args:
        form: Such as `versus.Race(rules)`.
        boards: Each seat's board, or the one board of `Shared`. By default, two seats start a game.
        roll: The faces, or their total; None to ask how many dice to throw.
        seat: The seat to play, from 0.
        ended: In `Freeze`, the seats whose play has ended.
        progress: Called with `(done, total)` as the work goes on.

    Returns:
        The choices, best first. The first is the one that Hard makes.

    Raises:
        BoardError: If a board is missing, shut or of other rules.
        GameError: If `form` is no form, or doesn't have these seats.
        RollError: If the dice can't make the roll.
        LimitError: If the rules have too many rolls and moves.

    Example:
        >>> from stb_core import versus
        >>> rules = stb.Rules(9)
        >>> boards = [rules.board([1, 2, 3, 4]), rules.board([3])]
        >>> print(versus.hint(versus.Race(rules), boards, roll=(2, 3)).best)
        4+1
    """
    position = check_position(check_form(form), boards, seat, ended)
    checked = None if roll is None else table_of(form.rules).check_roll(roll)
    check_options(None, progress)
    return hint_at(form, position, checked, progress)


def hint_at(
    form: Form, position: Position, roll: Roll | None, progress: Progress | None = None
) -> Hint:
    """A hint for checked arguments."""
    boards, seat = tuple(board_at(form.rules, mask) for mask in position.boards), position.seat
    if position.winners:
        chances = {NO_MOVE: win_chance(form, position, seat)}
    else:
        chances = win_chances_after(form, position, roll, progress)
    ranking = hard_ranking(form, position, roll, chances)
    options = tuple(
        _option(form, position, choice if roll is None else move_of(form, choice), chances[choice])
        for choice in ranking
        if choice != NO_MOVE
    )
    return Hint(
        options, "win", boards[seat], roll, form=form, boards=boards, seat=seat,
        ended=tuple(sorted(position.ended)), win_chance=chances[ranking[0]],
    )  # fmt: skip


def figures_alone(board: Board, dice: int | None = None) -> tuple[float, float]:
    """The expected score and the chance to shut, with this throw or else with the best for each."""
    options = advise(board, None, None, None).options
    throws = [one for one in options if dice in (None, one.choice)]
    return (
        min((one.expected_score for one in throws), default=0.0),
        max((one.shut_chance for one in throws), default=1.0),
    )


def _option(form: Form, position: Position, choice: Move | int, chance: WinChance) -> Option[float]:
    at = next_roller(form, position, choice)
    board = board_at(form.rules, at.boards[position.seat])
    dice = None if isinstance(choice, Move) else choice
    survival = None
    if not at.winners:
        throws = [dice] if dice else machine.throws(form, at)
        survival = (
            max(next_roll(form, at, one)[1] for one in throws) / table_of(form.rules).all_ways
        )
    return Option(choice, chance, *figures_alone(board, dice), chance, survival)
