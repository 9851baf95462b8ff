"""How commands show things: tables, numbers, bar charts, JSON and progress."""

from __future__ import annotations

import csv
import io
import json
import math
import re
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from functools import partial
from typing import Any

import stb_core as stb

from .._base.wording import dice_text

_PROGRESS_DELAY = 0.3
_PARAGRAPH_WIDTH = 79
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+"
_DATE_OR_NUMBER = re.compile(rf"(?=.*\d)(?:[\d/:.,%$ -]|(?<=\d)e|[ap]m|{_MONTH})+", re.IGNORECASE)
_WHOLE_NUMBERS = re.compile(r"0|[1-9]\d{0,14}(?: [1-9]\d*)*")
_MOST_BARS = 48
_BAR_WIDTH = 44
_SHORT_LABEL = 20
"""A longer label takes its room from the bar."""
_EIGHTHS = " ▏▎▍▌▋▊▉█"


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], left: Sequence[int] = (0,)
) -> None:
    """Cells are plain text, never cut or wrapped. Columns not in `left` are aligned right."""
    from rich.cells import cell_len

    lines = [header, *rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = []
        for column, (cell, width) in enumerate(zip(line, widths, strict=True)):
            gap = " " * (width - cell_len(cell))
            cells.append(cell + gap if column in left else gap + cell)
        text = "  ".join(cells).rstrip()
        (print_heading if line is header else print)(text)


def print_heading(text: str) -> None:
    """In bold on a terminal."""
    if sys.stdout.isatty():
        from rich.console import Console

        Console().out(text, style="bold", highlight=False)
    else:
        print(text)


def print_paragraph(text: str) -> None:
    print(textwrap.fill(text, _PARAGRAPH_WIDTH))


def printable(text: str) -> str:
    """Text that can't move a terminal's cursor or change its colours."""
    return "".join(character if character.isprintable() else "?" for character in text)


def warn(message: str) -> None:
    """On standard error, so that JSON and CSV stay clean."""
    print("stb: warning:", printable(message), file=sys.stderr)


def print_file(text: str) -> None:
    """What another program will read: in UTF-8 with plain newlines, whatever the console uses."""
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(encoding="utf-8", errors="replace", newline="\n")
    sys.stdout.write(text)


def print_csv(header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in [header, *rows])
    print_file(text.getvalue())


def _cell(value: object) -> object:
    """An apostrophe stops a spreadsheet from running text, or making a date or number of it."""
    if not isinstance(value, (str, Fraction)):
        return value
    text = str(value)
    is_changed = _DATE_OR_NUMBER.fullmatch(text) and not _WHOLE_NUMBERS.fullmatch(text)
    return f"'{text}" if is_changed or text.lstrip(" ").startswith(_FORMULA_STARTS) else text


def print_json(document: Any) -> None:
    """Fractions become "n/d"."""
    text = io.StringIO()  # `dumps` would first list every piece, in several times the memory.
    json.dump(document, text, indent=2, default=_fraction_text)
    print_file(text.getvalue() + "\n")


def _fraction_text(value: Fraction) -> str:
    return f"{value.numerator}/{value.denominator}"


def percent(chance: float | Fraction) -> str:
    """Two decimals, or more for a chance that would otherwise look impossible or certain."""
    share = 100 * float(chance)
    if 0 < share < 1e-6:
        return f"{share:.2e}%"
    if 0 < share < 0.1:
        return f"{share:.{1 - math.floor(math.log10(share))}f}%"
    return ">99.99%" if 99.995 <= share < 100 - 1e-10 else f"{share:.2f}%"


def points(score: float | Fraction, sign: str = "") -> str:
    return f"{float(score):{sign},.3f}" if abs(float(score)) < 1e12 else f"{float(score):{sign}.9g}"


def goal_text(goal: object) -> str:
    """A goal in words, to follow "playing"."""
    if isinstance(goal, stb.AtMost):
        return f"for {goal.target:,} or less"
    return {"score": "for the lowest score", "shut": "to shut", "win": "to win"}[str(goal)]


def board_text(board: stb.Board) -> str:
    """Such as "the open tiles 1, 2, 4" and, under rules with lives, "with 1 life"."""
    return f"the open tiles {board}" + f" with {_lives(board)}" * board.rules.has_lives


def policy_text(name: str) -> str:
    """A policy in words, to follow "playing"."""
    return goal_text(name) if name in ("score", "shut") else f"as {name}"


def print_start(board: stb.Board) -> None:
    print_paragraph(board.rules.describe())
    if board != board.rules.board():
        print(f"Open tiles: {board}.{f' Lives: {board.lives}.' * board.rules.has_lives}")


def board_cell(board: stb.Board) -> str:
    return (",".join(board.labels) or "shut") + f" ({_lives(board)})" * board.rules.has_lives


def _lives(board: stb.Board) -> str:
    return "1 life" if board.lives == 1 else f"{board.lives} lives"


def choice_text(choice: stb.Move | int) -> str:
    return str(choice) if isinstance(choice, stb.Move) else dice_text(choice)


def can_print(characters: str) -> bool:
    try:
        characters.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None]]:
    """A `progress` function that draws on a terminal's stderr, once the work proves slow."""
    started = time.monotonic()
    update: Callable[..., None] | None = None
    with ExitStack() as stack:

        def report(done: int, total: int) -> None:
            nonlocal update
            if not update and sys.stderr.isatty() and time.monotonic() - started > _PROGRESS_DELAY:
                from rich.console import Console
                from rich.progress import Progress

                bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
                update = partial(bar.update, bar.add_task(description))
            if update:
                update(completed=done, total=total)

        yield report


def print_chart(odds: stb.Odds) -> None:
    ranges = odds.ranges(_MOST_BARS)
    print_bars([(f"{low}-{high}" if low < high else str(low), float(p)) for low, high, p in ranges])


def print_bars(bars: list[tuple[str, float]]) -> None:
    tallest = max(chance for _, chance in bars) or 1.0
    labels = max(len(label) for label, _ in bars)
    width = _BAR_WIDTH - min(max(labels - _SHORT_LABEL, 0), _BAR_WIDTH // 2)
    percents = [percent(chance) for _, chance in bars]
    for (label, chance), share in zip(bars, percents, strict=True):
        figures = f"{label:>{labels}}  {share:>{max(map(len, percents))}}"
        print(f"  {figures}  {_bar(chance / tallest * width)}".rstrip())


def _bar(length: float) -> str:
    if not can_print(_EIGHTHS):
        return "#" * round(length)
    whole, eighths = divmod(round(length * 8), 8)
    return _EIGHTHS[-1] * whole + _EIGHTHS[eighths]
