"""Canoga against Hard, at a prompt. Type tiles to shut, r and tiles to reopen, or ? for a hint."""

from contextlib import suppress

import stb_core as stb
from stb_core import versus

game = versus.Game(versus.Canoga(stb.Rules(9, max_tiles=4)), players=["You", "CPU"])
while not game.is_over:
    if game.seat == 1:
        print("The CPU", ", ".join(map(str, game.play_turn(stb.Hard()))))
    elif game.current_roll is None:
        print(f"You: {game.boards[0]}. CPU: {game.boards[1]}.")
        print("You", game.step(stb.Hard()))  # Hard chooses how many dice you throw.
    else:
        answer = ""  # An empty answer takes the hint.
        with suppress(EOFError):
            answer = input("Your move? ").strip().lower()
        try:
            if answer == "?":
                print(hint := game.hint(), hint.reason, sep="\n")
            elif answer.startswith("r"):
                game.reopen(stb.parse_tiles(answer[1:]))
            else:
                game.shut(stb.parse_tiles(answer) if answer else game.hint().best)
        except stb.StbError as error:
            print(error)
print("Points:", dict(zip(game.players, game.points, strict=True)))
