"""Studies as a page to print, with an answer key."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

from .._base.checks import items_of, listing
from .._base.errors import LimitError, StudyError
from .._base.limits import MAX_STUDIES_AT_ONCE
from .._base.wording import roll_text
from .._rules.board import Board
from .._rules.labels import label
from .._rules.rules import Rules
from .._rules.settings import OneDie
from .._rules.showing.sentences import describe
from .._rules.table import table_of
from .play import StudyPlay
from .reasoning.explanation import StudyStep, explain_study
from .shipped import shipped_text
from .solution import solve_study
from .study import Study, check_study, check_text

_AIM = "Shut every tile, using the rolls in order. Write the tiles under the roll that shuts them."
_PLAIN_MOVES = "A roll shuts open tiles that add up to it."
_SETTINGS_WITHOUT_EFFECT = {
    "tiles", "dice", "faces", "scoring", "points", "one_die", "low_total", "instant_win",
}  # fmt: skip
"""These never change the moves for a total."""


def study_worksheet(
    studies: Iterable[Study], *, title: str | None = None, note: str | None = None
) -> str:
    """Studies as a page to print. The explained answers begin on a new sheet.

    Args:
        studies: One or more, which are numbered in this order.
        title: The heading; by default, "Shut the Box studies".
        note: Printed small under the title, as a place for a date or a seed.

    Returns:
        HTML that needs no other file.

    Raises:
        StudyError: If `studies` is empty or holds something else, or a text is blank.
        LimitError: If there are too many studies, one is too large, or a text is too long.

    Example:
        >>> "<h1>Homework</h1>" in stb.study_worksheet(stb.builtin_studies()[:2], title="Homework")
        True
    """
    listed = items_of(studies, "studies", StudyError, MAX_STUDIES_AT_ONCE)
    if len(listed) > MAX_STUDIES_AT_ONCE:
        raise LimitError(f"a worksheet has too many studies: the limit is {MAX_STUDIES_AT_ONCE}")
    if not listed:
        raise StudyError("a worksheet needs at least one study")
    numbered = list(enumerate(map(check_study, listed), start=1))
    heading = check_text(title, "title") or "Shut the Box studies"
    small_print = _text("p", check_text(note, "note"), "note")
    questions = [
        f'<header>{_text("h1", heading)}<p class="name">Name</p></header>{small_print}',
        *(_text("p", line) for line in _instructions(numbered)),
        *(_question(number, study) for number, study in numbered),
    ]
    answers = [_answer(number, study) for number, study in numbered]
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            _text("title", heading),
            f"<style>\n{shipped_text('worksheet.css')}</style>",
            '<section id="questions">',
            *questions,
            '</section>\n<section id="answers">',
            _text("h1", f"Answers: {heading}") + small_print,
            '<div class="columns">',
            *answers,
            "</div>\n</section>\n</html>\n",
        ]
    )


def _instructions(numbered: Sequence[tuple[int, Study]]) -> list[str]:
    numbers_by_rules: dict[str, list[int]] = {}
    for number, study in numbered:
        numbers_by_rules.setdefault(_rules_text(study.rules), []).append(number)
    if len(numbers_by_rules) == 1:
        return [f"{_AIM} {text}" for text in numbers_by_rules]
    return [_AIM] + [
        f"{'Study' if len(numbers) == 1 else 'Studies'} {listing(numbers, 'and')}: {text}"
        for text, numbers in numbers_by_rules.items()
    ]


def _rules_text(rules: Rules) -> str:
    standard = Rules().to_dict()
    changed = {name for name, value in rules.to_dict().items() if value != standard.get(name)}
    if changed <= _SETTINGS_WITHOUT_EFFECT:
        return _PLAIN_MOVES
    return describe(rules._settings._replace(one_die=OneDie.NEVER))  # Studies throw all the dice.


def _question(number: int, study: Study) -> str:
    lives = f"Lives: {study.board.lives}" if study.rules.has_lives else None
    rolls = "".join(_text("li", roll_text(roll)) for roll in study.rolls)
    return (
        f"<article>{_heading(number, study)}{_text('p', study.lesson, 'lesson')}"
        f"{_text('p', lives)}{_tiles(study.board)}"
        f'<div class="row"><h3>Rolls</h3><ol class="rolls">{rolls}</ol></div></article>'
    )


def _tiles(board: Board) -> str:
    """With two rows, shut tiles leave gaps, so that each back tile stands behind its front one."""
    table = table_of(board.rules)
    rows = {"Tiles": [_text("li", name) for name in board.labels]}
    if table.covering:
        places = [
            _text("li", label(table, bit)) if board.mask >> bit & 1 else '<li class="shut"></li>'
            for bit in range(table.size)
        ]
        rows = {"Back": places[table.columns :], "Front": places[: table.columns]}
    return "".join(
        f'<div class="row"><h3>{name}</h3><ul class="tiles">{"".join(row)}</ul></div>'
        for name, row in rows.items()
    )


def _answer(number: int, study: Study) -> str:
    try:
        explanation = explain_study(study)
        moves, reasons = explanation.moves, _steps(explanation.steps)
    except (StudyError, LimitError) as refusal:
        solution, reason = solve_study(study), str(refusal)
        moves = solution.moves if solution.solvable else ()
        reasons = _text("p", f"{reason[0].upper()}{reason[1:]}.", "note")
    play, line = StudyPlay(study), []
    for move in moves:
        line.append(_text("li", f"{roll_text(play.rolls_left[0])}: {move}"))
        play.shut(move)
    result = f'<ol class="line">{"".join(line)}</ol>' if play.is_won else "<p>It can't be won.</p>"
    return f"<article>{_heading(number, study)}{result}{reasons}</article>"


def _steps(steps: Sequence[StudyStep]) -> str:
    items = "".join(f"<li>{escape(step.text)}{_steps(step.steps)}</li>" for step in steps)
    return f'<ul class="steps">{items}</ul>' if steps else ""


def _heading(number: int, study: Study) -> str:
    return _text("h2", f"{number}. {study.title}" if study.title else f"Study {number}")


def _text(tag: str, text: str | None, css_class: str = "") -> str:
    """An element that shows text as it is; nothing if there is none."""
    if text is None:
        return ""
    attribute = f' class="{css_class}"' if css_class else ""
    encodable = text.encode(errors="replace").decode()  # A lone surrogate can't be saved.
    return f"<{tag}{attribute}>{escape(encodable)}</{tag}>"
