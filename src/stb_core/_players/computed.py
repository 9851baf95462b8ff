"""Each seat's share of first place for a mix of policies, wherever it can be computed."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from .._base.errors import LimitError
from .._base.limits import MAX_UTILITY_SCORES
from .._match.field import Seat, turn_of
from .._match.fixed_rounds import fixed_round_chances
from .._match.open_ended import open_ended_chances
from .._odds.evaluation import evaluate
from .._rules.policy import Policy
from .._rules.rules import Rules
from .._rules.scoreboard import Scoreboard
from .._rules.standings import Standings
from .._rules.table import table_of
from .._solver.built_in import is_built_in
from .._solver.moves.finder import Floats
from .hard import Hard, has_win_chances

_MOST_ASKED_BOARD_SCORES = 2**15
_GOALS_AT_ONCE = 512


class _Player:
    """A policy's chances of each score, under whatever standings."""

    def __init__(self, rules: Rules, policy: Policy, start: Standings) -> None:
        self.rules, self.policy = rules, policy
        self.is_hard = type(policy) is Hard and has_win_chances(table_of(rules))
        self.always: Floats | None = None
        """Its chances, if it takes no notice of the standings."""
        if not self.is_hard:
            watched = None if is_built_in(policy) else _Watched.copy_of(start)
            chances = self._ask(watched)
            self.always = None if watched and watched.was_read else chances

    def _ask(self, standings: Standings | None) -> Floats:
        found = evaluate(self.rules, self.policy, standings=standings).distribution
        return np.array([found.get(score, 0.0) for score in table_of(self.rules).scores])

    def play(self, standings: Sequence[Standings]) -> Iterator[Floats]:
        """Its chances under each of the standings."""
        if not self.is_hard:
            yield from (self._ask(one) if self.always is None else self.always for one in standings)
            return
        from .._match.outlook import score_chances
        from .._solver.graph.solver import goal_solver

        solver = goal_solver(table_of(self.rules))
        for start in range(0, len(standings), _GOALS_AT_ONCE):
            some = standings[start : start + _GOALS_AT_ONCE]
            goals = -np.array([score_chances(self.rules, one)[0] for one in some])
            found = np.empty_like(goals)
            solver.distributions(len(goals), goals.__getitem__, found.__setitem__)
            yield from found


class _Watched(Standings):
    """Standings that notice being read."""

    was_read = False

    @classmethod
    def copy_of(cls, standings: Standings) -> _Watched:
        copy = object.__new__(cls)
        object.__getattribute__(copy, "__dict__").update(vars(standings))
        return copy

    def __getattribute__(self, name: str) -> Any:
        if name not in ("was_read", "__class__"):
            object.__setattr__(self, "was_read", True)
        return object.__getattribute__(self, name)


def computed_shares(
    rules: Rules, policies: Sequence[Policy], start: Scoreboard
) -> Sequence[float] | None:
    """The shares, or None if only simulation can give them."""
    table, seats = table_of(rules), len(policies)
    if table.most_scores > MAX_UTILITY_SCORES:
        return None
    try:
        players = {id(one): _Player(rules, one, start.standings) for one in _distinct(policies)}
    except LimitError:
        return None
    seated = [players[id(policy)] for policy in policies]
    if all(player.always is not None for player in seated):
        return _independent(rules, seated, start)
    if start.rounds is None:
        return None
    from .._match.duel import is_solvable_duel

    is_duel = is_solvable_duel(rules, seats, 2 * start.rounds)
    if all(player.is_hard for player in seated) and seats == 2 and (is_duel or start.rounds == 1):
        first = float(Hard().win_chance(rules.board(), start.standings))
        return first, 1 - first
    if all(player.is_hard or player.always is not None for player in seated):
        if start.rounds == 1:
            return _one_round(rules, seated)
        return _duel(rules, seated, start.rounds) if is_duel else None
    # Other policies may heed any total, so no two standings can be merged.
    is_quick = table.board_count * len(table.scores) <= _MOST_ASKED_BOARD_SCORES
    return _one_round(rules, seated) if (seats, start.rounds) == (2, 1) and is_quick else None


def _distinct(policies: Sequence[Policy]) -> list[Policy]:
    return list({id(policy): policy for policy in policies}.values())


def _independent(rules: Rules, players: list[_Player], start: Scoreboard) -> list[float] | None:
    turns = [
        turn_of(table_of(rules).scores, player.always, rules.instant_win)
        for player in players
        if player.always is not None
    ]
    shares = []
    for seat, turn in enumerate(turns):
        rivals = [
            Seat(0, theirs, other < seat) for other, theirs in enumerate(turns) if other != seat
        ]
        share = turn.instant_win * math.prod(1 - earlier.instant_win for earlier in turns[:seat])
        if len(turn.scores.totals):
            scores, me = turn.scores.totals, Seat(0, turn)
            if start.ending:
                chances, is_exact = open_ended_chances(scores, me, rivals, start.ending)
            else:
                chances, is_exact = fixed_round_chances(scores, me, rivals, (start.rounds or 1) - 1)
            if not is_exact:
                return None
            share += float(turn.scores.chances @ chances)
        shares.append(share)
    return shares


def _one_round(rules: Rules, players: list[_Player]) -> list[float]:
    """Carry forward the chance of each lead and count of holders, and each seat's part in it."""
    scores, seats = table_of(rules).scores, len(players)
    shares = np.zeros(seats)
    # By the lead's place among the scores, and its holders: each seat's chance to be one of them.
    holding: dict[tuple[int, int], Floats] = {(len(scores), 0): np.zeros(seats)}
    for seat, player in enumerate(players):
        standings = [_led_by(scores, lead, count, seat, seats) for lead, count in holding]
        after: dict[tuple[int, int], Floats] = defaultdict(lambda: np.zeros(seats))
        me, taken = np.eye(seats)[seat], np.zeros(len(scores))
        for ((lead, count), held), chances in zip(
            holding.items(), player.play(standings), strict=True
        ):
            chance = held.sum() / count if count else 1.0
            if rules.instant_win:
                shares[seat] += chance * chances[0]
                chances = np.append(0.0, chances[1:])
            taken[:lead] += chance * chances[:lead]
            if count:
                after[lead, count] += held * chances[lead + 1 :].sum()
                after[lead, count + 1] += (held + chance * me) * chances[lead]
        for lead in np.flatnonzero(taken).tolist():
            after[lead, 1] += taken[lead] * me
        holding = {lead: held for lead, held in after.items() if held.any()}
    for (_, count), held in holding.items():
        shares += held / count
    return [float(share) for share in shares]


def _led_by(scores: Sequence[int], lead: int, count: int, seat: int, seats: int) -> Standings:
    earlier = [scores[lead] + (other >= count) for other in range(seat)]
    return Standings(earlier + [0] * (seats - seat), seat)


def _duel(rules: Rules, players: list[_Player], rounds: int) -> list[float]:
    """Carry forward the chance of each margin of the first seat's total over the second's."""
    scores = np.array(table_of(rules).scores)
    reach = rounds * int(scores[-1])
    chances, shares = np.eye(1, 2 * reach + 1, reach)[0], [0.0, 0.0]
    for turn in range(2 * rounds):
        seat, places, after = turn % 2, np.flatnonzero(chances), np.zeros_like(chances)
        totals = [(max(margin, 0), max(-margin, 0)) for margin in (places - reach).tolist()]
        standings = [Standings(both, seat, rounds - 1 - turn // 2) for both in totals]
        for place, ends in zip(places, players[seat].play(standings), strict=True):
            flow, skip = chances[place] * ends, int(rules.instant_win)
            shares[seat] += float(flow[0]) * skip
            after[place + (-scores if seat else scores)[skip:]] += flow[skip:]
        chances = after
    ahead, tied, behind = chances[:reach].sum(), chances[reach], chances[reach + 1 :].sum()
    return [float(shares[0] + ahead + tied / 2), float(shares[1] + behind + tied / 2)]
