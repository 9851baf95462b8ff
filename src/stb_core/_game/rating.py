"""A player's level, from what their decisions gave away."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from .._base.checks import listing, show, whole_number
from .._base.errors import GameError, OptionError
from .._base.forks import LateModule
from .._base.limits import MAX_SEATS
from .._base.public import public, shapes
from .._base.reprs import repr_of
from .._base.wording import plain_name
from .._play.policy import PolicyLike
from .._players.hints import advise, gave_up
from .._players.levels import Cpu, scale_for
from .._players.reasons import Reason, in_hindsight
from .._players.rivals import Rivals, check_rivals
from .._rules import turn as machine
from .._rules.board import Board, Move, board_fields, choice_dict, state_of
from .._rules.dice import Faces
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.array_types import np
from .base import BaseGame
from .game import Game
from .log import Action, Turn

if TYPE_CHECKING:
    from .._match import outlooks
    from .._odds import level_estimate
else:
    level_estimate = LateModule(".._odds.level_estimate", __package__)
    outlooks = LateModule(".._match.outlooks", __package__)

_MOST_NAMES_SHOWN = 8


@public
@dataclass(frozen=True)
class Slip:
    """A decision that lowered a rating: a move, a choice of dice, or giving up.

    Attributes:
        game: The game's place among those given, from 0.
        round: The round, from 0.
        board: Where the choice was made.
        roll: The faces to play; None before a roll.
        played: The move, or the number of dice; None if the player gave up.
        best: The choice that a player of level 10 makes.
        cost: The levels that it took off the rating, times the rating's `turns`.
        reason: Why `best` was better than `played`.
    """

    game: int
    round: int
    board: Board
    roll: Faces | None
    played: Move | int | None
    best: Move | int
    cost: float
    reason: Reason

    def to_dict(self) -> shapes.SlipDict:
        """One of the "costliest" of `Rating.to_dict`."""
        return {
            "game": self.game,
            "round": self.round,
            **board_fields(self.board),
            "roll": list(self.roll) if self.roll else None,
            "played": None if self.played is None else choice_dict(self.played),
            "best": choice_dict(self.best),
            "cost": self.cost,
            "reason": self.reason.to_dict(),
        }

    def __repr__(self) -> str:
        shown = repr_of(self, "game", "round", "board", "roll", "played", "best", "cost")
        return shown if self.played is not None else shown.replace("best=", "gave up, best=")


@public
@dataclass(frozen=True)
class Rating:
    """What `rate` finds.

    Attributes:
        level: An estimate of the player's level, from -10 to 10.
        standard_error: Of `level`. The true level is within two of them at least 9 times in 10.
        turns: How many finished turns it rests on.
        costliest: The decisions that cost the most, the worst first.
    """

    level: float
    standard_error: float
    turns: int
    costliest: tuple[Slip, ...] = field(default=(), repr=False)

    @property
    def cpu(self) -> Cpu:
        """The CPU that stands in for the player in `cpu_for` and `handicap`; level 0 at least."""
        return Cpu(max(self.level, 0))

    def __str__(self) -> str:
        return f"level {self.level:.1f}, give or take {2 * self.standard_error:.1f}"

    def to_dict(self) -> shapes.RatingDict:
        """One player's part of what `stb rate --json` prints."""
        return {
            "level": self.level,
            "standard_error": self.standard_error,
            "turns": self.turns,
            "costliest": [slip.to_dict() for slip in self.costliest],
        }


class _RatedAction(NamedTuple):
    game: int
    action: Action
    choice: level_estimate.RatedChoice | level_estimate.GiveUp


def rate(
    games: Game | Iterable[object],
    player: str | int = 0,
    *,
    costliest: int = 5,
    rivals: Mapping[int, PolicyLike] | None = None,
) -> Rating:
    """Estimate a player's level from their finished turns. The luck of the dice plays no part.

    A choice that the game's hint puts first costs nothing, and giving up costs what playing on was
    worth. Turns weigh little under rules that seldom leave a real choice, and a turn that several
    of the games hold counts once.

    Args:
        games: One game or any number, finished or not, under any mix of rules. Head-to-head games
            are passed over.
        player: A name, or a seat from 0. Games without that player are passed over.
        costliest: The most decisions to list.
        rivals: The policies of other seats, by seat, if the hints were told of them.

    Returns:
        The level, its standard error and the costliest decisions. Turns under rules where no choice
        matters count only if there are no others.

    Raises:
        GameError: If one is no `Game`, no game has the player, two seats of a game have the name,
            or the player has finished no turn.
        OptionError: If `costliest` is no whole number of at least 0.
        PolicyError: If a rival is no policy.
        LimitError: If a box is too large for levels.

    Example:
        >>> game = stb.Game(stb.Rules(), ["Ann"], rounds=20, seed=1)
        >>> while not game.is_over:
        ...     turn = game.play_turn(stb.Cpu(10))
        >>> stb.rate(game, "Ann").level
        10.0
    """
    costliest = whole_number(costliest, "costliest", OptionError)
    known, played = check_rivals(rivals, MAX_SEATS), _turns_of(games, player)
    evidence, decisions = [], []
    for rules, turns in played.items():
        if (scale := scale_for(rules)).edge:
            others = Rivals(rules, known)
            made = [list(_decisions(game, turn, others)) for game, turn in turns]
            choices = [[one.choice for one in turn] for turn in made]
            evidence.append(level_estimate.Evidence(scale, choices))
            decisions.append(made)
    if not evidence:
        return Rating(10.0, 0.0, sum(map(len, played.values())))
    level, error, costs = level_estimate.estimate(evidence)
    each = (one for made in decisions for turn in made for one in turn)
    slips = [(cost, one) for cost, one in zip(costs, each, strict=True) if cost]
    slips.sort(key=lambda slip: (-slip[0], slip[1].game, slip[1].action.round))
    worst = tuple(_explained(*slip) for slip in slips[:costliest])
    return Rating(level, error, sum(map(len, decisions)), worst)


def _turns_of(games: object, player: object) -> dict[Rules, list[tuple[int, Turn]]]:
    """The finished turns, each with its game's number. They are grouped, to solve rules once."""
    rated = _games_of_whole_turns(games)
    if not isinstance(player, str):
        player = whole_number(player, "a player's seat", GameError)
    who = f"player {show(player)}" if isinstance(player, str) else f"seat {show(player)}"
    seats = {number: _seat_of(player, game) for number, game in rated.items()}
    joined = {number: game for number, game in rated.items() if seats[number] is not None}
    if not joined:
        names = dict.fromkeys(name for game in rated.values() for name in game.players)
        shown = [show(name) for name in list(names)[:_MOST_NAMES_SHOWN]]
        shown += ["others"] * (len(names) > len(shown))
        raise GameError(f"no game has a {who}: the players are {listing(shown, 'and')}")
    turns: dict[Rules, list[tuple[int, Turn]]] = {}
    for number, turn in _distinct_turns(joined):
        if turn.seat == seats[number] and turn.actions[-1].ends_turn:
            turns.setdefault(joined[number].rules, []).append((number, turn))
    if not turns:
        raise GameError(f"{who} has no finished turn to rate")
    return turns


def _games_of_whole_turns(games: Any) -> dict[int, Game]:
    """By their places among those given."""
    is_many = isinstance(games, Iterable) and not isinstance(games, (str, bytes))
    listed = list(games) if is_many else [games]
    if not listed:
        raise GameError("there is no finished turn to rate: give at least one game")
    for game in listed:
        if not isinstance(game, BaseGame):
            raise GameError(
                f"expected a Game, such as Game.from_json(text), not {show(game)}. "
                "To rate a policy, use level_of"
            )
    found = {number: game for number, game in enumerate(listed) if isinstance(game, Game)}
    if not found:
        raise GameError("every game is head to head: only games of whole turns can be rated")
    return found


def _seat_of(player: str | int, game: Game) -> int | None:
    if not isinstance(player, str):
        return player if player < len(game.players) else None
    wanted = plain_name(player)
    seats = [seat for seat, name in enumerate(game.players) if plain_name(name) == wanted]
    if len(seats) > 1:
        raise GameError(f"seats {listing(seats, 'and')} are named {show(player)}: give a seat")
    return seats[0] if seats else None


def _distinct_turns(games: dict[int, Game]) -> Iterator[tuple[int, Turn]]:
    """A turn that saves of one game share is given once, with the number of the longest."""
    stories: dict[object, int] = {}  # Each is a setup, or a story's number and one more turn.
    for number, game in sorted(games.items(), key=lambda item: -len(item[1].actions)):
        setup = game.rules, game.players, game.seed, game.day, game.rounds, game.ending
        story = stories.setdefault((setup, game.starting_totals), len(stories))
        for turn in game.turns:
            told = len(stories)
            story = stories.setdefault((story, turn.actions), told)
            if story == told:
                yield number, turn


def _decisions(game: int, turn: Turn, rivals: Rivals) -> Iterator[_RatedAction]:
    """Those in which some choice gives something away."""
    rules = turn.actions[0].board.rules
    scale, table = scale_for(rules), table_of(rules)
    think = cache(lambda: rivals.outlook(turn.standings, None))  # Only if a choice needs it.
    for action in turn.actions:
        board, roll, state = action.board, action.roll, state_of(action.board)
        if action.gives_up:
            afters = machine.successors(table, state, roll) if roll else [state]
            gap = scale.give_up_gap(state, afters)
            yield _RatedAction(game, action, level_estimate.GiveUp(gap))
            continue
        if action.move:
            rolled = machine.after_roll(table, state, roll)
            gaps = scale.move_gaps(rolled, machine.moves(table, state, roll))
        else:
            gaps = scale.dice_gaps(state)
        if any(gaps.values()):
            best = advise(board, roll if action.move else None, None, think()).best
            chosen = (action.move.mask, best.mask) if action.move else (len(roll), best)
            choice = level_estimate.RatedChoice(list(gaps.values()), *map(list(gaps).index, chosen))
            yield _RatedAction(game, action, choice)


@lru_cache(maxsize=4)
def _against_par(rules: Rules) -> outlooks.Outlook:
    shares = scale_for(rules).shares
    return outlooks.Outlook(table_of(rules), shares, np.zeros(len(shares), np.bool_))


def _explained(cost: float, decision: _RatedAction) -> Slip:
    """A share is a win chance against par, so the hint is one for winning, though not the game."""
    game, action, _ = decision
    board, roll = action.board, None if action.is_roll else action.roll or None
    played = None if action.gives_up else action.move or len(action.roll)
    hint = advise(board, roll, None, _against_par(board.rules))
    reason = gave_up(hint) if played is None else hint.why_not(played)
    assert reason is not None
    if "goal" in reason.facts:
        reason = replace(reason, facts=reason.facts | {"goal": "level"})
    best, reason = hint.options[0].choice, in_hindsight(reason)
    return Slip(game, action.round, board, roll, played, best, cost, reason)
