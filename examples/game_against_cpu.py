"""Three rounds against Hard, at a prompt. An empty answer takes the hint."""

import stb_core as stb


def ask(question: str) -> str:
    try:
        return input(question).strip()
    except EOFError:
        return ""


game = stb.Game(stb.Rules(), players=["You", "CPU"], rounds=3)
while not game.is_over:
    if game.seat == 1:
        print(f"The CPU scores {game.play_turn('hard').score}. Totals: {game.totals}")
    elif game.current_roll is None:
        print(f"Open: {game.board}. You roll {game.roll()}.")
    else:
        answer = ask(f"Shut {' or '.join(map(str, game.moves))}? ")
        try:
            game.shut(stb.parse_tiles(answer) if answer else game.hint().best)
        except stb.StbError as error:
            print(error)
print("Places:", dict(zip(game.players, game.places, strict=True)))
