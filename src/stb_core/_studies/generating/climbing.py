"""The hill climb that finds a study, and its two aims: a level, or a number of trials.

A random line that shuts the full box is cut where few enough tiles are open, which gives a board
that play can reach and rolls that win it. Small changes to the line are kept while they bring the
study no farther from the aim. When they stop helping, a new line is dealt.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TypeVar

from ..._base.errors import LimitError, StudyError
from ..._base.limits import (
    MAX_DEALS,
    MAX_GENERATOR_WORK,
    MAX_TRIAL_DEALS,
    MAX_TRIAL_WORK,
    MAX_WAYS_TRIED,
)
from ..._rules.dice import Roll
from ..._rules.rules import Rules
from ..reasoning.reasoner import Reasoner
from ..reasoning.splitting import Splitting, why_no_splitting
from ..searching.one_study import search_in_python
from ..solution import HIGH_TILE_FAILS_FROM, LEVEL_ODDS, Difficulty, difficulty_of, level_by_chance
from .dealing import Dealer
from .habits import habit_wins

Found = TypeVar("Found")


def _climb(
    dealer: Dealer,
    size: Callable[[int], int],
    measure: Callable[[int, list[Roll]], tuple[Found, float]],
    patience: int,
    most_deals: int,
    most_work: int,
    slack_once_in: int = 0,
) -> Iterator[tuple[int, list[Roll], Found]]:
    """Each state and rolls that are tried, with what `measure` found.

    Args:
        dealer: The source of lines, which counts the work.
        size: How many tiles a new line may leave open, after so many were given up.
        measure: What it finds in a study, and how far that is from the aim.
        patience: How many changes in a row may fail to help before a line is given up.
        most_deals: The climb ends after so many lines, changed ones included.
        most_work: It also ends once the dealer has spent more than this.
        slack_once_in: How rarely a change that is worse by 1 is kept, to leave a local best.
    """
    kept, kept_cut, kept_distance, failures, given_up = None, 0, 0.0, 0, 0
    for _ in range(most_deals):
        if dealer.work > most_work:
            return
        if not kept:
            open_tiles = size(given_up)
        line = dealer.vary(kept, kept_cut) if kept else dealer.deal()
        if line is None:
            continue
        cut, state, rolls = dealer.cut(line, open_tiles)
        found, distance = measure(state, rolls)
        yield state, rolls, found

        failures = failures + 1 if kept and distance >= kept_distance else 0
        slack = slack_once_in and dealer.below(slack_once_in) == 0
        if failures == patience:
            kept, given_up = None, given_up + 1
        elif not kept or distance <= kept_distance + slack:
            kept, kept_cut, kept_distance = line, cut, distance


_LEVEL_PATIENCE, _MOST_TILES_FOR_A_LEVEL = 60, 16
_HIGH_TILE_PENALTY = 2
_AIM = 1.2
"""How far inside a level's odds to aim."""


def study_of_level(rules: Rules, dealer: Dealer, level: int) -> tuple[int, list[Roll]]:
    """A state, and its rolls."""

    def size(given_up: int) -> int:
        return min(4 + level // 2 + given_up, _MOST_TILES_FOR_A_LEVEL)

    def measure(state: int, rolls: list[Roll]) -> tuple[Difficulty, float]:
        """The distance is a factor. No logarithm, whose last bit may vary."""
        found = search_in_python(dealer.table, state, rolls)
        for roll, states_met in zip(rolls, found.widths, strict=False):
            dealer.spend(states_met, roll)
        difficulty = difficulty_of(found)
        ratio = difficulty.random_chance * LEVEL_ODDS[level - 1] * _AIM
        too_plain = level >= HIGH_TILE_FAILS_FROM and not difficulty.high_tile_fails
        return difficulty, max(ratio, 1 / ratio) * (_HIGH_TILE_PENALTY if too_plain else 1)

    chosen, hardest = None, 0
    studies = _climb(dealer, size, measure, _LEVEL_PATIENCE, MAX_DEALS, MAX_GENERATOR_WORK)
    for state, rolls, difficulty in studies:
        hardest = max(hardest, difficulty.level or 0)
        if difficulty.level == level_by_chance(difficulty.random_chance) == level:
            chosen = state, rolls
            if difficulty.choices:  # A study without any is the last resort.
                break
    if chosen:
        return chosen
    advice = (
        f"the hardest found has level {hardest}, so ask for that, or use rules with more choice"
    )
    if not hardest:
        advice = "no line was found that shuts the full box with all the dice"
    elif hardest > level:
        advice = "ask for the level above or below"
    raise StudyError(f"found no study of level {level} for {rules!r}: {advice}")


_TRIAL_PATIENCE, _SLACK_ONCE_IN = 150, 8
_TILES_FOR_NO_TRIAL, _MOST_TILES_FOR_TRIALS = 10, 13
_SECOND_CHANCES = 1_500
"""How many more candidates may improve on one that is too hard, or that the first habit wins."""
_LAST_CHANCES = 300
"""The same, for one that only other habits win."""
_SPLIT_PENALTY = 1.5
_WORK_PER_WAY = 40


def study_with_trials(rules: Rules, dealer: Dealer, trials: int) -> tuple[int, list[Roll]]:
    """A board, and its rolls. The best has one split and just so many trials; no habit wins it."""
    table = dealer.table
    if reason := why_no_splitting(table, table.start):
        raise StudyError(f"trials can't be counted for {rules!r}, so ask for a level: {reason}")
    measured: dict[tuple[int, tuple[Roll, ...]], tuple[int, int]] = {}

    def size(_: int) -> int:
        """Drawn afresh, which keeps the studies of different seeds apart."""
        most = min(_TILES_FOR_NO_TRIAL + trials, _MOST_TILES_FOR_TRIALS, table.size)
        return most - dealer.below(1 + most // 4)

    def measure(board: int, rolls: list[Roll]) -> tuple[tuple[int, int], float]:
        key = board, tuple(sorted(rolls))
        if key not in measured:
            measured[key] = _splits_and_trials(dealer, board, rolls, trials)
        splits, needed = measured[key]
        return (splits, needed), abs(trials - needed) + _SPLIT_PENALTY * abs(splits - 1)

    chosen, least_flaws, hardest, since_first = None, [True], -1, 0
    for board, rolls, (splits, needed) in _climb(
        dealer, size, measure, _TRIAL_PATIENCE, MAX_TRIAL_DEALS, MAX_TRIAL_WORK, _SLACK_ONCE_IN
    ):
        if splits == 1:
            hardest = max(hardest, needed)
        if splits == 1 and needed >= trials:
            order = list(dealer.shuffled(rolls))
            for tried in (order, order[::-1], rolls):
                flaws = [needed > trials, *habit_wins(table, board, tried)]
                # Under some rules, the order changes which rolls a win can use.
                is_better = not chosen or flaws < least_flaws
                if is_better and _splits_and_trials(dealer, board, tried, trials) == (1, needed):
                    chosen, least_flaws = (board, tried), flaws
        since_first += bool(chosen)
        chances = _SECOND_CHANCES if any(least_flaws[:2]) else _LAST_CHANCES
        if since_first >= chances or not any(least_flaws):
            break
    if chosen:
        return chosen
    advice = f"the hardest found needs {hardest}, so ask for that, or use more tiles or dice"
    if hardest < 0:
        advice = "none that was found has only one split"
    raise StudyError(
        f"found no study with one split and {trials} or more trials for {rules!r}: {advice}"
    )


def _splits_and_trials(dealer: Dealer, board: int, rolls: list[Roll], aim: int) -> tuple[int, int]:
    """The splits and, where there are few, the trials: counted no further than just past `aim`."""
    splitting = Splitting(dealer.table, board, rolls)
    try:
        splits = splitting.splits(splitting.start)
        trials = Reasoner(splitting).trials_up_to(aim + 1) if splits <= 2 else 0
    except LimitError:
        splits, trials = MAX_WAYS_TRIED, 0  # As far from the aim as any study can be.
    dealer.work += _WORK_PER_WAY * (len(splitting.ways) + splitting.ways_tried)
    return splits, trials
