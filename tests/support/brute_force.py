"""The game written out naively, from its definition, sharing no code with the library.

Where a method takes `lives`, None stands for those that a turn starts with.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import lcm


def wild_one(roll, numbers):
    """The only move function that the brute force knows: a 1 stands for any number."""
    others = sum(numbers) - (1 in numbers)
    return others < sum(roll) if 1 in numbers else others == sum(roll) and roll[0] <= roll[-1]


def weighted_sum(weights, values):
    """Of Fractions or whole numbers. It is reduced once, which is quicker than at every term."""
    terms = [
        (weight.numerator * value.numerator, weight.denominator * value.denominator)
        for weight, value in zip(weights, values, strict=True)
    ]
    common = lcm(*(below for _, below in terms))
    return Fraction(sum(above * (common // below) for above, below in terms), common)


class BruteForce:
    def __init__(self, rules):
        self.rules, self.numbers = rules, rules.tiles
        self.columns = len(rules.tiles) // rules.rows
        self.full = 2 ** len(rules.tiles) - 1
        self.score, self.dice_options = cache(self.score), cache(self.dice_options)
        self.rolls, self.is_free_miss = cache(self.rolls), cache(self.is_free_miss)
        self.moves, self._shuttable = cache(self.moves), cache(self._shuttable)
        self._answers, self._canonical = cache(self._answers), cache(self._canonical)
        self.alike_rolls = cache(self.alike_rolls)

    def bits(self, mask):
        return [bit for bit in range(len(self.numbers)) if mask >> bit & 1]

    def tiles(self, mask):
        return sorted(self.numbers[bit] for bit in self.bits(mask))

    def is_possible(self, mask):
        fronts = [bit for bit in self.bits(mask) if bit < self.columns]
        return self.rules.rows == 1 or all(mask >> (bit + self.columns) & 1 for bit in fronts)

    def boards(self):
        return [mask for mask in range(self.full + 1) if self.is_possible(mask)]

    def all_lives(self, mask):
        shut = len(self.bits(self.full - mask))
        return range(self.rules.lives + shut * self.rules.doubles_earn_life + 1)

    def score(self, mask):
        rules = self.rules
        if rules.scoring == "digits":
            return int("".join(map(str, self.tiles(mask))) or 0)
        return sum(
            (
                rules.points.get(self.numbers[bit], self.numbers[bit])
                if rules.scoring == "sum"
                else 1
            )
            * (2 if rules.rows == 2 and bit < self.columns else 1)
            for bit in self.bits(mask)
        )

    def dice_options(self, mask):
        rules, bits = self.rules, self.bits(mask)
        exposed = [self.numbers[bit] for bit in bits if bit - self.columns not in bits]
        measure = sum(exposed) if rules.one_die.endswith("total") else max(exposed, default=0)
        low = rules.to_dict().get("low_total", max(rules.dice_faces[0]))
        if rules.dice == 1 or rules.one_die == "never" or measure > low:
            return (rules.dice,)
        return (1,) if rules.one_die.startswith("required") else (rules.dice, 1)

    def rolls(self, dice):
        """Equally likely, so a heavier face is listed more often."""
        sides = [
            [face for face, weight in die.items() for _ in range(weight)]
            for die in self.rules.dice_faces[:dice]
        ]
        return list(product(*sides))

    def moves(self, mask, faces):
        """In canonical order."""
        return [move for move, tiles in self._shuttable(mask) if self._answers(tiles, faces)]

    def _shuttable(self, mask):
        """Each set that some roll might shut, with its numbers."""
        rules, found = self.rules, {}
        for size in range(1, (rules.max_tiles or len(self.numbers)) + 1):
            for bits in combinations(self.bits(mask), size):  # The lowest bits come first.
                move = sum(1 << bit for bit in bits)
                tiles = tuple(self.tiles(move))
                may_open = mask < self.full or rules.opening_tile in (None, *tiles)
                if may_open and self.is_possible(mask ^ move):
                    found.setdefault(tiles if rules.rows == 1 else move, (move, tiles))
        return sorted(found.values(), key=lambda pair: self._canonical(pair[0]))

    def _answers(self, tiles, faces):
        rules, ordered = self.rules, tuple(sorted(faces))
        if sum(faces) in rules.unlucky:
            return False
        if rules.moves == "any":
            return sum(tiles) in self._results(faces)
        if rules.moves == "thai":
            return len(tiles) == 1 and tiles[0] in (*faces, sum(faces))
        if rules.moves == "simple":
            return tiles == (sum(faces),) or (tiles == ordered and len(set(faces)) == 2)
        if rules.moves == "faces":
            return tiles in ((faces[0],), (faces[-1],), ordered, (sum(faces),))
        is_thrown = len(faces) == rules.dice or rules.one_die != "never"
        return is_thrown and wild_one(ordered, tiles)

    def _results(self, faces):
        if len(faces) != 2:
            return [sum(faces)]
        a, b = faces
        results = {
            "sum": [a + b],
            "difference": [a - b, b - a],
            "product": [a * b],
            "quotient": [Fraction(a, b), Fraction(b, a)],
            "face": [a, b],
        }
        return [result for name in self.rules.operations for result in results[name]]

    def _canonical(self, move):
        bits = sorted(self.bits(move), key=lambda bit: -self.numbers[bit])
        return [-self.numbers[bit] for bit in bits], [bit >= self.columns for bit in bits]

    def lives_after(self, lives, faces):
        """Once a roll has earned what it earns."""
        is_double = len(faces) > 1 and min(faces) == max(faces)
        return (self.rules.lives if lives is None else lives) + (
            is_double and self.rules.doubles_earn_life
        )

    def is_free_miss(self, mask, faces):
        return self.lives_after(0, faces) == 1 and not self.moves(mask, faces)

    def alike_rolls(self, mask, dice):
        """{roll: ways}, one roll standing for all that have its moves and earn what it earns."""
        alike = {}
        for faces in self.rolls(dice):
            effect = tuple(self.moves(mask, faces)), self.lives_after(0, faces)
            alike.setdefault(effect, []).append(faces)
        return {rolls[0]: len(rolls) for rolls in alike.values()}

    def best_play(self, utility):
        return BestPlay(self, utility)

    def distribution(self, dice_chances, move_chances, mask=None, lives=None, rolls=None):
        """For functions that give {dice: chance} for a mask, and {move: chance} for a roll too.

        Where the rules have lives, each is given the lives as a last argument. A policy is asked
        about every roll, unless `rolls` gives fewer, as `alike_rolls` does.
        """
        rolls = rolls or (lambda _, dice: Counter(self.rolls(dice)))
        has_lives = self.rules.lives > 0 or self.rules.doubles_earn_life

        @cache
        def ends(mask, lives):
            result, reached, more = Counter(), Counter(), [lives] * has_lives
            for dice, dice_chance in dice_chances(mask, *more).items() if mask else ():
                ways = Counter()
                for faces, count in rolls(mask, dice).items():
                    left = self.lives_after(lives, faces)
                    if self.moves(mask, faces):
                        for move, chance in move_chances(mask, faces, *more).items():
                            ways[mask ^ move, left] += chance * count
                    elif not self.is_free_miss(mask, faces):
                        ways[mask, left - 1] += count  # Below 0 lives, the turn is over.
                for state, count in ways.items():
                    reached[state] += Fraction(dice_chance) / len(self.rolls(dice)) * count
            for (after, left), chance in reached.items():
                scores = ends(after, left) if left >= 0 else {self.score(after): 1}
                for score, part in scores.items():
                    result[score] += chance * part
            # Free misses are thrown again, until something else comes up.
            counted = sum(result.values())
            return {score: part / counted for score, part in result.items()} or {0: Fraction(1)}

        return ends(self.full if mask is None else mask, self.lives_after(lives, ()))


class BestPlay:
    """The highest expected utility of the final score."""

    def __init__(self, game, utility):
        self.game, self.utility = game, utility
        self.value, self.throw = cache(self.value), cache(self.throw)
        self._rolled, self._stuck = cache(self._rolled), cache(self._stuck)

    def value(self, mask, lives=None):
        game, means = self.game, []
        for dice in game.dice_options(mask):
            rolls = game.alike_rolls(mask, dice).items()
            counted = {faces: ways for faces, ways in rolls if not game.is_free_miss(mask, faces)}
            means.append(self._mean(mask, counted, lives))
        return max(means)

    def throw(self, mask, dice, lives=None):
        return self._mean(mask, self.game.alike_rolls(mask, dice), lives)

    def _mean(self, mask, rolls, lives):
        worths = [self._rolled(mask, faces, lives) for faces in rolls]
        return weighted_sum(rolls.values(), worths) / sum(rolls.values())

    def _rolled(self, mask, faces, lives):
        left = self.game.lives_after(lives, faces)
        if moves := self.game.moves(mask, faces):
            return max(self.value(mask ^ move, left) for move in moves)
        if left and mask:
            return self.value(mask, left - 1)
        return self._stuck(self.game.score(mask))

    def _stuck(self, score):
        return Fraction(self.utility(score))

    def dice(self, mask, lowest, lives=None):
        """Equal choices go to `lowest`, the best play for the score, and then to the first."""
        options = self.game.dice_options(mask)
        if len(options) == 1:
            return options[0]
        return max(options, key=lambda n: [play.throw(mask, n, lives) for play in (self, lowest)])

    def move(self, mask, faces, lowest, lives=None):
        moves, left = self.game.moves(mask, faces), self.game.lives_after(lives, faces)
        return max(moves, key=lambda m: [play.value(mask ^ m, left) for play in (self, lowest)])

    def distribution(self, lowest):
        return self.game.distribution(
            lambda mask, *lives: {self.dice(mask, lowest, *lives): 1},
            lambda mask, faces, *lives: {self.move(mask, faces, lowest, *lives): 1},
            rolls=self.game.alike_rolls,
        )
