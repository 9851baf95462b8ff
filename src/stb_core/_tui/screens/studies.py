"""The built-in studies, each opened by solving the one before."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

import stb_core as stb

from .lists import Entry, ListPage
from .study import StudyPage


class StudiesPage(ListPage):
    HEADING = "Studies"

    def entries(self) -> Iterable[Entry]:
        progress, studies = self.store.study_progress.load(), stb.builtin_studies()
        self.put("detail", f"{len(progress.completed)} of {len(studies)} solved")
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
