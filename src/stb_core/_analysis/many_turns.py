"""Turns played from a seed."""

from __future__ import annotations

from .._base.blocks import Progress, check_options
from .._base.checks import whole_number
from .._base.errors import OptionError
from .._base.limits import MAX_SIMULATED_TURNS
from .._odds.simulation import Simulation, simulated_turns
from .._play.policy import PolicyLike
from .._play.seeded_dice import check_seed
from .._players.names import as_policy
from .._rules.board import Board
from .._rules.rules import Rules
from .one_turn import start_of


def simulate(
    rules: Rules,
    policy: PolicyLike,
    turns: int = 1_000_000,
    seed: int | None = None,
    *,
    board: Board | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play solo turns with seeded dice.

    Args:
        rules: The rules to play by.
        policy: Makes the choices: a name, a function or a `Policy`.
        turns: How many to play.
        seed: The seed of the dice. Without one, one is drawn.
        board: Where the turn starts; by default, on the full board.
        threads: The most to use; by default, one for each processor. It never changes the result.
        progress: Called with `(done, total)` as the work goes on.

    Returns:
        Each turn's last board and score, with their summary.

    Raises:
        PolicyError: If a policy is no `Policy`, or answers illegally.
        BoardError: If the board is of other rules.
        OptionError: If `turns` or `threads` is no whole number of at least 1.
        LimitError: If there are too many turns.

    Example:
        >>> round(stb.simulate(stb.Rules(), stb.Normal(), turns=1000, seed=1).mean, 2)
        11.12
    """
    start, settled = start_of(rules, board), as_policy(policy)
    turns = whole_number(turns, "turns", OptionError, 1, limit=MAX_SIMULATED_TURNS)
    seed, threads = check_seed(seed), check_options(threads, progress)
    return simulated_turns(settled, start, turns, seed, threads, progress)
