"""Choosing a hint's reason: the simplest true fact that accounts for the gap between two choices.

A player checks a reason against the board in view and against the next hint. So each fact is a
whole number counted on the boards, and the next roll is always of the dice that the next hint
advises. A fact can be true and still not be why a choice is better, so it is given only if a rough
estimate of its value covers enough of the gap. Those floats are compared with a margin, so that
every back end gives the same reason.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from .._base.figures import score_fields
from .._play.standings import FirstTo, Standings, UntilTotal
from .._rules.board import Board, Move, state_of
from .._rules.dice import Faces, ways_of
from .._rules.labels import ascending_bits, label, numbers_of
from .._rules.table import Table, table_of
from .._solver.goals import AtMost, Goal, Maximize, goal_name, stuck_cost, target_of
from .._solver.solution import cached_solution
from .reasons import Reason, worded

CLOSE = 0.01
"""A gap under this part of what is at stake is too small to matter."""
_EQUAL = 1e-11
_MAIN_PART, LESSER_PART = 0.5, 0.2
"""How much of the gap a reason must account for: at first, and once nothing else has."""
_MOST_ROLLS_NAMED = 4

Found: TypeAlias = tuple[str, dict[str, Any]]
"""A reason's code and its facts."""
Part: TypeAlias = tuple[float, Found]
"""A reason, after roughly how much of the gap it accounts for."""


class Side(NamedTuple):
    """One of two choices. Worths are in the goal's own unit, and higher is better."""

    choice: Move | int
    board: Board
    """What the next roll is thrown on."""
    dice: int
    """How many it is thrown with; 0 if there is no next roll, or its dice aren't known yet."""
    worth: float
    stuck: float
    """The worth if that roll ends the turn."""
    is_estimate: bool = False
    expected_score: float = 0.0
    shut_chance: float = 0.0
    """With `expected_score`, what the choice gives in a turn played alone, where that matters."""


class Target(NamedTuple):
    """The highest score that will do and, against rivals, the `outcome` that it is needed for."""

    score: int
    outcome: str | None = None

    @property
    def facts(self) -> dict[str, Any]:
        outcome = {"outcome": self.outcome} if self.outcome else {}
        return score_fields("target", self.score) | outcome


class Aim(NamedTuple):
    """What the turn is played for."""

    goal: str
    """One of "score", "shut", "at-most", "maximize" and "win"."""
    top: float = 1.0
    """The worth of a shut box."""
    targets: tuple[Target, ...] = ()
    """The lowest first."""
    is_last: bool = False
    """Whether the game can't be won without the first target."""


def aim_of(
    goal: Goal, standings: Standings | None, win_chance_if_shut: float | None, shut_wins: bool
) -> Aim:
    if goal != "win":
        targets = (Target(target_of(goal)),) if isinstance(goal, AtMost) else ()
        return Aim(goal_name(goal).partition(":")[0], worth_of(goal, 0), targets)
    aim = Aim("win") if win_chance_if_shut is None else Aim("win", win_chance_if_shut)
    if standings is None or (tie := standings.score_to_beat) is None:
        return aim
    ending = standings.ending
    is_last = standings.rounds_left == 0 or (
        isinstance(ending, UntilTotal) and ending.is_reached_by(max(standings.totals))
    )
    if not (is_last or isinstance(ending, FirstTo)):
        return aim
    outcome = "lead" if standings.seat < max(standings.rivals) else "win" if is_last else "round"
    return aim._replace(targets=targets_against(tie, outcome, shut_wins), is_last=is_last)


def targets_against(tie: int, outcome: str, shut_wins: bool) -> tuple[Target, Target]:
    """For a seat that would be level with the leader on the score `tie`."""
    return Target(max(tie - 1, 0) if shut_wins else tie - 1, outcome), Target(tie, "tie")


def worth_of(goal: Goal, score: int) -> float:
    return float(goal.utility(score) if isinstance(goal, Maximize) else -stuck_cost(goal, score))


def explain(best: Side, other: Side, aim: Aim) -> Reason:
    """Why the first of two choices is the one to make."""
    found = verdict(best, other, aim) or next(own_board_reasons(best, other, aim), None)
    code, facts = found or long_run(best, aim)
    return worded(code, best.choice, other.choice, **facts)


def instead_of_giving_up(board: Board, best: Side) -> Reason | None:
    """What playing on from a board offered, if anything."""
    table, facts = table_of(board.rules), score_fields("other_score", board.score)
    if isinstance(best.choice, Move):
        return worded(
            "gave-up-move", best.choice, None, **facts, **score_fields("score", best.board.score)
        )
    ways = _fitting(best)[0]
    odds = _odds(table, ways, best.dice)
    return worded("gave-up-roll", best.choice, None, **facts, odds=odds) if ways else None


def verdict(best: Side, other: Side, aim: Aim) -> Found | None:
    """The reason where there is no gap to account for."""
    gap, saved = best.worth - other.worth, other.expected_score - best.expected_score
    is_equal = abs(gap) <= _EQUAL * abs(best.worth)
    if best.board.is_shut and (gap > 0 or is_equal):
        return "shuts-box", {}
    stake = min(abs(aim.top - other.worth), abs(best.worth - best.stuck))
    is_small = is_equal or exceeds(CLOSE * stake, abs(gap))
    if is_small and not exceeds(saved, CLOSE * best.expected_score):
        return "close", _goal_facts(best, aim)
    if not is_equal:
        return ("not-best", _goal_facts(other, aim)) if gap < 0 else None
    if best.worth or aim.goal == "maximize":
        return "tie-break", _goal_facts(best, aim)
    if best.is_estimate or other.is_estimate:  # An estimate of 0 doesn't show that all is lost.
        return "long-run", {"goal": "score"}
    return "no-chance", _goal_facts(best, aim)


def own_board_reasons(best: Side, other: Side, aim: Aim) -> Iterator[Found]:
    """Those that hold where no one else moves on the seat's board, the most telling first."""
    gap = best.worth - other.worth
    # A target of 0 is a shut box, which has reasons of its own.
    targets = [one for one in aim.targets if 0 < one.score < other.board.score]
    yield from (("reaches-target", one.facts) for one in targets if best.board.score <= one.score)
    if aim.goal in ("shut", "at-most") and not other.worth:
        yield "last-chance", _goal_facts(best, aim)

    targets = [one for one in targets if _chance_of(best, one, aim)]
    costs_points = exceeds(best.expected_score, other.expected_score)
    parts = list(_parts_of_gap(best, other, aim.top, targets, costs_points))
    yield from (found for part, found in parts if exceeds(part, _MAIN_PART * gap))
    for target in targets if costs_points else ():
        if exceeds(_chance_of(best, target, aim), _chance_of(other, target, aim)):
            yield "target", target.facts
    by_shutting = (best.shut_chance - other.shut_chance) * (aim.top - other.worth)
    if costs_points and aim.goal == "win" and exceeds(by_shutting, _MAIN_PART * gap):
        yield "bold", {}
    # A utility may reward a high score, and then no tile is a burden.
    if aim.goal != "maximize" or (not costs_points and exceeds(other.worth, other.stuck)):
        yield from (_hard_tile if isinstance(best.choice, Move) else _bigger_moves)(best, other)
    yield from (found for part, found in parts if exceeds(part, LESSER_PART * gap))


def long_run(best: Side, aim: Aim) -> Found:
    return "long-run", _goal_facts(best, aim)


def exceeds(first: float, second: float) -> bool:
    """By more than rounding could, since small boxes land exactly on round thresholds."""
    return first > second + 1e-6 * abs(second)


def _goal_facts(side: Side, aim: Aim) -> dict[str, Any]:
    """The goal, as far as the better choice can still reach it."""
    if aim.goal == "at-most":
        return {"goal": aim.goal, **aim.targets[0].facts}
    if aim.is_last and side.worth and not _chance_of(side, aim.targets[0], aim):
        return {"goal": aim.goal, "outcome": "tie"}
    return {"goal": aim.goal}


def _chance_of(side: Side, target: Target, aim: Aim) -> float:
    """The chance to reach a target, with the best play for it."""
    if aim.goal == "at-most":
        return side.worth
    if target.score < 0:
        return 0.0
    solution = cached_solution(side.board.rules, AtMost(target.score), exact=False)
    if isinstance(side.choice, Move):
        return float(solution.value(side.board))
    return float(solution._throwing(state_of(side.board), side.choice))


def _parts_of_gap(
    best: Side, other: Side, top: float, targets: list[Target], costs_points: bool
) -> Iterator[Part]:
    """What the best choice has over the other by the next roll."""
    score, other_score = best.board.score, other.board.score
    if score < other_score:
        facts = score_fields("score", score) | score_fields("other_score", other_score)
        yield best.stuck - other.stuck, ("fewer-points", facts)
    if not (best.dice and other.dice):
        return
    table = table_of(best.board.rules)
    for target in targets or [Target(0)]:
        ways, other_ways = (
            _ways_to_reach(table, side.board.mask, side.dice, target.score)
            for side in (best, other)
        )
        if ways > other_ways:
            facts = odds_facts(table, (ways, best.dice), (other_ways, other.dice))
            found = ("target-next", target.facts | facts) if targets else ("shut-next", facts)
            yield (ways - other_ways) / table.all_ways * (top - other.worth), found
    yield from _safety(best, other, targets[0] if targets and costs_points else None)


def _safety(best: Side, other: Side, played_safe_for: Target | None) -> Iterator[Part]:
    """How the best choice is the likelier to get through the next roll, if it is."""
    table, lives = table_of(best.board.rules), best.board.lives
    (ways, lost, rolls), (other_ways, other_lost, other_rolls) = map(_fitting, (best, other))
    if ways <= other_ways or lost >= other_lost:
        return
    # With lives, it takes several misses to end the turn.
    risk, other_risk = ((some / table.all_ways) ** (lives + 1) for some in (lost, other_lost))
    part = (other_risk - risk) / (1 - risk or 1) * (best.worth - best.stuck)
    facts = odds_facts(table, (ways, best.dice), (other_ways, other.dice))
    more = sorted(rolls - other_rolls)
    can_list = not table.needs_faces and len(more) <= _MOST_ROLLS_NAMED
    if played_safe_for and not lives:
        yield part, ("play-safe", played_safe_for.facts | facts)
    elif best.dice == other.dice and rolls > other_rolls and can_list:
        yield part, ("covers-rolls", {"rolls": more, "dice": best.dice})
    elif best.dice == 1 and 1 not in other.board.dice_options:
        yield part, ("one-die", facts)
    else:
        yield part, ("safer", facts)


def _hard_tile(best: Side, other: Side) -> Iterator[Found]:
    """A tile that only the best move shuts, if it is harder to shut than those that it keeps."""
    assert isinstance(best.choice, Move)
    table, left, other_left = table_of(best.board.rules), best.board.mask, other.board.mask
    in_view = left | best.choice.mask
    shut, kept = (in_view, other_left & ~left), (in_view, left & ~other_left)
    if facts := hardest_tile(table, table.dice_options(in_view), shut, kept):
        yield "hard-tile", facts


def hardest_tile(
    table: Table, throws: tuple[int, ...], taken: tuple[int, int], kept: tuple[int, int]
) -> dict[str, Any] | None:
    """The facts of a tile of `taken` that, in every throw, fewer rolls move than any of `kept`.

    Each is a board in view and some of its tiles.
    """

    def ways_to_move(board: int, bit: int) -> list[int]:
        return [_ways_to_move(table, board, dice, bit) for dice in throws]

    candidates, others = (
        {label(table, bit): ways_to_move(board, bit) for bit in ascending_bits(table, tiles)[::-1]}
        for board, tiles in (taken, kept)
    )
    least = [min(ways) for ways in zip(*others.values(), strict=True)]
    for tile, ways in sorted(candidates.items(), key=lambda one: one[1][0]):
        if others and all(its < theirs for its, theirs in zip(ways, least, strict=True)):
            facts = odds_facts(table, (ways[0], throws[0]), (least[0], throws[0]))
            return {"tile": tile, "kept": list(others), **facts}
    return None


def _bigger_moves(best: Side, other: Side) -> Iterator[Found]:
    table = table_of(best.board.rules)
    total, other_total = (
        _most(table, side.board.mask, side.dice, lambda move: sum(numbers_of(table, move)))
        for side in (best, other)
    )
    if total > other_total:
        yield "bigger-moves", {"total": total, "other_total": other_total, "out_of": table.all_ways}


def odds_facts(table: Table, best: tuple[int, int], other: tuple[int, int]) -> dict[str, Any]:
    """Two chances, each given as a weight out of `Table.all_ways` and the dice that it is for."""
    most_dice = max(best[1], other[1])
    (ways, out_of), (other_ways, _) = (_odds(table, some, most_dice) for some, _ in (best, other))
    shared = {"ways": ways, "other_ways": other_ways, "out_of": out_of}
    return shared | {"odds": _odds(table, *best), "other_odds": _odds(table, *other)}


def _odds(table: Table, ways: int, dice: int) -> list[int]:
    """So many rolls in so many, of just these dice."""
    out_of = ways_of(table.weighted_dice[:dice])
    return [ways * out_of // table.all_ways, out_of]


@lru_cache(maxsize=2**10)
def _rolls(table: Table, mask: int, dice: int) -> list[tuple[Faces, int, list[int]]]:
    """Each outcome of a throw, with its weight and its moves."""
    return [(roll, ways, table.moves(mask, roll)) for roll, ways in table.outcomes(dice)]


def _most(table: Table, mask: int, dice: int, figure: Callable[[int], int]) -> int:
    """The most that each roll's moves give, added up by the rolls' weights."""
    return sum(
        ways * max(map(figure, moves)) for _, ways, moves in _rolls(table, mask, dice) if moves
    )


@lru_cache(maxsize=2**10)
def _ways_to_reach(table: Table, mask: int, dice: int, target: int) -> int:
    if not target:
        return sum(ways for _, ways, moves in _rolls(table, mask, dice) if mask in moves)
    return _most(table, mask, dice, lambda move: table.score(mask - move) <= target)


@lru_cache(maxsize=2**10)
def _ways_to_move(table: Table, mask: int, dice: int, bit: int) -> int:
    """The weight of the rolls that have a move with a tile, or with one equal to it."""
    alike = table.tiles_numbered(table.numbers[bit]) if table.has_twins else 1 << bit
    return _most(table, mask, dice, lambda move: bool(move & alike))


def _fitting(side: Side) -> tuple[int, int, set[int]]:
    """The weights of the next rolls that have a move and of those that cost the turn or a life.

    With them come the totals of the first.
    """
    table, fitting, lost, totals = table_of(side.board.rules), 0, 0, set()
    for roll, ways, moves in _rolls(table, side.board.mask, side.dice):
        if moves:
            fitting += ways
            totals.add(sum(roll))
        elif not table.earned(roll):
            lost += ways
    return fitting, lost, totals
