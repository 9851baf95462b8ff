"""`stb study`: list, show, solve and generate studies."""

from __future__ import annotations

import re
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import Any

import stb_core as stb

from .._base.checks import one_of, show, whole_number
from .._base.wording import roll_text
from .._rules.dice import Roll
from .._rules.luck import check_seed
from . import options, output

EXAMPLES = """\
stb study list
stb study show 8
stb study solve 8
stb study solve --open 1,5,7,8 --rolls 8,7,6
stb study solve --rules simple --open 1,3,5,8 --rolls 5+3 4+4 --json
stb study generate --level 12 --seed 1"""

_STUDY_HELP = "a built-in study's number, from 1, or its id"


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def add_action(name: str, action: object, summary: str) -> ArgumentParser:
        added = actions.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        added.set_defaults(action=action)
        options.add_json(added)
        return added

    add_action("list", _list, "list the built-in studies")

    showing = add_action("show", _show, "show a built-in study, without its solution")
    showing.add_argument("study", metavar="N", help=_STUDY_HELP)

    solving = add_action("solve", _solve, "solve a built-in study, or one of your own")
    solving.add_argument("study", nargs="?", metavar="N", help=_STUDY_HELP)
    solving.add_argument("--open", nargs="+", metavar="TILES", help="the open tiles (default: all)")
    solving.add_argument("--rolls", nargs="+", help="totals or faces, in order: 8,7,6 or 5+3,6+1")
    options.add_rules(solving)

    generating = add_action("generate", _generate, "make a new study, without its solution")
    generating.add_argument("--level", type=options.number, default=1, help="1 (default) to 20")
    generating.add_argument("--seed", type=options.number, help="default: a fresh one")
    options.add_rules(generating)


def run(arguments: Namespace) -> None:
    arguments.action(arguments)


def _list(arguments: Namespace) -> None:
    numbered = list(enumerate(stb.builtin_studies(), start=1))
    if arguments.json:
        output.print_json([_document(study) for _, study in numbered])
        return
    rows = [
        (str(number), str(study.title), str(study.id), str(len(study.board)), str(len(study.rolls)))
        for number, study in numbered
    ]
    output.print_table(("N", "Title", "Id", "Open tiles", "Rolls"), rows, left=(1, 2))


def _show(arguments: Namespace) -> None:
    study = _builtin(arguments.study)
    if arguments.json:
        output.print_json(_document(study))
    else:
        _print_study(study)


def _generate(arguments: Namespace) -> None:
    seed = check_seed(arguments.seed)
    study = stb.generate_study(options.rules_from(arguments), arguments.level, seed)
    if arguments.json:
        output.print_json(_document(study) | {"level": arguments.level, "seed": seed})
    else:
        _print_study(study)


def _solve(arguments: Namespace) -> None:
    study = _study_to_solve(arguments)
    solution, difficulty = stb.solve_study(study), stb.study_difficulty(study)
    if arguments.json:
        found = {
            "solvable": solution.solvable,
            "solutions": solution.solutions,
            "best_score": solution.best_score,
            "moves": [output.choice_json(move) for move in solution.moves],
            "difficulty": asdict(difficulty) | {"level": difficulty.level},
        }
        output.print_json(_document(study) | found)
        return
    _print_study(study)
    if solution.solvable:
        lines = "line shuts" if solution.solutions == 1 else "lines shut"
        print(f"\n{solution.solutions:,} {lines} the box.")
    else:
        print(f"\nNo line shuts the box. The lowest score is {solution.best_score}.")
    _print_line(study, solution.moves)
    if solution.solvable:
        _print_difficulty(difficulty)


def _study_to_solve(arguments: Namespace) -> stb.Study:
    if arguments.study is not None:
        if arguments.open or arguments.rolls or options.has_rules(arguments):
            raise stb.OptionError(
                f"the built-in study {show(arguments.study)} has its own rules, tiles and rolls: "
                "give it alone, or give --open and --rolls without it"
            )
        return _builtin(arguments.study)
    if arguments.rolls is None:
        raise stb.OptionError("name a built-in study, such as 8, or give --rolls, such as 8,7,6")
    board = options.board_from(options.rules_from(arguments), arguments.open)
    return stb.Study(board, _typed_rolls(" ".join(arguments.rolls)))


def _builtin(typed: str) -> stb.Study:
    studies = stb.builtin_studies()
    if re.fullmatch(r"\s*[+-]?[0-9]{1,30}\s*", typed):
        return studies[whole_number(int(typed), "the study", stb.StudyError, 1, len(studies)) - 1]
    by_id = {str(study.id): study for study in studies}
    return by_id[one_of(typed, by_id, "study", stb.StudyError)]


def _typed_rolls(text: str) -> list[Roll]:
    """Commas and spaces part the rolls; a roll's faces are joined by + or set in brackets."""
    joined = "+".join(part.strip() for part in text.split("+")).strip()
    if joined.startswith("[") and joined.endswith("]") and not re.match(r"\[[^[]*\].", joined):
        joined = joined[1:-1]
    rolls = []
    for number, word in enumerate(re.findall(r"[(\[][^()\[\]]*[)\]]|[^\s,;]+", joined), start=1):
        try:
            if word.strip("+") != word:
                raise stb.RollError(f"can't read {show(word)} as a roll: a face is missing")
            rolls.append(stb.parse_roll(word))
        except stb.RollError as error:
            raise stb.RollError(f"roll {number}: {error}") from None
    if not rolls:
        raise stb.RollError(f"no rolls in {show(text)}: write them like 8,7,6 or 5+3,6+1")
    return rolls


def _number_of(study: stb.Study) -> int | None:
    studies = stb.builtin_studies()
    return studies.index(study) + 1 if study in studies else None


def _document(study: stb.Study) -> dict[str, Any]:
    return {
        "number": _number_of(study),
        "id": study.id,
        "title": study.title,
        "lesson": study.lesson,
        **output.board_json(study.board),
        "rolls": study.rolls,
    }


def _print_study(study: stb.Study) -> None:
    if study.title:
        number = _number_of(study)
        output.print_heading(f"Study {number}: {study.title}" if number else study.title)
        if study.lesson:
            output.print_paragraph(study.lesson)
        print()
    print(f"Open:  {study.board}")
    print(f"Rolls: {', '.join(map(roll_text, study.rolls))}")


def _print_line(study: stb.Study, moves: tuple[stb.Move, ...]) -> None:
    play, rows = stb.StudyPlay(study), []
    for roll, move in zip(study.rolls, moves, strict=False):
        play.shut(move)
        rows.append((roll_text(roll), str(move), str(play.board)))
    if play.is_lost and play.rolls_left:
        rows.append((roll_text(play.rolls_left[0]), "no move", str(play.board)))
    if rows:
        print()
        output.print_table(("Roll", "Shut", "Left open"), rows, left=(1, 2))


def _print_difficulty(difficulty: stb.Difficulty) -> None:
    print(f"\nLevel: {difficulty.level}")
    print(f"Random play wins: {output.percent(difficulty.random_chance)}")
    print(f"Always shutting the highest tile: {'loses' if difficulty.high_tile_fails else 'wins'}")
    print(f"Rolls that offer a wrong move: {difficulty.choices}")
    print(f"Most rolls that a wrong move stays hidden: {difficulty.trap_depth}")
