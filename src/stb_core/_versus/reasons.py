"""Why one choice beats another, head to head.

Where the next roll is the seat's own, on its own board alone, the reasons of a turn played alone
are true. Where it may reopen tiles, or is the rival's, its facts are counted on the machine.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .._players.explaining import (
    LESSER_PART,
    Aim,
    Found,
    Part,
    Side,
    exceeds,
    hardest_tile,
    long_run,
    odds_facts,
    own_board_reasons,
    targets_against,
    verdict,
)
from .._players.hints import Option
from .._players.reasons import Reason, worded
from .._rules.board import Move, board_at
from .._rules.dice import Roll
from .._rules.labels import numbers_of
from .._rules.table import table_of
from . import machine
from .forms import Form, Miss
from .machine import NO_MOVE, Position
from .seats import hard_ranking
from .solving.choices import STALLING, TIE
from .solving.solution import win_chance, win_chances_after
from .values import Reopening, signed


def reason_for(form: Form, position: Position, best: Option[Any], other: Option[Any]) -> Reason:
    first, second = (_side(form, position, option) for option in (best, other))
    if abs(first.worth - second.worth) <= TIE + STALLING:
        second = second._replace(worth=first.worth)
    code, facts = next(_true_reasons(form, position, first, second))
    return worded(code, best.choice, other.choice, **facts)


def after_choice(form: Form, position: Position, choice: Move | int) -> Position:
    return machine.after(form, position, signed(choice)) if isinstance(choice, Move) else position


def next_roller(form: Form, position: Position, choice: Move | int) -> Position:
    """What a choice leaves, with the dice in the hand that next rolls on the seat's board."""
    at = after_choice(form, position, choice)
    return at if form._shares_board else at._replace(seat=position.seat)


def next_roll(form: Form, at: Position, dice: int) -> tuple[int, int]:
    """The weights of a throw's rolls that can win, and of those that have a move."""
    outcomes = table_of(form.rules).outcomes(dice)
    rolls = [(ways, machine.moves(form, at, roll)) for roll, ways in outcomes]
    winning = sum(ways for ways, moves in rolls if any(machine.wins(form, at, m) for m in moves))
    return winning, sum(ways for ways, moves in rolls if moves)


def _advised(form: Form, position: Position, roll: Roll | None = None) -> int:
    return hard_ranking(form, position, roll, win_chances_after(form, position, roll))[0]


def _next_dice(form: Form, position: Position, choice: Move | int) -> int:
    """What the next hint on the seat's board advises; 0 if that may depend on rivals' rolls."""
    if not isinstance(choice, Move):
        return choice
    at, rolling = after_choice(form, position, choice), next_roller(form, position, choice)
    if at.winners:
        return 0
    if len(throws := machine.throws(form, rolling)) == 1:
        return throws[0]
    if at != rolling and len(at.order) > 2:
        return 0
    later = {rolling}
    for dice in machine.throws(form, at) if at != rolling else ():
        later.update(one for _, offered in machine.throw_of(form, at, dice) for one in offered)
    advised = {_advised(form, one) for one in later if not one.winners}
    return advised.pop() if len(advised) == 1 else 0


def _side(form: Form, position: Position, option: Option[Any]) -> Side:
    choice, worth = option.choice, option.value
    at, seat, stuck = after_choice(form, position, choice), position.seat, worth
    if not at.winners:
        # What a miss would cost if the seat rolled now, which is close to what its next one costs.
        rolling = at._replace(seat=seat)
        stuck = win_chance(form, machine.after(form, rolling, NO_MOVE), seat)
        if at.seat != seat and not form._shares_board:
            stuck += worth - win_chance(form, rolling, seat)
    board, dice = board_at(form.rules, at.boards[seat]), _next_dice(form, position, choice)
    side = Side(choice, board, dice, float(worth), float(stuck), worth.is_estimate)
    if form._miss is not Miss.ENDS:  # Nowhere else does a board go as it would alone.
        return side
    return side._replace(expected_score=option.expected_score, shut_chance=option.shut_chance)


def _true_reasons(form: Form, position: Position, best: Side, other: Side) -> Iterator[Found]:
    """The most telling first."""
    aim = Aim("win")
    if position.ended and len(position.order) == 1:
        tie = min(table_of(form.rules).score(position.boards[seat]) for seat in position.ended)
        aim = aim._replace(targets=targets_against(tie, "win", shut_wins=True), is_last=True)
    if isinstance(best.choice, Reopening) and machine.wins(form, position, signed(best.choice)):
        yield "reopens-last", {}
    if plain := verdict(best, other, aim):
        yield plain
    if form._reopens or form._shares_board:
        # Rounded, so that the solver's last digits never decide between equal parts.
        gap, sized = best.worth - other.worth, _parts_of_gap(form, position, best, other)
        parts = [(round(part / gap, 6), found) for part, found in sized]
        parts.sort(key=lambda part: -part[0])
        yield from (found for part, found in parts if exceeds(part, LESSER_PART))
        if isinstance(best.choice, Move) and isinstance(other.choice, Move):
            further = _ways_to_win if form._reopens else _outlasts
            yield from further(form, position, signed(best.choice), signed(other.choice))
        # The board outlives a miss, so its odds count time and again.
        if form._miss is Miss.PASSES:
            yield from (found for part, found in parts if part > 0 and found[0] == "safer")
    else:
        counts_points = form._miss is Miss.ENDS
        alone = own_board_reasons(best, other, aim)
        yield from (found for found in alone if counts_points or found[0] != "fewer-points")
    yield long_run(best, aim)


def _parts_of_gap(form: Form, position: Position, best: Side, other: Side) -> Iterator[Part]:
    """What the best choice has over the other by the next roll."""
    table = table_of(form.rules)
    at, other_at = (after_choice(form, position, side.choice) for side in (best, other))
    if at.winners or other_at.winners:
        return
    wins, moves = next_roll(form, at, best.dice)
    other_wins, other_moves = next_roll(form, other_at, other.dice)
    winning = odds_facts(table, (wins, best.dice), (other_wins, other.dice))
    moving = odds_facts(table, (moves, best.dice), (other_moves, other.dice))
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


def _ways_to_win(form: Form, position: Position, move: int, other: int) -> Iterator[Found]:
    """A seat that reopens has two boards to clear: its own, and the rival's shut tiles."""
    table = table_of(form.rules)
    own, rivals = position.boards[position.seat], machine.rival_shut(form, position)
    in_both = abs(move) & abs(other) if move * other > 0 else 0
    taken, kept = ((own if one > 0 else rivals, abs(one) - in_both) for one in (move, other))
    if facts := hardest_tile(table, table.dice_options(own), taken, kept):
        yield "hard-tile" if min(move, other) > 0 else "rare-chance", facts

    def shorter_way(played: int) -> int:
        left = own - max(played, 0), rivals + min(played, 0)
        return min(sum(numbers_of(table, tiles)) for tiles in left[: 2 if rivals else 1])

    if (total := shorter_way(move)) < (other_total := shorter_way(other)):
        yield "nearer-win", {"total": total, "other_total": other_total}


def _outlasts(form: Form, position: Position, move: int, other: int) -> Iterator[Found]:
    """On a shared board, whether fewer pairs of the next two rolls lose, if both follow hints."""
    table = table_of(form.rules)

    def losing(at: Position, rolls: int) -> int:
        if at.winners or not rolls:
            return int(at.winners == (1 - position.seat,)) * int(table.all_ways**rolls)
        return sum(
            ways * losing(machine.after(form, at, _advised(form, at, roll)), rolls - 1)
            for roll, ways in table.outcomes(_advised(form, at))
        )

    ways, other_ways = (losing(machine.after(form, position, one), 2) for one in (move, other))
    if ways < other_ways:
        yield "outlasts", {}
