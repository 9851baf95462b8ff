"""Simple ways to play a study, written apart from those that the generator guards against."""

from itertools import product

import stb_core as stb

TASTES = {
    "highest tile": lambda move: sorted(-tile for tile in move),
    "lowest tile": lambda move: sorted(move),
    "fewest tiles": len,
    "most tiles": lambda move: -len(move),
    "spare the low tiles": lambda move: -min(move),
    "spare the high tiles": max,
}
CAUTIONS = {
    "no caution": lambda board, move, later: 0,
    "keep tiles equal to a later roll": lambda board, move, later: len({*move} & {*later}),
    "keep the next roll possible": lambda board, move, later: (
        bool(later) and not board.shut(move).moves(later[0])
    ),
}
RULES_OF_THUMB = list(product(CAUTIONS, TASTES))


def wins(study, caution, taste):
    play = stb.StudyPlay(study)
    while not play.is_over:
        board, later = play.board, play.rolls_left[1:]
        ranks = {m: (CAUTIONS[caution](board, m, later), TASTES[taste](m)) for m in play.moves}
        play.shut(min(ranks, key=ranks.get))
    return play.is_won


def winners(study):
    return [rule for rule in RULES_OF_THUMB if wins(study, *rule)]
