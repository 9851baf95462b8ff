"""An agent as a policy, so that it can be evaluated exactly, simulated and played against."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, SupportsIndex

from .._base.checks import as_integer, listing, show
from .._base.errors import PolicyError
from .._rules.board import Board, Move, RollLike, check_board, playable_moves
from .._rules.dice import Roll
from .._rules.standings import Standings
from .._rules.table import table_of
from .encoding import ActionMask, Encoding, Observation
from .environment import ShutTheBoxEnv


class AgentPolicy:
    """The policy that plays as `act(observation, action_mask)` does in an environment.

    `act` must give the same action whenever it is shown the same observation.
    """

    def __init__(self, env: Any, act: Callable[[Observation, ActionMask], SupportsIndex]) -> None:
        inner = getattr(env, "unwrapped", None)
        if not isinstance(inner, ShutTheBoxEnv):
            raise PolicyError(f"expected a ShutTheBox-v0 environment, not {show(env)}")
        if not callable(act):
            raise PolicyError(f"act must be a function of (observation, mask), not {show(act)}")
        self._encoding: Encoding = inner._encoding
        self._act = act

    def choose_dice(self, board: Board, standings: Standings | None = None) -> int:
        """How many dice the agent throws."""
        dice = self._choice(check_board(board, self._encoding.rules), None)
        assert isinstance(dice, int)
        return dice

    def choose_move(self, board: Board, roll: RollLike, standings: Standings | None = None) -> Move:
        """The move that the agent plays."""
        playable_moves(check_board(board, self._encoding.rules), roll)
        move = self._choice(board, table_of(board.rules).check_roll(roll))
        assert isinstance(move, Move)
        return move

    def _choice(self, board: Board, roll: Roll | None) -> int | Move:
        encoding = self._encoding
        legal = encoding.legal_actions(board.mask, roll)
        answer = self._act(encoding.observation(board.mask, roll), encoding.action_mask(legal))
        action = as_integer(answer)
        if action is None or action not in legal:
            raise PolicyError(
                f"the agent answered {show(answer)} with {board} open: "
                f"the action mask allows {listing(sorted(legal))}"
            )
        return encoding.choices[action]

    def __repr__(self) -> str:
        return f"<AgentPolicy of {show(self._act)} for {self._encoding.rules!r}>"
