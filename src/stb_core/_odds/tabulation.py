"""Tabulating any policy, by asking it about every board that it reaches."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from .._base.blocks import Progress
from .._base.checks import show
from .._base.errors import LimitError, PolicyError
from .._base.limits import MAX_ANALYSED_ROLLS, MAX_ASKED_BOARDS, MAX_ASKED_ROLLS
from .._play.policy import Policy, dice_chances, move_chances, own_name
from .._play.standings import Standings
from .._rules import turn
from .._rules.board import Board, board_at, state_of
from .._rules.dice import Faces, Roll, every_roll, roll_count, ways_of
from .._rules.table import Table, table_of
from .._solver.built_in import BuiltInPolicy

Step: TypeAlias = tuple[int, int, Roll]
"""The state that follows or END, the outcome's place in `Table.rolls`, and the roll.

That is the faces if the policy takes this step on only some of the outcome's rolls.
"""
END = -1
_STUCK: Step = END, 0, 0
_Play: TypeAlias = tuple[int, int, Faces, Any]
"""As a step for one roll, with its ways."""
_Rolls: TypeAlias = list[list[tuple[Faces, int]]]
"""For each outcome, the rolls to ask about, with their weights."""

_BOARDS_PER_REPORT = 256
_SPOT_CHECKS = 24
_ROUNDING = 1e-6
"""How far a policy's float probabilities may stray between two askings."""


class Answers(NamedTuple):
    """What a policy does on one board. Where it is random, these are floats or Fractions."""

    one_die: Any
    """The chance that it throws one die in place of all."""
    steps: dict[Step, Any]
    """The ways of each, out of `Table.all_ways`."""

    def leading_to(self) -> dict[int, Any]:
        """The ways that a roll leads to each state, or to END."""
        merged: dict[int, Any] = defaultdict(int)
        for (after, _, _), ways in self.steps.items():
            merged[after] += ways
        return dict(merged)


def tabulate(
    policy: Policy,
    start: Board,
    standings: Standings | None,
    progress: Progress | None = None,
    *,
    exact: bool = False,
) -> dict[int, Answers]:
    """For each state that a policy can reach, each before those that it leads to."""
    own = policy if isinstance(policy, BuiltInPolicy) else None
    rules = (own._checked(start) if own is not None else start).rules
    table, most = table_of(rules), check_asked_size(start, policy)
    rolls = {dice: rolls_to_ask(table, dice, is_face_blind(policy)) for dice in table.dice_counts}
    # The library's own answers need no checks.
    decide = own._move if own is not None and not own._is_random else None

    def ask(board: Board) -> Answers:
        return _answers(policy, board, standings, rolls, decide, exact)

    found: dict[int, Answers] = {}
    waiting = [state_of(start)]
    while waiting:
        state = waiting.pop()
        if state != END and state not in found:
            found[state] = ask(board_at(rules, state))
            waiting += [after for after, _, _ in found[state].steps]
            if progress and len(found) % _BOARDS_PER_REPORT == 0 and len(found) < most:
                progress(len(found), most)
    if own is None:
        for board in _spot_checks([board_at(rules, state) for state in found]):
            _check_same(policy, board, found[state_of(board)].leading_to(), ask(board).leading_to())
    if progress:
        progress(most, most)
    return {state: found[state] for state in in_order_of_play(table, found)}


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


def _spot_checks(boards: list[Board]) -> set[Board]:
    """A few boards with the most moves to choose from, and a few with a choice of dice."""
    fullest = sorted(filter(None, boards), key=len, reverse=True)
    low = (board for board in fullest if len(board.dice_options) > 1)
    return {*fullest[:_SPOT_CHECKS], *islice(low, _SPOT_CHECKS)}


def _check_same(policy: Policy, board: Board, first: dict[int, Any], again: dict[int, Any]) -> None:
    """Catch a policy that draws its own luck, whose table would be one sample taken for fact."""
    slack = table_of(board.rules).all_ways * _ROUNDING
    gaps = (float(first.get(mask, 0)) - float(again.get(mask, 0)) for mask in first | again)
    if max(map(abs, gaps)) > slack:
        raise PolicyError(
            f"{own_name(policy)} answered differently when asked again with {board} open: "
            "a random policy needs dice_probabilities and move_probabilities"
        )


def _answers(
    policy: Policy,
    board: Board,
    standings: Standings | None,
    rolls: dict[int, _Rolls],
    decide: Any,
    exact: bool,
) -> Answers:
    table, state = table_of(board.rules), state_of(board)
    if board.is_shut:
        return Answers(0, {_STUCK: table.all_ways})

    plays: list[_Play] = []
    throws = dice_chances(policy, board, standings, exact)
    for dice, dice_chance in throws.items():
        first = 0 if dice == table.dice else len(table.outcomes(table.dice))
        for outcome, (roll, all_ways) in enumerate(table.outcomes(dice), first):
            legal = turn.moves(table, state, roll)
            rolled = turn.after_roll(table, state, roll)
            if not legal:
                after = turn.after_miss(table, state, roll)
                plays.append(
                    (END if after is None else after, outcome, roll, dice_chance * all_ways)
                )
            elif decide:
                shown = board if rolled == state else board_at(board.rules, rolled)
                move = decide(shown, legal, standings) if len(legal) > 1 else legal[0]
                plays.append((rolled - move, outcome, roll, all_ways))
            else:
                alike = rolls[dice][outcome - first]
                for faces, ways in alike if len(legal) > 1 else [(alike[0][0], all_ways)]:
                    chances = move_chances(policy, board, faces, legal, standings, exact)
                    for move, chance in chances.items():
                        plays.append((rolled - move, outcome, faces, dice_chance * chance * ways))
    return Answers(throws.get(1, 0) if table.dice > 1 else 0, _steps(table, plays))


def _steps(table: Table, plays: list[_Play]) -> dict[Step, Any]:
    """Rolls that the rules can't tell apart make one step, if the policy plays them alike too."""
    shown = shown_rolls(table)
    asked: dict[Roll, set[Faces]] = defaultdict(set)
    leading: dict[tuple[Roll, int], int] = defaultdict(int)
    for after, outcome, faces, _ in plays:
        if after != END:
            asked[shown[outcome]].add(faces)
            leading[shown[outcome], after] += 1
    steps: dict[Step, Any] = defaultdict(int)
    for after, outcome, faces, ways in plays:
        roll = shown[outcome]
        if after == END:
            steps[_STUCK] += ways
        else:
            steps[after, outcome, roll if leading[roll, after] == len(asked[roll]) else faces] += (
                ways
            )
    return steps


@lru_cache(maxsize=8)
def shown_rolls(table: Table) -> list[Roll]:
    """Each of `Table.rolls` as the reader is shown it: its total, unless the faces matter."""
    return [roll if table.needs_faces else sum(roll) for roll in table.rolls]


def is_face_blind(policy: Policy) -> bool:
    return isinstance(policy, BuiltInPolicy) or bool(getattr(policy, "face_blind", False))


@lru_cache(maxsize=32)
def rolls_to_ask(table: Table, dice: int, face_blind: bool) -> _Rolls:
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
    table, face_blind = table_of(start.rules), policy is None or is_face_blind(policy)
    boards = most_boards(table, start)
    if boards > MAX_ASKED_BOARDS:
        raise LimitError(
            f"play could reach up to {boards:,} boards, but the limit for {subject} is "
            f"{MAX_ASKED_BOARDS:,} (16 open tiles): use fewer tiles or lives"
        )
    rolls = sum(map(len, rolls_to_ask(table, table.dice, face_blind)))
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


def check_asked_size(start: Board, policy: Policy) -> int:
    """Give `most_boards`, unless they are too many to ask a policy about."""
    most = most_boards(table_of(start.rules), start)
    if most > MAX_ASKED_BOARDS:
        raise LimitError(
            f"{own_name(policy)} would be asked about up to {most:,} boards, but the limit is "
            f"{MAX_ASKED_BOARDS:,} (16 open tiles): only the library's own policies, in floats, "
            "go beyond it"
        )
    return most
