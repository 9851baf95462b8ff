"""The game written out naively, from its definition, sharing no code with the library."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product


class BruteForce:
    def __init__(self, rules):
        self.rules, self.numbers = rules, rules.tiles
        self.columns = len(rules.tiles) // rules.rows
        self.full = 2 ** len(rules.tiles) - 1
        self.moves = cache(self._moves)

    def bits(self, mask):
        return [bit for bit in range(len(self.numbers)) if mask >> bit & 1]

    def tiles(self, mask):
        return sorted(self.numbers[bit] for bit in self.bits(mask))

    def is_possible(self, mask):
        fronts = [bit for bit in self.bits(mask) if bit < self.columns]
        return self.rules.rows == 1 or all(mask >> (bit + self.columns) & 1 for bit in fronts)

    def boards(self):
        return [mask for mask in range(self.full + 1) if self.is_possible(mask)]

    def score(self, mask):
        if self.rules.scoring == "digits":
            return int("".join(map(str, self.tiles(mask))) or 0)
        return sum(
            (self.numbers[bit] if self.rules.scoring == "sum" else 1)
            * (2 if self.rules.rows == 2 and bit < self.columns else 1)
            for bit in self.bits(mask)
        )

    def dice_options(self, mask):
        rules, bits = self.rules, self.bits(mask)
        exposed = [self.numbers[bit] for bit in bits if bit - self.columns not in bits]
        measure = sum(exposed) if rules.one_die.endswith("total") else max(exposed, default=0)
        if rules.dice == 1 or rules.one_die == "never" or measure > rules.faces:
            return (rules.dice,)
        return (1,) if rules.one_die.startswith("required") else (rules.dice, 1)

    def rolls(self, dice):
        return list(product(range(1, self.rules.faces + 1), repeat=dice))

    def _moves(self, mask, faces):
        """In canonical order."""
        found = []
        for size in range(1, (self.rules.max_tiles or len(self.numbers)) + 1):
            for bits in combinations(self.bits(mask), size):
                move = sum(1 << bit for bit in bits)
                if self._answers(self.tiles(move), faces) and self.is_possible(mask ^ move):
                    found.append(move)
        return sorted(found, key=self._canonical)

    def _answers(self, tiles, faces):
        if self.rules.moves == "any":
            return sum(tiles) == sum(faces)
        if self.rules.moves == "thai":
            return len(tiles) == 1 and tiles[0] in (*faces, sum(faces))
        return tiles == [sum(faces)] or (tiles == sorted(faces) and len(set(faces)) == 2)

    def _canonical(self, move):
        bits = sorted(self.bits(move), key=lambda bit: -self.numbers[bit])
        return [-self.numbers[bit] for bit in bits], [bit >= self.columns for bit in bits]

    def best_play(self, utility):
        return BestPlay(self, utility)

    def distribution(self, dice_chances, move_chances, mask=None):
        """For functions that give {dice: chance} for a mask, and {move: chance} for a roll too."""

        @cache
        def ends(mask):
            result = {}
            for dice, dice_chance in dice_chances(mask).items() if mask else ():
                for faces in self.rolls(dice):
                    weight = Fraction(dice_chance) / self.rules.faces**dice
                    parts = [(1, {self.score(mask): 1})]
                    if self.moves(mask, faces):
                        chances = move_chances(mask, faces).items()
                        parts = [(chance, ends(mask ^ move)) for move, chance in chances]
                    for chance, scores in parts:
                        for score, part in scores.items():
                            result[score] = result.get(score, 0) + weight * chance * part
            return result or {0: Fraction(1)}

        return ends(self.full if mask is None else mask)


class BestPlay:
    """The highest expected utility of the final score."""

    def __init__(self, game, utility):
        self.game, self.utility = game, utility
        self.value, self.throw = cache(self._value), cache(self._throw)

    def _value(self, mask):
        return max(self.throw(mask, dice) for dice in self.game.dice_options(mask))

    def _throw(self, mask, dice):
        rolls, stuck = self.game.rolls(dice), Fraction(self.utility(self.game.score(mask)))
        return sum(
            max((self.value(mask ^ move) for move in self.game.moves(mask, faces)), default=stuck)
            for faces in rolls
        ) / len(rolls)

    def dice(self, mask, lowest):
        """Equal choices go to `lowest`, the best play for the score, and then to the first."""
        options = self.game.dice_options(mask)
        return max(options, key=lambda dice: (self.throw(mask, dice), lowest.throw(mask, dice)))

    def move(self, mask, faces, lowest):
        moves = self.game.moves(mask, faces)
        return max(moves, key=lambda move: (self.value(mask ^ move), lowest.value(mask ^ move)))

    def distribution(self, lowest):
        return self.game.distribution(
            lambda mask: {self.dice(mask, lowest): 1},
            lambda mask, faces: {self.move(mask, faces, lowest): 1},
        )
