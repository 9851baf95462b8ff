"""The head-to-head machine, over the turn machine's moves. Whatever plays a form steps it.

A move is an int: the mask of the tiles that it shuts, or minus the mask of those that it reopens.
A roll with no move is answered with NO_MOVE.
"""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from .._rules import turn
from .._rules.dice import Roll
from .._rules.labels import numbers_of
from .._rules.table import table_of
from .forms import Form, Miss

NO_MOVE = 0


class Position(NamedTuple):
    boards: tuple[int, ...]
    """Each seat's open tiles. A shared board stands here once for each seat."""
    seat: int = 0
    """Whose roll it is."""
    ended: frozenset[int] = frozenset()
    """The seats whose play has ended."""
    winners: tuple[int, ...] = ()
    """The seats that share first place: none until the game is over."""

    @property
    def order(self) -> list[int]:
        """The seats that still play, from the one whose roll it is."""
        seats = len(self.boards)
        in_turn = ((self.seat + later) % seats for later in range(seats))
        return [seat for seat in in_turn if seat not in self.ended]

    def share(self, seat: int) -> float:
        """A seat's share of first place, once the game is over."""
        return (seat in self.winners) / len(self.winners)


Throw: TypeAlias = list[tuple[float, list[Position]]]
"""The chance of each outcome, and the positions that it offers."""


def start(form: Form, seats: int = 2) -> Position:
    return position_of(form, (table_of(form.rules).full,) * seats)


def position_of(
    form: Form, boards: tuple[int, ...], seat: int = 0, ended: frozenset[int] = frozenset()
) -> Position:
    """The position with these boards, none of them shut. It is over if no seat can move again."""
    position = Position(boards, seat, ended)
    if form._miss is Miss.PASSES:
        goes_on = any(live_throws(form, position._replace(seat=one)) for one in position.order)
    else:
        goes_on = len(ended) < len(boards)
    if goes_on:
        return position
    scores = list(map(table_of(form.rules).score, boards))
    lowest = tuple(one for one, score in enumerate(scores) if score == min(scores))
    return position._replace(winners=lowest)


def throws(form: Form, position: Position) -> tuple[int, ...]:
    """The numbers of dice that may be thrown, all of them first."""
    allowed = turn.throws(table_of(form.rules), position.boards[position.seat])
    return (form._must_try and len(allowed) > 1 and live_throws(form, position)) or allowed


def live_throws(form: Form, position: Position) -> tuple[int, ...]:
    """Those of the board's throws in which some roll has a move."""
    table = table_of(form.rules)
    return tuple(
        dice
        for dice in turn.throws(table, position.boards[position.seat])
        if any(moves(form, position, roll) for roll, _ in table.outcomes(dice))
    )


def moves(form: Form, position: Position, roll: Roll) -> list[int]:
    """The legal moves: those that shut and then those that reopen, each in canonical order."""
    table = table_of(form.rules)
    legal = turn.moves(table, position.boards[position.seat], roll)
    if form._reopens:
        legal += [-move for move in turn.moves(table, rival_shut(form, position), roll)]
    return legal


def rival_shut(form: Form, position: Position) -> int:
    """The rival's shut tiles. Seen as a board, its moves are the ways to reopen."""
    return table_of(form.rules).full ^ position.boards[1 - position.seat]


def wins(form: Form, position: Position, move: int) -> bool:
    """Whether a legal move wins at once."""
    return move == position.boards[position.seat] or -move == rival_shut(form, position)


def after(form: Form, position: Position, move: int) -> Position:
    """What follows a legal move, or NO_MOVE."""
    boards, seat, ended = list(position.boards), position.seat, position.ended
    order = position.order
    following = order[1 % len(order)]
    if move == NO_MOVE:
        if form._miss is Miss.LOSES:
            return position._replace(winners=(following,))
        if form._miss is Miss.PASSES:
            return position._replace(seat=following)
        return position_of(form, position.boards, following, ended | {seat})
    boards[seat if move > 0 else following] -= move
    if form._shares_board:
        boards = [boards[seat]] * len(boards)
    if wins(form, position, move):
        return position._replace(boards=tuple(boards), winners=(seat,))
    return position_of(form, tuple(boards), seat if form._keeps_dice else following, ended)


def throw_of(form: Form, position: Position, dice: int) -> Throw:
    table, throw = table_of(form.rules), []
    for roll, ways in table.outcomes(dice):
        offered = [after(form, position, move) for move in moves(form, position, roll) or [NO_MOVE]]
        throw.append((ways / table.all_ways, offered))
    return throw


def points(form: Form, position: Position, last_move: int) -> tuple[int, ...]:
    """In Canoga, a sole winner scores the rival's open total or, by reopening, its own shut one."""
    table, scored = table_of(form.rules), [0, 0]
    if len(position.winners) == 1:
        (winner,) = position.winners
        mine, theirs = position.boards[winner], position.boards[1 - winner]
        by_reopening = last_move < 0 and theirs == table.full and winner == position.seat
        scored[winner] = sum(numbers_of(table, table.full ^ mine if by_reopening else theirs))
    return tuple(scored)
