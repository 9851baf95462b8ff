"""An agent as a policy, so that it can be evaluated exactly, simulated and played against."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._base.checks import as_integer, listing, show
from .._base.errors import PolicyError
from .._play.standings import Standings
from .._rules.board import Board, Move, RollLike, check_board, playable_moves, state_of
from .._rules.dice import Roll
from .._rules.table import table_of
from .encoding import ActionMask, Encoding, unpickled
from .environment import ShutTheBoxEnv
from .wrappers import passed_through, shown_through, translating_wrappers


class AgentPolicy:
    """The policy that plays as `act(observation, action_mask)` does in an environment.

    `act` is shown what the environment shows through its wrappers, such as `FlattenObservation`.
    It must give the same action whenever it is shown the same observation.
    """

    __module__ = "stb_core.gym"

    def __init__(self, env: Any, act: Callable[[Any, ActionMask], Any]) -> None:
        inner = getattr(env, "unwrapped", None)
        if not isinstance(inner, ShutTheBoxEnv):
            raise PolicyError(f"expected a ShutTheBox-v0 environment, not {show(env)}")
        if not callable(act):
            raise PolicyError(f"act must be a function of (observation, mask), not {show(act)}")
        self._encoding: Encoding = inner._encoding
        self._wrappers = translating_wrappers(env)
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
        encoding, state = self._encoding, state_of(board)
        legal = encoding.legal_actions(state, roll)
        observation = shown_through(self._wrappers, encoding.observation(state, roll))
        answer = passed_through(self._wrappers, self._act(observation, encoding.action_mask(legal)))
        action = as_integer(answer)
        if action is None or action not in legal:
            raise PolicyError(
                f"the agent answered {show(answer)} with {board} open: "
                f"the action mask allows {listing(sorted(legal))}"
            )
        return encoding.choices[action]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_encoding": self._encoding.rules}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"_wrappers": ()} | state, _encoding=unpickled(state["_encoding"]))

    def __repr__(self) -> str:
        return f"<AgentPolicy of {show(self._act)} for {self._encoding.rules!r}>"
