"""Opening a save of any kind."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._base.forks import LateModule
from ._base.saves import format_of
from ._game.game import Game
from ._studies.packs import StudyProgress
from ._studies.play import StudyPlay
from ._studies.study import Study

if TYPE_CHECKING:
    from . import versus
else:
    versus = LateModule(".versus", __package__)


def load(
    text: str | bytes,
) -> Game | versus.Game | Study | StudyPlay | StudyProgress:
    """Open what any `to_json` wrote, as the class that wrote it.

    Raises:
        SaveError: If the text is damaged, or is no save.
        NewerVersionError: If it is in a later release's format.

    Example:
        >>> stb.load(stb.Game(stb.Rules(), players=2).to_json()).totals
        (0, 0)
    """
    match format_of(text):
        case "stb-versus":
            return versus.Game.from_json(text)
        case "stb-study":
            return Study.from_json(text)
        case "stb-study-play":
            return StudyPlay.from_json(text)
        case "stb-study-progress":
            return StudyProgress.from_json(text)
    return Game.from_json(text)  # It refuses any other format by name.
