"""A pack of studies, each opened by solving the one before."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

import stb_core as stb

from ..packs import named
from ..storage.store import Store
from .lists import Entry, ListPage
from .study import StudyPage


class StudiesPage(ListPage):
    def __init__(self, store: Store, pack: str) -> None:
        super().__init__(store)
        self._pack = pack

    def on_mount(self) -> None:
        self.put("heading", named(self._pack, "studies"))

    def entries(self) -> Iterable[Entry]:
        progress, studies = self.store.study_progress.load(), stb.builtin_studies(self._pack)
        self.put("detail", f"{len(progress.completed_in(self._pack))} of {len(studies)} solved")
        for number, study in enumerate(studies, start=1):
            caption = f"{number:>2}  {study.title}"
            if progress.is_unlocked(study):
                note = "✓ solved" if study.id in progress.completed else ""
                yield Entry(caption, note, partial(self._open, study))
            else:
                yield Entry(caption, "locked", None)

    def first_highlight(self, entries: tuple[Entry, ...]) -> int:
        return max(index for index, entry in enumerate(entries) if entry.choose)

    def _open(self, study: stb.Study) -> None:
        self.app.push_screen(StudyPage(self.store, study))
