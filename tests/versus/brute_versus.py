"""The four forms written out naively, from their definitions, sharing no code with the library.

A state is (boards, seat, ended). A finished game is 1.0 or 0.0, for seat 0, or "tie".
"""

from collections import Counter
from functools import cache

import numpy as np
from brute_force import BruteForce


class BruteVersus:
    def __init__(self, name, rules):
        self.name, self.rules, self.box = name, rules, BruteForce(rules)
        self.start = ((self.box.full,) * 2, 0, ())
        self.offers, self.moves, self.live = map(cache, (self._offers, self.moves, self.live))

    def scored(self, boards):
        mine, theirs = map(self.box.score, boards)
        return 1.0 if mine < theirs else 0.0 if mine > theirs else "tie"

    def moves(self, state, faces):
        """What each move leads to: a state, seat 0's win, or "tie". Reopenings are negative."""
        boards, seat, ended = state
        found, box = {}, self.box
        for move in box.moves(boards[seat], faces):
            new = list(boards)
            for one in (0, 1) if self.name == "Shared" else (seat,):
                new[one] &= ~move
            following = seat if ended or self.name == "Canoga" else 1 - seat
            found[move] = (tuple(new), following, ended) if new[seat] else 1.0 - seat
        for move in box.moves(box.full - boards[1 - seat], faces) * (self.name == "Canoga"):
            new = list(boards)
            new[1 - seat] |= move
            found[-move] = (tuple(new), seat, ()) if new[1 - seat] < box.full else 1.0 - seat
        return found

    def live(self, state):
        options = self.box.dice_options(state[0][state[1]])
        return [n for n in options if any(self.moves(state, roll) for roll in self.box.rolls(n))]

    def missed(self, state):
        boards, seat, ended = state
        if self.name == "Shared":
            return float(seat)
        if self.name == "Freeze":
            return self.scored(boards) if ended else (boards, 1 - seat, (seat,))
        passed = (boards, 1 - seat, ())
        return passed if self.live(state) or self.live(passed) else self.scored(boards)

    def _offers(self, state):
        """For each throw: each roll, its chance, and what each move, or 0 for none, leads to."""
        options, miss = self.box.dice_options(state[0][state[1]]), {0: self.missed(state)}
        if self.name == "Race":
            options = self.live(state) or options
        return {
            dice: [
                (roll, ways / len(self.box.rolls(dice)), self.moves(state, roll) or miss)
                for roll, ways in Counter(self.box.rolls(dice)).items()
            ]
            for dice in options
        }

    def states(self):
        found, waiting = {}, [self.start]
        while waiting:
            if isinstance(state := waiting.pop(), tuple) and state not in found:
                found[state] = None
                for rolls in self.offers(state).values():
                    waiting += {after for _, _, moves in rolls for after in moves.values()}
        return list(found)

    def caps(self, state):
        """Passing on purpose earns a tie at most, if the rival can pass straight back for ever."""
        options, passed = list(self.offers(state)), self.missed(state)
        may_return = self.name == "Canoga" and isinstance(passed, tuple)
        returns = may_return and len(self.live(passed)) < len(self.offers(passed))
        return [
            0 if returns and n not in self.live(state) else 1 for n in (options[0], options[-1])
        ]

    def values(self):
        """Seat 0's share under best play. A lead is a share, rescaled to run from -1 to 1."""
        states = self.states()
        places = {state: place for place, state in enumerate([*states, 0.0, 1.0, "tie"])}
        rolls, to = [], []
        for state in states:
            throws = list(self.offers(state).values())
            for place, throw in enumerate([throws[0], throws[-1]]):
                alike = Counter()
                for _, chance, moves in throw:
                    alike[tuple(places[after] for after in moves.values())] += chance
                rolls += [(2 * places[state] + place, p, len(some)) for some, p in alike.items()]
                to += [after for some in alike for after in some]
        throw, chance, size = map(np.array, zip(*rolls, strict=True))
        signs, to = np.array([1 - 2 * seat for _, seat, _ in states]), np.array(to)
        firsts, link_signs = size.cumsum() - size, signs[throw // 2].repeat(size)
        leads = np.array([0.0] * len(states) + [-1, 1, 0])
        change, caps = 1, np.array([self.caps(state) for state in states])
        while change > 1e-14:
            best = np.maximum.reduceat(leads[to] * link_signs, firsts)
            new = np.minimum(np.bincount(throw, best * chance).reshape(-1, 2), caps).max(1) * signs
            change, leads[:-3] = abs(new - leads[:-3]).max(), new
        return {state: (1 + leads[place]) / 2 for state, place in places.items()}

    def odds(self, choose):
        """Seat 0's share and the chance of a tie. `choose(state, roll or None)` gives chances."""
        places = {state: place for place, state in enumerate([*self.states(), 0.0, 1.0, "tie"])}
        steps = np.diag([0.0] * (len(places) - 3) + [1, 1, 1])
        for state in list(places)[:-3]:
            for dice, dice_chance in choose(state, None).items():
                for roll, roll_chance, moves in self.offers(state)[dice]:
                    for move, chance in choose(state, roll).items():
                        step = places[state], places[moves[move]]
                        steps[step] += dice_chance * roll_chance * chance
        for _ in range(18):
            if steps[0, :-3].sum() < 1e-15:  # Every game is over.
                break
            steps = steps @ steps
            steps[steps < 1e-100] = 0
        lost, won = steps[0, -3:-1]
        return (1 + won - lost) / 2, 1 - won - lost
