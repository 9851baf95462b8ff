"""Rewrite the generated parts of the manual: its tables, the cheat sheet and the API reference."""

import contextlib
import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from api_reference import reference
from cheat_sheet_tables import losses, standard_sheet

import stb_core as stb
from stb_core import versus
from stb_core._cli.main import main as run_stb
from stb_core._cli.output import percent, points

DOCS = Path(__file__).parent.parent / "docs"
GENERATED = re.compile(r"(<!-- generated: (.+) -->\n)(?s:.*?)(<!-- end -->)")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], labels: int) -> str:
    alignment = ["---"] * labels + ["--:"] * (len(headings) - labels)
    return "\n".join(f"| {' | '.join(row)} |" for row in [headings, alignment, *rows])


def comparison(command: str) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        if run_stb([*command.split()[1:], "--csv"]):
            raise SystemExit(f"{command} failed")
    names, *rows = csv.reader(io.StringIO(printed.getvalue()))
    figures = names.index("shut_chance")
    labels = ["Rules", *(name.replace("_", " ").capitalize() for name in names[1:figures])]
    cells = [
        [
            name.lstrip("'"),
            *label,
            percent(float(shut)),
            points(float(score)),
            first and percent(float(first)),
        ]
        for name, *label, shut, score, first in (row[: figures + 3] for row in rows)
    ]
    headings = [*labels, "Chance to shut", "Expected score", "First seat wins"]
    return f"`{command}`\n\n{table(headings, cells, len(labels))}"


def wins(policy: stb.Policy, rival: stb.Policy) -> float:
    first, _ = stb.win_chances(stb.Rules(), [policy, rival]).shares
    _, second = stb.win_chances(stb.Rules(), [rival, policy]).shares
    return (first + second) / 2


def levels() -> str:
    rows = []
    for cpu in map(stb.Cpu, range(11)):
        odds = stb.evaluate(stb.Rules(), cpu)
        figures = points(odds.mean), percent(odds.shut), percent(wins(cpu, stb.Hard()))
        rows.append([f"{cpu.level:g}", *figures])
    return table(["Level", "Mean", "Shuts", "Beats Hard"], rows, 1)


def cpus() -> str:
    rules = stb.Rules()
    policies = [stb.Easy(), stb.RandomPolicy(), stb.Normal(), stb.HighTile(), stb.Hard()]

    rows = []
    for policy in policies:
        odds = stb.evaluate(rules, policy)
        against = ["" if rival is policy else percent(wins(policy, rival)) for rival in policies]
        rows.append([type(policy).__name__, points(odds.mean), percent(odds.shut), *against])
    return table(["Policy", "Mean", "Shuts", *(f"Beats {row[0]}" for row in rows)], rows, 1)


def head_to_head() -> str:
    rows = []
    for form in map(versus.form_named, versus.form_names()):
        alone = "shut" if form.name == "race" else "score"
        first, _ = versus.win_chances(form, [alone, "hard"]).shares
        _, second = versus.win_chances(form, ["hard", alone]).shares
        chance = percent(versus.solve(form).value())
        rows.append([form.title, chance, f"{50 * (1 - first - second):.2f}"])
    return table(["Game", "First player wins", "Cost of ignoring the rival"], rows, 1)


def content(recipe: str) -> str:
    """For a marker's recipe: one of these names, or an `stb compare` command."""
    recipes = {
        "cpus": cpus,
        "levels": levels,
        "api": reference,
        "sheet": standard_sheet,
        "sheet losses": losses,
        "versus": head_to_head,
    }
    return recipes.get(recipe, lambda: comparison(recipe))()


def updated(page: str) -> str:
    return GENERATED.sub(lambda part: f"{part[1]}\n{content(part[2])}\n\n{part[3]}", page)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        stb.write_atomically(path, updated(path.read_text(encoding="utf-8")))
