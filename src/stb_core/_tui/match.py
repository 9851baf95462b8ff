"""A game, and which of its seats the computer plays."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

import stb_core as stb

CPUS: dict[str, Callable[[], stb.Policy]] = {
    "easy": stb.Easy,
    "normal": stb.Normal,
    "hard": stb.Hard,
}
DEFAULT_NAME = "You"


@dataclass(eq=False)
class Match:
    game: stb.Game
    cpus: tuple[str | None, ...]
    """Each seat's level in CPUS, or None for a person."""
    is_replay: bool = False
    """Whether an undo or a restart has let people see rolls ahead of time."""

    @classmethod
    def of(cls, game: stb.Game, levels: Sequence[str] = ()) -> Match:
        """A match whose last seats are CPUs of these levels."""
        people: list[str | None] = [None] * (len(game.players) - len(levels))
        return cls(game, (*people, *levels))

    @property
    def cpu_to_play(self) -> stb.Policy | None:
        level = self.cpus[self.game.seat]
        return None if level is None or self.game.is_over else CPUS[level]()

    @property
    def awaits_person(self) -> bool:
        return not self.game.is_over and self.cpus[self.game.seat] is None

    @property
    def can_undo(self) -> bool:
        return any(map(self._is_persons_choice, self.game.actions))

    def undo(self) -> None:
        """Go back to a person's latest choice, past the rolls and CPU turns that followed it."""
        while not self._is_persons_choice(self.game.undo()):
            pass
        self.is_replay = True

    def restart(self) -> None:
        self.is_replay = self.is_replay or bool(self.game.actions)
        self.game.restart()

    def rematch(self) -> Match:
        return Match(self.game.new_game(), self.cpus)

    def had_help(self, seat: int) -> bool:
        return self.is_replay or self.game.hints_used[seat] > 0

    def _is_persons_choice(self, action: stb.Action) -> bool:
        is_choice = action.move is not None or len(action.board.dice_options) > 1
        return is_choice and self.cpus[action.seat] is None


def seat_names(people: Sequence[str], levels: Sequence[str]) -> list[str]:
    """The people's names and then the CPUs', numbered where one repeats."""
    wanted = [*people, *(level.title() for level in levels)]
    names: list[str] = []
    for name in wanted:
        numbered = (f"{name} {number}" for number in count(1))
        free = (each for each in numbered if each not in wanted and each not in names)
        # An empty name stays empty, for the game to refuse.
        names.append(next(free) if name and wanted.count(name) > 1 else name)
    return names
