"""A web back end: `pip install fastapi uvicorn`, then `uvicorn fastapi_app:app` in this folder.

The server keeps nothing. A game travels as its save, and every result as its `to_dict()`.
"""

from typing import Annotated, Literal

from fastapi import Body, FastAPI, Request
from fastapi.responses import JSONResponse

import stb_core as stb

# A visitor picks among small boxes, so that no request can start minutes of solving.
Preset = Literal["standard", "1-10", "1-12"]

app = FastAPI(title="Shut the Box")


@app.exception_handler(stb.StbError)
def refuse(request: Request, error: stb.StbError):
    refusal = {"detail": str(error), "code": error.code, "facts": error.facts}
    return JSONResponse(refusal, status_code=422)


@app.get("/hint")
def hint(open: str = "all", roll: str | None = None, preset: Preset = "standard"):
    rules = stb.Rules.preset(preset)
    board = rules.board(stb.parse_tiles(open, rules))
    return stb.hint(board, None if roll is None else stb.parse_roll(roll, rules)).to_dict()


@app.post("/games")
def new_game(seed: int | None = None):
    return state_of(stb.Game(stb.Rules(), ["You", "CPU"], seed=seed), "hard")


@app.post("/games/shut")
def shut(save: Annotated[str, Body()], tiles: Annotated[list[int], Body()], cpu: str = "hard"):
    game = load(save)
    game.shut(tiles)
    return state_of(game, cpu)


@app.post("/games/review")
def review(save: Annotated[str, Body(embed=True)]):
    return stb.review(load(save)).to_dict()


def load(save: str) -> stb.Game:
    game = stb.Game.from_json(save)
    if (game.rules, len(game.players), game.rounds) != (stb.Rules(), 2, 1):
        raise stb.SaveError("this save is not from this server")
    return game


def state_of(game: stb.Game, cpu: str) -> dict:
    """Play on until the visitor has a move to choose, or the game is over."""
    while not game.is_over and (game.seat == 1 or not game.moves):
        if game.seat == 1:
            game.play_turn(stb.policy_named(cpu))
        else:
            game.roll()
    return game.to_dict()
