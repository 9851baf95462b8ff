"""The plain solver, which steps the machine: any form, any number of seats, and small boxes only.

    shares(position) = the roller's best over throws of the mean over rolls of
                       the roller's best over moves of shares(after the move)

Where positions can lead back to each other, this is repeated until nothing changes.
"""

from collections import Counter
from functools import cache

import numpy as np

from stb_core import versus
from stb_core._rules.table import table_of
from stb_core._versus import machine
from stb_core._versus.seats import choice_chances

_SETTLED, _TIE = 1e-14, 1e-10


def first_best(options, seat):
    best = max(shares[seat] for shares in options)
    return next(shares for shares in options if shares[seat] >= best - _TIE)


def solve_plainly(form, start):
    """Each seat's share in every position that play can reach."""
    graph, waiting, seats = {}, [start], range(len(start.boards))
    while waiting:
        if (position := waiting.pop()) not in graph:
            allowed = () if position.winners else machine.throws(form, position)
            # Of equal throws, Hard prefers one that can give it a move.
            live = machine.live_throws(form, position) if allowed else ()
            allowed = sorted(allowed, key=lambda dice: dice not in live)
            graph[position] = throws = [machine.throw_of(form, position, dice) for dice in allowed]
            waiting += [after for throw in throws for _, offered in throw for after in offered]
    shares = {
        at: [at.share(seat) if at.winners else 1 / len(seats) for seat in seats] for at in graph
    }

    def mean(throw, roller):
        best = [(p, first_best([shares[at] for at in some], roller)) for p, some in throw]
        return [sum(p * one[seat] for p, one in best) for seat in seats]

    playing = [at for at in graph if not at.winners]
    playing.sort(key=lambda at: (sum(at.boards), -len(at.ended)))
    while True:
        change = 0.0
        for at in playing:
            new = first_best([mean(throw, at.seat) for throw in graph[at]], at.seat)
            change = max(change, *(abs(a - b) for a, b in zip(new, shares[at], strict=True)))
            shares[at] = new
        if change <= _SETTLED or isinstance(form, versus.Freeze):
            return shares


def odds_plainly(form, policies):
    """Each policy's share, and then the chance of a tie, by carrying the chances forward."""
    table, ends = table_of(form.rules), np.zeros(len(policies) + 1)

    @cache
    def steps(position):
        policy, found = policies[position.seat], Counter()
        for dice, dice_chance in choice_chances(policy, form, position).items():
            for roll, ways in table.outcomes(dice):
                for move, chance in choice_chances(policy, form, position, roll).items():
                    after = machine.after(form, position, move)
                    found[after] += float(dice_chance * chance * ways / table.all_ways)
        return found

    reached = {machine.start(form, len(policies)): 1.0}
    while sum(reached.values()) > 1e-12:
        before, reached = reached, Counter()
        for position, chance in before.items():
            if position.winners:
                shares = map(position.share, range(len(policies)))
                ends += chance * np.array([*shares, len(position.winners) > 1])
            else:
                reached.update({at: chance * p for at, p in steps(position).items()})
    return ends.tolist()
