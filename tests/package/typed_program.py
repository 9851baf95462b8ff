"""A user's program, for test_types.py. A line that ends in an ignore comment is a slip.

Strict mypy reports an ignore that isn't needed, so each slip must be caught.
"""

from fractions import Fraction

import stb_core as stb
from stb_core import Goal, Value


class Mine:
    def choose_dice(self, board: stb.Board, standings: stb.Standings | None = None) -> int:
        return board.dice_options[0]

    def choose_move(
        self, board: stb.Board, roll: tuple[int, ...], standings: stb.Standings | None = None
    ) -> stb.Move:
        return board.moves(roll)[0]


class Lowest(stb.Policy):
    def dice_probabilities(self, board: stb.Board, standings: object) -> dict[int, float]:
        return {board.dice_options[-1]: 1}

    def move_probabilities(
        self, board: stb.Board, roll: tuple[int, ...], standings: object
    ) -> dict[stb.Move, float]:
        return {board.moves(roll)[-1]: 1}


class OnlyMoves:
    def choose_move(self, board: stb.Board, roll: tuple[int, ...], standings: object) -> stb.Move:
        return board.moves(roll)[0]


def first_move(board: stb.Board, roll: tuple[int, ...]) -> stb.Move:
    return board.moves(roll)[0]


def value_of(solution: stb.Solution) -> Value:
    return solution.value()


def describe(advice: stb.Hint, odds: stb.Odds) -> str:
    return f"{advice} {odds.mean}"


rules = stb.Rules(5, dice=[4, {1: 2, 2: 1}], moves=lambda roll, numbers: sum(roll) == sum(numbers))
goal: Goal = stb.AtMost(3)
rounded: float = stb.solve(rules).value()
exact: Fraction = stb.solve(rules, goal, exact=True).value()
mean: float = stb.evaluate(rules, Mine()).mean
shut: Fraction = stb.evaluate(rules, stb.solve(rules), exact=True).shut
score: float = stb.hint(rules.board(), (1, 2)).options[0].expected_score
chance: Fraction = stb.hint(rules.board(), exact=True).options[0].shut_chance
share: float = stb.win_chances(rules, [Mine(), stb.Hard()]).shares[0]
exact_share: Fraction = stb.win_chances(rules, [stb.Hard()] * 2, exact=True).shares[0]
value_of(stb.solve(rules, exact=True))
describe(stb.hint(rules.board()), stb.evaluate(rules, stb.Easy()))

game = stb.Game(rules, seed=1)
game.roll(game.hint().best)
game.shut(game.hint().best)
game.play_turn(Mine())
stb.evaluate(rules, Lowest())
stb.evaluate(rules, lambda board, roll: board.moves(roll)[-1])
stb.win_chances(rules, ["hard", OnlyMoves(), first_move])


def slips() -> None:
    from stb_core import Rulez  # type: ignore[attr-defined]

    stb.Gamee(Rulez)  # type: ignore[attr-defined]
    stb.solve(rules).value().limit_denominator()  # type: ignore[attr-defined]
    stb.solve("standard")  # type: ignore[call-overload]
    stb.Rules(tile=9)  # type: ignore[arg-type]
    game.shut(5)  # type: ignore[arg-type]
    game.play_turn(stb.Hard)  # type: ignore[arg-type]
    game.play_turn(4.5)  # type: ignore[arg-type]
    game.play_turn(lambda board: board)  # type: ignore[arg-type, misc]
