"""Plays from a cheat sheet's sentences alone, as docs/cheat-sheet.md says to read them."""

import re

import stb_core as stb

TILE = r"(?:the|an?) (?:(?:front|back) )?\d+"
MOVE = r"(?:the|an?) \d+|\d+(?:\+\d+)+"


def numbers_in(text):
    return sorted(map(int, re.findall(r"\d+", text)))


def has(tiles, name):
    """Whether a board or a move holds "6", "front 6" or "tile above 6"."""
    (number,) = numbers_in(name)
    if "above" in name or "below" in name:
        return any(n > number if "above" in name else n < number for n in tiles.tiles)
    if "front" in name or "back" in name:
        return f"{number}{'f' if 'front' in name else 'b'}" in tiles.labels
    return number in tiles.tiles


NAME = r"((?:front |back |tile above |tile below )?\d+)"
CONDITIONS = {
    rf"while (?:the|any) {NAME} is open": has,
    rf"once (?:the|every) {NAME} is shut": lambda board, name: not has(board, name),
    r"while at least (\d+) tiles are open": lambda board, n: len(board) >= int(n),
    r"once at most (\d+) (?:tile is|tiles are) open": lambda board, n: len(board) <= int(n),
    r"while the open tiles add up to more than (\d+)": lambda board, n: sum(board) > int(n),
    r"once the open tiles add up to (\d+) or less": lambda board, n: sum(board) <= int(n),
    r"with at least (\d+) (?:life|lives) in hand": lambda board, n: board.lives >= int(n),
    r"with at most (\d+) (?:life|lives) in hand": lambda board, n: board.lives <= int(n),
    r"with no life in hand": lambda board: not board.lives,
}


def named(move, text):
    return list(move.tiles) == numbers_in(text)


# Each says whether the choice `a` is preferred to the choice `b`.
PREFERENCES = {
    rf"take ({MOVE}) before ({MOVE})": lambda a, b, x, y: named(a, x) and named(b, y),
    rf"take ({MOVE}) before any other move": lambda a, b, x: named(a, x) and not named(b, x),
    rf"take ({MOVE}) before any other group of tiles": (
        lambda a, b, x: named(a, x) and not named(b, x) and len(b) > 1
    ),
    rf"take ({MOVE}) only as a last resort": lambda a, b, x: named(b, x) and not named(a, x),
    r"prefer a single tile": lambda a, b: len(a) == 1 < len(b),
    r"prefer a move of at most (\d+) tiles": lambda a, b, n: len(a) <= int(n) < len(b),
    r"prefer a move of at least (\d+) tiles": lambda a, b, n: len(a) >= int(n) > len(b),
    rf"prefer a move with ({TILE})": lambda a, b, x: has(a, x) and not has(b, x),
    rf"prefer a move without ({TILE})": lambda a, b, x: has(b, x) and not has(a, x),
    rf"prefer a pair with ({TILE}) to a pair without it": (
        lambda a, b, x: len(a) == len(b) == 2 and has(a, x) and not has(b, x)
    ),
    rf"prefer a pair without ({TILE}) to a pair with it": (
        lambda a, b, x: len(a) == len(b) == 2 and has(b, x) and not has(a, x)
    ),
}
DICE_PREFERENCES = {
    r"prefer one die": lambda a, b: a == 1 < b,
    r"prefer (?:both|all \d+) dice": lambda a, b: a > b == 1,
}
SCOPES = {
    r"": lambda faces: True,
    r"on an? (\d+), ": lambda faces, total: sum(faces) == int(total),
    r"on an? (\d+) from one die, ": lambda faces, face: faces == (int(face),),
    r"on the faces ((?:\d+, )*\d+ and \d+), ": lambda faces, text: (
        sorted(faces) == numbers_in(text)
    ),
}
AIMS = {
    "": lambda move: 0,
    "shut as few tiles as you can": lambda move: -len(move),
    "shut as many tiles as you can": len,
    "shut the highest total you can": sum,
    "shut as many front tiles as you can": lambda move: "".join(move.labels).count("f"),
    "shut the most points you can": lambda move: sum(
        (move.rules.points.get(number, number) if move.rules.scoring == "sum" else 1)
        * (2 if label.endswith("f") else 1)
        for number, label in zip(move.tiles, move.labels, strict=True)
    ),
}


def meaning(patterns, text):
    """The one pattern's function that fits, with the words that it caught."""
    ((function, caught),) = [
        (function, match.groups())
        for pattern, function in patterns.items()
        if (match := re.fullmatch(pattern, text))
    ]
    return lambda *arguments: function(*arguments, *caught)


def read_exception(text):
    parts = r"((?:on .*, )?)((?:take|prefer) .*?)(?: ((?:while|once|with (?:no|at) ).*))?\."
    scope, preference, condition = re.fullmatch(parts, text.lower()).groups()
    is_about_dice = "die" in preference or "dice" in preference
    return (
        is_about_dice,
        meaning(SCOPES, scope),
        meaning(DICE_PREFERENCES if is_about_dice else PREFERENCES, preference),
        meaning(CONDITIONS, condition) if condition else lambda board: True,
    )


def read_base_rule(text, rules):
    """A key that is highest for the move to play."""
    parts = r"(?:(.*); among those moves, )?(.*?)(; of equal numbers, take the front tile)?\."
    aim, order, front_first = re.fullmatch(parts, text.lower()).groups()
    numbers, sign = sorted(set(rules.tiles)), 1
    if re.fullmatch("shut the highest tile you can(, then the next highest)?", order):
        numbers.reverse()
    elif order == "keep the lowest tile you can, then the next lowest":
        sign = -1
    elif not re.fullmatch("shut the lowest tile you can(, then the next lowest)?", order):
        listed = order.removeprefix("shut tiles in this order of preference: ")
        numbers = [int(word) for word in listed.split(", ")]
    return lambda move: (
        AIMS[aim or ""](move),
        [sign * move.tiles.count(number) for number in numbers],
        front_first and [f"{number}f" in move for number in sorted(rules.tiles, reverse=True)],
    )


def read_dice_rule(text):
    """Whether to roll one die, given the choice."""
    if chosen := re.fullmatch(r"When you may choose, roll one die (.*), and otherwise .*\.", text):
        return meaning(CONDITIONS, chosen[1])
    plain = r"Always roll (the one die|both dice|all \d+ dice)\.|Roll one die when you must\."
    assert text == "Roll one die whenever you may." or re.fullmatch(plain, text), text
    return lambda board: "whenever" in text


class SheetReader:
    def __init__(self, rules: stb.Rules, lines):
        base_rule, dice_rule, *exceptions = lines
        self.key, self.wants_one = read_base_rule(base_rule, rules), read_dice_rule(dice_rule)
        self.exceptions = [read_exception(text) for text in exceptions]

    def _left(self, board, faces, choices):
        applying = [
            prefers
            for is_about_dice, in_scope, prefers, holds in self.exceptions
            if is_about_dice == (not faces) and in_scope(faces) and holds(board)
        ]
        return [b for b in choices if not any(one(a, b) for one in applying for a in choices)]

    def choose_dice(self, board, standings=None):
        return (min if self.wants_one(board) else max)(self._left(board, (), board.dice_options))

    def choose_move(self, board, roll, standings=None):
        left = self._left(board, roll, board.moves(roll))
        keys = [self.key(move) for move in left]
        assert keys.count(max(keys)) == 1, "the sentences leave the move open"
        return left[keys.index(max(keys))]
