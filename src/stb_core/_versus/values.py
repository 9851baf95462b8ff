"""A caller's boards and moves, turned into the machine's ints and back."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from .._base.checks import items_of, whole_number
from .._base.codes import refusal
from .._base.errors import BoardError, GameError, MoveError
from .._base.limits import MAX_SEATS
from .._base.public import shapes
from .._rules.board import Board, Move, Pick, Tiles, board_at, check_board
from .._rules.dice import Roll
from . import machine
from .forms import Form, Miss, check_seats, public_in_versus
from .machine import Position


@public_in_versus
class Reopening(Move):
    """A move of `Canoga` that reopens some of the rival's shut tiles. It equals no plain `Move`."""

    __slots__ = ()
    _verb = "reopen"

    def to_dict(self) -> shapes.MoveDict:
        """The tiles and the mask, ready for JSON."""
        return {**super().to_dict(), "reopens": True}


def move_of(form: Form, move: int) -> Move:
    return (Move if move > 0 else Reopening)._unchecked(form.rules, abs(move))


def signed(move: Move) -> int:
    return -move.mask if isinstance(move, Reopening) else move.mask


def check_position(
    form: Form, boards: Board | Iterable[Board] | None, seat: object, ended: Iterable[int]
) -> Position:
    """A position in which the game may still go on. Without boards, it is the start."""
    if boards is None:
        boards = [form.rules.board()] * (1 if form._shares_board else 2)
    given = [boards] if isinstance(boards, Board) else boards
    masks = [
        check_board(board, form.rules).mask
        for board in items_of(given, "boards", BoardError, MAX_SEATS)
    ]
    if form._shares_board:
        if len(set(masks)) != 1 or len(masks) > 2:
            raise BoardError(f"{form.title} has one board for both seats: give only that one")
        masks = masks[:1] * 2
    elif len(masks) < 2:
        raise BoardError(f"{form.title} has a board for each seat: give the rival's too")
    last = check_seats(form, len(masks)) - 1
    if not all(masks):
        raise BoardError("a board is shut, so the game is over: give boards with open tiles")
    roller = whole_number(seat, "seat", GameError, 0, last)
    out = frozenset(
        whole_number(one, "an ended seat", GameError, 0, last)
        for one in items_of(ended, "ended", GameError, MAX_SEATS)
    )
    if out and form._miss is not Miss.ENDS:
        raise GameError(f"ended is for Freeze: in {form.title}, every seat plays to the end")
    if roller in out:
        raise GameError(f"seat {roller} is the one to play, so its play can't have ended")
    return machine.position_of(form, tuple(masks), roller, out)


def check_move(form: Form, position: Position, roll: Roll, tiles: Tiles, reopens: bool) -> Move:
    """The legal move that shuts these tiles, or that reopens them."""
    if reopens or isinstance(tiles, Reopening):
        try:
            return move_of(form, -_reopenable(form, position).move(tiles, roll).mask)
        except MoveError:
            raise _no_reopening(form, position, roll) from None
    legal = machine.moves(form, position, roll)
    if legal and legal[0] < 0:
        raise refusal(MoveError, "must-reopen", roll=roll, moves=_labels(form, legal))
    return board_at(form.rules, position.boards[position.seat]).move(tiles, roll)


def pick_to_reopen(form: Form, position: Position, roll: Roll, tiles: Tiles) -> Pick:
    try:
        pick = _reopenable(form, position).pick(roll, tiles)
    except MoveError:
        raise _no_reopening(form, position, roll) from None
    if not pick.completions:
        why = _no_reopening(form, position, roll)
        return replace(pick, reason=str(why), code=why.code, facts=why.facts)
    completions = tuple(move_of(form, -move.mask) for move in pick.completions)
    move = pick.move and move_of(form, -pick.move.mask)
    return replace(pick, move=move, completions=completions)


def _reopenable(form: Form, position: Position) -> Board:
    if not form._reopens:
        raise GameError(f"only Canoga reopens tiles, and this is {form.title}")
    return board_at(form.rules, machine.rival_shut(form, position))


def _no_reopening(form: Form, position: Position, roll: Roll) -> MoveError:
    if legal := [move for move in machine.moves(form, position, roll) if move < 0]:
        return refusal(MoveError, "wrong-reopening", roll=roll, moves=_labels(form, legal))
    return refusal(MoveError, "nothing-to-reopen", roll=roll)


def _labels(form: Form, moves: list[int]) -> list[list[str]]:
    return [str(move_of(form, move)).split("+") for move in moves]
