"""The Policy protocol, and how a policy is asked and its answers checked."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from random import SystemRandom
from typing import Any, Protocol, TypeAlias, runtime_checkable

from .._base.checks import as_integer, listing, show
from .._base.errors import PolicyError, StbError
from .._base.public import public
from .._base.wording import roll_text
from .._rules.board import Board, Move, is_among
from .._rules.dice import Faces
from .standings import Standings

Chances: TypeAlias = Mapping[int, Any]
"""The probability of each choice: a number of dice, or a move's mask. A certain one is 1."""
_METHODS = ("choose_dice", "dice_probabilities"), ("choose_move", "move_probabilities")
_ROUNDING = 1e-6
_LAST_BITS = 1e-12


@public
@runtime_checkable
class Policy(Protocol):
    """Anything that can play a turn.

    A random policy has `dice_probabilities` and `move_probabilities`, which take the same arguments
    and return `{choice: probability}`. It then needs neither of these two methods. If it
    subclasses `Policy`, as a type checker will want, it inherits ones that draw without a seed.
    """

    def choose_dice(self, board: Board, standings: Standings | None = None) -> int:
        """Choose how many dice to throw.

        Args:
            board: The open tiles and the lives.
            standings: The game as the seat's turn began; None when it plays alone.

        Returns:
            One of `board.dice_options`.
        """
        count: int = _drawn(self, "dice", board, standings)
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
        return board.move(_drawn(self, "move", board, roll, standings), roll)


def _drawn(policy: Any, kind: str, *asked: object) -> Any:
    if not (offer := getattr(policy, f"{kind}_probabilities", None)):
        raise _no_policy(policy, f"choose_{kind}", f"{kind}_probabilities")
    offered = offer(*asked)
    return SystemRandom().choices(list(offered), list(offered.values()))[0]


def _no_policy(policy: object, choose: str, offer: str) -> PolicyError:
    if isinstance(policy, str):
        advice = "policy_named turns a name into one"
    elif any(hasattr(policy, method) for methods in _METHODS for method in methods):
        advice = f"it needs a {choose} method, or else {offer}"
    else:
        advice = "pass one such as Hard() or Cpu(4.5), or your own with choose_dice and choose_move"
    return PolicyError(f"{show(policy)} is no policy: {advice}")


def check_policy(policy: Any) -> Policy:
    if isinstance(policy, type):
        raise PolicyError(f"{policy.__name__} is a class: pass an instance, {policy.__name__}()")
    for choose, offer in _METHODS:
        if not (callable(getattr(policy, choose, None)) or callable(getattr(policy, offer, None))):
            raise _no_policy(policy, choose, offer)
    checked: Policy = policy
    return checked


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
                f"{type(policy).__name__} answered {show(answer)} dice with {board} open: "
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
                f"{type(policy).__name__} answered {said} to the roll {roll_text(roll)} "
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
            f"{type(policy).__name__} answered {show(offered)} with {board} open: it must map "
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
