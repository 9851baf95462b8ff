"""The advanced pack."""

from collections import Counter

import pytest
from rules_of_thumb import winners, wins

import stb_core as stb

STUDIES = stb.builtin_studies("advanced")
each_study = pytest.mark.parametrize("study", STUDIES, ids=lambda study: study.id)


class Facts:
    def __init__(self, study):
        explanation = stb.explain_study(study)
        self.study, self.steps, self.moves = study, explanation.steps, explanation.moves
        self.counts = Counter(study.rolls)
        self.rolls = [step.roll for step in self.steps]
        self.kinds = [step.kind for step in self.steps]
        self.trials = [step for step in self.steps if step.kind == "trial"]
        self.tried = [trial.roll for trial in self.trials]
        self.dead_ends = [trial.steps[-1] for trial in self.trials]

    def ways(self, roll):
        return self.study.board.moves(roll)

    def move_with(self, tile):
        return next(move for move in self.moves if tile in move)


# What each lesson claims of its study.
CLAIMS = {
    "two-by-two": lambda f: sum("only two ways" in step.text for step in f.steps) == 2,
    "dominoes": lambda f: f.rolls == sorted(f.rolls) and set(f.kinds) == {"roll"},
    "last-things-first": lambda f: f.rolls[:3] == [*f.study.rolls[-2:], f.study.rolls[0]],
    "ask-the-tile": lambda f: (
        f.kinds[0] == "tile" and all(len(f.ways(roll)) > f.counts[roll] for roll in f.counts)
    ),
    "suppose": lambda f: (f.kinds[0], f.tried, f.dead_ends[0].roll) == ("trial", [3], 5),
    "three-high-tiles": lambda f: (
        len({f.move_with(tile) for tile in (8, 9, 10)}) == 3
        and not {8, 9, 10} & set(f.counts)
        and 10 in f.steps[0].tiles
    ),
    "room-for-twins": lambda f: "only one way between them" in f.dead_ends[0].text,
    "stranded": lambda f: all(end.tiles for end in f.dead_ends),
    "both-ends": lambda f: (
        len(f.trials) == 2
        and max(f.study.board) in f.trials[0].tiles
        and f.tried[1] == min(f.counts)
    ),
    "triplets": lambda f: (f.counts[9], f.counts[12]) == (3, 3),
    "the-stubborn-twelve": lambda f: [end.tiles for end in f.dead_ends] == [(12,), (12,)],
    "elimination": lambda f: len(f.ways(7)) == 4 and f.tried == [7, 7, 7],
    "three-eights": lambda f: f.counts[8] == 3 and {end.roll for end in f.dead_ends} == {8},
    "scarce-partners": lambda f: (
        not {11, 12} & set(f.counts) and len(f.move_with(3)) == len(f.move_with(5)) == 1
    ),
    "a-try-within-a-try": lambda f: any(s.kind == "trial" for t in f.trials for s in t.steps),
    "from-the-bottom-up": lambda f: f.tried == [5, 5, 7, 7, 9],
    "a-home-for-eleven": lambda f: (
        sum(any(11 in way for way in f.ways(roll)) for roll in f.study.rolls) == 4
        and [11 in trial.tiles for trial in f.trials] == [False, False, True, True, True]
    ),
    "eights-and-tens": lambda f: (f.counts[8], f.counts[10], f.tried[0]) == (2, 3, 8),
    "long-moves": lambda f: sum(len(move) == 3 for move in f.moves) == 2,
    "the-labyrinth": lambda f: (
        (f.kinds[0], f.counts[13], stb.study_difficulty(f.study).trials) == ("trial", 3, 8)
    ),
}


def test_the_ids_never_change():
    assert [study.id for study in STUDIES] == list(CLAIMS)
    both = STUDIES + stb.builtin_studies()
    assert len({study.id for study in both}) == len({study.title for study in both}) == 40
    assert len({(study.board.tiles, tuple(sorted(study.rolls))) for study in both}) == 40


@each_study
def test_the_lesson_is_true_of_the_study(study):
    assert study.lesson
    assert CLAIMS[study.id](Facts(study))


def test_each_has_one_split_and_the_trials_rise():
    measured = [stb.study_difficulty(study) for study in STUDIES]
    assert {(study.rules.rows, study.rules.moves) for study in STUDIES} == {(1, "any")}
    assert {difficulty.splits for difficulty in measured} == {1}
    trials = [difficulty.trials for difficulty in measured]
    assert trials == [0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8]


@each_study
def test_no_rule_of_thumb_wins(study):
    assert winners(study) == []


def test_a_rule_of_thumb_wins_most_of_the_basic_pack():
    rule = "keep tiles equal to a later roll", "fewest tiles"
    assert sum(wins(study, *rule) for study in stb.builtin_studies()) == 17
