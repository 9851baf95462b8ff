"""The generated parts of docs/cheat-sheet.md."""

import stb_core as stb

LENGTHS = (0, 1, 2, 3, 5, 10, 15, 20)


def standard_sheet() -> str:
    sheet = stb.cheat_sheet(stb.Rules())
    exceptions = (f"> {number}. {line}" for number, line in enumerate(sheet.exceptions, start=1))
    cost = (
        f"It scores {sheet.value:.3f} on average, and loses **{sheet.loss:.3f}** points a turn "
        "against the best play."
    )
    rules = f"> **Tiles.** {sheet.base_rule}\n>\n> **Dice.** {sheet.dice_rule}\n>"
    return "\n".join([rules, *exceptions, "", cost])


def losses() -> str:
    rules = stb.Rules()
    by_lines = stb.cheat_sheet(rules, lines=max(LENGTHS)).loss_by_lines
    high_tile = stb.mistakes(rules, stb.HighTile()).loss
    rows = [
        ["Exceptions", "`HighTile`", *map(str, LENGTHS)],
        ["---", *["--:"] * (len(LENGTHS) + 1)],
        ["Points lost", f"{high_tile:.3f}", *(f"{by_lines[lines]:.3f}" for lines in LENGTHS)],
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
