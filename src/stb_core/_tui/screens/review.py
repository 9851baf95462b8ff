"""After a game: the places, and each turn's luck and mistakes."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text
from textual.widget import Widget
from textual.widgets import Static

import stb_core as stb

from ..._base.forks import LateModule
from .. import wording
from ..seated_game import FOLLOWER, SeatedGame
from ..storage.recent_games import RecentGames
from ..storage.store import LAST_GAME, Store
from ..thinking import think, think_aloud
from .page import Page

if TYPE_CHECKING:
    from stb_core import versus
else:
    versus = LateModule("stb_core.versus")

_GOOD, _BAD = "#8fe39a", "#ff9d87"
_TOO_SMALL_TO_MATTER = 1e-9
_LONGEST_NAME = 16
_WAITING = "Weighing every roll and move…"
_WIN_KEY = "Win chances take each computer player at its level, and other people to play like Hard."
_VERSUS_KEY = (
    "Luck and mistakes are changes in the chance to win, if everyone plays their best from there."
)
_TIE_KEY = " A tie for first place counts as part of a win."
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
        yield Static(_places(self._seated, None), id="places", classes="paragraph")
        if isinstance(self._game, stb.Game):
            yield Static(id="levels", classes="paragraph")
        yield Static(_WAITING, id="turns", classes="paragraph")

    def on_mount(self) -> None:
        self.put("detail", wording.result_text(self._game))
        self.start(self._review)

    async def _review(self) -> None:
        game = self._game
        if isinstance(game, stb.Game):
            job = partial(_levels, self._seated, game, self.store.recent_games.load())
            self.put("levels", "\n".join(await think(job)))
            reviewing = partial(stb.review, game, rivals=self._seated.cpu_policies)
        else:
            reviewing = partial(versus.review, game)
        try:
            review = await think_aloud(reviewing, lambda done: self.put("turns", _WAITING + done))
        except stb.StbError as refusal:
            self.put("turns", f"There is no review: {refusal}.")
            return
        self.query_one("#places", Static).update(_places(self._seated, review))
        tie = _TIE_KEY * self._seated.may_tie
        if isinstance(game, stb.Game):
            lines = list(_by_turn(game, review, tie))
        else:
            lines = list(_by_roll(game, review, tie))
        if self.store.has_as_last_game(self._game):
            lines += [Text(), Text(f"For every figure, run {self._command()}", "dim")]
        self.query_one("#turns", Static).update(Group(*lines))

    def _command(self) -> str:
        file = str(self.store.folder.path / LAST_GAME)
        levels = [f"{seat}={level}" for seat, level in self._seated.cpu_names.items()]
        words = ["stb review", f'"{file}"' if " " in file else file]
        has_rivals = levels and isinstance(self._game, stb.Game)
        return " ".join([*words, "--rivals", *levels] if has_rivals else words)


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


def _places(seated: SeatedGame, review: stb.Review | None) -> Table:
    game = seated.game
    table = Table("Place", "Player", box=None, pad_edge=False, header_style="dim")
    result, results = wording.results_of(game)
    counts = {} if seated.shares_board else {result: results}  # A shared score decides nothing.
    counts["Hints"] = game.hints_used
    for heading in (*counts, *(("Luck", "Mistakes") if review else ())):
        table.add_column(heading, justify="right", no_wrap=True)
    figure = wording.points if isinstance(game, stb.Game) else _chance
    for seat in sorted(range(len(game.players)), key=game.places.__getitem__):
        place = game.places[seat]
        cells = [place, game.players[seat], *(column[seat] for column in counts.values())]
        if review:
            cells += [figure(review.luck[seat], "+"), figure(review.cost[seat], "")]
        table.add_row(*(Text(str(cell)) for cell in cells), style="bold" if place == 1 else "")
    return table


def _chance(change: float, sign: str) -> str:
    return f"{change:{sign}.1%}"


def _by_turn(game: stb.Game, review: stb.Review, tie: str) -> Iterator[RenderableType]:
    yield Text(_KEY, "dim")
    if any(turn.win_chance is not None for turn in review.turns):
        yield Text(_WIN_KEY + tie, "dim")
    if review.note:
        yield Text(review.note.text, "dim")
    for played, turn in zip(game.turns, review.turns, strict=True):
        chance = turn.win_chance
        yield Text.assemble(
            (f"\nRound {turn.round + 1}, {game.players[turn.seat]}", "bold #ffd76a"),
            f": scored {turn.score}, against {wording.points(turn.expected_score)} expected",
            "" if chance is None else f" (from {wording.chance_text(chance)} to win)",
        )
        yield from _step_lines(turn.steps, played.actions, wording.points, lambda _: " ")


def _by_roll(game: versus.Game, review: stb.Review, tie: str) -> Iterator[RenderableType]:
    """Head to head a turn is often a single roll, so each line names its player."""
    yield Text(f"{_VERSUS_KEY}{tie}\n", "dim")
    width = min(max(map(len, game.players)), _LONGEST_NAME)
    steps = [step for turn in review.turns for step in turn.steps]
    names = [name[:width].ljust(width) for name in game.players]
    yield from _step_lines(steps, game.actions, _chance, lambda roll: names[roll.seat])


def _step_lines(
    steps: Sequence[stb.Decision | stb.Luck],
    actions: Iterable[stb.Action],
    figure: Callable[[float, str], str],
    margin: Callable[[stb.Action], str],
) -> Iterator[RenderableType]:
    """A line for each roll, and under it any mistake with its reason."""
    lucks = [figure(step.luck, "+") for step in steps if isinstance(step, stb.Luck)]
    width = max([6, *map(len, lucks)])
    rolls = (action for action in actions if action.is_roll)
    for step, following in zip(steps, (*steps[1:], None), strict=False):
        if isinstance(step, stb.Luck):
            roll = next(rolls)
            yield Text.assemble(
                f"{margin(roll)} rolled {wording.roll_text(step.roll, step.board.rules):<8} ",
                (f"luck {figure(step.luck, '+'):>{width}}", _GOOD if step.luck >= 0 else _BAD),
                f"   {_answer(roll, following)}",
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
