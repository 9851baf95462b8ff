"""The options that several commands share."""

from __future__ import annotations

import re
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

import stb_core as stb

from .._base.checks import one_of, plain_word, show
from .._rules.settings import SETTINGS
from .._solver.goals import NAMED_GOALS

POLICIES = ("easy", "normal", "hard", "high-tile", "random", "score", "shut")
"""The CPUs, and the best play for each goal."""

_TARGET = re.compile(r"(?:at[ _-]?most[-:=(]?|<=|≤)? *([0-9]{1,120})\)?", re.IGNORECASE)
_NUMBER = re.compile(r"([+-]?[0-9]{1,3}(?:[,_][0-9]{3}){1,40}|[+-]?[0-9]{1,130})(?:e([0-9]{1,2}))?")


def add_rules(parser: ArgumentParser, *, base: bool = True) -> None:
    """`--rules`, unless the command takes its `base` otherwise, and a flag for each setting."""
    group = parser.add_argument_group("rules")
    if base:
        presets = ", ".join(stb.Rules.PRESETS)
        group.add_argument("--rules", metavar="PRESET|FILE", help=f"{presets}, or a rules file")
    group.add_argument(
        "--tiles", nargs="+", metavar="N", help="a count, or numbers: 12, 4-9, 2,3,5"
    )
    group.add_argument("--rows", metavar="1|2", help="2 for Double Shutter's back row")
    group.add_argument("--scoring", metavar="RULE", help=", ".join(stb.Scoring))
    group.add_argument(
        "--one-die", metavar="RULE", help=f"optional, required, {', '.join(stb.OneDie)}"
    )
    group.add_argument("--moves", metavar="RULE", help=", ".join(stb.MoveRule))
    group.add_argument("--max-tiles", metavar="N", help="the most tiles that one move may shut")
    group.add_argument("--dice", metavar="N", help="how many dice")
    group.add_argument("--faces", metavar="N", help="how many faces each die has")
    group.add_argument(
        "--instant-win", action=BooleanOptionalAction, help="a shut box wins the game at once"
    )


def has_rules(arguments: Namespace) -> bool:
    """Whether any of the options of `add_rules` was given."""
    return any(getattr(arguments, name, None) is not None for name in ("rules", *SETTINGS))


def rules_from(arguments: Namespace, base: str | None = None) -> stb.Rules:
    """A preset or file, changed by the flags."""
    name = arguments.rules if base is None else base
    changes = {key: value for key in SETTINGS if (value := getattr(arguments, key)) is not None}
    if "tiles" in changes:
        changes["tiles"] = " ".join(changes["tiles"])
    return stb.Rules.from_dict(
        _base_rules("standard" if name is None else name).to_dict() | changes
    )


def _base_rules(name: str) -> stb.Rules:
    try:
        return stb.Rules.preset(name)
    except stb.RulesError:
        if not re.search(r"[./\\]", name) and not (0 < len(name) < 200 and Path(name).exists()):
            raise
    return stb.Rules.from_file(name)


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_goal(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--goal", nargs="+", help="what to play for: score (the lowest), shut, or at-most:11"
    )


def goal_from(arguments: Namespace) -> str | stb.AtMost | None:
    if arguments.goal is None:
        return None
    text = " ".join(arguments.goal).strip()
    if target := _TARGET.fullmatch(text):
        return stb.AtMost(int(target[1]))
    if plain_word(text) in NAMED_GOALS:
        return plain_word(text)
    raise stb.GoalError(f"unknown goal {show(text)}: choose score, shut or at-most:11")


def add_ending(parser: ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--elimination", type=number, metavar="TOTAL", help="a seat is out at TOTAL")
    group.add_argument(
        "--until", type=number, metavar="TOTAL", help="play until a seat reaches TOTAL"
    )


def ending_from(arguments: Namespace) -> stb.Elimination | stb.UntilTotal | None:
    if arguments.elimination is not None:
        return stb.Elimination(arguments.elimination)
    return None if arguments.until is None else stb.UntilTotal(arguments.until)


def board_from(rules: stb.Rules, words: list[str] | None) -> stb.Board:
    """The board with the typed tiles open; the full one if there are none."""
    return rules.board(None if words is None else stb.parse_tiles(" ".join(words)))


def policy_name(typed: str) -> str:
    return one_of(typed, POLICIES, "policy", stb.PolicyError)


def policy_from(name: str, rules: stb.Rules) -> stb.Policy:
    """For a name from `policy_name`."""
    if name in NAMED_GOALS:
        return stb.solve(rules, name)
    cpus = stb.Easy, stb.Normal, stb.Hard, stb.HighTile, stb.RandomPolicy
    return cpus[POLICIES.index(name)]()


def number(text: str) -> int:
    """An argparse type for a whole number, also written as 1,000,000 or 1e6."""
    if match := _NUMBER.fullmatch(text.strip().lower()):
        scale: int = 10 ** int(match[2] or 0)
        return int(re.sub("[,_]", "", match[1])) * scale
    raise ValueError(text)


def numbers(words: list[str], name: str) -> list[int]:
    """Whole numbers typed as "12,0" or "12 0"."""
    text = " ".join(words)
    if not re.fullmatch(r"[\s,;]*(?:[0-9]{1,130}(?:[\s,;]+|$))+", text[:10_000]):
        raise stb.OptionError(f"{name} must be whole numbers such as 12,0, not {show(text)}")
    return [int(word) for word in re.findall("[0-9]{1,130}", text)]
