"""Win chances under best play: of a pair of boards, of a position, and after each choice."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ..._base.blocks import Progress, check_options
from ..._base.errors import BoardError, GameError
from ..._base.public import shapes
from ..._players.hard import WinChance
from ..._rules.board import Board, check_board
from ..._rules.dice import Roll
from ..._rules.table import table_of
from .. import machine
from ..forms import Form, Miss, check_form, public_in_versus
from ..machine import NO_MOVE, Position
from .endgame import exact_shares, is_endgame
from .estimate import estimate_of
from .two_seats import Tables, solve_tables

_SMALL_BOARDS = 2**10


@public_in_versus
@dataclass(frozen=True)
class Solution:
    """A form solved for two seats who both play to win. `versus.solve` makes one.

    Attributes:
        form: The game that was solved.
        error_bound: No value is further than this from the truth: 1e-9 for `Canoga`, which is
            solved by repeated sweeps, and 1e-12, for rounding, in the other forms.
    """

    form: Form
    error_bound: float
    _tables: Tables = field(repr=False, compare=False)

    def value(
        self, mine: Board | None = None, theirs: Board | None = None, *, rival_ended: bool = False
    ) -> float:
        """The win chance of the seat about to roll, with a tie counting half.

        Args:
            mine: That seat's board, or the one board of `Shared`. Leave the boards out for the
                start of the game.
            theirs: The rival's board. A seat whose board is shut has won, and a shared board that
                is shut was shut by the rival.
            rival_ended: In `Freeze`, whether the rival's play has ended on its board.

        Returns:
            A chance from 0 to 1.

        Raises:
            BoardError: If a board is missing or spare, is of other rules, or both are shut.
            GameError: If `rival_ended` is given in a form in which no seat's play ends early.
        """
        form, name = self.form, self.form.title
        if rival_ended and form._miss is not Miss.ENDS:
            raise GameError(f"rival_ended is for Freeze: in {name}, both seats play to the end")
        if form._shares_board and theirs is not None:
            raise BoardError(f"{name} has one board for both seats: leave out the second")
        if not form._shares_board and (mine is None) != (theirs is None):
            raise BoardError(f"{name} has a board for each seat: give both, or neither")
        mine = form.rules.board() if mine is None else check_board(mine, form.rules)
        theirs = mine if theirs is None else check_board(theirs, form.rules)
        if mine.is_shut and theirs.is_shut and not form._shares_board:
            raise BoardError("both boards are shut, but the game ends as soon as one is")
        if mine.is_shut or theirs.is_shut:
            return float(not theirs.is_shut)
        return _rolling(self._tables, mine.mask, theirs.mask, bool(rival_ended))

    def to_dict(self) -> shapes.VersusSolutionDict:
        """What `stb versus FORM --json` prints."""
        return {
            "form": self.form.name,
            "rules": self.form.rules.to_dict(),
            "shares": [self.value(), 1 - self.value()],
            "error_bound": self.error_bound,
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return solve, (self.form,)


def solve(form: Form, *, progress: Progress | None = None) -> Solution:
    """Solve a form for two seats.

    Args:
        form: Such as `versus.Race(rules)`.
        progress: Called as `progress(done, total)` while the work goes on.

    Returns:
        The win chance in every position, under best play by both seats.

    Raises:
        LimitError: If the rules have too many rolls and moves.

    Example:
        >>> import stb_core as stb
        >>> from stb_core import versus
        >>> round(versus.solve(versus.Race(stb.Rules(9))).value(), 6)
        0.52914
    """
    check_options(None, progress)
    tables = solve_tables(check_form(form), progress)
    return Solution(form, tables.error_bound, tables)


solve.__module__ = "stb_core.versus"  # Pickles name it.


def cached_tables(form: Form, progress: Progress | None = None) -> Tables:
    """For a checked form. CPUs and hints share these."""
    place = (_few_large if form.rules.board_count > _SMALL_BOARDS else _many_small)(form)
    if not place:
        place[:] = [solve_tables(form, progress)]
    return place[0]


def _place(form: Form) -> list[Tables]:
    return []


_many_small, _few_large = lru_cache(maxsize=8)(_place), lru_cache(maxsize=1)(_place)


def _rolling(tables: Tables, mine: int, theirs: int, is_alone: bool) -> float:
    nodes = tables.links.nodes
    return _clipped(float(tables.win_chance(nodes[mine], nodes[theirs], is_alone)))


def _clipped(chance: float) -> float:
    return min(max(chance, 0.0), 1.0)


def win_chance(
    form: Form, position: Position, seat: int, progress: Progress | None = None
) -> WinChance:
    """A seat's expected share of first place, before the next roll."""
    boards, roller = position.boards, position.seat
    if position.winners:
        return WinChance(position.share(seat))
    if len(boards) == 2:
        tables = cached_tables(form, progress)
        chance = _rolling(tables, boards[roller], boards[1 - roller], bool(position.ended))
        return WinChance(chance if seat == roller else 1 - chance)
    if is_endgame(form, position):
        return WinChance(_clipped(exact_shares(form, position)[seat]))
    return WinChance(_clipped(estimate_of(form, len(boards)).shares(position)[seat]), True)


def win_chances_after(
    form: Form, position: Position, roll: Roll | None = None, progress: Progress | None = None
) -> dict[int, WinChance]:
    """The roller's win chance after each choice, in the machine's order.

    The choices are the numbers of dice or, given a roll, its moves, or NO_MOVE if it has none.
    """
    if roll is not None:
        moves = machine.moves(form, position, roll) or [NO_MOVE]
        return _after_moves(form, position, moves, progress)
    table = table_of(form.rules)
    throws = {
        dice: [
            (ways / table.all_ways, machine.moves(form, position, one) or [NO_MOVE])
            for one, ways in table.outcomes(dice)
        ]
        for dice in machine.throws(form, position)
    }
    every_move = {move: None for rolls in throws.values() for _, some in rolls for move in some}
    after = _after_moves(form, position, list(every_move), progress)
    return {
        dice: WinChance(
            min(sum(chance * max(map(after.__getitem__, some)) for chance, some in rolls), 1.0),
            any(after[move].is_estimate for _, some in rolls for move in some),
        )
        for dice, rolls in throws.items()
    }


def _after_moves(
    form: Form, position: Position, moves: list[int], progress: Progress | None
) -> dict[int, WinChance]:
    """Rival choices all get the same method, that of the position in which they are made."""
    seat, board = position.seat, position.boards[position.seat]
    if len(position.boards) > 2 and moves != [NO_MOVE]:
        if not is_endgame(form, position):
            chances = estimate_of(form, len(position.boards)).after_moves(position, moves)
            return {
                move: WinChance(1.0) if move == board else WinChance(_clipped(chance), True)
                for move, chance in zip(moves, chances, strict=True)
            }
        exact_shares(form, position)  # One solve then has all that follows.
    return {
        move: win_chance(form, machine.after(form, position, move), seat, progress)
        for move in moves
    }
