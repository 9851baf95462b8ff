"""Choosing a hint's reason: the simplest true fact that accounts for the gap between two choices.

Every fact is a whole number counted on the boards. Worths only choose among the true reasons, and
are compared with a margin, so that the choice is the same on every back end.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import Any, NamedTuple

from .._base.figures import score_fields
from .._play.standings import Standings, UntilTotal
from .._rules import turn
from .._rules.board import Board, Move, board_at, state_of
from .._rules.dice import Roll
from .._rules.labels import ascending_bits, label, numbers_of
from .._rules.table import Table, table_of
from .._solver.goals import Goal, Maximize, goal_name, stuck_cost, target_of
from .reasons import Reason, worded

CLOSE = 0.01
"""A gap under this part of what is at stake is too small to matter."""
_EQUAL = 1e-11
_MAIN_PART, LESSER_PART = 0.5, 0.2
"""How much of the gap a reason must account for: at first, and once nothing else has."""
_MOST_ROLLS_NAMED = 4


class Side(NamedTuple):
    """One of two choices. Worths are in the goal's own unit, and higher is better."""

    choice: Move | int
    board: Board
    """What the next roll is thrown on."""
    worth: float
    stuck: float
    """The worth if that roll ends the turn."""
    expected_score: float = 0.0
    shut_chance: float = 0.0
    """With `expected_score`, what the choice gives in a turn played alone, where that matters."""


class Aim(NamedTuple):
    """What the turn is played for."""

    goal: str
    """One of "score", "shut", "at-most", "maximize" and "win"."""
    top: float = 1.0
    """The worth of a shut box."""
    target: int = 0
    """The highest score that will do, where one is known."""


def side_of(board: Board, roll: Roll | None, goal: Goal, option: Any) -> Side:
    """One of a hint's options."""
    if roll is not None:
        after = turn.after_move(table_of(board.rules), state_of(board), roll, option.choice.mask)
        board = board_at(board.rules, after)
    worth = float(-option.value if goal == "score" else option.value)
    stuck = (option.win_chance_if_stuck or 0.0) if goal == "win" else _worth_of(goal, board.score)
    figures = float(option.expected_score), float(option.shut_chance)
    return Side(option.choice, board, worth, stuck, *figures)


def aim_of(goal: Goal, standings: Standings | None, win_chance_if_shut: float | None) -> Aim:
    if goal != "win":
        return Aim(goal_name(goal).partition(":")[0], _worth_of(goal, 0), target_of(goal))
    if win_chance_if_shut is None:
        return Aim("win")
    if standings is None:
        return Aim("win", win_chance_if_shut)
    ending = standings.ending
    is_last_round = standings.rounds_left == 0 or (
        isinstance(ending, UntilTotal) and ending.is_reached_by(max(standings.totals))
    )
    target = max(standings.score_to_beat or 0, 0) if is_last_round else 0
    return Aim("win", win_chance_if_shut, target)


def _worth_of(goal: Goal, score: int) -> float:
    return float(goal.utility(score) if isinstance(goal, Maximize) else -stuck_cost(goal, score))


def explain(best: Side, other: Side, aim: Aim) -> Reason:
    """Why the first of two choices is the one to make."""
    code, facts = next(true_reasons(best, other, aim))
    return worded(code, best.choice, other.choice, **facts)


def true_reasons(best: Side, other: Side, aim: Aim) -> Iterator[tuple[str, dict[str, Any]]]:
    """The most telling first."""
    gap, saved = best.worth - other.worth, other.expected_score - best.expected_score
    is_equal = abs(gap) <= _EQUAL * abs(best.worth)
    if aim.goal == "win" and other.board.score <= aim.target:
        aim = aim._replace(target=0)  # It is met either way, so the rivals to come decide.
    target = score_fields("target", aim.target)
    goal = {"goal": aim.goal, **(target if aim.goal == "at-most" else {})}

    if best.board.is_shut and (gap > 0 or is_equal):
        yield "shuts-box", {}
    stake = min(abs(aim.top - other.worth), abs(best.worth - best.stuck))
    is_small = is_equal or exceeds(CLOSE * stake, abs(gap))
    if is_small and not exceeds(saved, CLOSE * best.expected_score):
        yield "close", goal
    if is_equal:
        yield "tie-break", goal
    if gap < 0:
        yield "not-best", goal
    if best.board.score <= aim.target < other.board.score:
        yield "reaches-target", target
    if aim.goal in ("shut", "at-most") and not other.worth:
        yield "last-chance", goal

    costs_points = exceeds(best.expected_score, other.expected_score)
    parts = list(_parts_of_gap(best, other, aim, costs_points))
    yield from (found for part, found in parts if exceeds(part, _MAIN_PART * gap))
    if costs_points and aim.target:
        yield "target", target
    by_shutting = (best.shut_chance - other.shut_chance) * (aim.top - other.worth)
    if costs_points and aim.goal == "win" and exceeds(by_shutting, _MAIN_PART * gap):
        yield "bold", {}
    # A utility may reward a high score, and then no tile is a burden.
    if aim.goal != "maximize" or (not costs_points and exceeds(other.worth, other.stuck)):
        yield from _lighter_load(best, other)
    yield from (found for part, found in parts if exceeds(part, LESSER_PART * gap))
    yield "long-run", goal


def exceeds(first: float, second: float) -> bool:
    """By more than rounding could, since small boxes land exactly on round thresholds."""
    return first > second + 1e-6 * abs(second)


def _parts_of_gap(
    best: Side, other: Side, aim: Aim, costs_points: bool
) -> Iterator[tuple[float, tuple[str, dict[str, Any]]]]:
    """What the best choice has over the other by the next roll, and roughly what that is worth."""
    table, target = table_of(best.board.rules), score_fields("target", aim.target)

    score, other_score = best.board.score, other.board.score
    if score < other_score:
        facts = score_fields("score", score) | score_fields("other_score", other_score)
        yield best.stuck - other.stuck, ("fewer-points", facts)

    ways, other_ways = (
        max(_ways_to_reach(table, side.board.mask, dice, aim.target) for dice in _throws(side))
        for side in (best, other)
    )
    if ways > other_ways:
        part = (ways - other_ways) / table.all_ways * (aim.top - other.worth)
        facts = odds_facts(table, ways, other_ways)
        yield part, ("target-next", target | facts) if aim.target else ("shut-next", facts)

    (ways, dice, rolls), (other_ways, other_dice, other_rolls) = _safest(best), _safest(other)
    if ways > other_ways:
        # With lives, it takes several misses to end the turn.
        risk, other_risk = (
            (1 - some / table.all_ways) ** (best.board.lives + 1) for some in (ways, other_ways)
        )
        part = (other_risk - risk) / (1 - risk or 1) * (best.worth - best.stuck)
        facts, more = odds_facts(table, ways, other_ways), sorted(rolls - other_rolls)
        can_list = not table.needs_faces and len(more) <= _MOST_ROLLS_NAMED
        if aim.target and costs_points and not best.board.lives:
            yield part, ("play-safe", target | facts)
        elif dice == other_dice and rolls > other_rolls and can_list:
            yield part, ("covers-rolls", {"rolls": more})
        elif dice == 1 and 1 not in other.board.dice_options:
            yield part, ("one-die", facts)
        else:
            yield part, ("safer", facts)


def _lighter_load(best: Side, other: Side) -> Iterator[tuple[str, dict[str, Any]]]:
    """How the best choice leaves less to do after the next roll."""
    table = table_of(best.board.rules)
    if not isinstance(best.choice, Move):
        total, other_total = (_pips_shut(side) for side in (best, other))
        if total > other_total:
            yield (
                "bigger-moves",
                {"total": total, "other_total": other_total, "out_of": table.all_ways},
            )
        return
    shut, kept = (
        {
            bit: _ways_to_shut(left, bit)
            for bit in reversed(ascending_bits(table, left.board.mask & ~gone.board.mask))
        }
        for left, gone in ((other, best), (best, other))
    )
    if shut and kept and min(shut.values()) < min(kept.values()):
        hardest = min(shut, key=shut.__getitem__)
        labels = list(dict.fromkeys(label(table, bit) for bit in kept))
        facts = odds_facts(table, shut[hardest], min(kept.values()))
        yield "hard-tile", {"tile": label(table, hardest), "kept": labels, **facts}


def odds_facts(table: Table, ways: int, other_ways: int) -> dict[str, int]:
    return {"ways": ways, "other_ways": other_ways, "out_of": table.all_ways}


def _throws(side: Side) -> tuple[int, ...]:
    return side.board.dice_options if isinstance(side.choice, Move) else (side.choice,)


def _safest(side: Side) -> tuple[int, int, set[int]]:
    """For the throw most likely to have a move: that weight, its dice, and those rolls' totals."""
    table, found = table_of(side.board.rules), []
    for dice in _throws(side):
        fitting = _fitting(table, side.board.mask, dice)
        found.append((sum(one.ways for one in fitting), dice, {one.total for one in fitting}))
    return max(found)


def _ways_to_shut(side: Side, bit: int) -> int:
    """The weight of the next rolls that can shut a tile, or one equal to it."""
    table = table_of(side.board.rules)
    tiles = table.tiles_numbered(table.numbers[bit]) if table.has_twins else 1 << bit
    return max(
        sum(one.ways for one in _fitting(table, side.board.mask, dice) if one.tiles & tiles)
        for dice in _throws(side)
    )


def _pips_shut(side: Side) -> int:
    """The most that each roll can shut, as a sum of tiles' numbers, added up over all rolls."""
    table = table_of(side.board.rules)
    return sum(
        ways
        * max(sum(numbers_of(table, move)) for move in [0, *table.moves(side.board.mask, roll)])
        for roll, ways in table.outcomes(*_throws(side))
    )


@lru_cache(maxsize=2**10)
def _ways_to_reach(table: Table, mask: int, dice: int, target: int) -> int:
    """The weight of the rolls with a move that leaves the target score or less."""
    return sum(
        ways
        for roll, ways in table.outcomes(dice)
        if any(
            move == mask or (target and table.score(mask - move) <= target)
            for move in table.moves(mask, roll)
        )
    )


class _Fit(NamedTuple):
    """An outcome that has a move, and the tiles that are in any of its moves."""

    total: int
    ways: int
    tiles: int


@lru_cache(maxsize=2**10)
def _fitting(table: Table, mask: int, dice: int) -> list[_Fit]:
    return [
        _Fit(sum(roll), ways, reduce(or_, moves))
        for roll, ways in table.outcomes(dice)
        if (moves := table.moves(mask, roll))
    ]
