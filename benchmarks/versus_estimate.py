"""The error of the estimate for three and four seats, and what its play loses, as a table.

Usage: python benchmarks/versus_estimate.py [TILES FOR TWO SEATS] [TILES FOR THREE]
It takes about five minutes.
"""

import sys
from functools import cache
from itertools import product

import numpy as np

import stb_core as stb
from stb_core import versus
from stb_core._rules.table import table_of
from stb_core._versus import machine
from stb_core._versus.flow import Flow, Keen
from stb_core._versus.forms import Miss
from stb_core._versus.solving.estimate import Estimate
from stb_core._versus.solving.reference import solve_plainly
from stb_core._versus.solving.solution import cached_tables, win_chance


def against_two_seats(form: versus.Form) -> tuple[float, float, float]:
    """The worst and the mean error over all pairs of boards, and the most that a seat loses."""
    tables, estimate = cached_tables(form), Estimate(form, 2)
    count = tables.links.count
    guessed = estimate.beats_later[:count] @ estimate.own[:count].T
    errors = abs(guessed - tables.rolling[:count, :count])[1:, 1:]
    best, guessing = Keen(tables, np.inf), Keen(tables._replace(rolling=guessed), np.inf)

    def first_share(*seats: Keen) -> float:
        wins, _, ties = Flow(form, list(seats)).odds(None)
        return wins + ties / 2

    fair = first_share(best, best)
    loss = max(fair - first_share(guessing, best), first_share(best, guessing) - fair)
    return errors.max(), errors.mean(), loss


class ThreeSeats:
    """A brute force that steps the machine. Each seat plays for its own share."""

    def __init__(self, form: versus.Form) -> None:
        self.form, self.table = form, table_of(form.rules)
        self.guess = cache(lambda position, seat: win_chance(form, position, seat))
        self.throws = cache(self._throws)
        self.known: dict[tuple[machine.Position, int | None], np.ndarray] = {}

    def _throws(self, position: machine.Position) -> list[machine.Throw]:
        allowed = machine.throws(self.form, position)
        return [machine.throw_of(self.form, position, dice) for dice in allowed]

    def shares(self, position: machine.Position, guesser: int | None = None) -> np.ndarray:
        """The others keep to their best play if one seat goes by the estimate."""
        if position.winners:
            return np.array([position.share(seat) for seat in range(3)])
        if (position, guesser) not in self.known:
            self._solve(position, guesser)
        return self.known[position, guesser]

    def _solve(self, position: machine.Position, guesser: int | None) -> None:
        """In a race, misses lead round a circle of three positions, which are solved together."""
        circle = [position]
        if self.form._miss is Miss.PASSES:
            circle = [position._replace(seat=seat) for seat in range(3)]
        options = [[self._throw(at, t, guesser, circle) for t in self.throws(at)] for at in circle]
        if guesser is not None:
            options = [[max(throws, key=lambda throw: throw[2])] for throws in options]

        def lap(throws: tuple) -> np.ndarray:
            misses = np.roll(np.diag([miss for _, miss, _ in throws]), 1, axis=1)
            return np.linalg.solve(np.eye(len(throws)) - misses, [gain for gain, _, _ in throws])

        def regret(found: np.ndarray) -> float:
            following = np.roll(found, -1, axis=0)
            return max(
                gain[at.seat] + miss * after[at.seat] - now[at.seat]
                for at, throws, now, after in zip(circle, options, found, following, strict=True)
                for gain, miss, _ in throws
            )

        best = min(map(lap, product(*options)), key=regret)
        self.known.update({(at, guesser): one for at, one in zip(circle, best, strict=True)})

    def _throw(self, at, throw, guesser, circle) -> tuple[np.ndarray, float, float]:
        """The shares from rolls that leave the circle, the chance of the rest, and its appeal."""

        def worth(after: machine.Position) -> float:
            return self.guess(after, at.seat) if at.seat == guesser else self.shares(after)[at.seat]

        gain, miss, appeal = np.zeros(3), 0.0, 0.0
        for chance, offered in throw:
            after = max(offered, key=worth) if len(offered) > 1 else offered[0]
            if after in circle:
                miss += chance
            else:
                gain += chance * self.shares(after, guesser)
            if guesser is not None and len(self.throws(at)) > 1:
                appeal += chance * worth(after)
        return gain, miss, appeal


def against_three_seats(form: versus.Form) -> tuple[float, float, float]:
    """As for two seats, over the positions that play can reach, and for the roller's share."""
    brute, start = ThreeSeats(form), machine.start(form, 3)
    fair = brute.shares(start)
    errors = [abs(brute.guess(at, at.seat) - one[at.seat]) for (at, _), one in brute.known.items()]
    loss = max(fair[seat] - brute.shares(start, seat)[seat] for seat in range(3))
    return max(errors), float(np.mean(errors)), loss


def table(two_seat_tiles: int = 10, three_seat_tiles: int = 5) -> str:
    """In percentage points of win chance."""
    lines = [
        "| Form | Seats | Tiles | Worst error | Mean error | Its play loses |",
        "| --- | --: | --: | --: | --: | --: |",
    ]
    checks = [(2, two_seat_tiles, against_two_seats), (3, three_seat_tiles, against_three_seats)]
    for kind, (seats, tiles, measure) in product((versus.Freeze, versus.Race), checks):
        points = [
            f"{round(100 * max(figure, 0), 9):.2g}" for figure in measure(kind(stb.Rules(tiles)))
        ]
        lines.append(f"| {kind.__name__} | {seats} | {tiles} | {' | '.join(points)} |")
    return "\n".join(lines)


def check_brute_force() -> None:
    for kind in (versus.Freeze, versus.Race):
        form = kind(stb.Rules(3, faces=2))
        start = machine.start(form, 3)
        assert np.allclose(ThreeSeats(form).shares(start), solve_plainly(form, 3)[start])


if __name__ == "__main__":
    check_brute_force()
    print(table(*map(int, sys.argv[1:])))
