"""The format of a saved attempt, which docs/studies.md describes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._base.checks import whole_number
from .._base.errors import SaveError
from .._base.limits import MAX_SAFE_INTEGER
from .._base.saves import fields, replay, seal, unseal
from .._rules.board import Board, Move
from .._rules.rules import Rules
from .study import Study

if TYPE_CHECKING:
    from .play import StudyPlay

_FORMAT, _VERSION = "stb-study-play", 1


def save_play(play: StudyPlay) -> str:
    study = play.study
    body = {
        "study": {
            "rules": study.rules.to_dict(),
            "board": study.board.mask,
            "rolls": study.rolls,
            "id": study.id,
            "title": study.title,
            "lesson": study.lesson,
        },
        "played": [move.mask for move in play.played],
        "hints": play._budget,
        "hints_used": play.hints_used,
    }
    return seal(_FORMAT, _VERSION, body)


def load_play(text: str | bytes, play_class: type[StudyPlay]) -> StudyPlay:
    def build(body: dict[str, Any]) -> StudyPlay:
        study, played, hints, used = fields(body, "study", "played", "hints", "hints_used")
        play = play_class(_study(study), hints=hints)
        most = MAX_SAFE_INTEGER if hints is None else hints
        play._hints_used = whole_number(used, "hints_used", SaveError, 0, most)
        replay(played, "played", "move", lambda mask: play.shut(Move(play.study.rules, mask)))
        return play

    return unseal(text, _FORMAT, _VERSION, build)


def _study(record: object) -> Study:
    rules, mask, rolls, id_, title, lesson = fields(
        record, "rules", "board", "rolls", "id", "title", "lesson"
    )
    return Study(Board(Rules.from_dict(rules), mask), rolls, id=id_, title=title, lesson=lesson)
