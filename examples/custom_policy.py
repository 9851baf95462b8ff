"""A policy of your own, measured exactly against the CPUs."""

import stb_core as stb


class KeepSmallTiles:
    """Leaves as many tiles open as it can, and the smallest of them."""

    def choose_dice(self, board, standings=None):
        return min(board.dice_options) if board.score <= 6 else max(board.dice_options)

    def choose_move(self, board, roll, standings=None):
        return max(board.moves(roll), key=lambda move: (-len(move), min(move)))


rules, mine = stb.Rules(), KeepSmallTiles()
odds = stb.evaluate(rules, mine)
print(f"Mean score {odds.mean:.3f}, against {stb.solve(rules).value():.3f} at best")
for cpu in ("Easy", "Normal", "Hard"):
    share, _ = stb.win_chances(rules, [mine, cpu], rounds=3).shares
    print(f"Wins {share:.1%} of three-round games against {cpu}")
