"""Why one choice beats another, head to head.

Where the next roll is the seat's own, on its own board alone, the reasons of a turn played alone
are true. Where it may reopen tiles, or is the rival's, its facts are counted on the machine.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeAlias

from .._players.explaining import LESSER_PART, Aim, Side, exceeds, odds_facts, true_reasons
from .._players.hints import Option
from .._players.reasons import Reason, worded
from .._rules.board import Move, board_at
from .._rules.labels import numbers_of
from .._rules.table import table_of
from . import machine
from .forms import Form, Miss
from .machine import NO_MOVE, Position
from .seats import STALLING, TIE
from .solving.solution import win_chance
from .values import Reopening, signed

_Found: TypeAlias = tuple[str, dict[str, Any]]

_LEADING = {"shuts-box", "close", "tie-break", "not-best"}
_ABOUT_SCORES = {"fewer-points", "reaches-target"}


def reason_for(form: Form, position: Position, best: Option[Any], other: Option[Any]) -> Reason:
    first, second = (_side(form, position, option) for option in (best, other))
    if abs(first.worth - second.worth) <= TIE + STALLING:
        second = second._replace(worth=first.worth)
    code, facts = next(_true_reasons(form, position, first, second))
    return worded(code, best.choice, other.choice, **facts)


def after_choice(form: Form, position: Position, choice: Move | int) -> Position:
    return machine.after(form, position, signed(choice)) if isinstance(choice, Move) else position


def next_roll(form: Form, position: Position, choice: Move | int) -> tuple[int, int]:
    """On the board that a choice leaves, the weight of the next rolls that win, and that move.

    Each is for the throw that gives the most, unless the choice is a throw.
    """
    at, table = after_choice(form, position, choice), table_of(form.rules)
    if not form._shares_board:
        at = at._replace(seat=position.seat)
    winning, moving = [], []
    for dice in machine.throws(form, at) if isinstance(choice, Move) else [choice]:
        rolls = [(ways, machine.moves(form, at, roll)) for roll, ways in table.outcomes(dice)]
        moving.append(sum(ways for ways, moves in rolls if moves))
        winning.append(
            sum(ways for ways, moves in rolls if any(machine.wins(form, at, m) for m in moves))
        )
    return max(winning), max(moving)


def _side(form: Form, position: Position, option: Option[Any]) -> Side:
    at, seat, worth = after_choice(form, position, option.choice), position.seat, option.value
    stuck = worth
    if not at.winners:
        # What a miss would cost if the seat rolled now, which is close to what its next one costs.
        rolling = at._replace(seat=seat)
        stuck = win_chance(form, machine.after(form, rolling, NO_MOVE), seat)
        if at.seat != seat and not form._shares_board:
            stuck += worth - win_chance(form, rolling, seat)
    side = Side(option.choice, board_at(form.rules, at.boards[seat]), float(worth), float(stuck))
    if form._miss is not Miss.ENDS:  # Nowhere else does a board go as it would alone.
        return side
    return side._replace(expected_score=option.expected_score, shut_chance=option.shut_chance)


def _true_reasons(form: Form, position: Position, best: Side, other: Side) -> Iterator[_Found]:
    """The most telling first."""
    aim = Aim("win")
    if position.ended and len(position.order) == 1:
        scores = (table_of(form.rules).score(position.boards[seat]) for seat in position.ended)
        aim = aim._replace(target=min(scores))
    alone = list(true_reasons(best, other, aim))
    if isinstance(best.choice, Reopening) and machine.wins(form, position, signed(best.choice)):
        yield "reopens-last", {}
    yield from (found for found in alone if found[0] in _LEADING)
    if not (form._reopens or form._shares_board):
        unfit = _ABOUT_SCORES if form._miss is Miss.PASSES else {"reaches-target"}
        yield from (found for found in alone if aim.target or found[0] not in unfit)
    parts = sorted(_parts_of_gap(form, position, best, other), key=lambda part: -part[0])
    gap = best.worth - other.worth
    yield from (found for part, found in parts if exceeds(part, LESSER_PART * gap))
    if form._reopens and not any(isinstance(side.choice, Reopening) for side in (best, other)):
        yield from (found for found in alone if found[0] == "hard-tile")
    yield alone[-1]


def _parts_of_gap(
    form: Form, position: Position, best: Side, other: Side
) -> Iterator[tuple[float, _Found]]:
    """What the best choice has over the other by the next roll, and roughly what that is worth."""
    table = table_of(form.rules)
    at, other_at = (after_choice(form, position, side.choice) for side in (best, other))
    if at.winners or other_at.winners:
        return
    (wins, moves), (other_wins, other_moves) = (
        next_roll(form, position, side.choice) for side in (best, other)
    )
    winning, moving = odds_facts(table, wins, other_wins), odds_facts(table, moves, other_moves)
    more_moves = moves - other_moves
    if at.seat != position.seat:
        yield -more_moves / (other_moves or 1) * (1 - other.worth), ("denies-move", moving)
        return
    yield (wins - other_wins) / table.all_ways * (1 - other.worth), ("win-next", winning)
    yield more_moves / (moves or 1) * max(best.worth - best.stuck, 0), ("safer", moving)
    for code, seat, sign in ("sets-back", 1 - at.seat, 1), ("gets-ahead", at.seat, -1):
        total, other_total = (sum(numbers_of(table, one.boards[seat])) for one in (at, other_at))
        if sign * total > sign * other_total:
            yield best.stuck - other.stuck, (code, {"total": total, "other_total": other_total})
