"""One solo turn as a Gymnasium episode."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec

from .._base.checks import one_of, show, whole_number
from .._base.errors import BoardError, GameError, OptionError
from .._base.limits import MAX_SAFE_INTEGER
from .._base.wording import dice_text, roll_text
from .._play.seeded_turn import SeededTurn
from .._released import gym_state
from .._rules import turn
from .._rules.board import Board, Move, board_at, check_board, state_of
from .._rules.dice import Faces
from .._rules.labels import label
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.goals import Goal, Maximize, stuck_cost, tabulated
from .encoding import ActionMask, Encoding, Observation
from .picture import picture
from .stored import (
    live_generator,
    plain_generator,
    read_goal,
    read_rules,
    with_generators,
    written_arguments,
)


class ShutTheBoxEnv(gymnasium.Env[Observation, int | np.integer[Any]]):
    """One solo turn. Each step throws dice, or shuts tiles for the roll; only the last is rewarded.

    An action that the mask forbids forfeits the turn for the lowest reward there is, so that it
    never pays.

    Args:
        rules: A Rules, a preset's name or a dict of settings.
        goal: Sets the reward: minus the score for "score", 1 or 0 for "shut" and `AtMost`, and the
            utility for `Maximize`.
        render_mode: "ansi", "human", "rgb_array" or None.

    Raises:
        RulesError: If `rules` describes no game.
        GoalError: If `goal` is not a goal.
        OptionError: If `render_mode` is unknown.

    Example:
        >>> from stb_core.gym import ShutTheBoxEnv
        >>> observation, info = ShutTheBoxEnv("standard").reset(seed=1)
        >>> observation["board"].tolist()
        [1, 1, 1, 1, 1, 1, 1, 1, 1]
    """

    __module__ = "stb_core.gym"
    metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str | Mapping[str, Any] = "standard",
        goal: Goal | Mapping[str, Any] = "score",
        render_mode: str | None = None,
    ) -> None:
        self._rules = read_rules(rules)
        table = table_of(self._rules)
        self._goal = tabulated(read_goal(goal), table)
        if render_mode is not None:
            modes = self.metadata["render_modes"]
            self.render_mode = one_of(render_mode, modes, "render_mode", OptionError)
        worst_scores = (
            table.scores if isinstance(self._goal, Maximize) else [table.score(table.full)]
        )
        self._forfeit = min(map(self._reward, worst_scores))
        # A vector of environments gathers infos into arrays, which hold no more than int64.
        self._as_info = int if table.score(table.full) <= np.iinfo(np.int64).max else float
        self._encoding = Encoding(self._rules)
        self.observation_space = self._encoding.observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(self.choices))

        self._seed: int | None = None  # None until it is given, or drawn from `np_random`.
        self._episode = self._rolls_played = 0
        self._state = turn.start(table)
        self._roll: Faces | None = None
        self._missed: Faces | None = None  # A roll with no move that the turn has survived.
        self._legal: list[int] = []  # Empty outside an episode.

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._rules

    @property
    def choices(self) -> tuple[int | Move, ...]:
        """What each action does: throw that many dice, or play that move."""
        return self._encoding.choices

    @property
    def board(self) -> Board:
        """The open tiles and the lives."""
        return board_at(self._rules, self._state)

    @property
    def current_roll(self) -> Faces | None:
        """The roll that awaits a move, or that ended the turn; None before a roll."""
        return self._roll

    @property
    def np_random(self) -> np.random.Generator:
        """Gymnasium's generator. Assign one, and it decides the dice from the next roll on."""
        return super().np_random

    @np_random.setter
    def np_random(self, value: np.random.Generator) -> None:
        if not isinstance(value, np.random.Generator):
            raise OptionError(
                "np_random must be a Generator, such as numpy.random.default_rng(1), "
                f"not {show(value)}"
            )
        self._np_random, self._np_random_seed, self._seed = value, -1, None

    @property
    def spec(self) -> EnvSpec | None:
        """What `gymnasium.make` was given, in a form that survives `to_json` and `from_json`."""
        return vars(self).get("spec")

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        if spec and (written := written_arguments(self._rules, self._goal)):
            given = {name: written.get(name, value) for name, value in spec.kwargs.items()}
            spec = dataclasses.replace(spec, kwargs=given)
        vars(self)["spec"] = spec

    def action_masks(self) -> ActionMask:
        """Which actions are legal now, as in `info["action_mask"]`.

        Returns:
            An int8 array with 1 for each legal action, and 0 for the others.
        """
        return self._encoding.action_mask(self._legal)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a turn.

        Args:
            seed: Any whole number from 0. Episode n after a seed below 2**53 has the dice of round
                n of a solo Game with that seed.
            options: `{"board": board}` to start on that board, and not on the full one.

        Returns:
            The observation, and an info with "action_mask".

        Raises:
            GameError: If `seed` is not a whole number from 0.
            OptionError: If `options` holds anything else.
            BoardError: If the board is shut, or is not one of these rules.
        """
        seed = None if seed is None else whole_number(seed, "seed", GameError)
        start = self._start(options)
        super().reset(seed=seed)
        self._episode += 1
        if seed is not None:
            # A seed too large for a Game has seeded `np_random`, which then supplies one.
            self._seed, self._episode = seed if seed <= MAX_SAFE_INTEGER else None, 0
        self._dice_seed()
        self._state, self._roll, self._missed, self._rolls_played = state_of(start), None, None, 0
        self._legal = self._encoding.legal_actions(self._state, None)
        return self._observe(), {"action_mask": self.action_masks()}

    def step(
        self, action: int | np.integer[Any]
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Throw dice or play a move.

        Args:
            action: An index into `choices`.

        Returns:
            The observation, the reward, whether the turn is over, False (it is never truncated),
            and an info with "action_mask". The last step's has "score" and "forfeited" too.

        Raises:
            MoveError: If `action` is outside the action space.
            GameError: If no turn is in progress.
        """
        action = self._encoding.check_action(action)
        if not self._legal:
            raise GameError("there is no turn in progress: call reset() first")
        is_forfeited = action not in self._legal
        self._legal = [] if is_forfeited else self._play(self.choices[action])
        info: dict[str, Any] = {"action_mask": self.action_masks()}
        reward = 0.0
        if not self._legal:
            score = self.board.score
            reward = self._forfeit if is_forfeited else self._reward(score)
            info |= {"score": self._as_info(score), "forfeited": is_forfeited}
        return self._observe(), reward, not self._legal, False, info

    def render(self) -> Any:
        """Show the game, as `render_mode` says.

        Returns:
            Text for "ansi", an array of pixels for "rgb_array", and otherwise None: "human" prints
            the text.
        """
        if self.render_mode == "rgb_array":
            return picture(table_of(self._rules), self._state, self._roll or self._missed)
        if self.render_mode == "human":
            print(self._text())
        return self._text() if self.render_mode == "ansi" else None

    def __getstate__(self) -> dict[str, Any]:
        return with_generators(vars(self), plain_generator) | {"_encoding": self._rules}

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = gym_state(with_generators(state, live_generator))
        vars(self).update(state, _encoding=Encoding(state["_encoding"]))

    def _dice_seed(self) -> int:
        if self._seed is None:
            self._seed, self._episode = int(self.np_random.integers(MAX_SAFE_INTEGER)), 0
        return self._seed

    def _start(self, options: object) -> Board:
        options = {} if options is None else options
        if not isinstance(options, dict) or options.keys() - {"board"}:
            raise OptionError(f"options must be {{'board': a Board}} or None, not {show(options)}")
        board = check_board(options.get("board", self._rules.board()), self._rules)
        if board.is_shut:
            raise BoardError("a turn can't start on a shut box: leave at least one tile open")
        return board

    def _play(self, choice: int | Move) -> list[int]:
        """Make a legal choice, and return the actions that it leaves."""
        table, state, self._missed = table_of(self._rules), self._state, None
        if isinstance(choice, Move):
            assert self._roll is not None
            return self._go_on_from(turn.after_move(table, state, self._roll, choice.mask))
        luck = SeededTurn(self._dice_seed(), self._episode, seat=0)
        self._roll = roll = luck.roll(table, self._rolls_played, choice)
        legal = self._encoding.legal_actions(state, roll)
        if legal or (after := turn.after_miss(table, state, roll)) is None:
            return legal
        self._missed = roll
        return self._go_on_from(after)

    def _go_on_from(self, state: int) -> list[int]:
        self._state, self._roll = state, None
        self._rolls_played += 1
        is_shut = turn.is_shut(table_of(self._rules), state)
        return [] if is_shut else self._encoding.legal_actions(state, None)

    def _reward(self, score: int) -> float:
        return float(-stuck_cost(self._goal, score))

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self._encoding.observation(self._state, self._roll)

    def _text(self) -> str:
        table = table_of(self._rules)
        width = max(len(label(table, bit)) for bit in range(table.size))
        tiles = [
            (label(table, bit) if self._state >> bit & 1 else ".").rjust(width)
            for bit in range(table.size)
        ]
        rows = [
            " ".join(tiles[first:][: table.columns])
            for first in range(0, table.size, table.columns)
        ]
        choices = [self.choices[action] for action in self._legal]
        if not choices:
            status = f"Score {self.board.score}."
        elif self._roll:
            status = f"Shut {' or '.join(map(str, choices))}."
        else:
            status = f"Throw {' or '.join(map(dice_text, self.board.dice_options))}."
        rolled = f"Rolled {roll_text(self._roll)}. " if self._roll else ""
        if self._missed:
            rolled = f"Rolled {roll_text(self._missed)}, which has no move. "
        lives = f"Lives: {self.board.lives}. " if self._rules.has_lives else ""
        return "\n".join([*reversed(rows), lives + rolled + status])
