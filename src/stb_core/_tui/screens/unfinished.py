"""The games that can be continued."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from .. import wording
from ..match import Match
from .confirm import Confirm
from .lists import Entry, ListPage
from .real_dice import page_for


class UnfinishedPage(ListPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("d,D,delete", "discard", "Delete", key_display="D")
    ]
    HEADING = "Unfinished games"

    _matches: Sequence[Match] = ()

    def entries(self) -> Iterable[Entry]:
        self._matches = self.store.games.unfinished()
        self.put("detail", "the latest first" if self._matches else "none left")
        for number, match in enumerate(self._matches, start=1):
            yield Entry(f"{number:>2}", wording.summary(match), partial(self._open, match))

    def action_discard(self) -> None:
        index = self.query_one(OptionList).highlighted
        if index is not None:
            match = self._matches[index]
            question = f"Delete this game for good?\n{wording.summary(match)}"
            self.app.push_screen(Confirm(question, partial(self.store.games.discard, match)))

    def _open(self, match: Match) -> None:
        self.app.switch_screen(page_for(self.store, match))
