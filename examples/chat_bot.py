"""A chat bot that keeps nothing between messages but a saved game."""

import stb_core as stb


def reply(save: str, message: str) -> tuple[str, str]:
    """The game after a message, and the answer."""
    game = stb.Game.from_json(save)
    try:
        if message == "roll":
            answer = f"You rolled {game.roll()} with {game.board} open."
        elif message == "hint":
            best = game.hint().options[0]
            answer = f"Try {best.choice}: you can then expect {best.expected_score:.1f}."
        else:
            answer = f"Shut {game.shut(stb.parse_tiles(message, game.rules))}."
    except stb.StbError as error:
        answer = f"Sorry, {error}."
    if game.is_over:
        answer += f" Your score is {game.totals[0]}."
    return game.to_json(), answer


save = stb.Game(stb.Rules(), seed=3).to_json()
for message in ("roll", "hint", "5 2", "6", "roll", "7+1"):
    save, answer = reply(save, message)
    print(f"> {message}\n{answer}")
