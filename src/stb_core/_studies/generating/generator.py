"""Studies made to order."""

from __future__ import annotations

from ..._base.blocks import Progress, check_options
from ..._base.checks import whole_number
from ..._base.errors import StudyError
from ..._base.limits import MAX_REPEATS_IN_A_ROW, MAX_SAFE_INTEGER, MAX_STUDIES_AT_ONCE, MAX_TRIALS
from ..._play.seeded_dice import check_seed
from ..._rules.board import board_at
from ..._rules.labels import list_text
from ..._rules.rules import Rules
from ..._rules.table import table_of
from ..solution import LEVELS
from ..study import Study
from .climbing import study_of_level, study_with_trials
from .dealing import Dealer

_SEEDS_APART = 10_000
"""More seeds than one call of `generate_studies` can use."""


def generate_study(
    rules: Rules, level: int | None = None, seed: int | None = None, *, trials: int | None = None
) -> Study:
    """Make a winnable study, on a board that legal play can reach. Give `level` or `trials`.

    Args:
        rules: The rules of the game.
        level: From 1 to 20: how rarely random play wins.
        seed: The same arguments always give the same study. Without a seed, one is drawn.
        trials: In place of a level: a study has one split, and needs at least this many trials.

    Returns:
        A study whose title names its aim and its seed.

    Raises:
        StudyError: If not exactly one aim is given, it is out of range, or no such study is found.
        GameError: If `seed` is not a whole number from 0 to 2**53 - 1.
        LimitError: If `trials` is past the limit.

    Example:
        >>> study = stb.generate_study(stb.Rules(), level=3, seed=1)
        >>> study.title, stb.study_difficulty(study).level
        ('Level 3, seed 1', 3)
    """
    table = table_of(rules)
    if (level is None) == (trials is None):
        raise StudyError(f"give either a level, from 1 to {LEVELS}, or a number of trials")
    if trials is None:
        aim = stream = whole_number(level, "level", StudyError, 1, LEVELS)
        name = "Level"
    else:
        aim = whole_number(trials, "trials", StudyError, limit=MAX_TRIALS)
        name, stream = "Trials", LEVELS + 1 + aim
    seed = check_seed(seed)
    dealer = Dealer(table, seed, stream)
    if dealer.unshuttable:
        raise StudyError(
            f"no study of {rules!r} can be won: no roll of all the dice shuts "
            f"{list_text(table, dealer.unshuttable)}"
        )
    search = study_of_level if trials is None else study_with_trials
    state, rolls = search(rules, dealer, aim)
    return Study(board_at(rules, state), rolls, title=f"{name} {aim}, seed {seed}")


def generate_studies(
    rules: Rules,
    count: int,
    level: int | None = None,
    seed: int | None = None,
    *,
    trials: int | None = None,
    progress: Progress | None = None,
) -> tuple[Study, ...]:
    """Studies as from `generate_study`, no two with the same tiles and rolls in any order.

    Args:
        rules: The rules of the game.
        count: How many to make.
        level: From 1 to 20: how rarely random play wins.
        seed: The same arguments always give the same studies. Without a seed, one is drawn.
        trials: In place of a level: a study has one split, and needs at least this many trials.
        progress: Called with the number of studies made, and `count`.

    Returns:
        The studies. A larger `count` with the same seed begins with the same ones.

    Raises:
        StudyError: As from `generate_study`, or if `count` is below 1 or too few studies differ.
        GameError: If `seed` is not a whole number from 0 to 2**53 - 1.
        LimitError: If `count` or `trials` is past its limit.
    """
    count = whole_number(count, "count", StudyError, 1, limit=MAX_STUDIES_AT_ONCE)
    check_options(None, progress)
    next_seed, repeats = check_seed(seed) * _SEEDS_APART, 0
    studies: dict[object, Study] = {}
    while len(studies) < count:
        next_seed = (next_seed + 1) % MAX_SAFE_INTEGER
        study = generate_study(rules, level, next_seed, trials=trials)
        puzzle = study.board, tuple(sorted(study.rolls))
        repeats = repeats + 1 if puzzle in studies else 0
        if repeats == MAX_REPEATS_IN_A_ROW:
            raise StudyError(
                f"found only {len(studies)} different such studies for {rules!r}, not {count}: "
                "ask for fewer, or use more tiles or dice"
            )
        studies.setdefault(puzzle, study)
        if progress and not repeats:
            progress(len(studies), count)
    return tuple(studies.values())
