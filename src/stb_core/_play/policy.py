"""What a policy is, how it is asked, and how its answers are checked.

Callers give a `PolicyLike`. `as_policy`, in `_players/names.py`, settles it where it enters. From
there on a `Policy` is one of two things: a `BuiltInPolicy` that plays as the library wrote it, or a
`CallersPolicy`.
"""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from random import SystemRandom
from typing import Any, Protocol, TypeAlias, runtime_checkable

from .._base.checks import as_integer, listing, show
from .._base.errors import PolicyError, StbError
from .._base.public import public
from .._base.wording import roll_text
from .._rules.board import Board, Move, Tiles, is_among
from .._rules.dice import Faces
from .standings import Standings

Chances: TypeAlias = Mapping[int, Any]
"""The probability of each choice: a number of dice, or a move's mask. A certain one is 1."""
METHODS = ("choose_dice", "dice_probabilities"), ("choose_move", "move_probabilities")
"""For each decision, the method that chooses, and the one that a random policy has instead."""
_ROUNDING = 1e-6
_LAST_BITS = 1e-12


@public
@runtime_checkable
class Policy(Protocol):
    """An object that can play a turn. Wherever one is taken, so is any `PolicyLike`.

    Your own class needs only `choose_move`. Without `choose_dice`, it throws all the dice it may.

    A random policy has `move_probabilities` instead, and perhaps `dice_probabilities`. They take
    the same arguments and return `{choice: probability}`. If it subclasses `Policy`, it inherits
    a `choose_move` and a `choose_dice` that draw from those without a seed.
    """

    def choose_dice(self, board: Board, standings: Standings | None = None) -> int:
        """Choose how many dice to throw.

        Args:
            board: The open tiles and the lives.
            standings: The game as the seat's turn began; None when it plays alone.

        Returns:
            One of `board.dice_options`.
        """
        offer = getattr(self, "dice_probabilities", None)
        count: int = _drawn(offer(board, standings)) if offer else board.dice_options[0]
        return count

    def choose_move(self, board: Board, roll: Faces, standings: Standings | None = None) -> Move:
        """Choose the move for a roll.

        Args:
            board: The open tiles and the lives.
            roll: The faces, which the library always gives in place of a total.
            standings: The game as the seat's turn began; None when it plays alone.

        Returns:
            One of `board.moves(roll)`.
        """
        if not (offer := getattr(self, "move_probabilities", None)):
            raise _no_policy(self)
        return board.move(_drawn(offer(board, roll, standings)), roll)


def _drawn(offered: Any) -> Any:
    return SystemRandom().choices(list(offered), list(offered.values()))[0]


class _ChoosesMoves(Protocol):
    def choose_move(self, board: Board, roll: Faces, standings: Any, /) -> Tiles: ...


class _OffersMoves(Protocol):
    def move_probabilities(
        self, board: Board, roll: Faces, standings: Any, /
    ) -> Mapping[Any, Any]: ...


PolicyLike: TypeAlias = str | Callable[[Board, Faces], Tiles] | _ChoosesMoves | _OffersMoves
"""A name such as "hard", a function from a board and a roll to a move, or a `Policy`."""


class CallersPolicy:
    """A caller's object or function, with both ways to choose. It is never taken on trust.

    Two are equal if they hold the very same thing, which may be unhashable or have its own `==`.
    """

    def __init__(self, given: Any, overruled: Collection[str] = ()) -> None:
        """`overruled` names the methods of `given` that are not to be asked."""
        if isinstance(given, type):
            raise PolicyError(f"{given.__name__} is a class: pass an instance, {given.__name__}()")

        def method(name: str) -> Any:
            found = None if name in overruled else getattr(given, name, None)
            is_inherited = getattr(found, "__func__", None) is Policy.choose_move
            return found if callable(found) and not is_inherited else None

        self._given, self._name = given, type(given).__name__
        self.face_blind = bool(getattr(given, "face_blind", False))
        self.dice_probabilities = method("dice_probabilities")
        self.move_probabilities = method("move_probabilities")
        self.choose_dice: Any = method("choose_dice") or _all_dice
        self.choose_move = method("choose_move")
        if not (self.choose_move or self.move_probabilities):
            self.choose_move = _as_method(given)
            self._name = getattr(given, "__name__", self._name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CallersPolicy) and other._given is self._given

    def __hash__(self) -> int:
        return id(self._given)


def _all_dice(board: Board, standings: Standings | None) -> int:
    return board.dice_options[0]


def _as_method(function: Any) -> Callable[[Board, Faces, Standings | None], Any]:
    """A function is shown the standings only if it has a parameter of that name."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        raise _no_policy(function) from None
    heeds_standings = "standings" in signature.parameters

    def extras(standings: Standings | None) -> dict[str, Any]:
        return {"standings": standings} if heeds_standings else {}

    try:
        signature.bind("board", "roll", **extras(None))
    except TypeError:
        raise PolicyError(
            f"{getattr(function, '__name__', type(function).__name__)} is no policy: a function "
            f"must take (board, roll) or (board, roll, standings), not {signature}"
        ) from None
    return lambda board, roll, standings: function(board, roll, **extras(standings))


def _no_policy(given: object) -> PolicyError:
    if any(hasattr(given, method) for methods in METHODS for method in methods):
        advice = "it needs a choose_move method, or else move_probabilities"
    else:
        advice = (
            "pass a name such as 'hard', an object such as Hard() or Cpu(4.5), or your own "
            "function of (board, roll)"
        )
    return PolicyError(f"{show(given)} is no policy: {advice}")


def own_name(policy: Policy) -> str:
    """The name of the class or the function that the caller gave."""
    return getattr(policy, "_name", None) or type(policy).__name__


def dice_chances(
    policy: Policy, board: Board, standings: Standings | None, exact: bool = False
) -> Chances:
    """How likely a policy is to throw each number of dice. It is asked only if it has a choice."""
    options = board.dice_options
    if len(options) == 1:
        return {options[0]: 1}

    def checked(answer: object) -> int:
        count = as_integer(answer)
        if count is None or count not in options:
            raise PolicyError(
                f"{own_name(policy)} answered {show(answer)} dice with {board} open: "
                f"it must throw {listing(options)}"
            )
        return count

    if offer := getattr(policy, "dice_probabilities", None):
        return _normalised(offer(board, standings), checked, policy, board, exact)
    return {checked(policy.choose_dice(board, standings)): 1}


def move_chances(
    policy: Policy,
    board: Board,
    roll: Faces,
    legal: Sequence[int],
    standings: Standings | None,
    exact: bool = False,
) -> Chances:
    """How likely a policy is to play each of the legal moves, of which there is at least one."""

    def checked(answer: Any) -> int:
        if is_among(answer, legal, board.rules):
            return answer.mask
        try:
            return board.move(answer, roll).mask
        except StbError as error:
            said = str(answer) if isinstance(answer, Move) else show(answer)
            raise PolicyError(
                f"{own_name(policy)} answered {said} to the roll {roll_text(roll)} "
                f"with {board} open: {error}"
            ) from None

    if offer := getattr(policy, "move_probabilities", None):
        return _normalised(offer(board, roll, standings), checked, policy, board, exact)
    return {checked(policy.choose_move(board, roll, standings)): 1}


def sample(chances: Chances, luck: Callable[[], float]) -> int:
    """One choice, by a uniform number that is drawn only if there are several."""
    if len(chances) == 1:
        return next(iter(chances))
    choices, left = sorted(chances, reverse=True), luck()
    for choice in choices[:-1]:
        left -= chances[choice]
        if left < 0:
            return choice
    return choices[-1]


def _normalised(
    offered: Any, checked: Callable[[Any], int], policy: Policy, board: Board, exact: bool
) -> Chances:
    is_mapping = type(offered) is dict or isinstance(offered, Mapping)
    floats = [_as_float(value) for value in offered.values()] if is_mapping else []
    total: Any = math.fsum(floats)
    if not abs(total - 1) <= _ROUNDING:
        raise PolicyError(
            f"{own_name(policy)} answered {show(offered)} with {board} open: it must map "
            "each choice to a probability, and those must add up to 1"
        )
    chances: dict[int, Any] = {}
    for (answer, given), rounded in zip(offered.items(), floats, strict=True):
        if (
            chance := Fraction(given if isinstance(given, Fraction) else rounded)
            if exact
            else rounded
        ):
            choice = checked(answer)
            chances[choice] = chances.get(choice, 0) + chance
    if exact:  # Rescaling makes three floats of 1/3 into exact thirds.
        total = sum(chances.values())
    if total == 1 or (not exact and abs(total - 1) < _LAST_BITS):
        return chances
    return {choice: share / total for choice, share in chances.items()}


def _as_float(value: Any) -> float:
    """NaN for anything but a probability."""
    if type(value) is Fraction:  # Its own conversion and comparisons are slow.
        above, below = value.as_integer_ratio()
        return above / below if 0 <= above <= below else math.nan
    is_real = type(value) is float or isinstance(value, Real)
    return float(value) if is_real and 0 <= value <= 1 else math.nan
