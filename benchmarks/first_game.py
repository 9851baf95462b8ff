"""What an app's first game asks of the library. The survey times it, and .ci/pyodide runs it."""

import stb_core as stb


def play(seats: int) -> tuple[stb.Game, list[stb.Hint], stb.Review]:
    """Five standard rounds between Hard seats, with a hint each turn, and then a review."""
    game, hard, hints = stb.Game(stb.Rules(), players=seats, rounds=5, seed=1), stb.Hard(), []
    while not game.is_over:
        game.roll()  # On the full board, every roll has a move.
        hints.append(game.hint())
        game.play_turn(hard)
    return game, hints, stb.review(game)
