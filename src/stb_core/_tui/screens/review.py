"""After a game: the places, and each turn's luck and mistakes."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text
from textual.widget import Widget
from textual.widgets import Static

import stb_core as stb

from .. import wording
from ..seated_game import FOLLOWER, SeatedGame
from ..storage.recent_games import RecentGames
from ..storage.store import LAST_GAME, Store
from ..thinking import think, think_aloud
from .page import Page

_GOOD, _BAD = "#8fe39a", "#ff9d87"
_TOO_SMALL_TO_MATTER = 1e-9
_WAITING = "Weighing every roll and move…"
_WIN_KEY = "Win chances take each computer player at its level, and other people to play like Hard."
_KEY = (
    "Luck and mistakes are in points, against the best play for a low score: "
    "a turn scores what was expected, minus its luck, plus its mistakes."
)


class ReviewPage(Page):
    HEADING = "Review"
    IS_FOR_READING = True

    def __init__(self, store: Store, seated: SeatedGame) -> None:
        super().__init__(store)
        self._seated, self._game = seated, copy.copy(seated.game)

    def body(self) -> Iterable[Widget]:
        yield Static(_places(self._game, None), id="places", classes="paragraph")
        yield Static(id="levels", classes="paragraph")
        yield Static(_WAITING, id="turns", classes="paragraph")

    def on_mount(self) -> None:
        self.put("detail", wording.result_text(self._game))
        self.start(self._review)

    async def _review(self) -> None:
        job = partial(_levels, self._seated, self._game, self.store.recent_games.load())
        self.query_one("#levels", Static).update(Text("\n".join(await think(job))))
        reviewing = partial(stb.review, self._game, rivals=self._seated.cpu_policies)
        try:
            review = await think_aloud(reviewing, lambda done: self.put("turns", _WAITING + done))
        except stb.StbError as refusal:
            self.put("turns", f"There is no review: {refusal}.")
            return
        self.query_one("#places", Static).update(_places(self._game, review))
        lines: list[RenderableType] = [Text(_KEY, "dim")]
        if any(turn.win_chance is not None for turn in review.turns):
            lines.append(Text(_WIN_KEY, "dim"))
        if review.note:
            lines.append(Text(review.note.text, "dim"))
        for played, turn in zip(self._game.turns, review.turns, strict=True):
            lines += [Text(), *_turn_lines(self._game.players[turn.seat], turn, played)]
        if self.store.has_as_last_game(self._game):
            lines += [Text(), Text(f"For every figure, run {self._command()}", "dim")]
        self.query_one("#turns", Static).update(Group(*lines))

    def _command(self) -> str:
        file = str(self.store.folder.path / LAST_GAME)
        levels = [f"{seat}={level}" for seat, level in self._seated.cpu_names.items()]
        words = ["stb review", f'"{file}"' if " " in file else file]
        return " ".join([*words, "--rivals", *levels] if levels else words)


def _levels(seated: SeatedGame, game: stb.Game, recent: RecentGames) -> list[str]:
    lines = []
    for name in seated.people:
        with suppress(stb.LimitError, stb.GameError):  # Too large a box, or no finished turn.
            here = stb.rate(game, name, costliest=0, rivals=seated.cpu_policies)
            lines.append(f"{name} in this game: {here}.")
        if rating := recent.rating_of(name):
            turns = f"{rating.turns} unaided turn{'s' * (rating.turns > 1)}"
            lines.append(f"{name} so far: {rating} ({turns}).")
    if FOLLOWER in seated.cpus and seated.followed_level is not None:
        now, then = seated.followed_level, recent.level_for(seated)
        lines.append(f"The follower played at level {now:g}, and plays at {then:g} next.")
    return [*lines, "Level 0 is random play, and 10 is the best."] if lines else []


def _places(game: stb.Game, review: stb.Review | None) -> Table:
    table = Table("Place", "Player", box=None, pad_edge=False, header_style="dim")
    for heading in ("Total", "Hints", *(("Luck", "Mistakes") if review else ())):
        table.add_column(heading, justify="right", no_wrap=True)
    for seat in sorted(range(len(game.players)), key=game.places.__getitem__):
        place = game.places[seat]
        cells = [place, game.players[seat], game.totals[seat], game.hints_used[seat]]
        if review:
            cells += [wording.points(review.luck[seat], "+"), wording.points(review.cost[seat])]
        table.add_row(*(Text(str(cell)) for cell in cells), style="bold" if place == 1 else "")
    return table


def _turn_lines(name: str, turn: stb.TurnReview, log: stb.Turn) -> Iterator[RenderableType]:
    expected = wording.points(turn.expected_score)
    yield Text.assemble(
        (f"Round {turn.round + 1}, {name}", "bold #ffd76a"),
        f": scored {turn.score}, against {expected} expected",
        "" if turn.win_chance is None else f" (from {wording.chance_text(turn.win_chance)} to win)",
    )
    lucks = [wording.points(step.luck, "+") for step in turn.steps if isinstance(step, stb.Luck)]
    width = max([6, *map(len, lucks)])
    rolls = (action for action in log.actions if action.is_roll)
    for step, following in zip(turn.steps, (*turn.steps[1:], None), strict=True):
        if isinstance(step, stb.Luck):
            luck = f"luck {wording.points(step.luck, '+'):>{width}}"
            answer = _answer(next(rolls), following)
            yield Text.assemble(
                f"  rolled {wording.roll_text(step.roll, step.board.rules):<8} ",
                (luck, _GOOD if step.luck >= 0 else _BAD),
                f"   {answer}",
            )
        elif cost := _cost(step):
            advice = f"Better: {wording.choice_text(step.best)}"
            played = "give up" if step.played is None else wording.choice_text(step.played)
            mistake = Text(f"With {step.board} open, to {played} cost {cost}. {advice}.", _BAD)
            yield Padding.indent(mistake, 4)
            yield Padding.indent(Text(str(step.reason)), 4)


def _answer(roll: stb.Action, following: stb.Decision | stb.Luck | None) -> str:
    """What came of a roll."""
    outcome = "no move, spent a life" if roll.spends_life else "no move"
    if isinstance(following, stb.Decision) and not roll.is_miss:
        outcome = "gave up" if following.played is None else wording.choice_text(following.played)
        outcome += " (forced)" * following.is_forced
    return f"earned a life, {outcome}" if roll.earns_life else outcome


def _cost(decision: stb.Decision) -> str | None:
    """What a mistake cost. With rivals, giving up points for a better chance to win is none."""
    if (decision.win_cost or 0) > _TOO_SMALL_TO_MATTER:
        return f"{decision.win_cost:.2%} in win chance"
    if decision.cost > _TOO_SMALL_TO_MATTER and decision.played != decision.best:
        return f"{wording.points(decision.cost)} points"
    return None
