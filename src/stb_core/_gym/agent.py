"""An agent as a policy, so that it can be evaluated exactly, simulated and played against."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._base.checks import as_integer, listing, show
from .._base.errors import PolicyError
from .._play.standings import Standings
from .._released import gym_state
from .._rules.board import Board, Move, RollLike, check_board, playable_moves, state_of
from .._rules.dice import Roll
from .._rules.table import table_of
from .encoding import ActionMask, Encoding
from .environment import ShutTheBoxEnv
from .wrappers import passed_through, shown_through, translating_wrappers


class AgentPolicy:
    """The policy that plays as an agent does in an environment.

    Args:
        env: A ShutTheBox-v0 environment, with any wrappers.
        act: A function of (observation, action_mask), which is shown what `env` shows through its
            wrappers, such as `FlattenObservation`. It must give the same action whenever it is
            shown the same observation.

    Raises:
        PolicyError: If `env` is another environment, `act` is not a function, or a wrapper can't be
            followed from a board and a roll alone.

    Example:
        >>> from stb_core.gym import AgentPolicy, ShutTheBoxEnv
        >>> first_legal = AgentPolicy(ShutTheBoxEnv(), lambda observation, mask: mask.argmax())
        >>> first_legal.choose_move(stb.Rules().board(), 8).tiles
        (8,)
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
        """How many dice the agent throws.

        Args:
            board: The board before the roll.
            standings: Ignored.

        Returns:
            One of the board's `dice_options`.

        Raises:
            BoardError: If `board` is not a board of the same rules.
            PolicyError: If the agent's action is not legal.
        """
        dice = self._choice(check_board(board, self._encoding.rules), None)
        assert isinstance(dice, int)
        return dice

    def choose_move(self, board: Board, roll: RollLike, standings: Standings | None = None) -> Move:
        """The move that the agent plays.

        Args:
            board: The board that was rolled on.
            roll: A total, or the faces.
            standings: Ignored.

        Returns:
            A legal move for the roll.

        Raises:
            BoardError: If `board` is not a board of the same rules.
            RollError: If the dice can't make the roll.
            MoveError: If the roll allows no move.
            PolicyError: If the agent's action is not legal.
        """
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
        state = {"_wrappers": ()} | gym_state(state)
        vars(self).update(state, _encoding=Encoding(state["_encoding"]))

    def __repr__(self) -> str:
        return f"<AgentPolicy of {show(self._act)} for {self._encoding.rules!r}>"
