"""Redraw docs/images/play.png, the README's screenshot. Needs the extras `play` and `plot`.

The app runs without a terminal, and its cells are painted in the font that matplotlib ships.
"""

import asyncio
import os
import tempfile
from pathlib import Path

import matplotlib as mpl
from PIL import Image, ImageDraw, ImageFont

import stb_core as stb
from stb_core._tui.app import PlayApp
from stb_core._tui.seated_game import SeatedGame, seat_names

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "play.png"
FONTS = Path(mpl.get_data_path()) / "fonts" / "ttf"
COLUMNS, ROWS = 80, 24
FONT_SIZE, CELL_WIDTH, CELL_HEIGHT = 25, 15, 28  # At this size, box-drawing characters join up.


def game_in_its_third_round():
    levels = ["easy", "normal", "hard"]
    game = stb.Game(stb.Rules.preset("1-12"), seat_names(["You"], levels), rounds=3, seed=18)
    seated = SeatedGame.of(game, levels)
    while game.round < 2 or len(game.board) > 9 or not game.current_roll:
        game.step(seated.cpu_to_play or stb.HighTile())
    return seated


async def screen_after_a_hint(folder):
    app = PlayApp(folder, game_in_its_third_round())
    async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
        await pilot.press("h")
        await app.workers.wait_for_complete()
        await pilot.pause(0.5)
        return app.screen._compositor.render_strips()


def paint(lines):
    regular, bold = (
        ImageFont.truetype(FONTS / f"DejaVuSansMono{weight}.ttf", FONT_SIZE)
        for weight in ("", "-Bold")
    )
    picture = Image.new("RGB", (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT))
    pen = ImageDraw.Draw(picture)
    for row, line in enumerate(lines):
        cells = [(glyph, segment.style) for segment in line for glyph in segment.text]
        for column, (glyph, style) in enumerate(cells):
            left, top = column * CELL_WIDTH, row * CELL_HEIGHT
            right, bottom = left + CELL_WIDTH - 1, top + CELL_HEIGHT - 1
            pen.rectangle((left, top, right, bottom), style.bgcolor.get_truecolor())
            if glyph != " ":
                font = bold if style.bold and glyph.isascii() else regular
                pen.text((left, top), glyph, style.color.get_truecolor(), font)
    return picture


def main():
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as folder:
        lines = asyncio.run(screen_after_a_hint(Path(folder)))
    paint(lines).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
