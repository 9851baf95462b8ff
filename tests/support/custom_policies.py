"""Policies as users write them."""


class LowTile:
    def choose_dice(self, board, standings=None):
        return board.dice_options[-1]

    def choose_move(self, board, roll, standings=None):
        return board.moves(roll)[-1]


class Superstitious(LowTile):
    """Heeds which die showed what."""

    def choose_move(self, board, roll, standings=None):
        return board.moves(roll)[-(roll[0] > roll[-1])]


class Wavering(LowTile):
    def move_probabilities(self, board, roll, standings=None):
        first, last = board.moves(roll)[0], board.moves(roll)[-1]
        return {first: 1} if first == last else {first: 0.75, last: 0.25}


class Chaser(LowTile):
    """Heeds the standings."""

    def choose_move(self, board, roll, standings=None):
        return board.moves(roll)[-(standings.totals[0] > 3)]


class Fixed:
    """Gives the same answers, right or wrong."""

    def __init__(self, dice=2, move=(9,)):
        self.dice, self.move = dice, move

    def choose_dice(self, board, standings=None):
        return self.dice

    def choose_move(self, board, roll, standings=None):
        return self.move
