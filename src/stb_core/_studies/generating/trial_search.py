"""The search for a study that has one split, and needs a number of trials.

A random line that shuts the full box is cut where few enough tiles are open. Small changes to it
are kept while they bring the study no farther from the aim. When they stop helping, a new line is
dealt and cut at another size, which keeps the studies of different seeds apart.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from ..._base.errors import LimitError, StudyError
from ..._base.limits import MAX_TRIAL_DEALS, MAX_TRIAL_WORK, MAX_WAYS_TRIED
from ..._rules.dice import Roll, total_of
from ..._rules.labels import numbers_of
from ..._rules.rules import Rules
from ..._rules.table import Table, table_of
from ..reasoning.reasoner import Reasoner
from ..reasoning.splitting import Splitting, why_no_splitting
from .dealing import Dealer

_OPEN_TILES_FOR_NO_TRIAL, _MOST_OPEN_TILES = 10, 13
_PATIENCE = 150
"""How many changes in a row may fail to help before a new line is dealt."""
_SECOND_CHANCES = 1_500
"""How many more candidates may improve on one that is too hard, or that the first habit wins."""
_LAST_CHANCES = 300
"""The same, for one that only other habits win."""
_SLACK_ONCE_IN = 8
"""How rarely a change may be kept though it is one trial worse, to leave a local best."""
_SPLIT_PENALTY = 1.5
_WORK_PER_WAY = 40


class _Candidate(NamedTuple):
    board: int
    rolls: list[Roll]
    splits: int
    trials: int


def study_with_trials(rules: Rules, dealer: Dealer, trials: int) -> tuple[int, list[Roll]]:
    """A board, and its rolls. The best has exactly so many trials, and no habit wins it."""
    table = table_of(rules)
    if reason := why_no_splitting(table, table.start):
        raise StudyError(f"trials can't be counted for {rules!r}, so ask for a level: {reason}")
    chosen, least_flaws, hardest, since_first = None, [True], -1, 0
    for board, rolls, splits, needed in _candidates(table, dealer, trials):
        if splits == 1:
            hardest = max(hardest, needed)
        if splits == 1 and needed >= trials:
            order = list(dealer.shuffled(rolls))
            for tried in (order, order[::-1], rolls):
                flaws = [needed > trials, *habit_wins(table, board, tried)]
                # Under some rules, the order changes which rolls a win can use.
                is_better = not chosen or flaws < least_flaws
                if is_better and _measure(table, dealer, board, tried, trials) == (1, needed):
                    chosen, least_flaws = (board, tried), flaws
        since_first += bool(chosen)
        chances = _SECOND_CHANCES if any(least_flaws[:2]) else _LAST_CHANCES
        if since_first >= chances or not any(least_flaws):
            break
    if not chosen:
        raise StudyError(
            f"found no study with one split and {trials} or more trials for {rules!r}: "
            f"{_advice(hardest)}"
        )
    return chosen


def _candidates(table: Table, dealer: Dealer, trials: int) -> Iterator[_Candidate]:
    """Studies that close in on the aim, until the limits on the search are reached."""
    kept, kept_cut, kept_distance, failures, open_tiles = None, 0, 0.0, 0, 0
    measured: dict[tuple[int, tuple[Roll, ...]], tuple[int, int]] = {}
    for _ in range(MAX_TRIAL_DEALS):
        if dealer.work > MAX_TRIAL_WORK:
            return
        if not kept:
            open_tiles = _size(table, dealer, trials)
        line = dealer.vary(kept, kept_cut) if kept else dealer.deal()
        if line is None:
            continue
        cut, board, rolls = dealer.cut(line, open_tiles)
        key = board, tuple(sorted(rolls))
        if key not in measured:
            measured[key] = _measure(table, dealer, board, rolls, trials)
        splits, needed = measured[key]
        yield _Candidate(board, rolls, splits, needed)

        distance = abs(trials - needed) + _SPLIT_PENALTY * abs(splits - 1)
        failures = failures + 1 if kept and distance >= kept_distance else 0
        slack = dealer.below(_SLACK_ONCE_IN) == 0
        if failures == _PATIENCE:
            kept = None
        elif not kept or distance <= kept_distance + slack:
            kept, kept_cut, kept_distance = line, cut, distance


def _size(table: Table, dealer: Dealer, trials: int) -> int:
    """How many tiles may be open: more for more trials."""
    most = min(_OPEN_TILES_FOR_NO_TRIAL + trials, _MOST_OPEN_TILES, table.size)
    return most - dealer.below(1 + most // 4)


def _measure(
    table: Table, dealer: Dealer, board: int, rolls: list[Roll], aim: int
) -> tuple[int, int]:
    """The splits and, where there are few, the trials: counted no further than just past `aim`."""
    splitting = Splitting(table, board, rolls)
    try:
        splits = splitting.splits(splitting.start)
        trials = Reasoner(splitting).trials_up_to(aim + 1) if splits <= 2 else 0
    except LimitError:
        splits, trials = MAX_WAYS_TRIED, 0  # As far from the aim as any study can be.
    dealer.work += _WORK_PER_WAY * (len(splitting.ways) + splitting.ways_tried)
    return splits, trials


def _advice(hardest: int) -> str:
    if hardest < 0:
        return "none that was found has only one split"
    return f"the hardest found needs {hardest}, so ask for that, or use more tiles or dice"


_Habit: TypeAlias = Callable[[tuple[int, ...], list[int]], int | tuple[int, ...]]
"""Ranks a move's numbers, given the totals of the later rolls. The first of the lowest is played,
and canonical order puts the highest tile first."""


def _equal_to_later(numbers: tuple[int, ...], later: list[int]) -> int:
    return sum(number in later for number in numbers)


_HABITS: dict[str, _Habit] = {
    "keep later rolls, then the fewest": lambda numbers, later: (
        _equal_to_later(numbers, later),
        len(numbers),
    ),
    "the highest tile": lambda numbers, later: 0,
    "the fewest tiles": lambda numbers, later: len(numbers),
    "keep later rolls, then the highest": _equal_to_later,
    "keep later rolls, then the low tiles": lambda numbers, later: (
        _equal_to_later(numbers, later),
        -numbers[0],
    ),
    "spare the low tiles": lambda numbers, later: -numbers[0],
    "spare the high tiles": lambda numbers, later: numbers[-1],
    "the most tiles": lambda numbers, later: -len(numbers),
}
"""Those that a player is likeliest to have come first."""


def habit_wins(table: Table, board: int, rolls: Sequence[Roll]) -> list[bool]:
    """Whether each habit wins."""
    return [_wins(habit, table, board, rolls) for habit in _HABITS.values()]


def _wins(habit: _Habit, table: Table, board: int, rolls: Sequence[Roll]) -> bool:
    for played, roll in enumerate(rolls, start=1):
        later = [total_of(other) for other in rolls[played:]]
        ranks = {move: habit(numbers_of(table, move), later) for move in table.moves(board, roll)}
        if not ranks:
            break
        board ^= min(ranks, key=ranks.__getitem__)
    return not board
