"""A web back end: `pip install fastapi uvicorn`, then `uvicorn fastapi_app:app` in this folder.

A save holds the seed, which tells every roll to come. So the saves stay here, in SQLite, and a
visitor gets only a game's id and its `to_dict()`.
"""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Annotated, Literal

from fastapi import Body, FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse

import stb_core as stb

DATABASE = os.environ.get("GAMES_DATABASE", "games.sqlite")
# A visitor picks among small boxes, so that no request can start minutes of solving.
Preset = Literal["standard", "1-10", "1-12"]
Cpu = Literal["easy", "normal", "hard"]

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
def new_game(cpu: Cpu = "hard"):
    game_id = secrets.token_urlsafe()  # Whoever knows it can play the game.
    game = stb.Game(stb.Rules(), ["You", "CPU"])  # It draws its own seed.
    play_on(game, cpu)
    with database() as games:
        games.execute("INSERT INTO games VALUES (?, ?, ?)", (game_id, cpu, game.to_json()))
    return {"id": game_id, **game.to_dict()}


@app.get("/games/{game_id}")
def show(game_id: str):
    with database() as games:
        game, _ = stored(games, game_id)
    return {"id": game_id, **game.to_dict()}


@app.post("/games/{game_id}/shut")
def shut(game_id: str, tiles: Annotated[list[int], Body(embed=True)]):
    with database() as games:
        game, cpu = stored(games, game_id)
        game.shut(tiles)
        play_on(game, cpu)
        games.execute("UPDATE games SET save = ? WHERE id = ?", (game.to_json(), game_id))
    return {"id": game_id, **game.to_dict()}


@app.get("/games/{game_id}/review")
def review(game_id: str):
    with database() as games:
        game, _ = stored(games, game_id)
    return stb.review(game).to_dict()


def play_on(game: stb.Game, cpu: str) -> None:
    """Until the visitor has a move to choose, or the game is over."""
    while not game.is_over and (game.seat == 1 or not game.moves):
        if game.seat == 1:
            game.play_turn(cpu)
        else:
            game.roll()


@contextmanager
def database() -> Iterator[sqlite3.Connection]:
    """One transaction at a time, so that two requests can't try two moves for the same roll."""
    with closing(sqlite3.connect(DATABASE, timeout=30)) as games, games:
        games.execute("BEGIN IMMEDIATE")
        games.execute("CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, cpu TEXT, save TEXT)")
        yield games


def stored(games: sqlite3.Connection, game_id: str) -> tuple[stb.Game, str]:
    """The game, and the CPU that plays in it."""
    row = games.execute("SELECT save, cpu FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        raise HTTPException(404, "there is no such game")
    return stb.Game.from_json(row[0]), row[1]
