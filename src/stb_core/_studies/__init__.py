"""Studies: boards with every future roll in view. Importing this loads neither NumPy nor numba."""

from .batch import StudyBatch, solve_studies
from .builtin import builtin_studies
from .difficulty import Difficulty, study_difficulty
from .foresight_bound import Foresight, foresight
from .generator import generate_study
from .play import StudyHint, StudyPlay
from .progress import StudyProgress
from .solution import StudySolution, solve_study
from .study import Study

__all__ = [
    "Difficulty",
    "Foresight",
    "Study",
    "StudyBatch",
    "StudyHint",
    "StudyPlay",
    "StudyProgress",
    "StudySolution",
    "builtin_studies",
    "foresight",
    "generate_study",
    "solve_studies",
    "solve_study",
    "study_difficulty",
]
