"""The options that several commands share."""

from __future__ import annotations

import re
import unicodedata
from argparse import ArgumentParser, BooleanOptionalAction, Namespace, _ActionsContainer
from collections.abc import Collection
from pathlib import Path
from typing import Any

import stb_core as stb

from .._base.checks import listing, one_of, plain_digits, plain_word, show, whole_numbers
from .._base.policy_names import LEVEL, known_name
from .._base.wording import dice_text, roll_text
from . import output

SETTINGS = (
    "tiles", "rows", "scoring", "one_die", "moves", "max_tiles", "dice", "faces", "instant_win",
    "points", "operations", "opening_tile", "unlucky", "lives", "doubles_earn_life", "low_total",
)  # fmt: skip
POLICIES = (*stb.policy_names(), f"{LEVEL}N")
_SEAT = re.compile(r"(\d{1,9})\s*[=:]")
_NUMBER = re.compile(r"([+-]?[0-9]{1,3}(?:[,_][0-9]{3}){1,40}|[+-]?[0-9]{1,130})(?:e([0-9]{1,2}))?")


def add_rules(parser: ArgumentParser, *, base: bool = True) -> None:
    """`--rules`, unless the command takes its `base` otherwise, and a flag for each setting."""
    group = parser.add_argument_group("rules")
    if base:
        presets = ", ".join(stb.Rules.PRESETS)
        group.add_argument("--rules", metavar="PRESET|FILE", help=f"{presets}, or a rules file")
    group.add_argument(
        "--tiles", nargs="+", metavar="N", help="a count, or numbers: 12, 4-9, 1,1,2,3"
    )
    group.add_argument("--rows", metavar="1|2", help="2 for Double Shutter's back row")
    group.add_argument("--scoring", metavar="RULE", help=", ".join(stb.Scoring))
    group.add_argument(
        "--one-die", metavar="RULE", help=f"optional, required, {', '.join(stb.OneDie)}"
    )
    group.add_argument(
        "--low-total", metavar="N", help="the total at which a low-total rule brings in one die"
    )
    group.add_argument("--moves", metavar="RULE", help=", ".join(stb.MoveRule))
    group.add_argument("--max-tiles", metavar="N", help="the most tiles that one move may shut")
    group.add_argument(
        "--dice", nargs="+", metavar="DICE",
        help="a count, or the dice: d6+d8, 2d[1,2,2,3] with faces, 2d{1:1,2:3} with weights",
    )  # fmt: skip
    group.add_argument("--faces", metavar="N", help="how many faces each die has")
    group.add_argument(
        "--instant-win", action=BooleanOptionalAction, help="a shut box wins the game at once"
    )
    group.add_argument(
        "--points", nargs="+", action="extend", metavar="TILE:POINTS",
        help="what an open tile scores instead of its number: 1:10",
    )  # fmt: skip
    group.add_argument(
        "--operations", nargs="+", action="extend", metavar="NAME", help=", ".join(stb.Operation)
    )
    group.add_argument("--opening-tile", metavar="N", help="a tile that the first move must shut")
    group.add_argument(
        "--unlucky", nargs="+", action="extend", metavar="TOTAL", help="totals that have no move"
    )
    group.add_argument("--lives", metavar="N", help="how many rolls with no move a turn can take")
    group.add_argument(
        "--doubles-earn-life", action=BooleanOptionalAction, help="a double earns a life"
    )


def given(arguments: Namespace, *names: str) -> dict[str, Any]:
    """Those of some options that were typed, so that the library's defaults serve the rest."""
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


def has_rules(arguments: Namespace) -> bool:
    """Whether any of the options of `add_rules` was given."""
    return getattr(arguments, "rules", None) is not None or bool(changes_from(arguments))


def changes_from(arguments: Namespace) -> dict[str, str | bool]:
    """The settings that have a flag on the command line, as they were typed."""
    typed = {name: getattr(arguments, name, None) for name in SETTINGS}
    return {
        name: " ".join(value) if isinstance(value, list) else value
        for name, value in typed.items()
        if value is not None
    }


def rules_from(arguments: Namespace, base: str | None = None) -> stb.Rules:
    """A preset or file, changed by the flags."""
    name = arguments.rules if base is None else base
    start = named_rules("standard" if name is None else name)
    changes = changes_from(arguments)
    if not changes:
        try:
            stb.Rules(**start.to_dict())
        except stb.RulesError as flaw:  # A stored file opens even so.
            output.warn(f"{show(name)}: {flaw}")
        return start
    count = re.fullmatch(r"\s*(\d{1,9})(\.0)?\s*", str(changes.get("dice")))
    if count and "faces" not in changes and "faces" not in start.to_dict():
        start = start.replace(dice=int(count[1]))  # Uneven dice keep their faces.
        del changes["dice"]
    settings = start.to_dict()
    if "dice" in changes and not count:
        settings.pop("faces", None)  # Dice that are spelt out bring their own faces.
    if "one_die" in changes and not stb.Rules(one_die=str(changes["one_die"])).one_die.by_total:
        settings.pop("low_total", None)
    return stb.Rules(**stb.Rules.from_dict(settings | changes).to_dict())  # The stricter check.


def named_rules(name: str) -> stb.Rules:
    """A preset, a rules file, or the standard game on other tiles, such as "1-11" or "11"."""
    try:
        return stb.Rules.preset(name)
    except stb.RulesError:
        if not is_file(name):
            if re.fullmatch("[0-9]+(-[0-9]+)?", plain_word(name)):
                return stb.Rules.from_dict({"tiles": name})
            if not re.search(r"[./\\]", name):
                raise
    return stb.Rules.from_file(name)


def is_file(name: str) -> bool:
    return 0 < len(name) < 200 and Path(name).exists()


def add_exact(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--exact", action=BooleanOptionalAction,
        help="work in fractions, on up to 16 tiles (default: on up to 12, if that is quick)",
    )  # fmt: skip


def exact_from(arguments: Namespace, rules: stb.Rules, policy: stb.Policy | None = None) -> bool:
    if arguments.exact is None:
        return stb.suits_fractions(rules) and not isinstance(policy, stb.Cpu)
    return bool(arguments.exact)


def add_json(parser: _ActionsContainer, *, or_csv: bool = False) -> None:
    if or_csv:
        parser = parser.add_mutually_exclusive_group()
        parser.add_argument("--csv", action="store_true", help="print CSV")
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_goal(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--goal", nargs="+", help="what to play for: score (the lowest), shut, or at-most:11"
    )


def goal_from(arguments: Namespace) -> str | stb.AtMost | None:
    return None if arguments.goal is None else stb.goal_named(" ".join(arguments.goal))


def add_ending(parser: ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--elimination", type=number, metavar="TOTAL", help="a seat is out at TOTAL")
    group.add_argument(
        "--until", type=number, metavar="TOTAL", help="play until a seat reaches TOTAL"
    )
    group.add_argument(
        "--first-to", type=number, metavar="WINS", help="play until a seat has won WINS rounds"
    )


def ending_from(arguments: Namespace) -> stb.Ending | None:
    if arguments.elimination is not None:
        return stb.Elimination(arguments.elimination)
    if arguments.until is not None:
        return stb.UntilTotal(arguments.until)
    return None if arguments.first_to is None else stb.FirstTo(arguments.first_to)


def add_starting_totals(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--starting-totals", nargs="+", action="extend", metavar="TOTALS",
        help="each seat's total before its first turn, such as 10,0 (default: all 0)",
    )  # fmt: skip


def starting_totals_from(arguments: Namespace) -> list[int] | None:
    words = arguments.starting_totals
    return None if words is None else whole_numbers(words, "--starting-totals")


def add_board(parser: ArgumentParser) -> None:
    """`--open`, and its opposite `--shut`, and `--lives-left`."""
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--open", nargs="+", action="extend", metavar="TILES",
        help="the open tiles: 1,2,4 or 124 or 12-4----- (default: all)",
    )  # fmt: skip
    group.add_argument(
        "--shut", nargs="+", action="extend", metavar="TILES", help="or else the shut tiles"
    )
    parser.add_argument(
        "--lives-left", type=number, metavar="N", help="the lives now (default: as a turn starts)"
    )


def has_board(arguments: Namespace) -> bool:
    """Whether any of the options of `add_board` was given."""
    return (arguments.open, arguments.shut, arguments.lives_left) != (None, None, None)


def board_of(arguments: Namespace, rules: stb.Rules) -> stb.Board:
    """The board that the options of `add_board` describe; by default, the full one."""
    if arguments.lives_left and not rules.has_lives:
        raise stb.OptionError("these rules have no lives: add --lives or --doubles-earn-life")
    board = rules.board()
    if arguments.open is not None:
        board = rules.board(stb.parse_tiles(" ".join(arguments.open).strip(), rules))
    elif arguments.shut and (shut := stb.parse_tiles(" ".join(arguments.shut).strip(), rules)):
        board = board.shut(shut)
    return stb.Board(rules, board.mask, arguments.lives_left)


def roll_from(board: stb.Board, words: list[str] | None) -> stb.Roll | None:
    """The typed roll, with a warning if this board can't throw the dice that make it."""
    if words is None:
        return None
    rules = board.rules
    roll = stb.parse_roll(" ".join(words), rules)
    counts = _dice_that_total(rules, roll) if isinstance(roll, int) else [len(roll)]
    if not board.is_shut and not set(counts) & set(board.dice_options):
        thrown = "one die" if counts[0] == 1 else dice_text(counts[0])
        output.warn(
            f"this board can't throw {thrown}, which the roll {roll_text(roll)} needs: "
            f"with {board} open, throw {dice_text(board.dice_options[0])}"
        )
    return roll


def _dice_that_total(rules: stb.Rules, total: int) -> list[int]:
    """Which numbers of dice, of one and all, can make a total."""
    counts, totals = [], {0}
    for count, die in enumerate(rules.dice_faces, start=1):
        totals = {so_far + face for so_far in totals for face in die}
        if count in (1, rules.dice) and total in totals:
            counts.append(count)
    return counts


def seed_from(arguments: Namespace) -> int:
    """`--seed`, checked, or else a fresh seed."""
    return stb.Game(stb.Rules(), seed=arguments.seed).seed


def names_from(
    words: list[str],
    known: Collection[str],
    kind: str,
    error: type[stb.StbError],
    *,
    or_levels: bool = False,
) -> list[str]:
    """A list of known names, however it is parted: "hard,easy", "hard vs easy", "[high tile]"."""
    typed = re.findall(r"[^\s,;+&/|()\[\]{}'\"]+", unicodedata.normalize("NFKC", " ".join(words)))
    typed = [word for word in typed if word.lower() not in ("and", "v", "vs", "vs.", "versus")]
    spellings = {plain_word(name) for name in known}
    names = []
    while typed:
        is_split_level = or_levels and plain_word(typed[0]) in ("level", LEVEL)
        length = 2 if is_split_level or plain_word(" ".join(typed[:2])) in spellings else 1
        name = " ".join(typed[:length])
        names.append(
            known_name(name, known, kind) if or_levels else one_of(name, known, kind, error)
        )
        del typed[:length]
    return names


def policy_names_from(words: list[str], known: Collection[str] | None = None) -> list[str]:
    """Names for `stb.policy_named`; a command that takes only some says which."""
    return names_from(words, known or stb.policy_names(), "policy", stb.PolicyError, or_levels=True)


def add_rivals(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--rivals", nargs="+", action="extend", default=[], metavar="POLICY",
        help="how seats play, if not as hard: a name for all, one for each in order, or 1=easy",
    )  # fmt: skip


def rival_names(words: list[str], seats: int, me: int | None = None) -> dict[int, str]:
    """Each named seat's policy. Names without seats go to all the seats but `me`."""
    unseated, *parts = _SEAT.split(unicodedata.normalize("NFKC", " ".join(words)))
    names = policy_names_from([unseated])
    others = [seat for seat in range(seats) if seat != me]
    if not parts:
        if words and not (others and len(names) in (1, len(others))):
            raise stb.OptionError(
                f"--rivals names {len(names)} policies, but the seats to name are {len(others)}: "
                "give one for all, one for each, or seats such as 1=easy"
            )
        return dict(zip(others, names * len(others), strict=False))
    seated = [policy_names_from([text]) for text in parts[1::2]]
    numbers = list(map(int, parts[::2]))
    if names or any(len(some) != 1 for some in seated) or len(set(numbers)) < len(numbers):
        raise stb.OptionError("--rivals with seats takes each seat once, with one policy: 1=easy")
    return {seat: name for seat, (name,) in zip(numbers, seated, strict=True)}


def policies_for(names: dict[int, str], rules: stb.Rules) -> dict[int, stb.Policy]:
    policies = {name: stb.policy_named(name, rules) for name in set(names.values())}
    return {seat: policies[name] for seat, name in names.items()}


def policy_from(words: list[str]) -> stb.Policy:
    names = policy_names_from(words)
    if len(names) != 1:
        named = f", not {listing(names, 'and')}" if names else ""
        raise stb.PolicyError(f"name one policy{named}: choose from {listing(POLICIES)}")
    return stb.policy_named(names[0])


def number(text: str) -> int:
    """An argparse type for a whole number, also written as 1,000,000 or 1e6."""
    if match := _NUMBER.fullmatch(plain_digits(text).strip().lower()):
        scale: int = 10 ** int(match[2] or 0)
        return int(re.sub("[,_]", "", match[1])) * scale
    raise ValueError(text)
