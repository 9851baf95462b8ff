"""The forms of head-to-head play. Each only declares how it differs, and `machine.py` plays it."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import ClassVar

from .._base.checks import as_integer, one_of, show, whole_number
from .._base.errors import GameError, LimitError, RulesError
from .._base.limits import MAX_GRAPH_LINKS, MAX_TILES
from .._base.public import Class, public
from .._rules.rules import Rules
from .._rules.showing.sentences import how_to_move, how_to_score
from .._rules.table import table_of
from .._solver.sizes import graph_size


def public_in_versus(kind: Class) -> Class:
    """As `public`, for a name of `stb_core.versus`."""
    public(kind).__module__ = "stb_core.versus"
    return kind


class Miss(Enum):
    """What a roll with no move does to the seat that rolled it."""

    ENDS = auto()
    PASSES = auto()
    LOSES = auto()


@public_in_versus
@dataclass(frozen=True)
class Form:
    """What `Freeze`, `Race`, `Shared` and `Canoga` have in common.

    Seat 0 starts, a move must be played if there is one, and shutting your last tile wins at once.
    If no seat can ever move again, the lowest score wins. A tie among k seats counts 1/k, and play
    that goes on for ever counts as a tie.

    Attributes:
        rules: The tiles, dice, moves and scoring. By default, the standard ones.

    Raises:
        GameError: If `Form` itself is called, and not one of the four.
        RulesError: If the rules have lives, or have two rows where tiles are reopened.
        LimitError: If the rules have more tiles than the form is solved for.
    """

    rules: Rules = field(default_factory=Rules)

    _summary: ClassVar[str]
    """How it is played and won, in words for a player."""
    _miss: ClassVar[Miss]
    _shares_board: ClassVar[bool] = False
    _keeps_dice: ClassVar[bool] = False
    """Whether a seat rolls again after a move."""
    _reopens: ClassVar[bool] = False
    _must_try: ClassVar[bool] = False
    """Whether a throw that no roll can answer is barred while another can be answered."""
    _most_seats: ClassVar[int] = 2
    _most_tiles: ClassVar[int] = 12

    @property
    def name(self) -> str:
        """The name that `form_named`, saves and the command line use, such as "race"."""
        return self.title.lower()

    @property
    def title(self) -> str:
        """The name as it is written in a sentence, such as "Race"."""
        return type(self).__name__

    def describe(self) -> str:
        """How this game is played, with its rules, in a few plain sentences."""
        settings = table_of(self.rules).settings
        scoring = [] if self._shares_board else how_to_score(settings, "A board scores")
        return " ".join([self._summary, *how_to_move(settings), *scoring])

    def __post_init__(self) -> None:
        table, name = table_of(self.rules), self.title
        if not hasattr(self, "_miss"):
            raise GameError(f"{name} is no game by itself: use Freeze, Race, Shared or Canoga")
        if self.rules.has_lives:
            raise RulesError(
                f"{name} has its own rule for a roll with no move, so it takes no lives: "
                "leave out lives and doubles_earn_life"
            )
        if self._reopens and table.covering:
            raise RulesError(f"{name} reopens tiles, so it needs one row for each seat, not two")
        if table.size > self._most_tiles:
            raise LimitError(
                f"these rules have {table.size} tiles, but the limit for {name} is "
                f"{self._most_tiles}, since it has a position for each pair of boards"
            )


@public_in_versus
class Freeze(Form):
    """Two to four seats, with a board each, of up to 12 tiles. The dice pass after each roll.

    A roll with no move ends that seat's play. When all have ended, the lowest score wins.
    """

    _summary = (
        "Each player has a board, and the dice pass after each roll. A roll with no move freezes "
        "your board. The first to shut every tile wins. Once all are frozen, the lowest score wins."
    )
    _miss, _most_seats = Miss.ENDS, 4


@public_in_versus
class Race(Form):
    """Two to four seats, with a board each, of up to 12 tiles. The dice pass after each roll.

    A roll with no move only passes the dice. A throw that no roll can answer may not be chosen
    while another can be.
    """

    _summary = (
        "Each player has a board, and the dice pass after each roll, even one with no move. "
        "The first to shut every tile wins. If no one can ever move again, the lowest score wins."
    )
    _miss, _most_seats, _must_try = Miss.PASSES, 4, True


@public_in_versus
class Shared(Form):
    """Two seats on one board. The dice pass after each roll, and a roll with no move loses."""

    _summary = (
        "Two players share one board, and the dice pass after each roll. "
        "Whoever shuts the last tile wins, and whoever has no move loses."
    )
    _miss, _shares_board, _most_tiles = Miss.LOSES, True, MAX_TILES


@public_in_versus
class Canoga(Form):
    """Two seats, with one row each, of up to 11 tiles. The dice pass after a roll with no move.

    A move shuts your own open tiles or reopens the rival's shut ones, never both. Reopening the
    rival's last shut tile also wins. The usual rules are `Rules(9, max_tiles=4)`.
    """

    _summary = (
        "Two players have a board each. A move shuts your own tiles or reopens your rival's, and "
        "you roll until you have no move. To win, shut your last tile or reopen your rival's last "
        "shut one. If no one can ever move again, the lowest score wins. The winner's points are "
        "the rival's open tiles or, after a win by reopening, their own shut ones."
    )
    _miss, _keeps_dice, _reopens, _most_tiles = Miss.PASSES, True, True, 11


_FORMS: dict[str, type[Form]] = {
    kind.__name__.lower(): kind for kind in (Freeze, Race, Shared, Canoga)
}


def form_names() -> tuple[str, ...]:
    """The names that `form_named` takes.

    Returns:
        One for each form.
    """
    return tuple(_FORMS)


def form_named(name: str, rules: Rules | None = None) -> Form:
    """Make a form from its name, as typed or sent to a server.

    Args:
        name: One of `form_names()`, in any case.
        rules: By default, the standard ones.

    Returns:
        The form, such as `Race(rules)` for "race".

    Raises:
        GameError: If there is no such form.
        RulesError: If the form doesn't take these rules.
        LimitError: If the rules have more tiles than the form is solved for.
    """
    return _FORMS[one_of(name, _FORMS, "form", GameError)](Rules() if rules is None else rules)


def check_form(form: object) -> Form:
    """A caller's form, which must be small enough to solve."""
    if not isinstance(form, Form):
        raise GameError(f"expected a form, such as versus.Race(rules), not {show(form)}")
    if (links := graph_size(table_of(form.rules))) > MAX_GRAPH_LINKS:
        raise LimitError(
            f"these rules have about {links:,} rolls and moves on all their boards, but the limit "
            f"for {form.title} is {MAX_GRAPH_LINKS:,}: use fewer tiles or dice"
        )
    return form


def check_seats(form: Form, seats: object) -> int:
    name = form.title
    if form._most_seats == 2 != as_integer(seats):
        raise GameError(f"{name} is for two seats, not {show(seats)}")
    return whole_number(seats, f"the number of seats in {name}", GameError, 2, form._most_seats)
