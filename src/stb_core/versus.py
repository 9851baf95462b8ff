"""Head-to-head play: games in which the seats take turns within one box's play."""

from ._versus.forms import Canoga, Form, Freeze, Race, Shared
from ._versus.solution import Solution, solve
from ._versus.win_chances import win_chances

__all__ = ["Canoga", "Form", "Freeze", "Race", "Shared", "Solution", "solve", "win_chances"]
