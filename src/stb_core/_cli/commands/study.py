"""`stb study`: list, show, solve, explain, generate and print studies."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

import stb_core as stb

from ..._base.checks import one_of
from ..._base.wording import roll_text
from .. import options, output, study_input
from ..destination import check_destination

EXAMPLES = """\
stb study list --pack advanced
stb study show daily
stb study solve 8
stb study solve --open 1,5,7,8 --rolls 8,7,6
stb study solve --rules simple --open 1,3,5,8 --rolls 5+3 4+4 --json
stb study explain 5 --pack advanced
stb study generate --trials 2 --seed 1
stb study sheet --count 6 --trials 1 --seed 1 -o sheet.html"""

_STUDIES_ON_A_SHEET = 6


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def add_action(name: str, action: Callable[[Namespace], None], summary: str) -> ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}."
        added = actions.add_parser(name, help=summary, description=description)
        added.set_defaults(action=action)
        if action is not _sheet:
            options.add_json(added)
        return added

    study_input.add_pack(add_action("list", _list, "list a pack of built-in studies"))
    study_input.add_name(add_action("show", _show, "show a study, without its solution"))
    study_input.add_study(add_action("solve", _solve, "solve a built-in study, or one of your own"))
    study_input.add_study(add_action("explain", _explain, "reason out a study, step by step"))
    _add_aim(add_action("generate", _generate, "make a new study, without its solution"), "level 1")

    sheet = add_action("sheet", _sheet, "write an HTML worksheet to print, with its answer key")
    sheet.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    sheet.add_argument(
        "--count", type=options.number, help=f"how many studies (default: {_STUDIES_ON_A_SHEET})"
    )
    sheet.add_argument("--title", help="the heading of the page")
    sheet.add_argument("--pack", help="print this built-in pack, in place of new studies")
    _add_aim(sheet, "1 trial")


def _add_aim(parser: ArgumentParser, default: str) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--level", type=options.number, help="1 to 20: how rarely random play wins")
    group.add_argument(
        "--trials", type=options.number, help=f"or the wrong ways to refute (default: {default})"
    )
    parser.add_argument("--seed", type=options.number, help="default: a fresh one")
    options.add_rules(parser)


def run(arguments: Namespace) -> None:
    arguments.action(arguments)


def _list(arguments: Namespace) -> None:
    studies = study_input.pack_of(arguments)
    if arguments.json:
        output.print_json([study.to_dict() for study in studies])
        return
    rows = [
        (str(number), str(study.title), str(study.id), str(len(study.board)), str(len(study.rolls)))
        for number, study in enumerate(studies, start=1)
    ]
    output.print_table(("N", "Title", "Id", "Open tiles", "Rolls"), rows, left=(1, 2))


def _show(arguments: Namespace) -> None:
    study = study_input.named_study(arguments)
    if arguments.json:
        output.print_json(study.to_dict())
    else:
        _print_study(study)


def _generate(arguments: Namespace) -> None:
    seed, level, trials = options.seed_from(arguments), arguments.level, arguments.trials
    if level is None and trials is None:
        level = 1
    study = stb.generate_study(options.rules_from(arguments), level, seed, trials=trials)
    if arguments.json:
        output.print_json({**study.to_dict(), "level": level, "seed": seed, "trials": trials})
    else:
        _print_study(study)


def _sheet(arguments: Namespace) -> None:
    path = arguments.output
    if path is not None:
        if not path.lower().endswith((".html", ".htm")):
            output.warn("a worksheet is HTML: name it .html, and print it from a browser")
        check_destination(path)
    studies, note = _new_studies(arguments) if arguments.pack is None else _whole_pack(arguments)
    page = stb.study_worksheet(studies, title=arguments.title, note=note)
    if path is None:  # ASCII survives even a shell that recodes what it redirects.
        output.print_file(page.encode("ascii", "xmlcharrefreplace").decode())
    else:
        stb.write_atomically(path, page)
        print(f"Wrote {output.printable(path)}: {note}")


def _new_studies(arguments: Namespace) -> tuple[list[stb.Study], str]:
    """Studies for a worksheet, and a note of how to make them again."""
    seed, level, trials = options.seed_from(arguments), arguments.level, arguments.trials
    if level is None and trials is None:
        trials = 1
    rules = options.rules_from(arguments)
    count = _STUDIES_ON_A_SHEET if arguments.count is None else arguments.count
    with output.progress_bar("Making studies") as report:
        studies = stb.generate_studies(rules, count, level, seed, trials=trials, progress=report)
    aim = f"Level {level}" if trials is None else f"Trials {trials}"
    return [stb.Study(study.board, study.rolls) for study in studies], f"{aim}, seed {seed}."


def _whole_pack(arguments: Namespace) -> tuple[list[stb.Study], str]:
    making = arguments.count, arguments.level, arguments.trials, arguments.seed
    if options.has_rules(arguments) or any(option is not None for option in making):
        raise stb.OptionError(
            "--pack prints built-in studies, so it takes no --count, --level, --trials, --seed "
            "or rules"
        )
    pack = one_of(arguments.pack, stb.Study.PACKS, "pack", stb.StudyError)
    return list(stb.builtin_studies(pack)), f"The {pack} pack."


def _explain(arguments: Namespace) -> None:
    explanation = stb.explain_study(study_input.study_of(arguments))
    if arguments.json:
        output.print_json(explanation.to_dict())
        return
    _print_study(explanation.study)
    if explanation.steps:
        print(f"\n{explanation}")
    if explanation.moves:
        _print_line(explanation.study, explanation.moves)
    elif not explanation.study.board.is_shut:
        print("\nSo no line shuts the box.")


def _solve(arguments: Namespace) -> None:
    study = study_input.study_of(arguments)
    solution = stb.solve_study(study)
    if arguments.json:
        output.print_json(solution.to_dict())
        return
    _print_study(study)
    if solution.solvable:
        lines = "line shuts" if solution.solutions == 1 else "lines shut"
        print(f"\n{solution.solutions:,} {lines} the box.")
    else:
        print(f"\nNo line shuts the box. The lowest score is {solution.best_score}.")
    _print_line(study, solution.moves)
    if solution.solvable:
        _print_difficulty(stb.study_difficulty(study))


def _print_study(study: stb.Study) -> None:
    if study.title:
        shown = study.to_dict()
        kind = "Advanced study" if shown["pack"] == "advanced" else "Study"
        output.print_heading(
            f"{kind} {shown['number']}: {study.title}" if shown["number"] else study.title
        )
        if study.lesson:
            output.print_paragraph(study.lesson)
        print()
    print(f"Open:  {study.board}")
    if study.rules.has_lives:
        print(f"Lives: {study.board.lives}")
    print(f"Rolls: {', '.join(map(roll_text, study.rolls))}")


def _print_line(study: stb.Study, moves: tuple[stb.Move, ...]) -> None:
    play = stb.StudyPlay(study)
    for move in moves:
        play.shut(move)
    board, unplayed, rows = study.board, list(moves), []
    for place, roll in enumerate(study.rolls[: len(moves) + len(play.missed)]):
        if place in play.missed:
            after = board.miss(roll) or board
            shut, board = "no move" + ": a life is spent" * (after != board), after
        else:
            shut, board = str(unplayed[0]), board.shut(unplayed.pop(0), roll)
        rows.append((roll_text(roll), shut, str(board)))
    if play.is_lost and play.rolls_left:
        rows.append((roll_text(play.rolls_left[0]), "no move", str(board)))
    if rows:
        print()
        output.print_table(("Roll", "Shut", "Left open"), rows, left=(1, 2))


def _print_difficulty(difficulty: stb.Difficulty) -> None:
    print(f"\nLevel: {difficulty.level}")
    print(f"Random play wins: {output.percent(difficulty.random_chance)}")
    print(f"Always shutting the highest tile: {'loses' if difficulty.high_tile_fails else 'wins'}")
    print(f"Rolls that offer a wrong move: {difficulty.choices}")
    print(f"Most rolls that a wrong move stays hidden: {difficulty.trap_depth}")
    if difficulty.splits is not None:
        print(f"Different splits of the tiles that win: {difficulty.splits:,}")
    trials = difficulty.trials
    counted = "not counted (`stb study explain` says why)" if trials is None else f"{trials:,}"
    print(f"Wrong ways that must be refuted: {counted}")
