"""What `stb odds`, `stb mistakes` and `stb cheat-sheet` share."""

from __future__ import annotations

import stb_core as stb

from .._base.checks import listing
from . import options, output


def policy_from(words: list[str]) -> stb.Policy:
    names = options.policy_names_from(words)
    if len(names) != 1:
        named = f", not {listing(names, 'and')}" if names else ""
        raise stb.PolicyError(f"name one policy{named}: choose from {listing(stb.policy_names())}")
    return stb.policy_named(names[0])


def policy_text(name: str) -> str:
    """A policy in words, to follow "playing"."""
    return output.goal_text(name) if name in ("score", "shut") else f"as {name}"


def print_start(board: stb.Board) -> None:
    output.print_paragraph(board.rules.describe())
    if board != board.rules.board():
        print(f"Open tiles: {board}.{f' Lives: {board.lives}.' * board.rules.has_lives}")


def board_cell(board: stb.Board) -> str:
    lives = "1 life" if board.lives == 1 else f"{board.lives} lives"
    return (",".join(board.labels) or "shut") + f" ({lives})" * board.rules.has_lives
