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
from .dealing import Dealer
from .level_search import study_of_level
from .trial_search import study_with_trials

_SEEDS_APART = 10_000
"""More seeds than one call of `generate_studies` can use."""


def generate_study(
    rules: Rules, level: int | None = None, seed: int | None = None, *, trials: int | None = None
) -> Study:
    """A winnable study, on a board that legal play can reach. Give a `level` or `trials`.

    A level is from 1 to 20. With `trials`, the study has one split and needs at least that many.
    The same arguments always give the same study. Without a `seed` one is drawn: see the title.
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
    """Studies as from `generate_study`, no two with the same tiles and rolls in any order."""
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
