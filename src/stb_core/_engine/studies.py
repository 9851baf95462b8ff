"""The methods that find, solve and play studies."""

from __future__ import annotations

import stb_core as stb

from .._base.checks import one_of
from .._base.limits import MAX_ACTIONS
from .._base.public import shapes
from .method import BOARD, method
from .parameters import (
    Params,
    at_most_one,
    board_of,
    day_of,
    each_of,
    given,
    list_of,
    move_of,
    roll_of,
    rules_of,
)
from .positions import listed, position_of

_STUDY = ("id", "day", "rolls", *BOARD)
"""The parameters that give a study: a built-in one, a day's, or a board with its rolls."""


@method("pack")
def list_studies(params: Params) -> list[shapes.StudyDict]:
    """The built-in studies of a pack, as from `stb study list --json`."""
    return [study.to_dict() for study in stb.builtin_studies(**given(params, "pack"))]


@method(*_STUDY)
def show_study(params: Params) -> shapes.StudyDict:
    """A study without its solution, as from `stb study show --json`."""
    return _study_of(params).to_dict()


@method(*_STUDY)
def solve_study(params: Params) -> shapes.StudySolutionDict:
    """A study's best line and its difficulty, as from `stb study solve --json`."""
    return stb.solve_study(_study_of(params)).to_dict()


@method(*_STUDY)
def explain_study(params: Params) -> shapes.StudyExplanationDict:
    """The steps by which a person can solve a study, as from `stb study explain --json`."""
    return stb.explain_study(_study_of(params)).to_dict()


@method("rules", "level", "trials", "seed")
def generate_study(params: Params) -> shapes.GeneratedStudyDict:
    """A new study, as from `stb study generate --json`."""
    rules, trials = rules_of(params.get("rules")), params.get("trials")
    level = params.get("level", 1 if trials is None else None)
    seed = stb.Game(rules, seed=params.get("seed")).seed  # Checked, or else drawn afresh.
    study = stb.generate_study(rules, level, seed, trials=trials)
    return {**study.to_dict(), "level": level, "seed": seed, "trials": trials}


@method(*_STUDY, "played")
def play_study(params: Params) -> shapes.StudyPlayDict:
    """Where a study stands after some moves, and the legal moves now."""
    attempt = _attempt_of(params)
    return {
        **position_of(attempt.board, attempt.current_roll),
        "moves": [move.to_dict() for move in attempt.moves],
        "rolls_left": list(map(listed, attempt.rolls_left)),
        "is_won": attempt.is_won,
        "is_lost": attempt.is_lost,
    }


@method(*_STUDY, "played")
def study_hint(params: Params) -> shapes.StudyHintDict:
    """A winning move after some moves or, if there is none, how many of them to take back."""
    return _attempt_of(params).hint().to_dict()


def _study_of(params: Params) -> stb.Study:
    for other in ("rolls", *BOARD):
        at_most_one(params, "id", "day", other)
    if "day" in params:
        return stb.daily_study(day_of(params))
    if "id" in params:
        packs = map(stb.builtin_studies, stb.Study.PACKS)
        by_id = {str(study.id): study for pack in packs for study in pack}
        return by_id[one_of(params["id"], by_id, "study", stb.StudyError)]
    if "rolls" not in params:
        raise stb.OptionError("a study needs id, day or rolls")
    board = board_of(params)
    rolls = list_of(params, "rolls", MAX_ACTIONS)
    return stb.Study(board, [roll_of(roll, board.rules) for roll in rolls])


def _attempt_of(params: Params) -> stb.StudyPlay:
    attempt = stb.StudyPlay(_study_of(params))
    played = list_of(params, "played", MAX_ACTIONS)
    each_of(played, "played", lambda move: attempt.shut(move_of(move, attempt.study.rules)))
    return attempt
