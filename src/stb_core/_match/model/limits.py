"""The limits on the work of a match. docs/limits.md explains each.

Work is counted as in `_base/work.py`.
"""

from ..._base.work import PATIENCE, SECOND

MAX_THINKING = 11 * 10**9
"""For a last round, or two seats under an ending. Past it, Hard estimates."""
MAX_DUEL_WORK = 16 * 10**9
"""The same for two seats over a set number of rounds."""
LEAST_GOAL_WORK = 2**12
"""What a goal counts for on the smallest boxes, where making it costs more than solving it."""
MAX_DUEL_SCORE = 2**11
"""The highest score for which two seats' margins are listed point by point."""
MAX_TO_GO = 256
"""How far below an ending's total each of two seats may be, for their game to be listed."""

MAX_ROUNDS_WON_WORK = 8 * 10**9
"""For more than two seats under `FirstTo`. Two have `MAX_DUEL_WORK`."""

NEGLIGIBLE = 1e-15
"""A chance that floats would lose."""
STILL = 1e-13
"""A fixed point is found once a pass changes it by less than this part of itself."""
MOST_PASSES = 20
USUAL_PASSES = 3
"""Over a round that can be tied and played again."""
GOALS_PER_PLAY = 3
"""Solving a goal and following its play, against just solving it."""
GOALS_PER_PAIR = 2 * 2 * GOALS_PER_PLAY
"""For two distances to an ending's total: two seats, in two passes."""
DECISIVE_PART = 0.75
"""Seats that heed the standings may tie more often, so only this part of the wins is counted on."""

MAX_MATCH_WORK = 3 * 10**10
"""For computing a whole match. Past it, games are simulated."""
MAX_MATCH_STEPS = 2**25
"""Positions times scores, in a whole match."""
MAX_RIVALS_WORK = 4 * 10**9
MAX_RIVALS_STEPS = 2**23
"""The same two for a hint against known rivals, which then estimates."""
USUAL_GAMES = 2_000
SMALL_SIMULATION_WORK = SECOND // 2
"""Games that keep their luck are quick, so as many are played as fit into this."""
MOST_USUAL_GAMES = 250_000
"""Even with their luck left in, these have a standard error of at most 0.1 point."""
MAX_LUCK_SLOWDOWN = 20
"""If taking the luck out costs more times the work of a game, more games would do as well."""
MAX_SIMULATION_WORK = PATIENCE
"""For the games that are simulated when the caller doesn't say how many."""
MAX_HANDICAP_WORK = PATIENCE // 2
"""For the matches that each of a handicap's two searches tries."""
SMALL_HANDICAP_WORK = SECOND // 2
"""If all the starting totals can be tried for this much, they are."""
MAX_REVIEW_WORK = 2 * PATIENCE
"""For the win chances of a whole review, when the caller doesn't say whether they are wanted."""
EXACT_SLOWDOWN = 100
"""How many times the work of floats counts for fractions, for each turn of the match."""

MAX_SHUT_PAYS = 10**6
