"""A whole game by brute force, over every combination of totals."""

from fractions import Fraction
from functools import cache

from brute_force import BruteForce

import stb_core as stb


class BruteMatch:
    """A seat's entry in `turns` gives its chances of each score; None plays its best to win."""

    def __init__(self, rules, rounds, turns):
        self.rules, self.rounds, self.turns = rules, rounds, turns
        self.game = BruteForce(rules)
        self.lowest = self.game.best_play(lambda score: -score)
        self.shares, self.best_play = cache(self._shares), cache(self._best_play)

    def standings(self, totals, turn):
        round_, seat = divmod(turn, len(totals))
        return stb.Standings(totals, seat, self.rounds - 1 - round_)

    def after(self, totals, turn, score):
        seat = turn % len(totals)
        if self.rules.instant_win and score == 0:
            return [other == seat for other in range(len(totals))]
        return self.shares((*totals[:seat], totals[seat] + score, *totals[seat + 1 :]), turn + 1)

    def _best_play(self, totals, turn):
        return self.game.best_play(
            lambda score: self.after(totals, turn, score)[turn % len(totals)]
        )

    def _shares(self, totals, turn=0):
        if turn == self.rounds * len(totals):
            return [Fraction(total == min(totals), totals.count(min(totals))) for total in totals]
        if known := self.turns[turn % len(totals)]:
            chances = known(self.standings(totals, turn))
        else:
            chances = self.best_play(totals, turn).distribution(self.lowest)
        return [
            sum(chance * self.after(totals, turn, score)[seat] for score, chance in chances.items())
            for seat in range(len(totals))
        ]


def turn_of(rules, policy):
    """For a policy other than Hard."""
    return cache(
        lambda standings: stb.evaluate(rules, policy, exact=True, standings=standings).distribution
    )


def shares_under_ending(chances, ending, instant_win):
    """For seats that each have fixed chances of each score, none of which may be 0 for certain."""
    seats = range(len(chances))
    states, shares = {((0,) * len(chances), (None,) * len(chances)): 1.0}, [0.0] * len(chances)
    eliminates = isinstance(ending, stb.Elimination)
    while sum(states.values()) > 1e-13:
        for seat in seats:
            states, before = {}, states
            for (totals, out), reached in before.items():
                for score, chance in chances[seat].items() if out[seat] is None else [(None, 1)]:
                    if instant_win and score == 0:
                        shares[seat] += reached * chance
                        continue
                    new = (*totals[:seat], totals[seat] + (score or 0), *totals[seat + 1 :])
                    states[new, out] = states.get((new, out), 0) + reached * chance
        states, before = {}, states
        for (totals, out), reached in before.items():
            played = [seat for seat in seats if out[seat] is None]
            left = [seat for seat in played if totals[seat] < ending.total]
            if len(left) > 1 if eliminates else left == played:
                key = (
                    tuple(totals[seat] * (seat in left) for seat in seats),
                    tuple(None if seat in left else True for seat in seats),
                )
                states[key] = states.get(key, 0) + reached
                continue
            winners = [seat for seat in played if totals[seat] == min(totals[s] for s in played)]
            for seat in winners:
                shares[seat] += reached / len(winners)
    return shares
