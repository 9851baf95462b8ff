"""The search for a study of a given level.

A random line that shuts the full box is cut where few enough tiles are open, which gives a board
that play can reach and rolls that win it. Small changes to the line are kept while they bring the
study no farther from the level. When they stop helping, a new line is dealt and cut earlier.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..._base.errors import StudyError
from ..._base.limits import MAX_DEALS, MAX_GENERATOR_WORK
from ..._rules.dice import Roll
from ..._rules.rules import Rules
from ..._rules.table import Table, table_of
from ..searching.one_study import search_in_python
from ..solution import HIGH_TILE_FAILS_FROM, LEVEL_ODDS, Difficulty, difficulty_of, level_by_chance
from .dealing import Dealer, Line

_MOST_OPEN_TILES = 16
_PATIENCE = 60
"""How many changes in a row may fail to help before a new line is dealt."""
_HIGH_TILE_PENALTY = 2
_AIM = 1.2
"""How far inside a level's odds to aim."""


class _Candidate(NamedTuple):
    line: Line
    cut: int
    state: int
    rolls: list[Roll]
    difficulty: Difficulty


def study_of_level(rules: Rules, dealer: Dealer, level: int) -> tuple[int, list[Roll]]:
    """A state, and its rolls."""
    table = table_of(rules)
    chosen, hardest = None, 0
    for candidate in _candidates(table, dealer, level):
        difficulty = candidate.difficulty
        hardest = max(hardest, difficulty.level or 0)
        if difficulty.level == level_by_chance(difficulty.random_chance) == level:
            chosen = candidate
            if difficulty.choices:  # A study without any is the last resort.
                break
    if chosen is None:
        raise StudyError(
            f"found no study of level {level} for {rules!r}: {_advice(level, hardest)}"
        )
    return chosen.state, chosen.rolls


def _candidates(table: Table, dealer: Dealer, level: int) -> Iterator[_Candidate]:
    """Studies that close in on the level, until the limits on the search are reached."""
    open_tiles = 4 + level // 2
    kept, kept_distance, failures = None, 0.0, 0
    for _ in range(MAX_DEALS):
        if dealer.work > MAX_GENERATOR_WORK:
            return
        line = dealer.vary(kept.line, kept.cut) if kept else dealer.deal()
        if line is None:
            continue
        cut, state, rolls = dealer.cut(line, open_tiles)
        found = search_in_python(table, state, rolls)
        for roll, states_met in zip(rolls, found.widths, strict=False):
            dealer.spend(states_met, roll)
        candidate = _Candidate(line, cut, state, rolls, difficulty_of(found))
        yield candidate

        distance = _distance(candidate.difficulty, level)
        failures = failures + 1 if kept and distance >= kept_distance else 0
        if failures == _PATIENCE:
            kept, open_tiles = None, min(open_tiles + 1, _MOST_OPEN_TILES)
        elif not kept or distance <= kept_distance:
            kept, kept_distance = candidate, distance


def _distance(difficulty: Difficulty, level: int) -> float:
    """The factor by which a study is off the level. No logarithm, whose last bit may vary."""
    ratio = difficulty.random_chance * LEVEL_ODDS[level - 1] * _AIM
    too_plain = level >= HIGH_TILE_FAILS_FROM and not difficulty.high_tile_fails
    return max(ratio, 1 / ratio) * (_HIGH_TILE_PENALTY if too_plain else 1)


def _advice(level: int, hardest: int) -> str:
    if not hardest:
        return "no line was found that shuts the full box with all the dice"
    if hardest > level:
        return "ask for the level above or below"
    return f"the hardest found has level {hardest}, so ask for that, or use rules with more choice"
