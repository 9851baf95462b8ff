"""How `stb study` is told which study to work on."""

from __future__ import annotations

import datetime
import re
from argparse import ArgumentParser, Namespace

import stb_core as stb

from .._base.checks import one_of, plain_word, show, whole_number
from .._base.wording import roll_text
from . import options


def add_pack(parser: ArgumentParser) -> None:
    parser.add_argument("--pack", help="basic (the default) or advanced")


def add_name(parser: ArgumentParser, nargs: str | None = None) -> None:
    parser.add_argument(
        "study", nargs=nargs, metavar="N",
        help="a built-in study's number or id; or daily, or a date, for the study of that day",
    )  # fmt: skip
    add_pack(parser)


def add_study(parser: ArgumentParser) -> None:
    """A study's name, or else its rules, tiles and rolls."""
    add_name(parser, nargs="?")
    options.add_board(parser)
    parser.add_argument(
        "--rolls", nargs="+", action="extend", help="totals or faces, in order: 8,7,6 or 5+3,6+1"
    )
    options.add_rules(parser)


def pack_of(arguments: Namespace) -> tuple[stb.Study, ...]:
    return stb.builtin_studies("basic" if arguments.pack is None else arguments.pack)


def study_of(arguments: Namespace) -> stb.Study:
    """The study that the options of `add_study` describe."""
    if arguments.study is not None:
        if options.has_board(arguments) or arguments.rolls or options.has_rules(arguments):
            raise stb.OptionError(
                f"the built-in study {show(arguments.study)} has its own rules, tiles and rolls: "
                "give it alone, or give --open and --rolls without it"
            )
        return named_study(arguments)
    if arguments.pack is not None:
        raise stb.OptionError("--pack needs the number of one of its studies, such as 8")
    if arguments.rolls is None:
        raise stb.OptionError("name a built-in study, such as 8, or give --rolls, such as 8,7,6")
    rules = options.rules_from(arguments)
    board = options.board_of(arguments, rules)
    return stb.Study(board, _typed_rolls(" ".join(arguments.rolls), rules))


def named_study(arguments: Namespace) -> stb.Study:
    """The study that the options of `add_name` describe. An id may be of either pack."""
    typed = arguments.study
    if date := _typed_date(typed):
        if arguments.pack is not None:
            raise stb.OptionError("a daily study is in no pack: leave out --pack")
        return stb.daily_study(date)
    studies = pack_of(arguments)
    if re.fullmatch(r"\s*[+-]?\d{1,30}\s*", typed):
        return studies[whole_number(int(typed), "the study", stb.StudyError, 1, len(studies)) - 1]
    if arguments.pack is None:
        studies = tuple(study for pack in stb.Study.PACKS for study in stb.builtin_studies(pack))
    by_id = {str(study.id): study for study in studies}
    return by_id[one_of(typed, by_id, "study", stb.StudyError)]


def _typed_date(typed: str) -> datetime.date | None:
    word = plain_word(typed)
    if word in ("daily", "today"):
        return datetime.date.today()
    parts = re.fullmatch(r"(?:daily-)?([0-9]{1,4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,4})", word)
    if not parts:
        return None
    if len(parts[1]) < 4:
        raise stb.StudyError(f"write the date {show(typed)} with its year first, as in 2026-12-25")
    try:
        return datetime.date(*map(int, parts.groups()))
    except ValueError as problem:
        raise stb.StudyError(f"{show(typed)} is no date: {problem}") from None


def _typed_rolls(text: str, rules: stb.Rules) -> list[stb.Roll]:
    """Commas and spaces part the rolls; a roll's faces are joined by + or set in brackets."""
    joined = "+".join(part.strip() for part in text.split("+")).strip()
    if joined.startswith("[") and joined.endswith("]") and not re.match(r"\[[^[]*\].", joined):
        joined = joined[1:-1]
    words, rolls = re.findall(r"[(\[][^()\[\]]*[)\]]|[^\s,;]+", joined), []
    for number, word in enumerate(words, start=1):
        try:
            if word.strip("+") != word:
                raise stb.RollError(f"can't read {show(word)} as a roll: a face is missing")
            rolls.append(stb.parse_roll(word, rules))
        except stb.RollError as error:
            raise stb.RollError(f"roll {number}: {error}") from None
    if not rolls:
        raise stb.RollError(f"no rolls in {show(text)}: write them like 8,7,6 or 5+3,6+1")
    # Among totals, 13 is more likely a slip than the faces 1 and 3.
    for number, (word, roll) in enumerate(zip(words, rolls, strict=True), start=1):
        if word.isdigit() and isinstance(roll, tuple) and int in map(type, rolls):
            raise stb.RollError(
                f"roll {number}: the dice can't make {word}; for faces, write {roll_text(roll)}"
            )
    return rolls
