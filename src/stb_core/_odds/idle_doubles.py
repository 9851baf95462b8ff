"""Long runs of seeded doubles that change nothing, which heavily loaded dice throw."""

from __future__ import annotations

from typing import Any

from .._base.codes import refusal
from .._base.errors import LimitError
from .._base.saves import MAX_GAME_ACTIONS
from .._play import seeded_dice as luck
from .._play.policy import Policy, dice_chances
from .._play.seeded_turn import SeededTurn
from .._play.standings import Standings
from .._rules import turn
from .._rules.board import Board, state_of
from .._rules.table import table_of
from .._solver.array_types import np

LONG_RUN = 256
"""After this many in a row, the rest are thrown at once, without asking the policy again."""
_MOST_AT_ONCE = 2**16


def rest_of_run(
    seeded: SeededTurn, number: int, policy: Policy, board: Board, standings: Standings, most: int
) -> bytes:
    """The face of each such double, from roll `number` until one counts. `most` is the limit."""
    table, state = table_of(board.rules), state_of(board)
    if len(dice_chances(policy, board, standings)) > 1:  # It may yet throw one die.
        return b""
    doubles = (roll for roll, _ in table.outcomes(table.dice) if table.earned(roll))
    idle = [roll[0] for roll in doubles if turn.successors(table, state, roll) == [state]]
    key = luck.draw(seeded.seed, luck.DICE_STREAM, seeded.round, seeded.seat)
    run = bytearray()
    while len(run) <= most:
        first, count = number + len(run), min(len(run) + 4 * LONG_RUN, _MOST_AT_ONCE)
        numbers: Any = np.arange(first, first + count, dtype=np.uint64)
        keys, faces = luck.absorb(key + 0 * numbers, numbers), []
        for place, die in enumerate(table.weighted_dice):
            sides, weights = np.array(die, np.uint64).T
            left = luck.absorb(keys, place) % weights.sum()
            faces.append(sides[weights.cumsum().searchsorted(left, "right")].astype(np.uint8))
        ends = np.flatnonzero((faces != faces[0]).any(axis=0) | ~np.isin(faces[0], idle))
        run += faces[0][: ends[0] if len(ends) else count].tobytes()
        if len(ends) and len(run) <= most:
            return bytes(run)
    raise refusal(LimitError, "endless-doubles", open=board.labels, limit=MAX_GAME_ACTIONS)
