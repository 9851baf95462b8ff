"""Millions of turns, played from a seed."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._base.blocks import Progress, run_blocks
from .._base.errors import LimitError
from .._base.forks import LateModule
from .._base.public import public, shapes
from .._base.work import KERNEL_ROLL, NUMPY_PASS, NUMPY_ROLL, NUMPY_TURN, PATIENCE, SECOND
from .._play.policy import Policy
from .._play.seeded_dice import SIMULATION_STREAM, draw
from .._rules.board import Board, state_of
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.arrays import Ints, frozen
from .._solver.built_in import BuiltInPolicy
from .._solver.compiling.backend import require_kernels, use_kernels
from .._solver.moves.finder import room_for_moves
from .._solver.moves.masks import score_dtype, scores_of
from .._solver.sizes import repeated_rolls
from .columns import flat_row
from .course import course_of
from .idle_doubles import LONG_RUN
from .odds import Odds
from .plans import in_numpy
from .tabulation import END, Answers, tabulate

if TYPE_CHECKING:
    from .plans import kernel
else:
    kernel = LateModule(".plans.kernel", __package__)

_Play: TypeAlias = Callable[[Any, int, Ints], None]
_TURNS_PER_BLOCK = 2**15


@public
@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """The turns that `simulate` played.

    Attributes:
        masks: Each turn's last board. Read-only.
        scores: Each turn's score: int64, or Python ints where that is too small. Read-only.
        seed: The seed of the dice, which repeats the simulation.
        rules: The rules that were played, where they are known.
    """

    masks: NDArray[np.int64]
    scores: NDArray[Any]
    seed: int
    rules: Rules | None = None

    def __post_init__(self) -> None:
        self.masks.flags.writeable = self.scores.flags.writeable = False

    @property
    def turns(self) -> int:
        """How many turns were played."""
        return len(self.masks)

    @cached_property
    def mean(self) -> float:
        """The mean score."""
        return float(self.scores.mean())

    @cached_property
    def standard_error(self) -> float:
        """The standard error of `mean`.

        If all the turns scored the same, it is as if one more had scored as unlike them as can be.
        """
        if self.scores.min() < self.scores.max():
            return float(self.scores.astype(float).std() / (self.turns - 1) ** 0.5)
        highest = self.rules.board().score if self.rules else 0
        return max(self.mean, highest - self.mean) / (self.turns + 1)

    @cached_property
    def shut(self) -> float:
        """The share of turns that shut the box."""
        return (self.turns - int(np.count_nonzero(self.masks))) / self.turns

    @cached_property
    def odds(self) -> Odds[float]:
        """The share of turns that ended on each score, in the form that `evaluate` gives."""
        scores, counts = np.unique(self.scores, return_counts=True)
        shares = dict(zip(scores.tolist(), (counts / self.turns).tolist(), strict=True))
        return Odds(shares, self.rules)

    def to_dict(self) -> shapes.SimulationDict:
        """The summary figures, ready for JSON."""
        return {
            "turns": self.turns,
            "seed": self.seed,
            "mean": self.mean,
            "standard_error": self.standard_error,
            "shut": self.shut,
        }

    def to_row(self) -> dict[str, Any]:
        """The settings and the summary figures as one flat row, for `pandas.DataFrame`.

        Returns:
            The value of each column.
        """
        return flat_row(self.rules, dict(self.to_dict()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Simulation, (self.masks, self.scores, self.seed, self.rules)

    def __repr__(self) -> str:
        return f"<Simulation of {self.turns:,} turns: mean {self.mean:.6g}, shut {self.shut:.6g}>"


def simulated_turns(
    policy: Policy,
    start: Board,
    turns: int,
    seed: int,
    threads: int | None,
    progress: Progress | None,
) -> Simulation:
    rules, table = start.rules, table_of(start.rules)
    play, per_block = _player(policy, start, turns)
    key = np.uint64(draw(seed, SIMULATION_STREAM))
    masks, scores = np.empty(turns, np.int64), np.empty(turns, score_dtype(table))

    def work(first: int) -> None:
        part = slice(first, first + per_block)
        play(key, first, masks[part])
        masks[part] &= table.full
        scores[part] = scores_of(table, masks[part])

    run_blocks(work, [range(0, turns, per_block)], threads, progress)
    return Simulation(masks, scores, seed, rules)


def _player(policy: Policy, start: Board, turns: int) -> tuple[_Play, int]:
    """What plays a block of turns, and how many a block should have.

    The library's own policies throw every roll, unless doubles that change nothing make that too
    long. A tabulated policy leaves those out. So a seed gives it other turns.
    """
    table = table_of(start.rules)
    if not isinstance(policy, BuiltInPolicy):
        return _walker(tabulate(policy, start, None), turns), _TURNS_PER_BLOCK
    repeats = repeated_rolls(table)
    if repeats > LONG_RUN:
        chain = None
        with suppress(LimitError):  # On too large a box, the estimate has to do.
            chain = course_of(policy, start).chain
            repeats = int(np.dot(chain.forward(), chain.all_ways))
        if repeats * KERNEL_ROLL > min(2 * PATIENCE // turns, PATIENCE // 10):
            if chain is None:
                raise LimitError(
                    f"these dice throw about {repeats:,} doubles that change nothing in a turn, "
                    "which is past the limit for a simulation on a box of this size: use fewer "
                    "turns or tiles, or load the dice less"
                )
            return _walker(tabulate(policy, start, None), turns), _TURNS_PER_BLOCK
    plan, all_ways, state = policy._plan(start.rules), float(table.all_ways), state_of(start)
    repeating = repeats * (turns * NUMPY_ROLL + NUMPY_PASS * turns.bit_length())
    if repeats > LONG_RUN and repeating > 2 * PATIENCE:
        require_kernels(f"simulating {turns:,} turns of about {repeats:,} rolls")
    if not use_kernels(turns * NUMPY_TURN + repeating):
        return partial(in_numpy.play_turns, plan, all_ways, state), _TURNS_PER_BLOCK
    play_turns = kernel.play_turns  # Compiled here, where Ctrl-C is heard, not on a worker.

    def play(key: Any, first: int, ends: Ints) -> None:
        play_turns(plan, room_for_moves(plan.finder), all_ways, state, key, first, ends)

    return play, min(SECOND // 10 // (repeats * KERNEL_ROLL + 1) + 1, _TURNS_PER_BLOCK)


def _walker(answers: dict[int, Answers], turns: int) -> _Play:
    nodes = {state: node for node, state in enumerate(answers)}
    targets, chances, starts = list[int](), list[float](), [0]
    for state, answer in answers.items():
        steps = {after: ways for after, ways in answer.leading_to().items() if after != state}
        counted = sum(steps.values())
        targets += [nodes[state if after == END else after] for after in steps]
        chances += [float(ways / counted) for ways in steps.values()]
        starts.append(len(targets))
    chain = frozen(list(answers)), frozen(starts), frozen(targets), frozen(chances, np.float64)
    if not use_kernels(turns * NUMPY_TURN):
        return partial(in_numpy.walk_turns, *chain)
    return partial(kernel.walk_turns, *chain)
