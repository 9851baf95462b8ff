"""The first screen, and the lists that it opens: unfinished games and best scores."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar

from rich.table import Column, Table
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import OptionList, Static

import stb_core as stb

from .. import wording
from ..packs import named
from ..seated_game import DEFAULT_NAME, SeatedGame
from ..widgets.box import Box
from .dialogs import Confirm
from .page import Entry, ListPage, Page
from .real_dice import page_for
from .settings import SettingsPage
from .setup import Mode, SetupPage
from .studies import StudiesPage, StudyPage

_MODES: dict[Mode, str] = {
    "Solo": "play for the lowest score",
    "Against the computer": "1 to 3 rivals, from Easy to Hard or at your level",
    "Pass and play": "2 to 4 people at one keyboard",
    "Head to head": "every board in view: Freeze, Race, Shared or Canoga",
    "Real dice": "throw your own, and get hints, totals and a review",
}
_PACKS = {"basic": "puzzles with the rolls in view", "advanced": "puzzles that take reasoning"}


class MenuPage(ListPage):
    def body(self) -> Iterable[Widget]:
        yield Box(stb.Rules())
        yield from super().body()

    def on_mount(self) -> None:
        self.put("detail", "Arrows and Enter, or the mouse")
        self.query_one(Box).show(stb.Rules().board([1, 2, 4, 5, 7, 8]), (), has_cursor=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back"

    def entries(self) -> Iterable[Entry]:
        unfinished = self.store.games.unfinished()
        if len(unfinished) > 1:
            note = f"{len(unfinished)} unfinished games"
            yield Entry("Continue", note, partial(self._open, UnfinishedPage))
        elif unfinished:
            note = wording.summary(unfinished[0])
            yield Entry("Continue", note, partial(self._open, page_for, unfinished[0]))
        else:
            yield Entry("Continue", "no unfinished game", None)
        for mode, note in _MODES.items():
            yield Entry(mode, note, partial(self._open, SetupPage, mode))
        results = self.store.best_scores.load().on_day(datetime.date.today())
        note = "the same rolls for everyone today"
        if totals := [best.total for best in results if best.category.rounds == 1]:
            note = f"today's best: {min(totals)}"
        yield Entry("Daily dice", note, self._play_daily)
        yield from self._study_entries()
        yield Entry("Best scores", "", partial(self._open, BestScoresPage))
        yield Entry(
            "Settings", "help with sums, hints, pace, sound", partial(self._open, SettingsPage)
        )

    def _study_entries(self) -> Iterable[Entry]:
        progress = self.store.study_progress.load()
        for pack in stb.Study.PACKS:
            solved = (
                f"{len(progress.completed_in(pack))} of {len(stb.builtin_studies(pack))} solved"
            )
            note = f"{_PACKS[pack]}: {solved}"
            yield Entry(named(pack, "studies"), note, partial(self._open, StudiesPage, pack))
        days = self.store.daily_studies.load().solved
        is_solved = stb.daily_study(datetime.date.today()).id in days
        note = "✓ solved today" if is_solved else "a new puzzle every day"
        so_far = f", {len(days)} solved in all" if days else ""
        yield Entry("Daily study", note + so_far, self._open_daily_study)

    def _open(self, page: Callable[..., Page], *arguments: object) -> None:
        self.app.push_screen(page(self.store, *arguments))

    def _open_daily_study(self) -> None:
        self._open(StudyPage, stb.daily_study(datetime.date.today()))

    def _play_daily(self) -> None:
        game = stb.Game.daily(datetime.date.today(), [DEFAULT_NAME])
        self._open(page_for, self.store.resumed_if_daily(SeatedGame.of(game)))


class UnfinishedPage(ListPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("d,D,delete", "discard", "Delete", key_display="D")
    ]
    HEADING = "Unfinished games"

    _games: Sequence[SeatedGame] = ()

    def entries(self) -> Iterable[Entry]:
        self._games = self.store.games.unfinished()
        self.put("detail", "the latest first" if self._games else "none left")
        for number, seated in enumerate(self._games, start=1):
            yield Entry(f"{number:>2}", wording.summary(seated), partial(self._open, seated))

    def action_discard(self) -> None:
        index = self.query_one(OptionList).highlighted
        if index is not None:
            seated = self._games[index]
            question = f"Delete this game for good?\n{wording.summary(seated)}"
            self.app.push_screen(Confirm(question, partial(self.store.games.discard, seated)))

    def _open(self, seated: SeatedGame) -> None:
        self.app.switch_screen(page_for(self.store, seated))


class BestScoresPage(Page):
    HEADING = "Best scores"
    IS_FOR_READING = True

    def body(self) -> Iterable[Widget]:
        entries = self.store.best_scores.load().entries
        numbers = Column("Rounds", justify="right"), Column("Total", justify="right", no_wrap=True)
        table = Table("Game", *numbers, "Player", "", box=None, pad_edge=False, header_style="dim")
        for (rules, rounds, day, had_help, has_real_dice), total, name in entries:
            game = f"daily dice, {day}" if day else wording.rules_text(rules)
            game += ", real dice" if has_real_dice else ""
            cells = game, rounds, total, name, "with hints or undo" if had_help else ""
            table.add_row(*(Text(str(cell)) for cell in cells))
        yield Static(table if entries else "Finish a game to set one.", classes="paragraph")
