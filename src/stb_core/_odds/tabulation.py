"""Tabulating any policy, by asking it about every board that it reaches."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeGuard

from .._base.blocks import Progress
from .._base.checks import show
from .._base.errors import LimitError, PolicyError
from .._base.forks import LateModule
from .._base.limits import MAX_ANALYSED_ROLLS, MAX_ASKED_BOARDS, MAX_ASKED_ROLLS
from .._play.policy import Policy, dice_chances, move_chances, own_name
from .._play.standings import Standings
from .._rules import turn
from .._rules.board import Board, board_at, state_of
from .._rules.dice import Faces, every_roll, roll_count, ways_of
from .._rules.table import Table, table_of
from .._solver.array_types import np
from .._solver.built_in import BuiltInPolicy

if TYPE_CHECKING:
    from .._solver import plan as plan_module
    from .._solver.moves import finder
else:
    finder = LateModule(".._solver.moves.finder", __package__)
    plan_module = LateModule(".._solver.plan", __package__)

Steps: TypeAlias = dict[int, Any]
"""The ways, out of `Table.all_ways`, that a roll leads to each other state, or to END.

The rolls that leave the state as it is are left out. Where a policy is random, ways are floats or
Fractions.
"""
END = -1
Play: TypeAlias = tuple[Faces, int, int, Any]
"""A roll, the move played or 0 for none, the state that follows or END, and their ways."""
_Rolls: TypeAlias = list[list[tuple[Faces, int]]]
"""For each outcome, the rolls to ask about, with their weights."""

_BOARDS_PER_REPORT = 256
_SPOT_CHECKS = 24
_ROUNDING = 1e-6
"""How far a policy's float probabilities may stray between two askings."""


class Course(NamedTuple):
    """Where a turn goes."""

    reached: dict[int, Any]
    """The chance to come to each state that it can."""
    ended: dict[int, Any]
    rolls: list[Any]
    """The expected number of rolls on each state."""


def follows_plan(
    policy: Policy, standings: Standings | None, exact: bool
) -> TypeGuard[BuiltInPolicy]:
    """Whether arrays can play the policy, so that it needs no tabulating."""
    if exact or not isinstance(policy, BuiltInPolicy):
        return False
    return not (standings and policy._heeds_standings)


def tabulate(
    policy: Policy,
    start: Board,
    standings: Standings | None,
    progress: Progress | None = None,
    watch: Callable[[int, list[Play]], None] | None = None,
    *,
    exact: bool = False,
) -> dict[int, Steps]:
    """The steps from each state that a policy can reach, each before those that it leads to.

    `watch` is shown each of those states once, with the plays that make up its steps.
    """
    own = policy if isinstance(policy, BuiltInPolicy) else None
    rules = (own._checked(start) if own is not None else start).rules
    table = table_of(rules)
    if exact:
        check_fractions(policy)
    most = _check_size(table, start, policy)
    rolls = {dice: _rolls(table, dice, _is_face_blind(policy)) for dice in table.dice_counts}
    # The library's own answers need no checks.
    decide = own._move if own is not None and not own._is_random else None
    planned = {} if has_fractions(policy) else _planned_plays(own, start)

    def plays_at(state: int) -> list[Play]:
        if state in planned:
            return planned.pop(state)
        return _plays(policy, board_at(rules, state), standings, rolls, decide, exact)

    graph: dict[int, Steps] = {}
    waiting = [state_of(start)]
    while waiting:
        state = waiting.pop()
        if state != END and state not in graph:
            plays = plays_at(state)
            graph[state] = _steps(state, plays)
            if watch:
                watch(state, plays)
            waiting += graph[state]
            if progress and len(graph) % _BOARDS_PER_REPORT == 0 and len(graph) < most:
                progress(len(graph), most)
    if own is None:
        for board in _spot_checks([board_at(rules, state) for state in graph]):
            again = _steps(state_of(board), plays_at(state_of(board)))
            _check_same(policy, board, graph[state_of(board)], again)
    if progress:
        progress(most, most)
    return {state: graph[state] for state in in_order_of_play(table, graph)}


def in_order_of_play(table: Table, states: Iterable[int]) -> list[int]:
    """Each before those that it leads to."""
    return sorted(states, key=lambda state: (state & table.full, state), reverse=True)


def has_fractions(policy: object) -> bool:
    return not isinstance(policy, BuiltInPolicy) or policy._has_fractions


def check_fractions(policy: object) -> None:
    if not has_fractions(policy):
        raise PolicyError(
            f"the chances of {show(policy)} are no fractions: leave out exact, and its figures are "
            "still computed, in floats"
        )


def flows(table: Table, steps: dict[int, Steps], exact: bool) -> tuple[Any, dict[int, Any]]:
    """What stands for certainty, and how much of it takes each way of the steps from each state.

    As in the exact solver, scaling keeps the exact chances of a policy without luck whole numbers.
    """
    start = next(iter(steps))
    certain = table.all_ways ** (turn.longest(table) + 1) if exact else 1.0
    reached: dict[int, Any] = defaultdict(int, {start: certain})
    each_way = {}
    for state, some in steps.items():
        chance, counted = reached[state], sum(some.values())
        if exact:
            whole, rest = divmod(chance, counted)
            each_way[state] = Fraction(chance, counted) if rest else whole
        else:
            each_way[state] = chance / counted
        for after, ways in some.items():
            reached[after] += each_way[state] * ways
    return certain, each_way


def _spot_checks(boards: list[Board]) -> set[Board]:
    """A few boards with the most moves to choose from, and a few with a choice of dice."""
    fullest = sorted(filter(None, boards), key=len, reverse=True)
    low = (board for board in fullest if len(board.dice_options) > 1)
    return {*fullest[:_SPOT_CHECKS], *islice(low, _SPOT_CHECKS)}


def _check_same(policy: Policy, board: Board, first: Steps, again: Steps) -> None:
    """Catch a policy that draws its own luck, whose table would be one sample taken for fact."""
    slack = table_of(board.rules).all_ways * _ROUNDING
    gaps = (float(first.get(mask, 0)) - float(again.get(mask, 0)) for mask in first | again)
    if max(map(abs, gaps)) > slack:
        raise PolicyError(
            f"{own_name(policy)} answered differently when asked again with {board} open: "
            "a random policy needs dice_probabilities and move_probabilities"
        )


def _steps(state: int, plays: list[Play]) -> Steps:
    steps: Steps = defaultdict(int)
    for _, _, after, ways in plays:
        steps[after] += ways
    steps.pop(state, None)
    return dict(steps)


def _plays(
    policy: Policy,
    board: Board,
    standings: Standings | None,
    rolls: dict[int, _Rolls],
    decide: Any,
    exact: bool,
) -> list[Play]:
    table, state = table_of(board.rules), state_of(board)
    if board.is_shut:
        return [((), 0, END, table.all_ways)]
    plays: list[Play] = []
    for dice, dice_chance in dice_chances(policy, board, standings, exact).items():
        for alike, (roll, all_ways) in zip(rolls[dice], table.outcomes(dice), strict=True):
            legal = turn.moves(table, state, roll)
            rolled = turn.after_roll(table, state, roll)
            if not legal:
                after = turn.after_miss(table, state, roll)
                plays.append((roll, 0, END if after is None else after, dice_chance * all_ways))
            elif decide:
                shown = board if rolled == state else board_at(board.rules, rolled)
                move = decide(shown, legal, standings) if len(legal) > 1 else legal[0]
                plays.append((roll, move, rolled - move, all_ways))
            else:
                for faces, ways in alike if len(legal) > 1 else [(alike[0][0], all_ways)]:
                    chances = move_chances(policy, board, faces, legal, standings, exact)
                    for move, chance in chances.items():
                        plays.append((faces, move, rolled - move, dice_chance * chance * ways))
    return plays


def _planned_plays(policy: Any, start: Board) -> dict[int, list[Play]]:
    """The plays from every unshut state that a plan can reach, found in arrays."""
    table, plan = table_of(start.rules), policy._plan(start.rules)
    faces = [outcome.roll for outcome in finder.outcomes_of(table)]
    plays: dict[int, list[Play]] = {}
    met = {state_of(start)}
    while new := sorted(state for state in met - plays.keys() if state & table.full):
        states = np.array(new, np.int64)
        rows, outcomes, ways, totals, owners, afters, weights = plan_module.planned_rolls(
            plan, states
        )
        stuck, met = np.flatnonzero(totals == 0), set(afters[weights > 0].tolist())
        rolls, before = np.append(owners, stuck), states[rows[owners]]
        columns = (
            states[rows[rolls]],
            outcomes[rolls],
            np.append((before ^ afters) & table.full, 0 * stuck),
            np.append(afters, 0 * stuck + END),
            np.append(ways[owners] * weights / totals[owners], ways[stuck]),
        )
        for state, outcome, move, after, part in zip(*(c.tolist() for c in columns), strict=True):
            if part:
                plays.setdefault(state, []).append((faces[outcome], move, after, part))
    return plays


def _is_face_blind(policy: Policy) -> bool:
    return isinstance(policy, BuiltInPolicy) or bool(getattr(policy, "face_blind", False))


@lru_cache(maxsize=32)
def _rolls(table: Table, dice: int, face_blind: bool) -> _Rolls:
    """A policy may heed any face, unless it says otherwise."""
    if face_blind:
        return [[outcome] for outcome in table.outcomes(dice)]
    thrown, unthrown = table.weighted_dice[:dice], table.weighted_dice[dice:]
    if roll_count(thrown) > MAX_ASKED_ROLLS:
        raise LimitError(
            f"a policy would be asked about {roll_count(thrown):,} rolls on each board, but the "
            f"limit is {MAX_ASKED_ROLLS:,}: set face_blind = True on it if only the total matters"
        )
    alike = defaultdict(list)
    for roll, ways in every_roll(thrown):
        alike[table.reduced(roll)].append((roll, ways * ways_of(unthrown)))
    return [alike[table.reduced(roll)] for roll, _ in table.outcomes(dice)]


def check_analysis_size(start: Board, policy: Policy | None, subject: str) -> None:
    """For work that goes board by board even for the library's own policies, which None means."""
    table, face_blind = table_of(start.rules), policy is None or _is_face_blind(policy)
    boards = most_boards(table, start)
    if boards > MAX_ASKED_BOARDS:
        raise LimitError(
            f"play could reach up to {boards:,} boards, but the limit for {subject} is "
            f"{MAX_ASKED_BOARDS:,} (16 open tiles): use fewer tiles or lives"
        )
    rolls = sum(map(len, _rolls(table, table.dice, face_blind)))
    if boards * rolls > MAX_ANALYSED_ROLLS:
        blind = "" if face_blind else ", or set face_blind = True on the policy"
        raise LimitError(
            f"{boards:,} boards with {rolls:,} rolls each are past the limit for {subject}, "
            f"{MAX_ANALYSED_ROLLS:,} in all: use fewer tiles, lives or dice{blind}"
        )


def most_boards(table: Table, start: Board) -> int:
    """A bound on the boards that play can reach."""
    movable = start.mask & table.movable
    mean_levels = 1 + start.lives + table.earns_lives * movable.bit_count() / 2
    return math.ceil(table.boards_within(movable) * mean_levels)


def _check_size(table: Table, start: Board, policy: Policy) -> int:
    most = most_boards(table, start)
    if most > MAX_ASKED_BOARDS:
        raise LimitError(
            f"{own_name(policy)} would be asked about up to {most:,} boards, but the limit is "
            f"{MAX_ASKED_BOARDS:,} (16 open tiles): only the library's own policies, in floats, "
            "go beyond it"
        )
    return most
