"""How a sheet is laid out: in sections of text, and as a page to print."""

from __future__ import annotations

import re
from html import escape
from typing import NamedTuple

from ..._base.figures import Value
from ..._rules.rules import Rules
from ..._solver.goals import AtMost, Goal, Maximize

_READING = (
    "An exception rules out some choices when the one that it prefers is possible. The rules above "
    "then choose among the rest. Conditions are about the box before the roll."
)
_MOST_IN_LARGE_TYPE = 14
_ORDER, _UNBROKEN = re.compile(r"(?<=preference: )[\d, ]+\."), r"<span>\g<0></span>"

_STYLE = """\
@page { margin: 16mm; }
body { font: 12.5pt/1.35 Georgia, serif; color: #111; background: #fff; max-width: 44em;
  margin: 0 auto; padding: 0 1em; }
h1 { font-size: 1.8em; margin: .6em 0 0; }
header p { margin: .1em 0 0; font-style: italic; }
h2 { font: bold .72em sans-serif; letter-spacing: .08em; text-transform: uppercase;
  margin: 1.7em 0 .4em; padding-bottom: .25em; border-bottom: 1.5pt solid; break-after: avoid; }
p { margin: .35em 0; }
span { display: inline-block; }
ol { margin: 0; padding-left: 2em; }
li { padding: .22em 0; border-bottom: .5pt solid #ccc; break-inside: avoid; }
li::marker { font: .8em sans-serif; color: #555; }
.long ol { font-size: .78em; }
.long li { padding: .1em 0; }
.small p { font-size: .82em; }
"""


class Wording(NamedTuple):
    rules: Rules
    goal: Goal
    lines: tuple[str, ...]
    value: Value
    best_value: Value


def sections_of(sheet: Wording) -> dict[str, list[str]]:
    """The paragraphs under each heading."""
    base_rule, dice_rule, *exceptions = sheet.lines
    sections = {"Tiles": [base_rule], "Dice": [dice_rule]}
    if exceptions:
        sections |= {"Exceptions": exceptions, "How to read them": [_READING]}
    return sections | {"What it costs": [_cost_text(sheet)]}


def page_of(sheet: Wording) -> str:
    title, parts = "Shut the Box: a cheat sheet", []
    for heading, lines in (sections_of(sheet) | {"The game": [sheet.rules.describe()]}).items():
        if heading == "Exceptions":
            body = "<ol>\n" + "".join(f"<li>{escape(line)}</li>\n" for line in lines) + "</ol>"
            kind = "long" if len(lines) > _MOST_IN_LARGE_TYPE else "short"
        else:
            body = "".join(f"<p>{_ORDER.sub(_UNBROKEN, escape(line))}</p>" for line in lines)
            kind = "rule" if heading in ("Tiles", "Dice") else "small"
        parts.append(f'<section class="{kind}"><h2>{heading}</h2>\n{body}</section>')
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title>\n<style>\n{_STYLE}</style>",
            f"<header><h1>{title}</h1><p>To play for {_aim(sheet.goal)}</p></header>",
            *parts,
            "</html>\n",
        ]
    )


def _aim(goal: Goal) -> str:
    if isinstance(goal, AtMost):
        return f"a score of {goal.target:,} or less"
    if isinstance(goal, Maximize):
        return "the highest utility"
    return "the lowest score" if goal == "score" else "a shut box"


def _cost_text(sheet: Wording) -> str:
    value, best = float(sheet.value), float(sheet.best_value)
    loss = abs(value - best)
    if sheet.goal == "score":
        result, lost = f"scores {value:,.3f} on average", f"{_amount(loss)} points more"
    elif isinstance(sheet.goal, Maximize):
        result, lost = f"has an expected utility of {value:.6g}", f"{loss:.3g} less"
    else:
        chance = f"{100 * value:.4g}%"
        result = f"ends with {_aim(sheet.goal)} in {chance} of turns"
        lost = f"{_amount(100 * loss)} percentage points less"
    against = "just as the best play does" if sheet.value == sheet.best_value else None
    return f"This sheet {result}, {against or f'{lost} than the best play'}."


def _amount(loss: float) -> str:
    return f"{loss:,.3f}" if loss >= 0.01 else f"{loss:.2g}"
