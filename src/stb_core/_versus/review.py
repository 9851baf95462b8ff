"""A head-to-head game taken apart into luck and the cost of its decisions."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby

from .._base.blocks import Progress, check_options
from .._base.checks import show
from .._base.errors import GameError
from .._game.log import Action
from .._game.review import Decision, Luck, Review, TurnReview, summed_up
from .._rules.board import Move
from .game import Game
from .hints import Hint, figures_alone, hint_at
from .machine import Position


def review(game: Game, *, progress: Progress | None = None) -> Review:
    """Measure each decision against the best one, and each roll against the average one.

    Only the win counts, so `luck` and `cost` are in win chance, as `win_luck` and `win_cost` are,
    and `best_for_score` is `best`. The `totals` are the boards' scores. A turn's `expected_score`
    is that of its board, if it were played on alone.

    Args:
        game: A game, finished or not.
        progress: Called with `(done, total)` while the form is being solved.

    Returns:
        The luck and the cost of every step, turn and seat.

    Raises:
        GameError: If `game` is no `versus.Game`.

    Example:
        >>> from stb_core import versus
        >>> game = versus.Game(versus.Race(stb.Rules(6)), seed=42)
        >>> while not game.is_over:
        ...     action = game.step([stb.Hard(), stb.Easy()][game.seat])
        >>> [round(cost, 3) for cost in versus.review(game).cost]
        [0.0, 0.155]
    """
    if not isinstance(game, Game):
        raise GameError(f"expected a versus.Game, not {show(game)}")
    check_options(None, progress)
    advice = cache(partial(hint_at, game.form, progress=progress))

    def steps(action: Action, position: Position) -> Iterator[Decision | Luck]:
        if action.move:
            yield _decision(action, advice(position, action.roll), action.move)
            return
        throws, dice = advice(position, None), len(action.roll)
        if len(throws.options) > 1:
            yield _decision(action, throws, dice)
        luck = advice(position, action.roll).win_chance - _chance(throws, dice)
        yield Luck(action.board, action.roll, luck, luck)

    states = [game._start, *(state for _, state in game._history)]
    played = zip(game.actions, (state.position for state in states), strict=False)
    turns = []
    for where, some in groupby(played, lambda one: (one[0].round, one[0].seat)):
        turn = list(some)
        (first, start), (last, _) = turn[0], turn[-1]
        expected, chance = figures_alone(first.board)[0], advice(start, None).win_chance
        score = last.after.score if last.ends_turn else None
        taken = tuple(step for one in turn for step in steps(*one))
        turns.append(TurnReview(*where, expected, chance, score, taken))
    return summed_up(game, turns, tuple(board.score for board in game.boards))


def _chance(advice: Hint, choice: Move | int) -> float:
    return next(one.value for one in advice.options if one.choice == choice)


def _decision(action: Action, advice: Hint, played: Move | int) -> Decision:
    cost, best = max(advice.win_chance - _chance(advice, played), 0.0), advice.best
    roll, is_forced = action.roll if action.move else None, len(advice.options) == 1
    return Decision(action.board, roll, played, best, best, cost, cost, is_forced, advice)
