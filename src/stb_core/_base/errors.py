"""One error class for each kind of refusal, and the refusal of a missing extra."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from .forks import first_use, late_import, load_fork_hooks
from .public import FrozenDict, public


@public
class StbError(ValueError):
    """Any refusal. Its message names the input and what would be right.

    Attributes:
        code: What was refused, such as "game-over", for an app's own wording. docs/reasons.md
            lists the codes. It is "other" for a refusal that no player meets in play.
        facts: All that the code's message is made from, as plain JSON data.

    Example:
        >>> try:
        ...     stb.Game(stb.Rules(), 2, starting_totals=[5])
        ... except stb.StbError as error:
        ...     print(error.code, error.facts)
        totals-miscounted {'given': [5], 'seats': 2}
    """

    code: str = "other"
    facts: dict[str, Any] = FrozenDict()


@public
class RulesError(StbError):
    """A setting, preset or rules file that doesn't describe a game."""


@public
class BoardError(StbError):
    """Tiles or a mask that the box doesn't have, or a board of other rules."""


@public
class RollError(StbError):
    """A roll that the dice can't make, or dice that may not be thrown."""


@public
class MoveError(StbError):
    """Tiles that may not be shut."""


@public
class GoalError(StbError):
    """An unknown goal, or a utility that isn't a finite number."""


@public
class PolicyError(StbError):
    """Something that isn't a policy, or a policy that answered illegally."""


@public
class GameError(StbError):
    """Seats, rounds, a seed or standings that make no game, or an action out of turn."""


@public
class StudyError(StbError):
    """A study that can't be made, or an action that its play doesn't allow."""


@public
class SaveError(StbError):
    """Stored data that is damaged, of another kind or from a later release."""


@public
class NewerVersionError(SaveError):
    """Stored data in a later release's format. It may be sound, so don't write over it."""


@public
class OptionError(StbError):
    """An option of a call, such as a thread count or a file name, that can't be used."""


@public
class LimitError(StbError):
    """Input past one of the stated limits."""


@public
class MissingExtraError(StbError, ImportError):
    """A feature whose optional dependencies aren't installed."""


Error = TypeVar("Error", bound=StbError)


def located(error: Error, where: str) -> Error:
    """The same refusal, saying which part of the input it is about."""
    moved = type(error)(f"{where}: {error}")
    moved.code, moved.facts = error.code, error.facts
    return moved


PACKAGES = {"gym": "gymnasium", "plot": "matplotlib", "play": "textual platformdirs filelock"}
"""What each extra installs."""


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Around the imports of an extra's packages: a fork waits, and a missing one is named."""
    load_fork_hooks()
    try:
        with first_use.lock:
            yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs {error.name}, from the extra {extra!r}: "
            f"run {install_command(PACKAGES[extra])}"
        ) from None


def install_command(packages: str) -> str:
    """A command that adds packages to this very environment, which a bare `pip` may not reach."""
    environment = late_import("pathlib").Path(sys.prefix)
    if (environment / "pipx_metadata.json").exists():
        return f"pipx inject {environment.name} {packages}"
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if late_import("importlib.util").find_spec("pip"):
        return f"{python} -m pip install {packages}"
    return f"uv pip install --python {python} {packages}"  # uv's environments have no pip.
