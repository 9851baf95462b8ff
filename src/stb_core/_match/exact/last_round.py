"""A game's last round, exactly, for any number of seats that all play as Hard.

All that matters of the seats that have played is the **lead**, which is their lowest total, and how
many hold it. A seat **needs** the lead minus its own total to tie. Let kept(lead, holders) be the
win chance of one holder, with the later seats still to play; with none, it is 1 / holders. Then a
score is worth, to the seat that is playing,

    kept(its new total, 1)    below what it needs,
    kept(lead, holders + 1)   at what it needs,
    0                         above that, and 1 if the score wins at once.

The seat plays its best for that, and ends behind or level with some chances. So before its turn,

    kept before = behind * kept(lead, holders) + level * kept(lead, holders + 1).

Each seat puts all its questions to the next at once. Leads with the same scores below them, and the
same tie, make the same goal, so it is solved once.
"""

from __future__ import annotations

import numpy as np

from ..._base.blocks import Meter, Progress, slices
from ..._solver.arrays import Floats, Places, Wholes, distinct
from ..model.positions import Situation
from ..model.turns import Turns

_QUESTIONS_AT_ONCE = 2**21


def last_round_work(turns: Turns, situation: Situation) -> int:
    """The k-th seat after the present one has a goal for each score and each count of holders."""
    later = situation.seats - situation.seat - 1
    return len(turns.scores) * later * (later + 1) // 2 * turns.goal_work


def last_round_chances(
    turns: Turns, situation: Situation, progress: Progress | None = None
) -> Floats:
    """For each game, the win chance after each score."""
    totals, seat = situation.totals, situation.seat
    # Before the first seat, it is as if one had played too badly to matter.
    played = totals[:, :seat] if seat else situation.mine + turns.scores[-1:] + 1
    lead = played.min(axis=1)
    holders = (played == lead[:, None]).sum(axis=1)
    later = situation.seats - seat - 1
    parts = slices(
        len(totals), max(_QUESTIONS_AT_ONCE // (len(turns.scores) * (later + 1) ** 2), 1)
    )
    meter = Meter(progress, len(parts) * later * (later + 1) // 2)
    chances = np.empty((len(totals), len(turns.scores)))
    for part in parts:
        games = np.arange(len(lead[part]))
        turn = _TurnFacingLeads(
            turns, totals[part, seat:], games, lead[part], holders[part], meter, 0
        )
        chances[part] = turn.worth(games)
    return chances


class _TurnFacingLeads:
    """One seat's turn, facing each of some leads.

    `waiting` has the totals of this seat and the later ones, in a row for each game, and `games`
    says which of those each lead belongs to. `depth` counts the seats from the one that asked.
    """

    def __init__(
        self,
        turns: Turns,
        waiting: Wholes,
        games: Places,
        lead: Wholes,
        holders: Places,
        meter: Meter,
        depth: int,
    ) -> None:
        self.turns, scores = turns, turns.scores
        need, gaps = lead - waiting[games, 0], waiting - waiting[:, :1]
        rows, kinds = distinct(*gaps.T)
        gaps, games = gaps[rows], kinds[games]
        rows, self.asked = distinct(games, need, holders)
        self.games, need, holders = games[rows], need[rows], holders[rows]
        self.below, self.holders = scores.searchsorted(need), holders
        self.ties = scores[self.below.clip(max=len(scores) - 1)] == need

        most_below = np.zeros(len(gaps), np.intp)
        np.maximum.at(most_below, self.games, self.below)
        takes = np.arange(len(scores)) < most_below[:, None]
        taken_in, taken_with = takes.nonzero()
        # No one asks what the seat that asked first leaves of the lead.
        passes = np.full(len(need), depth > 0)
        kept = _kept(
            turns,
            gaps[:, 1:],
            np.concatenate([taken_in, self.games[self.ties], self.games[passes]]),
            np.concatenate([scores[taken_with], need[self.ties], need[passes]]),
            np.concatenate([np.ones_like(taken_in), holders[self.ties] + 1, holders[passes]]),
            meter,
            depth + 1,
        )  # fmt: skip
        self.if_ahead, self.if_level = np.zeros(takes.shape), np.zeros(len(need))
        ends = np.cumsum([len(taken_in), self.ties.sum()])
        self.if_ahead[takes], self.if_level[self.ties], self.if_behind = np.split(kept, ends)

    def worth(self, asked: Places) -> Floats:
        """For some of the leads as they were given, this seat's win chance after each score."""
        return self._worth(self.asked[asked])

    def kept(self, progress: Progress | None) -> Floats:
        """For each lead as it was given, a holder's win chance before this turn."""
        goals, kinds = distinct(self.games, self.below, self.holders * self.ties)
        behind, level = np.zeros((2, len(goals)))

        def note(part: slice, chances: Floats) -> None:
            # Sums round alike on every back end only if their rows lie alike in memory.
            chances = np.ascontiguousarray(chances)
            # The solver has left out the scores that take the lead.
            chances[:, self.turns.wins_at_once] = 0.0
            ties = np.flatnonzero(self.ties[goals[part]])
            tied = ties, self.below[goals[part]][ties]
            level[part][ties], chances[tied] = chances[tied], 0.0
            behind[part] = chances.sum(axis=1)

        self.turns.solver.distributions(
            len(goals),
            lambda part: -self._worth(goals[part]),
            note,
            self.below[goals].tolist(),
            progress=progress,
        )
        if not self.turns.wins_at_once.any():
            # A lead out of reach is safe for certain, whatever the rounding.
            behind[(self.below[goals] == 0) & ~self.ties[goals]] = 1.0
        kept: Floats = behind[kinds] * self.if_behind + level[kinds] * self.if_level
        return kept[self.asked]

    def kept_after_last(self, progress: Progress | None) -> Floats:
        """The same for the last seat, more quickly: it leaves the holders as little as it can."""
        goals, kinds = distinct(self.below, self.holders * self.ties)

        def left(part: slice) -> Floats:
            leads = goals[part]
            return self._staircase(
                leads, 0.0, self.holders[leads] / (self.holders[leads] + 1), 1.0, 0.0
            )

        shared = self.turns.solver.costs(len(goals), left, progress=progress)
        kept: Floats = shared[kinds] / self.holders
        return kept[self.asked]

    def _worth(self, leads: Places) -> Floats:
        ahead = self.if_ahead[self.games[leads] if len(self.if_ahead) > 1 else 0]
        return self._staircase(leads, ahead, self.if_level[leads], 0.0, 1.0)

    def _staircase(
        self, leads: Places, ahead: Floats | float, level: Floats, behind: float, at_once: float
    ) -> Floats:
        """For each lead, a row with one of these figures for each score."""
        below, ties = self.below[leads], self.ties[leads]
        rows = np.full((len(leads), len(self.turns.scores)), behind)
        # Leads come sorted, so most scores are ahead for all of these leads, or for none.
        sure, possible, ahead = below.min(), below.max(), np.broadcast_to(ahead, rows.shape)
        rows[:, :sure] = ahead[:, :sure]
        is_ahead = np.arange(sure, possible) < below[:, None]
        np.copyto(rows[:, sure:possible], ahead[:, sure:possible], where=is_ahead)
        rows[ties, below[ties]] = level[ties]
        rows[:, self.turns.wins_at_once] = at_once
        return rows


def _kept(
    turns: Turns,
    waiting: Wholes,
    games: Places,
    lead: Wholes,
    holders: Places,
    meter: Meter,
    depth: int,
) -> Floats:
    if not waiting.size or not len(games):
        return 1 / holders
    turn = _TurnFacingLeads(turns, waiting, games, lead, holders, meter, depth)
    progress = meter.part(depth)
    return turn.kept_after_last(progress) if waiting.shape[1] == 1 else turn.kept(progress)
