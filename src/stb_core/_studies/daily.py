"""The study of the day.

It is read from a list that never changes, so that no tuning of the generator can alter a day.
"""

from __future__ import annotations

import datetime
import json
from functools import cache

from .._base.checks import show
from .._base.errors import StudyError
from .._rules.board import Board
from .._rules.rules import Rules
from .packs import shipped_text
from .study import Study


def daily_study(date: datetime.date) -> Study:
    """The same study for everyone on that date, for ever. Mondays are easy, and Sundays hard."""
    if not isinstance(date, datetime.date):
        raise StudyError(f"a daily study needs a datetime.date, not {show(date)}")
    days, name = _days(), datetime.date.isoformat(date)
    dice, mask, rolls = days[(date.toordinal() - 1) % len(days)]
    board = Board(Rules(12, dice=dice), mask)
    return Study(board, rolls, id=f"daily-{name}", title=f"Daily study, {name}")


@cache
def _days() -> list[tuple[int, int, list[int]]]:
    """Whole weeks, from a Monday."""
    return [(dice, mask, rolls) for dice, mask, rolls in json.loads(shipped_text("daily.json"))]
