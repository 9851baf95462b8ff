"""The headline odds of a rule set, for setting several side by side."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import Any, Generic, Literal, overload

import numpy as np

from .._base.blocks import Progress, check_options, run_blocks
from .._base.checks import items_of
from .._base.errors import LimitError, RulesError
from .._base.figures import Figure, Value, fraction_text
from .._base.limits import MAX_COMPARED
from .._base.public import public, shapes
from .._base.work import NUMPY_COMPARED
from .._odds.columns import flat_row
from .._odds.course import course_of
from .._odds.evaluation import score_odds
from .._odds.scale import shares_against
from .._odds.statistics import mean_rolls
from .._odds.tabulation import check_analysis_size
from .._play.scoreboard import Scoreboard
from .._players.hard import Hard, has_win_chances
from .._players.rules_of_thumb import RandomPolicy
from .._rules.rules import Rules
from .._rules.table import Table, shape_of, shared_table, table_of
from .._solver.arrays import Floats
from .._solver.compiling.backend import use_kernels
from .._solver.exact import check_exact_size
from .._solver.goals import Maximize
from .._solver.graph.solver import GraphSolver
from .._solver.ranking import TOLERANCE
from .._solver.sizes import check_float_size, graph_size
from .._solver.solution import solve
from .win_chances import win_chances

_HEADLINES = 3
_MOST_LINKS_SIDE_BY_SIDE = 2**18
"""Larger boxes take turns, each with all the threads, so that memory holds only one of them."""
_LEAST_LINKS_FOR_THREADS = 2**16
"""Smaller boxes spend most of their time in Python, where threads only get in each other's way."""


@public
@dataclass(frozen=True)
class RulesOdds(Generic[Figure]):
    """The headline odds of one rule set. Each figure assumes the best play for that figure.

    The last three figures are the details. They are None if left out, so `==` skips them.

    Attributes:
        rules: The rule set.
        shut_chance: The chance to shut the box.
        expected_score: The expected score of a turn.
        first_seat_chance: The first of two Hard seats' win chance in one round; None on a box too
            large for that.
        mean_rolls: The expected number of rolls, playing for the lowest score; None on a box too
            large for `turn_statistics`.
        score_deviation: The standard deviation of the score in that play. It is never a Fraction.
        skill_edge: How much choices matter: the highest share against par, minus that of random
            play. None on a box too large for levels, or where its fraction would be too long.
    """

    rules: Rules
    shut_chance: Figure
    expected_score: Figure
    first_seat_chance: Figure | None
    mean_rolls: Figure | None = field(default=None, compare=False)
    score_deviation: float | None = field(default=None, compare=False)
    skill_edge: Figure | None = field(default=None, compare=False)

    def to_dict(self) -> shapes.RulesOddsDict:
        """A row of `stb compare --json`, without the name that the command gives it."""
        first, rolls, edge = self.first_seat_chance, self.mean_rolls, self.skill_edge
        return {
            "rules": self.rules.to_dict(),
            "shut_chance": float(self.shut_chance),
            "shut_chance_fraction": fraction_text(self.shut_chance),
            "expected_score": float(self.expected_score),
            "expected_score_fraction": fraction_text(self.expected_score),
            "first_seat_chance": None if first is None else float(first),
            "first_seat_chance_fraction": fraction_text(first),
            "mean_rolls": None if rolls is None else float(rolls),
            "mean_rolls_fraction": fraction_text(rolls),
            "score_deviation": self.score_deviation,
            "skill_edge": None if edge is None else float(edge),
            "skill_edge_fraction": fraction_text(edge),
        }

    def to_row(self) -> dict[str, Any]:
        """A flat row for a table such as a DataFrame, with a column for each setting.

        Returns:
            The value of each column: the settings, then the figures.
        """
        return flat_row(
            self.rules,
            {
                "shut_chance": self.shut_chance,
                "expected_score": self.expected_score,
                "first_seat_chance": self.first_seat_chance,
                "mean_rolls": self.mean_rolls,
                "score_deviation": self.score_deviation,
                "skill_edge": self.skill_edge,
            },
        )


@overload
def compare(
    rule_sets: Iterable[Rules], *, progress: Progress | None = ..., exact: Literal[False] = ...,
    threads: int | None = ..., details: bool = ...,
) -> tuple[RulesOdds[float], ...]: ...  # fmt: skip
@overload
def compare(
    rule_sets: Iterable[Rules], *, progress: Progress | None = ..., exact: Literal[True],
    threads: int | None = ..., details: bool = ...,
) -> tuple[RulesOdds[Fraction], ...]: ...  # fmt: skip
@overload
def compare(
    rule_sets: Iterable[Rules], *, progress: Progress | None = ..., exact: bool,
    threads: int | None = ..., details: bool = ...,
) -> tuple[RulesOdds[Value], ...]: ...  # fmt: skip
def compare(
    rule_sets: Iterable[Rules],
    *,
    progress: Progress | None = None,
    exact: bool = False,
    threads: int | None = None,
    details: bool = True,
) -> tuple[RulesOdds[Value], ...]:
    """Find the headline odds of a few rule sets, or of thousands.

    Args:
        rule_sets: The rules to compare, such as `Rules.grid` gives.
        progress: Called with `(done, total)` for each rule set.
        exact: Whether to give Fractions in place of floats.
        threads: The most to use; by default, one for each processor, or one in all for boxes too
            small to gain by more. It never changes the result.
        details: Whether to find the last three figures too. On a large box they take most of the
            time.

    Returns:
        The odds of each rule set, in the order given.

    Raises:
        RulesError: If an item is no `Rules`.
        OptionError: If `threads` or `progress` can't be used.
        LimitError: If there are too many rule sets, or one is too large to solve as asked.

    Example:
        >>> [round(row.shut_chance, 4) for row in stb.compare(stb.Rules.grid(tiles=[9, 12]))]
        [0.0976, 0.0047]
    """
    threads = check_options(threads, progress)
    listed = items_of(rule_sets, "rule_sets", RulesError, MAX_COMPARED)
    if len(listed) > MAX_COMPARED:
        raise LimitError(f"too many rule sets: the limit is {MAX_COMPARED:,}")
    small, large, links = _in_order_of_work(listed, exact)
    wants_threads = threads is not None or links >= _LEAST_LINKS_FOR_THREADS * len(small)
    is_threaded = not exact and use_kernels(len(listed) * NUMPY_COMPARED) and wants_threads
    rows: list[Any] = [None] * len(listed)
    reported = 0

    def work(place: int) -> None:
        own_threads = threads if place in large or len(small) == 1 else 1
        rows[place] = _odds_of(listed[place], exact, own_threads, details)

    def report(done: int, total: int) -> None:
        nonlocal reported
        while progress and reported < done:
            reported += 1
            progress(reported, total)

    run_blocks(work, [*([place] for place in large), small], threads if is_threaded else 1, report)
    return tuple(rows)


def _in_order_of_work(
    listed: Sequence[Rules], exact: bool
) -> tuple[list[int], dict[int, None], int]:
    """The places of the small boxes and of the large, and the links of all the small ones.

    All are checked before any is solved. Those of one shape come together, so that their graph is
    laid out once.
    """
    by_shape = defaultdict(list)
    for place, rules in enumerate(listed):
        by_shape[shape_of(table_of(rules).settings)].append(place)
    small, large, all_links = list[int](), dict[int, None](), 0
    for settings, places in by_shape.items():
        shape = shared_table(settings)
        (check_exact_size if exact else check_float_size)(shape)
        links = max(graph_size(shape), shape.life_counts * shape.life)
        if links <= _MOST_LINKS_SIDE_BY_SIDE:
            small += places
            all_links += links * len(places)
        else:
            large |= dict.fromkeys(places)
    return small, large, all_links


def _odds_of(rules: Rules, exact: bool, threads: int | None, details: bool) -> RulesOdds[Value]:
    # The rules outlive this call, and so would all that their own table cached in it.
    settings = rules._settings
    table = (shared_table if shape_of(settings) == settings else Table)(settings)
    if not exact and has_win_chances(table):
        figures: Iterable[Any] = _on_the_graph(GraphSolver(table, threads))
    else:
        figures = _one_by_one(rules.replace(), exact, threads)
    return RulesOdds(rules, *islice(figures, None if details else _HEADLINES))


def _on_the_graph(solver: GraphSolver) -> tuple[Any, ...]:
    """Every figure in floats, from a few passes over one graph."""
    scores = solver.score_costs
    par, rolls = solver.play_one(scores)
    mean = math.fsum((par * scores).tolist())
    deviation = math.sqrt(math.fsum((par * (scores - mean) ** 2).tolist()))
    shares = shares_against(par)
    goals = -np.array([scores == 0, _first_seat_worths(solver), shares])
    shut, first_seat, highest = (0 - solver.costs(len(goals), goals.__getitem__)).tolist()
    edge = highest - solver.cost_at_random(shares)
    return shut, mean, min(first_seat, 1.0), rolls, deviation, edge if edge > TOLERANCE else 0.0


def _first_seat_worths(solver: GraphSolver) -> Floats:
    """Its win chance after each score: as little as the second seat's best play leaves it."""
    places = np.arange(len(solver.score_costs), dtype=np.float64)
    worths = solver.costs(
        len(places), lambda first: (places - places[first, None] + 0.5).clip(0, 1)
    )
    scoreboard = Scoreboard.start(2, 1, None, solver.table.settings.instant_win)
    worths[scoreboard.wins_at_once(solver.score_costs)] = 1.0
    return worths


def _one_by_one(rules: Rules, exact: bool, threads: int | None) -> Iterator[Any]:
    """Each figure from the function that defines it, where the box isn't too large for that."""
    table = table_of(rules)
    shut = solve(rules, "shut", exact, threads).value()
    best = solve(rules, "score", exact, threads)
    first_seat = rolls = edge = None
    if has_win_chances(table):
        with suppress(LimitError):
            first_seat = win_chances(rules, [Hard(), Hard()], exact=exact).shares[0]
    yield from (shut, best.value(), first_seat)

    par = score_odds(rules, best, None, exact, threads=threads)
    with suppress(LimitError):
        check_analysis_size(rules.board(), best, "statistics")
        course = course_of(best, rules.board(), exact=exact)
        rolls = mean_rolls(table, course, course.chain.forward())
    if has_win_chances(table):
        with suppress(LimitError):
            edge = _exact_edge(rules, par.distribution)
    yield from (rolls, par.deviation, edge)


def _exact_edge(rules: Rules, par: Mapping[int, Any]) -> Value:
    scores = table_of(rules).scores
    chances = np.array([par.get(score, Fraction()) for score in scores])
    shares = dict(zip(scores, shares_against(chances), strict=True))
    highest = solve(rules, Maximize(shares.__getitem__), exact=True).value()
    at_random = score_odds(rules, RandomPolicy(), exact=True).distribution
    edge: Value = highest - sum(chance * shares[score] for score, chance in at_random.items())
    return edge
