"""The lowest total that a person has made in each kind of game."""

from __future__ import annotations

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import stb_core as stb

from ..._base.checks import show
from ..._base.saves import member, unwrap, wrap
from ..seated_game import SeatedGame

_FORMAT = "stb-play-best-scores"


class Category(NamedTuple):
    """Games whose totals can be compared."""

    rules: stb.Rules
    rounds: int
    day: datetime.date | None
    had_help: bool
    has_real_dice: bool = False

    @classmethod
    def of(cls, seated: SeatedGame, seat: int) -> Category | None:
        """None head to head, and under an ending, where games differ in length."""
        game = seated.game
        if not isinstance(game, stb.Game) or game.rounds is None:
            return None
        return cls(game.rules, game.rounds, game.day, seated.had_help(seat), seated.has_real_dice)

    @property
    def version(self) -> int:
        """The first version of the file that can hold it."""
        return max(2 if self.has_real_dice else 1, self.rules.format_version)


class Best(NamedTuple):
    category: Category
    total: int
    name: str


@dataclass(frozen=True)
class BestScores:
    entries: tuple[Best, ...] = ()
    """One for each category, the latest set first."""

    def total_in(self, category: Category | None) -> int | None:
        return next((best.total for best in self.entries if best.category == category), None)

    def on_day(self, day: datetime.date) -> list[Best]:
        return [best for best in self.entries if best.category.day == day]

    def is_improved_by(self, seated: SeatedGame) -> bool:
        """Whether a finished game beats a score that stands. A first score beats none."""
        return any(new.total < (self.total_in(new.category) or 0) for new in results_of(seated))

    def including(self, results: Iterable[Best]) -> BestScores:
        scores = self
        for result in results:
            standing = scores.total_in(result.category)
            if standing is None or result.total < standing:
                others = (best for best in scores.entries if best.category != result.category)
                scores = BestScores((result, *others))
        return scores

    @classmethod
    def from_json(cls, data: bytes) -> BestScores:
        document = unwrap(data, _FORMAT, 3)
        return cls(tuple(map(_read_best, member(document, "scores", list))))

    def to_json(self) -> str:
        version = max((best.category.version for best in self.entries), default=1)
        return wrap(_FORMAT, version, {"scores": list(map(_written, self.entries))})


def results_of(seated: SeatedGame) -> list[Best]:
    """The totals of the people who played every round: an instant win cuts some short."""
    if not isinstance(game := seated.game, stb.Game):
        return []
    finished = [turn.seat for turn in game.turns if turn.score is not None]
    return [
        Best(category, game.totals[seat] - game.starting_totals[seat], game.players[seat])
        for seat, level in enumerate(seated.cpus)
        if level is None
        and (category := Category.of(seated, seat))
        and finished.count(seat) == category.rounds
    ]


def _written(best: Best) -> dict[str, Any]:
    rules, rounds, day, had_help, has_real_dice = best.category
    return {
        "rules": rules.to_dict(),
        "rounds": rounds,
        "day": day and day.isoformat(),
        "had_help": had_help,
        **({"real_dice": True} if has_real_dice else {}),
        # Text, since digits scoring makes totals that other programs' numbers can't hold.
        "total": str(best.total),
        "name": best.name,
    }


def _read_best(record: Any) -> Best:
    rules = stb.Rules.from_dict(member(record, "rules", dict))
    rounds, name = member(record, "rounds", int), member(record, "name", str)
    stb.Game(rules, [name], rounds)  # Refuses a name or a length that no game can have.
    written_day = None if record.get("day") is None else member(record, "day", str)
    total = member(record, "total", str)
    try:
        day = None if written_day is None else datetime.date.fromisoformat(written_day)
    except ValueError:
        shown = show(written_day)
        raise stb.SaveError(f"'day' must be a date such as 2026-01-31, not {shown}") from None
    if not (total.isdecimal() and len(total) < 200):
        raise stb.SaveError(f"'total' must be the digits of a whole number, not {show(total)}")
    flags = member(record, "had_help", bool), member(record, "real_dice", bool, False)
    return Best(Category(rules, rounds, day, *flags), int(total), name)
