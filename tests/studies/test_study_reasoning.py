"""Splits, trials and explanations, against a slow solver that works on lists of numbers."""

from collections import Counter
from functools import cache
from random import Random

import pytest
from brute_force import BruteForce
from hypothesis import given, settings
from limits import set_limits
from study_cases import lines_of, studies

import stb_core as stb

PACKS = stb.builtin_studies() + stb.builtin_studies("advanced")


def random_sum_studies(count):
    """Tiles grouped at random into totals of three dice. Every other study has two rolls spoilt."""
    random, rules = Random(1), stb.Rules(12, dice=3)
    while count:
        tiles, rolls = random.sample(range(1, 13), random.randint(6, 9)), [0]
        for tile in tiles:
            if rolls[-1] + tile > 17 or (rolls[-1] > 3 and random.random() < 0.2):
                rolls.append(0)
            rolls[-1] += tile
        if min(rolls) > 3:
            count -= 1
            rolls[0], rolls[-1] = rolls[0] + count % 2, rolls[-1] - count % 2
            yield stb.Study(rules.board(tiles), rolls)


SUM_STUDIES = [*PACKS, *random_sum_studies(80)]


class Puzzle:
    """Distinct tiles, totals that use them all, and the ways that are crossed out."""

    def __init__(self, tiles, rolls, crossed=frozenset()):
        self.tiles, self.rolls, self.crossed = frozenset(tiles), tuple(sorted(rolls)), crossed
        self.ways = [way for way in ways_of(self.tiles, self.rolls) if way not in crossed]

    def take(self, way):
        assert way in self.ways
        rolls = list(self.rolls)
        rolls.remove(sum(way))
        return Puzzle(self.tiles - set(way), rolls, self.crossed)

    def cross_out(self, way):
        return Puzzle(self.tiles, self.rolls, self.crossed | {way})

    def of_roll(self, roll):
        """How many ways it has to spare, and all its ways."""
        ways = [way for way in self.ways if sum(way) == roll]
        return len(ways) - self.rolls.count(roll), ways

    def of_tile(self, tile):
        ways = [way for way in self.ways if tile in way]
        return len(ways) - 1, ways

    def can_win(self):
        return not self.tiles or any(
            self.take(way).can_win() for way in self.of_tile(max(self.tiles))[1]
        )

    def trials(self):
        """The definition in reasoner.py, for a puzzle with one split or none."""
        needs = [*map(self.of_roll, self.rolls), *map(self.of_tile, self.tiles)]
        fewest = min((spare for spare, _ in needs), default=-1)
        ways = {way for spare, some in needs if spare == fewest for way in some}
        if fewest <= 0:
            return self.take(max(ways)).trials() if fewest == 0 else 0
        wrong = [way for way in ways if not self.take(way).can_win()]
        return min(1 + self.take(way).trials() + self.cross_out(way).trials() for way in wrong)


@cache
def ways_of(tiles, rolls):
    ways = [()]
    for tile in sorted(tiles):
        ways += [(*way, tile) for way in ways if sum(way) + tile <= max(rolls, default=0)]
    return [way for way in ways if sum(way) in rolls]


def check_steps(puzzle, steps):
    """Checks that each step follows. Returns the puzzle left, or None after a dead end."""
    for step in steps:
        if step.kind == "dead-end":
            spare, _ = puzzle.of_tile(*step.tiles) if step.tiles else puzzle.of_roll(step.roll)
            assert spare < 0
            assert step.roll in puzzle.rolls or step.tiles[0] in puzzle.tiles
            assert step is steps[-1]
            return None
        assert step.roll == sum(step.tiles)
        if step.kind == "trial":
            assert check_steps(puzzle.take(step.tiles), step.steps) is None
            puzzle = puzzle.cross_out(step.tiles)
            continue
        if step.kind == "roll":
            assert puzzle.of_roll(step.roll)[0] == 0
        elif step.kind == "tile":
            named = int(step.text.split("can take the ")[1].split(",")[0])
            assert puzzle.of_tile(named)[1] == [step.tiles]
        else:
            assert puzzle.take(step.tiles).can_win()
        puzzle = puzzle.take(step.tiles)
    return puzzle


def trials_in(steps):
    return sum((step.kind == "trial") + trials_in(step.steps) for step in steps)


def replayed(study, moves):
    play = stb.StudyPlay(study)
    for move in moves:
        play.shut(move)
    return play


def test_every_step_follows_and_the_trials_are_those_counted():
    for study in SUM_STUDIES:
        explanation, difficulty = stb.explain_study(study), stb.study_difficulty(study)
        left = check_steps(Puzzle(study.board, study.rolls), explanation.steps)
        if difficulty.solutions:
            assert (left.tiles, left.rolls) == (frozenset(), ())
            assert replayed(study, explanation.moves).is_won
            assert trials_in(explanation.steps) == difficulty.trials
        else:
            assert (left, explanation.moves, difficulty.splits) == (None, (), 0)
            assert difficulty.trials is None


@pytest.mark.slow
def test_trials_follow_their_definition():
    checked = Counter()
    for study in SUM_STUDIES:
        difficulty = stb.study_difficulty(study)
        if difficulty.splits <= 1 and (difficulty.trials or 0) <= 5:
            expected = Puzzle(study.board, study.rolls).trials()
            assert trials_in(stb.explain_study(study).steps) == expected
            checked[expected] += 1
    assert set(checked) >= {0, 1, 2, 3, 4, 5}


@pytest.mark.slow
def test_the_order_of_the_rolls_changes_nothing():
    for study in SUM_STUDIES:
        other = stb.Study(study.board, sorted(study.rolls))
        first, second = stb.study_difficulty(study), stb.study_difficulty(other)
        assert (first.splits, first.trials) == (second.splits, second.trials)
        assert stb.explain_study(study).steps == stb.explain_study(other).steps


@pytest.mark.slow
@settings(max_examples=200)
@given(studies())
def test_splits_and_explanations_under_any_rules(study):
    rules, difficulty = study.rules, stb.study_difficulty(study)
    if rules.rows == 2 or study.board.lives or rules.doubles_earn_life:
        assert (difficulty.splits, difficulty.trials) == (None, None)
        with pytest.raises(
            stb.StudyError, match="with two rows" if rules.rows == 2 else "with lives"
        ):
            stb.explain_study(study)
        return
    game = BruteForce(rules)
    wins = [line for line, end, _ in lines_of(study) if not end]
    by_total = rules.moves == "any" and list(rules.operations) == ["sum"]
    kinds = [str(sum(roll) if by_total else sorted(roll)) for roll in study.rolls]
    if kinds and study.board.mask == game.full and set(rules.tiles) > {rules.opening_tile}:
        kinds[0] += ", which opens"
    splits = {str(sorted(zip(kinds, map(game.tiles, line), strict=False))) for line in wins}
    assert difficulty.splits == len(splits)
    explanation = stb.explain_study(study)
    assert replayed(study, explanation.moves).is_won == bool(wins)
    if wins:
        assert trials_in(explanation.steps) == difficulty.trials
    else:
        assert explanation.steps[-1].kind == "dead-end"
    play = stb.StudyPlay(study)
    while wins and not play.is_won:
        hint = play.hint()
        assert all(str(tile) in hint.reason.splitlines()[-1] for tile in hint.move)
        play.shut(hint.move)


@pytest.mark.parametrize(
    ("tiles", "rolls", "text"),
    [
        (
            [2, 3, 4, 5, 6, 9],
            [11, 9, 9, 12],
            "The tiles add up to 29, as do the first three rolls, so the rest are spare.\n"
            "More than one split wins: let a roll of 9 take the 9.\n"
            "More than one split wins: let the 9 take the 6 and the 3.\n"
            "The 11 can only take the 5, the 4 and the 2.",
        ),
        (
            [1, 2, 3, 5, 6, 9],
            [11, 8, 7],
            "Only the 11 can take the 9, with the 2.\n"
            "The 7 can only take the 6 and the 1.\n"
            "The 8 can only take the 5 and the 3.",
        ),
        ([2, 7], [7, 3], "The tiles add up to 9, but the rolls, added up in order, never do."),
        ([], [7], ""),
    ],
)
def test_sentences(tiles, rolls, text):
    assert str(stb.explain_study(stb.Study(stb.Rules().board(tiles), rolls))) == text


def test_a_hint_gives_only_the_steps_that_lead_to_its_move():
    play = stb.StudyPlay(stb.builtin_studies("advanced")[2])
    assert play.hint().reason.splitlines() == [
        "The two rolls of 4 have only two ways, so one takes the 4.",
        "The 4 can only take the 3 and the 1.",
        "The 10 can only take the 8 and the 2.",
    ]
    play.shut([9, 1])
    assert play.hint().to_dict() == {
        "move": None,
        "take_back": 1,
        "reason": "The two rolls of 4 have only one way between them.",
    }
    twins = stb.Study(stb.Rules(12).board([2, 3, 9, 12]), [2, 12, 12])
    assert stb.StudyPlay(twins).hint().reason == "The roll of 2 can only take the 2."


@pytest.mark.slow
def test_a_hint_has_a_reason_where_many_splits_win():
    for study in SUM_STUDIES:
        play = stb.StudyPlay(study)
        while not play.is_over and (hint := play.hint()).move:
            assert all(f"the {tile}" in hint.reason.splitlines()[-1] for tile in hint.move)
            play.shut(hint.move)


def test_the_limit_on_trials(monkeypatch):
    study = stb.builtin_studies("advanced")[-1]
    set_limits(monkeypatch, MAX_TRIALS_COUNTED=8)
    assert stb.study_difficulty(study).trials == 8
    set_limits(monkeypatch, MAX_TRIALS_COUNTED=7)
    assert (stb.study_difficulty(study).splits, stb.study_difficulty(study).trials) == (1, None)
    with pytest.raises(stb.LimitError, match="more trials than the limit, 7"):
        stb.explain_study(study)


def test_the_opening_roll_is_told_from_its_equal():
    study = stb.Study(stb.Rules(4, opening_tile=2).board(), [5, 5])
    assert str(stb.explain_study(study)).splitlines() == [
        "The 5 can only take the 4 and the 1.",
        "The opening 5 can only take the 3 and the 2.",
    ]


def test_past_the_limit_the_released_figures_and_the_hint_remain(monkeypatch):
    study = stb.builtin_studies("advanced")[-1]
    whole = stb.study_difficulty(study)
    set_limits(monkeypatch, MAX_WAYS_TRIED=5)
    cut = stb.study_difficulty(study)
    assert cut.to_dict() == whole.to_dict() | {"splits": None, "trials": None}
    hint = stb.StudyPlay(study).hint()
    assert (str(hint), hint.reason) == ("Shut 12+1.", None)
    with pytest.raises(stb.LimitError, match="5 ways tried"):
        stb.explain_study(study)
