"""Tabulating any policy, by asking it about every board that it reaches."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product
from typing import TypeAlias

from .._base.blocks import Progress
from .._base.errors import LimitError, PolicyError
from .._base.limits import MAX_ASKED_BOARDS, MAX_ASKED_ROLLS
from .._rules.board import Board
from .._rules.dice import Faces
from .._rules.policy import Policy, dice_chances, move_chances
from .._rules.standings import Standings
from .._rules.table import Table, bits_of, table_of
from .._solver.built_in import is_built_in

Steps: TypeAlias = dict[int, Fraction | int]
"""The ways, out of `Table.all_ways`, that a roll leads to each board: to itself, if stuck."""

_BOARDS_PER_REPORT = 256
_SPOT_CHECKS = 24
_ROUNDING = 1e-6
"""How far a policy's float probabilities may stray between two askings."""


def tabulate(
    policy: Policy, start: Board, standings: Standings | None, progress: Progress | None = None
) -> dict[int, Steps]:
    """The steps from each board that a policy can reach, from the highest mask down."""
    table = table_of((policy._checked(start) if is_built_in(policy) else start).rules)
    most = _check_size(table, start.mask, policy)
    face_blind = is_built_in(policy) or bool(getattr(policy, "face_blind", False))
    rolls = {dice: _rolls(table, dice, face_blind) for dice in table.dice_counts}
    graph: dict[int, Steps] = {}
    waiting = [start.mask]
    while waiting:
        mask = waiting.pop()
        if mask not in graph:
            board = Board._unchecked(start.rules, mask)
            graph[mask] = _steps(policy, board, standings, rolls) if mask else {0: table.all_ways}
            waiting += graph[mask]
            if progress and len(graph) % _BOARDS_PER_REPORT == 0 and len(graph) < most:
                progress(len(graph), most)
    if not is_built_in(policy):
        for board in _spot_checks(start, graph):
            _check_same(policy, board, graph[board.mask], _steps(policy, board, standings, rolls))
    if progress:
        progress(most, most)
    return dict(sorted(graph.items(), reverse=True))


def _spot_checks(start: Board, masks: Iterable[int]) -> list[Board]:
    """A few boards with the most moves to choose from, and a few with a choice of dice."""
    fullest = sorted(filter(None, masks), key=int.bit_count, reverse=True)
    low = (mask for mask in fullest if len(table_of(start.rules).dice_options(mask)) > 1)
    chosen = {*fullest[:_SPOT_CHECKS], *islice(low, _SPOT_CHECKS)}
    return [Board._unchecked(start.rules, mask) for mask in chosen]


def _check_same(policy: Policy, board: Board, first: Steps, again: Steps) -> None:
    """Catch a policy that draws its own luck, whose table would be one sample taken for fact."""
    slack = table_of(board.rules).all_ways * _ROUNDING
    gaps = (float(first.get(mask, 0)) - float(again.get(mask, 0)) for mask in first | again)
    if max(map(abs, gaps)) > slack:
        raise PolicyError(
            f"{type(policy).__name__} answered differently when asked again with {board} open: "
            "a random policy needs dice_probabilities and move_probabilities"
        )


def _steps(
    policy: Policy,
    board: Board,
    standings: Standings | None,
    rolls: dict[int, list[tuple[list[Faces], int]]],
) -> Steps:
    table, mask = table_of(board.rules), board.mask
    steps: Steps = defaultdict(int)
    # The library's own answers need no checks.
    decide = policy._move if is_built_in(policy) and not policy._is_random else None
    for dice, dice_chance in dice_chances(policy, board, standings).items():
        for alike, ways in rolls[dice]:
            legal = table.moves(mask, alike[0])
            if not legal:
                steps[mask] += dice_chance * ways
                continue
            if decide:
                move = decide(board, legal, standings) if len(legal) > 1 else legal[0]
                steps[mask ^ move] += ways
                continue
            asked = alike if len(legal) > 1 else alike[:1]
            for roll in asked:
                for move, chance in move_chances(policy, board, roll, legal, standings).items():
                    steps[mask ^ move] += dice_chance * chance * (ways // len(asked))
    return steps


@lru_cache(maxsize=32)
def _rolls(table: Table, dice: int, face_blind: bool) -> list[tuple[list[Faces], int]]:
    """For each outcome, the rolls to ask about and its ways. A policy may heed any face."""
    if face_blind:
        return [([roll], ways) for roll, ways in table.outcomes(dice)]
    if table.faces**dice > MAX_ASKED_ROLLS:
        raise LimitError(
            f"a policy would be asked about {table.faces**dice:,} rolls on each board, but the "
            f"limit is {MAX_ASKED_ROLLS:,}: set face_blind = True on it if only the total matters"
        )
    alike = defaultdict(list)
    for roll in product(range(1, table.faces + 1), repeat=dice):
        alike[table.reduced(roll)].append(roll)
    return [(alike[table.reduced(roll)], ways) for roll, ways in table.outcomes(dice)]


def _check_size(table: Table, mask: int, policy: Policy) -> int:
    """A bound on the boards that play can reach."""
    movable = sum(
        1 << bit for bit in bits_of(mask) if table.numbers[bit] <= table.dice * table.faces
    )
    most = table.boards_within(movable)
    if most > MAX_ASKED_BOARDS:
        raise LimitError(
            f"{type(policy).__name__} would be asked about up to {most:,} boards, but the limit is "
            f"{MAX_ASKED_BOARDS:,} (16 open tiles): only the library's own policies, in floats, "
            "go beyond it"
        )
    return most
