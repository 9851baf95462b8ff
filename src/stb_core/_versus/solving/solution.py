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
from .. import machine
from ..forms import Form, Miss, check_form, public_in_versus
from ..machine import NO_MOVE, Position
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
        GameError: If `form` is no form.
        LimitError: If the rules have too many rolls and moves.
        OptionError: If `progress` is no function.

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
    return min(max(float(tables.win_chance(nodes[mine], nodes[theirs], is_alone)), 0.0), 1.0)


def win_chance(
    form: Form, position: Position, seat: int, progress: Progress | None = None
) -> WinChance:
    """A seat's expected share of first place, before the next roll."""
    boards, roller = position.boards, position.seat
    if position.winners:
        return WinChance(position.share(seat))
    if len(boards) > 2:
        chance = estimate_of(form, len(boards)).win_chance(position, seat)
        return WinChance(min(max(chance, 0.0), 1.0), is_estimate=len(position.order) > 1)
    tables = cached_tables(form, progress)
    chance = _rolling(tables, boards[roller], boards[1 - roller], bool(position.ended))
    return WinChance(chance if seat == roller else 1 - chance)


def win_chances_after(
    form: Form, position: Position, roll: Roll | None = None, progress: Progress | None = None
) -> dict[int, WinChance]:
    """The roller's win chance after each choice, in the machine's order.

    The choices are the numbers of dice or, given a roll, its moves, or NO_MOVE if it has none.
    """

    def at(following: Position) -> WinChance:
        return win_chance(form, following, position.seat, progress)

    def throwing(dice: int) -> WinChance:
        throw = [(p, list(map(at, some))) for p, some in machine.throw_of(form, position, dice)]
        is_estimate = any(one.is_estimate for _, offered in throw for one in offered)
        return WinChance(min(sum(p * max(offered) for p, offered in throw), 1.0), is_estimate)

    if roll is None:
        return {dice: throwing(dice) for dice in machine.throws(form, position)}
    moves = machine.moves(form, position, roll) or [NO_MOVE]
    return {move: at(machine.after(form, position, move)) for move in moves}
