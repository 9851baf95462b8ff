"""Questions with their answers, against which a port checks its rules and its dice."""

from __future__ import annotations

import datetime
from functools import reduce
from operator import and_
from typing import Any

from .._base.limits import MAX_DICE, MAX_FACES, MAX_ROUNDS, MAX_SAFE_INTEGER, MAX_SEATS
from .._play.seeded_dice import daily_seed, draw, seeded_faces, seeded_roll
from .._rules import turn
from .._rules.dice import Dice, Faces, are_plain, plain_die
from .._rules.labels import labels_of
from .._rules.listing import keyed_rolls
from .._rules.rules import Rules
from .._rules.table import Table, table_of
from .limits import MAX_VECTOR_BOARDS, MAX_VECTOR_CHECKS
from .notation import score_writer, written_dice

# Each catches a usual slip: signed or 32-bit words, rounding to a double, swapped arguments.
_WORDS = ((0,), (1,), (1, 2), (2, 1), (2**32,), (MAX_SAFE_INTEGER, 0, 1, 2, 3))
_SEEDS = (0, 1, 42, 2**31, 2**32 + 1, MAX_SAFE_INTEGER)
_ROUND_SEAT_NUMBER = (
    (0, 0, 0), (0, 0, 1), (0, 1, 0), (1, 0, 0), (MAX_ROUNDS - 1, MAX_SEATS - 1, 25),
)  # fmt: skip
_DAYS = ("1999-12-31", "2026-01-01", "2026-01-10", "2026-10-01", "2028-02-29")
_DAILY_ROUNDS = 2


def conformance_vectors(rules: Rules) -> dict[str, Any]:
    """Make test vectors for another implementation of the rules and the dice.

    Args:
        rules: The rules to play by.

    Returns:
        Boards with their scores and moves, and seeded and daily dice, ready for JSON.
    """
    table = table_of(rules)
    rolls, is_version_1 = list(keyed_rolls(table).values()), rules.format_version == 1
    checks_per_board = sum(1 + len(table.tile_sets(roll)) for roll in rolls)
    states = _sample(table, min(MAX_VECTOR_BOARDS, MAX_VECTOR_CHECKS // checks_per_board))
    return {
        "format": "stb-conformance",
        "version": rules.format_version,
        "rules": rules.to_dict(),
        "tiles": list(rules.tiles),
        "rolls": [list(roll) for roll in rolls],
        "boards": [
            _board(table, state & table.full, rolls)
            | ({} if is_version_1 else _steps(table, state, rolls))
            for state in states
        ],
        "draws": [{"words": list(words), "draw": str(draw(*words))} for words in _WORDS],
        "seeded_dice": _seeded_dice(table),
        "daily_dice": [
            _daily_dice(day, round_) for day in _DAYS for round_ in range(_DAILY_ROUNDS)
        ],
    }


def _board(table: Table, mask: int, rolls: list[Faces]) -> dict[str, Any]:
    return {
        "mask": mask,
        "open": list(labels_of(table, mask)),
        "score": score_writer(table)(table.score(mask)),
        "dice_options": list(table.dice_options(mask)),
        "moves": [table.moves(mask, roll) for roll in rolls],
    }


def _steps(table: Table, state: int, rolls: list[Faces]) -> dict[str, Any]:
    """The lives before each roll, and after it and any move. None where a miss ends the turn."""
    after = [turn.successors(table, state, roll) for roll in rolls]
    return {
        "lives": state // table.life,
        "lives_after": [states[0] // table.life if states else None for states in after],
    }


def _sample(table: Table, count: int) -> list[int]:
    """Every state if they are few enough. Otherwise always the same ones, full to nearly shut."""
    if table.state_count <= count:
        return list(turn.states(table))
    states, attempt = {0, table.start}, 0
    while len(states) < count:
        # Each further draw shuts half of the tiles that are left.
        mask = reduce(and_, (draw(attempt, layer) for layer in range(1 + attempt % 4)), table.full)
        if attempt % 5 == 0:
            mask ^= table.full
        mask ^= table.uncovered(mask)
        lives = draw(attempt) % (table.most_lives(mask.bit_count()) + 1)
        states.add(lives * table.life + mask)
        attempt += 1
    return sorted(states, key=lambda state: (state & table.full, state))


def _seeded_dice(table: Table) -> list[dict[str, Any]]:
    throws = [table.settings.dice[:count] for count in table.dice_counts]
    cases = [(s, *where, dice) for s in _SEEDS for where in _ROUND_SEAT_NUMBER for dice in throws]
    cases += [(seed, 0, 0, 0, (plain_die(MAX_FACES),) * MAX_DICE) for seed in _SEEDS]
    return [_seeded_roll(*case) for case in cases]


def _seeded_roll(seed: int, round_: int, seat: int, number: int, dice: Dice) -> dict[str, Any]:
    return {
        "seed": seed,
        "round": round_,
        "seat": seat,
        "number": number,
        "dice": len(dice),
        **({"faces": len(dice[0])} if are_plain(dice) else {"weights": written_dice(dice)}),
        "roll": list(seeded_roll(seed, round_, seat, number, dice)),
    }


def _daily_dice(day: str, round_: int) -> dict[str, Any]:
    seed, rules = daily_seed(datetime.date.fromisoformat(day)), Rules()
    rolls = [
        list(seeded_faces(seed, round_, 0, number, rules.dice, rules.faces))
        for number in range(len(rules.tiles))
    ]
    return {"date": day, "seed": seed, "round": round_, "rolls": rolls}
