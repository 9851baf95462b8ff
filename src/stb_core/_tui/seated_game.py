"""A game, and which of its seats the computer plays."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, TypeAlias

import stb_core as stb

from .._base.forks import LateModule
from .._base.policy_names import LEVEL, level_name

if TYPE_CHECKING:
    from stb_core import versus
else:
    versus = LateModule("stb_core.versus")  # It needs NumPy, which other games can start without.

AnyGame: TypeAlias = "stb.Game | versus.Game"

FOLLOWER = "follower"
"""The CPU that plays at the people's own level."""
FIRST_LEVEL = 5.0
"""The follower's, against people who have no rating yet."""
CPUS = ("easy", "normal", "hard", FOLLOWER)
"""A seat may also have a level, such as "level:4.5"."""
DEFAULT_NAME = "You"


@dataclass(eq=False)
class SeatedGame:
    game: AnyGame
    cpus: tuple[str | None, ...]
    """Each seat's CPU, or None for a person."""
    is_replay: bool = False
    """Whether an undo or a restart has let people see rolls ahead of time."""
    has_real_dice: bool = False
    """Whether the people throw real dice. CPUs always roll the seeded ones."""
    followed_level: float | None = None
    """The follower's level in this game, once it has been needed."""

    @classmethod
    def of(
        cls, game: AnyGame, levels: Sequence[str] = (), *, has_real_dice: bool = False
    ) -> SeatedGame:
        """A game whose last seats are CPUs of these levels."""
        people: list[str | None] = [None] * (len(game.players) - len(levels))
        return cls(game, (*people, *levels), has_real_dice=has_real_dice)

    @property
    def day(self) -> datetime.date | None:
        return self.game.day if isinstance(self.game, stb.Game) else None

    @property
    def shares_board(self) -> bool:
        return not isinstance(self.game, stb.Game) and isinstance(self.game.form, versus.Shared)

    @property
    def may_tie(self) -> bool:
        """A shared board always has a winner, and play for rounds won goes on after a tie."""
        if isinstance(self.game, stb.Game):
            return not isinstance(self.game.ending, stb.FirstTo)
        return not self.shares_board

    @property
    def cpu_to_play(self) -> stb.Policy | None:
        return None if self.game.is_over else self.cpu_policies.get(self.game.seat)

    @property
    def cpu_names(self) -> dict[int, str]:
        """By seat, as `stb.policy_named` takes them."""
        followed = level_name(FIRST_LEVEL if self.followed_level is None else self.followed_level)
        named = (followed if cpu == FOLLOWER else cpu for cpu in self.cpus)
        return {seat: name for seat, name in enumerate(named) if name}

    @property
    def cpu_policies(self) -> dict[int, stb.Policy]:
        """By seat, as `rivals=` takes them."""
        return {seat: stb.policy_named(name) for seat, name in self.cpu_names.items()}

    @property
    def has_levels(self) -> bool:
        return any(name.startswith(LEVEL) for name in self.cpu_names.values())

    @property
    def people(self) -> list[str]:
        return [name for name, cpu in zip(self.game.players, self.cpus, strict=True) if not cpu]

    @property
    def awaits_person(self) -> bool:
        return not self.game.is_over and self.cpus[self.game.seat] is None

    @property
    def can_undo(self) -> bool:
        return any(map(self._is_persons_choice, self.game.actions))

    def undo(self) -> tuple[stb.Action, ...]:
        """Go back to a person's latest choice, past the rolls and CPU turns that followed it.

        A typed roll counts as a choice, and correcting it is no help. Returns all that is undone.
        """
        actions = self.game.actions
        while not self._is_persons_choice(undone := self.game.undo()):
            self.is_replay = True
        self.is_replay |= not undone.is_roll or not undone.is_entered
        return actions[len(self.game.actions) :]

    def restart(self) -> None:
        self.is_replay |= any(not action.is_entered for action in self.game.actions)
        self.game.restart()

    def rematch(self) -> SeatedGame:
        return SeatedGame(self.game.new_game(), self.cpus, has_real_dice=self.has_real_dice)

    def had_help(self, seat: int) -> bool:
        return self.is_replay or self.game.hints_used[seat] > 0

    def _is_persons_choice(self, action: stb.Action) -> bool:
        is_choice = not action.is_roll or action.is_entered or len(action.board.dice_options) > 1
        return is_choice and self.cpus[action.seat] is None


def cpu_title(cpu: str) -> str:
    return cpu.replace(":", " ").capitalize()


def people_named(text: str) -> list[str]:
    """The names in a typed list, or for a typed number of people."""
    if text.isdecimal() and len(text) < 20:
        return list(stb.Game(stb.Rules(), int(text)).players)
    return [name.strip() for name in text.split(",") if name.strip()] or [DEFAULT_NAME]


def seat_names(people: Sequence[str], levels: Sequence[str]) -> list[str]:
    """The people's names and then the CPUs', numbered where one repeats."""
    wanted = [*people, *map(cpu_title, levels)]
    titles = [cpu_title(level) for level in levels if level.startswith(LEVEL)]
    names: list[str] = []
    for name in wanted:
        numbered = (
            f"{name} ({number})" if name in titles else f"{name} {number}" for number in count(1)
        )
        free = (each for each in numbered if each not in wanted and each not in names)
        # An empty name stays empty, for the game to refuse.
        names.append(next(free) if name and wanted.count(name) > 1 else name)
    return names
