"""The plain solver, which steps the machine: any form, any number of seats, and small boxes only.

    shares(position) = the roller's best over throws of the mean over rolls of
                       the roller's best over moves of shares(after the move)

Positions can lead back to each other, so this is repeated until nothing changes.
"""

from __future__ import annotations

from typing import TypeAlias

from .. import machine
from ..forms import Form
from ..machine import Position, Throw

Shares: TypeAlias = tuple[float, ...]

_SETTLED = 1e-14


def solve_plainly(form: Form, seats: int = 2) -> dict[Position, Shares]:
    """Each seat's share in every position that play can reach."""
    graph: dict[Position, list[Throw]] = {}
    waiting = [machine.start(form, seats)]
    while waiting:
        if (position := waiting.pop()) not in graph:
            allowed = () if position.winners else machine.throws(form, position)
            graph[position] = throws = [machine.throw_of(form, position, dice) for dice in allowed]
            waiting += [after for throw in throws for _, offered in throw for after in offered]
    shares = {
        at: tuple(at.share(seat) if at.winners else 1 / seats for seat in range(seats))
        for at in graph
    }

    def mean(throw: Throw, roller: int) -> Shares:
        best = [max((shares[at] for at in some), key=lambda s: s[roller]) for _, some in throw]
        weighed = list(zip(throw, best, strict=True))
        return tuple(sum(p * one[seat] for (p, _), one in weighed) for seat in range(seats))

    playing = sorted((at for at in graph if not at.winners), key=lambda at: sum(at.boards))
    change = 1.0
    while change > _SETTLED:
        change = 0.0
        for at in playing:
            new = max((mean(throw, at.seat) for throw in graph[at]), key=lambda s: s[at.seat])
            change = max(change, *(abs(a - b) for a, b in zip(new, shares[at], strict=True)))
            shares[at] = new
    return shares
