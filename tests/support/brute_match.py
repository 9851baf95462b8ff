"""A whole game by brute force, over every combination of totals."""

import json
from fractions import Fraction
from functools import cache

import numpy as np
from brute_force import BruteForce, weighted_sum
from paths import DATA

import stb_core as stb


class BruteTurns:
    """The best play of one turn, for any worth of each score."""

    def __init__(self, rules):
        self.game, self._play_for = BruteForce(rules), cache(self._play_for)
        self.lowest = self.game.best_play(lambda score: -score)
        self.scores = sorted({self.game.score(mask) for mask in self.game.boards()})

    def play_for(self, goal):
        """The chance of each score. Goals that differ only in their scale are solved once."""
        goal = list(map(Fraction, goal))
        low, span = min(goal), max(goal) - min(goal) or 1
        return self._play_for(tuple((worth - low) / span for worth in goal))

    def _play_for(self, goal):
        utility = dict(zip(self.scores, goal, strict=True))
        return self.game.best_play(utility.get).distribution(self.lowest)


class BruteMatch(BruteTurns):
    """A seat's entry in `turns` gives its chances of each score; None plays its best to win.

    With `shut_pays` the game is for stakes, and its "shares" are gains. A last figure after the
    shares is the chance of a tie.
    """

    def __init__(self, rules, rounds, turns, shut_pays=None):
        self.rules, self.rounds, self.turns, self.shut_pays = rules, rounds, turns, shut_pays
        super().__init__(rules)
        self.shares, self.best_play = cache(self._shares), cache(self._best_play)

    def standings(self, totals, turn):
        round_, seat = divmod(turn, len(totals))
        return stb.Standings(totals, seat, self.rounds - 1 - round_)

    def after(self, totals, turn, score):
        seat = turn % len(totals)
        if self.shut_pays is not None and score == 0:
            others = len(totals) - 1
            return [self.shut_pays * (others if k == seat else -1) for k in range(others + 2)]
        if self.rules.instant_win and score == 0:
            return [other == seat for other in range(len(totals) + 1)]
        return self.shares((*totals[:seat], totals[seat] + score, *totals[seat + 1 :]), turn + 1)

    def _best_play(self, totals, turn):
        return self.game.best_play(
            lambda score: self.after(totals, turn, score)[turn % len(totals)]
        )

    def _shares(self, totals, turn=0):
        if turn == self.rounds * len(totals):
            shares = lowest_wins(totals, range(len(totals)))
            return shares if self.shut_pays is None else [len(totals) * one - 1 for one in shares]
        if known := self.turns[turn % len(totals)]:
            chances = known(self.standings(totals, turn))
        else:
            chances = self.play_for(
                self.after(totals, turn, score)[turn % len(totals)] for score in self.scores
            )
        afters = [self.after(totals, turn, score) for score in chances]
        return [weighted_sum(chances.values(), shares) for shares in zip(*afters, strict=True)]


def lowest_wins(totals, seats):
    winners = [seat for seat in seats if totals[seat] == min(totals[other] for other in seats)]
    return [
        *(Fraction(seat in winners, len(winners)) for seat in range(len(totals))),
        len(winners) > 1,
    ]


class BruteEnding(BruteTurns):
    """A game under an ending, in floats, with `turns` as above.

    A state is the totals, the seat to play, and the seats that began this round.
    """

    def __init__(self, rules, ending, turns):
        self.rules, self.ending, self.turns = rules, ending, turns
        self.known = {}
        super().__init__(rules)

    def standings(self, totals, seat, began):
        out = [other for other in range(len(totals)) if other not in began]
        return stb.Standings(totals, seat, None, self.ending, out)

    def after(self, totals, seat, began, score):
        """The next state, or a list of the final shares."""
        if self.rules.instant_win and score == 0:
            return [other == seat for other in range(len(totals) + 1)]
        totals = (*totals[:seat], totals[seat] + score, *totals[seat + 1 :])
        if seat < began[-1]:
            return totals, began[began.index(seat) + 1], began
        left = tuple(other for other in began if totals[other] < self.ending.total)
        goes_on = len(left) > 1 if isinstance(self.ending, stb.Elimination) else left == began
        return (totals, left[0], left) if goes_on else lowest_wins(totals, began)

    def worth(self, state, score):
        after = self.after(*state, score)
        return np.array(after, float) if isinstance(after, list) else self.shares(*after)

    def best_play(self, *state):
        self.shares(*state)
        return self.game.best_play(lambda score: round(self.worth(state, score)[state[1]], 13))

    def chances(self, state):
        if known := self.turns[state[1]]:
            return known(self.standings(*state))
        return self.play_for(tuple(round(self.worth(state, s)[state[1]], 13) for s in self.scores))

    def shares(self, *state):
        if state not in self.known:
            # The states that scores of 0 lead through are improved together, until they settle.
            circle = [state]
            while (then := self.after(*circle[-1], 0)) not in circle and isinstance(then, tuple):
                circle.append(then)
            circle = [one for one in circle if one not in self.known]
            self.known |= {one: np.zeros(len(state[0]) + 1) for one in circle}
            plays = None
            while plays != (plays := [self.chances(one) for one in circle]):
                rests = [
                    sum(float(p) * self.worth(one, s) for s, p in play.items() if s)
                    for one, play in zip(circle, plays, strict=True)
                ]
                for _ in range(150):
                    before = self.known[state]
                    for one, play, rest in reversed([*zip(circle, plays, rests, strict=True)]):
                        self.known[one] = rest + float(play.get(0, 0)) * self.worth(one, 0)
                    if (self.known[state] == before).all():
                        break
        return self.known[state]


def turn_of(rules, policy):
    """A policy's own chance of each score, for any standings."""
    chances = cache(lambda standings: stb.evaluate(rules, policy, exact=True, standings=standings))
    is_steady = isinstance(policy, (stb.Easy, stb.Normal, stb.HighTile, stb.RandomPolicy))
    return lambda standings: chances(None if is_steady else standings).distribution


def references(section):
    """Rows of figures from an independent solver."""
    return json.loads((DATA / "open-rules.json").read_text())[section]


class BruteRoundsWon(BruteTurns):
    """A game under `FirstTo`, in floats, with `turns` as above.

    A state is the rounds won, and the totals of the seats that have played this round.
    """

    def __init__(self, rules, wins, turns, starts=None):
        self.rules, self.wins, self.turns = rules, wins, turns
        self.starts, self.known = starts or (0,) * len(turns), {}
        super().__init__(rules)

    def standings(self, won, played):
        totals, ending = (*played, *self.starts[len(played) :]), stb.FirstTo(self.wins)
        return stb.Standings(
            totals, len(played), ending=ending, rounds_won=won, starting_totals=self.starts
        )

    def after(self, won, played, score):
        """Each seat's share, and then the chance to come back to this round's start."""
        seat, units = len(played), np.eye(len(won) + 1)
        if self.rules.instant_win and score == 0:
            return units[seat]
        played = (*played, self.starts[seat] + score)
        if len(played) < len(won):
            return self.before(won, played)
        if played.count(min(played)) > 1:
            return units[-1]
        winner = played.index(min(played))
        won = tuple(count + (other == winner) for other, count in enumerate(won))
        return units[winner] if self.wins in won else np.append(self.shares(won), 0)

    def worth(self, won, played, score):
        *shares, again = self.after(won, played, score)
        return round(shares[len(played)] + again * self.known[won][len(played)], 13)

    def before(self, won, played):
        if known := self.turns[len(played)]:
            chances = known(self.standings(won, played))
        else:
            chances = self.play_for(tuple(self.worth(won, played, s) for s in self.scores))
        return sum(float(p) * self.after(won, played, score) for score, p in chances.items())

    def shares(self, won):
        if won not in self.known:
            self.known[won] = np.full(len(won), 1 / len(won))
            for _ in range(30):
                *shares, again = self.before(won, ())
                guess, self.known[won] = self.known[won], np.array(shares) / (1 - again)
                if abs(guess - self.known[won]).max() < 1e-14:
                    break
        return self.known[won]

    def best_play(self, won, played):
        self.shares(won)
        return self.game.best_play(lambda score: self.worth(won, played, score))
