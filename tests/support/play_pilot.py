"""Drives `stb play` through Textual's pilot, and reads its screen."""

import asyncio
import functools
from contextlib import asynccontextmanager, contextmanager, nullcontext
from unittest.mock import patch

from textual._compositor import Compositor
from textual.css.stylesheet import Stylesheet
from textual.events import Key, MouseDown, MouseUp
from textual.widgets import Footer

import stb_core as stb
from stb_core import versus
from stb_core._tui.app import PlayApp
from stb_core._tui.seated_game import SeatedGame, seat_names
from stb_core._tui.storage.settings import PlaySettings

GIVE_UP_SECONDS = 25
"""Only so that a broken app fails instead of hanging."""


def piloted(test):
    """Lets pytest run an async test."""

    @functools.wraps(test)
    def run(*arguments, **options):
        asyncio.run(asyncio.wait_for(test(*arguments, **options), GIVE_UP_SECONDS))

    return run


def new_game(rules="standard", people=("You",), cpus=(), seed=1, real_dice=False, **length):
    rules = stb.Rules.preset(rules) if isinstance(rules, str) else rules
    game = stb.Game(rules, seat_names(people, cpus), seed=seed, **length)
    return SeatedGame.of(game, cpus, has_real_dice=real_dice)


def new_versus(form, rules=None, people=("You",), cpus=("easy",), seed=1, real_dice=False):
    game = versus.Game(versus.form_named(form, rules), seat_names(people, cpus), seed)
    return SeatedGame.of(game, cpus, has_real_dice=real_dice)


def played_out(seated, policy=None):
    while not seated.game.is_over:
        seated.game.step(seated.cpu_to_play or policy or stb.HighTile())
    return seated


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def page(self):
        return self.app.screen

    @property
    def game(self):
        return self.page.game

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.page._compositor.render_strips())

    @property
    def words(self):
        return " ".join(self.text.split())

    @property
    def notices(self):
        return [notice.message for notice in self.app._notifications]

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(Key(key, key if len(key) == 1 else None))
            await self._drain()
        await self.pause()

    async def click(self, target=None, offset=(2, 0)):
        """On a widget or its selector, or else on the screen."""
        widget = self.page.query_one(target) if isinstance(target, str) else target or self.page
        x, y = widget.region.offset + offset
        assert not target or self.app.get_widget_at(x, y)[0] is widget
        for kind in (MouseDown, MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
            await self._drain()
        await self.pause()

    async def pause(self):
        """Until the screen is up to date."""
        for _ in range(2):  # Laying it out posts messages of its own.
            await self._drain()
            self.page._on_timer_update()
        await self._drain()

    async def _drain(self):
        """Until every task waits. Textual's pilot messages every widget, which is far slower."""
        await asyncio.sleep(0)
        while asyncio.get_running_loop()._ready:
            await asyncio.sleep(0)

    async def click_text(self, text):
        row, line = next(pair for pair in enumerate(self.text.splitlines()) if text in pair[1])
        await self.click(offset=(line.index(text), row))

    async def sees(self, text):
        await self.until(lambda: text in self.words)

    async def until(self, condition):
        while not condition():
            await asyncio.sleep(0.005)
            await self.pause()

    async def settle(self):
        """Wait for the CPUs, a hint or a review."""
        await self.until(lambda: all(worker.is_finished for worker in self.app.workers))
        await self.pause()

    async def finish_turn(self):
        """Always the first listed way."""
        start = len(self.game.actions)
        while not any(action.ends_turn for action in self.game.actions[start:]):
            await self.press(*(("tab", "p") if self.game.current_roll else ("r",)))


_parse_rules, _parsed = Stylesheet._parse_rules, {}


def _parse_once(sheet, *arguments, **options):
    key = (*arguments, *options.items(), *sheet._variables.items())
    if key not in _parsed:
        _parsed[key] = _parse_rules(sheet, *arguments, **options)
    return _parsed[key]


@contextmanager
def _without_repeated_work(is_whole):
    """Every app has the same styles and footer, and no terminal to paint."""
    with (
        patch.object(Stylesheet, "_parse_rules", _parse_once),
        patch.object(Compositor, "render_update", return_value=None),  # `Player.text` renders.
        nullcontext() if is_whole else patch.object(Footer, "compose", lambda _: iter(())),
    ):
        yield


@asynccontextmanager
async def playing(
    folder, opening="menu", *, size=(80, 24), is_ascii=False, is_whole=False, **settings
):
    """The footer's keys and the notices are on the screen only if it `is_whole`."""
    app = PlayApp(folder, opening, is_ascii=is_ascii)
    app.animation_level = "none"
    app.CLICK_CHAIN_TIME_THRESHOLD = 0  # No two clicks are a double one.
    if settings:
        app.store.settings.update(lambda _: PlaySettings(**settings))
    with _without_repeated_work(is_whole):
        async with app.run_test(size=size, notifications=is_whole) as pilot:
            player = Player(pilot)
            await player.pause()
            yield player
