"""What is released keeps working: names, signatures and flags are pinned, and values travel."""

import copy
import dataclasses
import pickle
import re

import numpy as np
import pytest
from api_reference import is_error
from paths import DATA
from pin_api import PINNED, pinned_lines

import stb_core as stb


def test_names_signatures_and_flags_are_as_pinned():
    assert pinned_lines() == PINNED.read_text().splitlines(), "run python tools/pin_api.py"


def parts(line):
    """A line's name, what must stay in its order, and what must only stay."""
    if line.startswith("stb "):
        command, _, options = line.partition(" -")
        return command, [], set(f"-{options}".split())
    name, _, parameters = line.removesuffix(")").partition("(")
    positional, _, keywords = parameters.partition("*, ")
    return name, re.findall(r"[^, ]+", positional), set(re.findall(r"[^, ]+", keywords))


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0", "1.2.0"])
def test_what_was_released_is_only_added_to(release):
    released = (DATA / f"public-api-{release}.txt").read_text()
    found = {name: rest for name, *rest in map(parts, pinned_lines())}
    for name, ordered, others in map(parts, released.splitlines()):
        now_ordered, now_others = found[name]
        for old, new in zip(ordered, now_ordered[: len(ordered)], strict=True):
            assert old in (new, new.partition("=")[0]), name  # A parameter may gain a default.
        assert others <= now_others, name


def public_values():
    rules = stb.Rules(6, scoring="digits")
    board, standings = rules.board(), stb.Standings((3, 0, 0), 1, None, stb.Elimination(900))
    game, study = stb.Game(rules, 2, seed=1), stb.builtin_studies()[0]
    turn, play = game.play_turn(stb.Easy()), stb.StudyPlay(study, hints=2)
    review, hint = stb.review(game), stb.hint(board, 7, standings=standings)
    solution = stb.solve(rules, stb.Maximize(lambda score: -(score**0.5)))
    mistakes, explanation = stb.mistakes(rules, stb.Easy()), stb.explain_study(study)
    careless = stb.Game(stb.Rules(), seed=1)
    careless.play_turn(stb.Easy())
    rating = stb.rate([careless], 0)
    return [
        rules, rules.scoring, rules.one_die, rules.moves, board, board.pick(7, [3]), standings,
        standings.ending, stb.UntilTotal(9), stb.AtMost(3), stb.Maximize(abs), solution,
        stb.solve(rules, exact=True), solution.best_moves([63], [7]), stb.evaluate(rules, solution),
        stb.simulate(rules, solution, 10, 1), stb.Easy(), stb.Normal(), stb.Hard(), stb.HighTile(),
        stb.RandomPolicy(), hint, hint.best, hint.options[0], hint.options[0].win_chance,
        stb.win_chances(rules, [stb.Easy()] * 2), *stb.compare([rules]), game, turn,
        turn.actions[0], review, review.turns[0], *review.turns[0].steps[:3], study, play,
        play.hint(), stb.solve_study(study), stb.solve_studies(board, [[7, 7, 7]]),
        stb.study_difficulty(study), stb.foresight(rules), stb.StudyProgress().complete(study),
        stb.BestPlay("shut"), stb.odds_report(board), stb.turn_statistics(rules, stb.Easy()),
        mistakes, mistakes[0], stb.cheat_sheet(rules, lines=1), stb.stakes(rules),
        explanation, explanation.steps[0], stb.export_module(rules),
        stb.Operation.SUM, stb.Rules(2, moves=lambda roll, numbers: True).moves,
        stb.FrozenDict({1: 2}), solution.goal.utility, stb.hint(rules.board()).reason,
        stb.FirstTo(2), stb.Cpu(4.5), rating, rating.costliest[0],
        *(kind("why") for kind in map(stb.__getattr__, stb.__all__) if is_error(kind)),
    ]  # fmt: skip


def content(value):
    if isinstance(value, stb.Solution):
        return value.rules, value.goal, value.values.tolist()
    if isinstance(value, (stb.Game, stb.StudyPlay)):
        return value.to_json()
    if isinstance(value, Exception):
        return value.args
    parts = value if isinstance(value, tuple) else getattr(value, "__dict__", {}).values()
    return [part.tolist() for part in parts if isinstance(part, np.ndarray)] or value


@pytest.mark.slow
def test_every_public_value_survives_pickle_and_has_a_repr():
    values = public_values()
    kinds = {kind for kind in map(stb.__getattr__, stb.__all__) if isinstance(kind, type)}
    assert {type(value) for value in values} == kinds - {stb.Policy}
    for value in values:
        for again in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
            assert (type(again), repr(again)) == (type(value), repr(value))
            assert content(again) == content(value)
        assert " object at 0x" not in repr(value)
        assert len(repr(value)) < 300
        is_rebuilt_by_repr = isinstance(value, (stb.Board, stb.Move, stb.Study))
        assert is_rebuilt_by_repr or " 0b" not in repr(value)
        assert type(value).__module__ == "stb_core"
        assert b"stb_core._" not in pickle.dumps(value), value


def test_values_cannot_be_changed():
    for value in filter(dataclasses.is_dataclass, public_values()):
        for field in dataclasses.fields(value):
            with pytest.raises(AttributeError):
                setattr(value, field.name, None)
            part = getattr(pickle.loads(pickle.dumps(value)), field.name)
            assert not isinstance(part, (list, set))
            assert not (isinstance(part, np.ndarray) and part.flags.writeable)
