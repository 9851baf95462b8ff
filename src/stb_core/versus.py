"""Head-to-head play: games in which the seats take turns within one box's play."""

from ._base.forks import first_use as _first_use

with _first_use.lock:
    from ._versus.forms import Canoga, Form, Freeze, Race, Shared, form_named, form_names
    from ._versus.game import Game
    from ._versus.hints import Hint, hint
    from ._versus.review import review
    from ._versus.solving.solution import Solution, solve
    from ._versus.values import Reopening
    from ._versus.win_chances import win_chances

__all__ = [
    "Canoga", "Form", "Freeze", "Game", "Hint", "Race", "Reopening", "Shared", "Solution",
    "form_named", "form_names", "hint", "review", "solve", "win_chances",
]  # fmt: skip
