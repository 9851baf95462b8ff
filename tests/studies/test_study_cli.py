import json
from random import Random

import pytest

import stb_core as stb


def test_list(cli):
    lines = cli("study", "list").out.splitlines()
    documents = json.loads(cli("study", "list", "--json").out)
    for line, document, study in zip(lines[1:], documents, stb.builtin_studies(), strict=True):
        assert line.split()[0] == str(document["number"])
        assert study.title in line
        assert (document["id"], document["mask"]) == (study.id, study.board.mask)


def test_show_gives_nothing_away(cli):
    study = stb.builtin_studies()[9]
    assert cli("study", "show", 10).out == cli("study", "show", "Twins").out
    assert cli("study", "show", 10).out.splitlines() == [
        "Study 10: Twins",
        study.lesson,
        "",
        f"Open:  {study.board}",
        f"Rolls: {str(study.rolls)[1:-1]}",
    ]
    keys = set(json.loads(cli("study", "show", 10, "--json").out))
    assert keys == {"number", "id", "title", "lesson", "rules", "open", "mask", "rolls"}


def test_solve_a_built_in_study(cli):
    solution = stb.solve_study(stb.builtin_studies()[19])
    document = json.loads(cli("study", "solve", 20, "--json").out)
    assert [move["mask"] for move in document["moves"]] == [move.mask for move in solution.moves]
    assert (document["solutions"], document["difficulty"]["level"]) == (solution.solutions, 20)
    assert f"{solution.solutions} lines shut the box." in cli("study", "solve", 20).out


def test_solve_a_study_that_cannot_be_won(cli):
    out = cli("study", "solve", "--open", "1,2,3,9", "--rolls", "9,3,12").out
    assert "No line shuts the box. The lowest score is 3." in out
    assert out.splitlines()[-2:] == ["   3  3        1, 2", "  12  no move  1, 2"]


def test_solve_under_house_rules(cli):
    out = cli("study", "solve", "--rules", "double-shutter", "--open", "1f,9b", "--rolls", "10").out
    assert "9b+1f" in out


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [
        (["8,7,6"], [8, 7, 6]),
        (["8,", "7", ";6"], [8, 7, 6]),
        (["[8, 7, 6]"], [8, 7, 6]),
        (["5+3,7"], [[5, 3], 7]),
        (["5", "+", "3", "7"], [[5, 3], 7]),
        (["(5,3),(6, 1)"], [[5, 3], [6, 1]]),
        (["[[5, 3], 7, [6, 1]]"], [[5, 3], 7, [6, 1]]),
        (["[5,3] [6,1]"], [[5, 3], [6, 1]]),
    ],
)
def test_rolls_as_people_type_them(cli, typed, rolls):
    assert json.loads(cli("study", "solve", "--json", "--rolls", *typed).out)["rolls"] == rolls


def test_generate(cli):
    document = json.loads(cli("study", "generate", "--level", 4, "--tiles", 10, "--json").out)
    study = stb.generate_study(stb.Rules(10), 4, document["seed"])
    assert (document["mask"], document["rolls"]) == (study.board.mask, list(study.rolls))
    assert cli("study", "generate", "--seed", 7).out.startswith("Level 1, seed 7\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "required: ACTION"),
        ("show 0", "from 1 to 20, not 0"),
        ("show 21", "from 1 to 20, not 21"),
        ("show twin", "did you mean 'twins'"),
        ("solve", "give --rolls"),
        ("solve 3 --tiles 12", "has its own rules"),
        ("solve --rolls 7,13", "roll 2 (rolls[1]): 2 dice can't make 13"),
        ("solve --rolls 7,x", "roll 2: can't read 'x'"),
        ("solve --rolls 7,5+,3", "roll 2: can't read '5+'"),
        ("solve --rolls ,", "no rolls"),
        ("solve --rules simple --rolls 5+3,8", "roll 2 (rolls[1]): simple moves"),
        ("generate --level 21", "from 1 to 20"),
    ],
)
def test_refusals(cli, arguments, message):
    result = cli("study", *arguments.split())
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_fuzzed_rolls_are_solved_or_refused(cli):
    random, pieces = Random(1), [*"123456789", *",,,  ++;()[]x.\0", "12", "٣", "9" * 40]
    typed = ["".join(random.choices(pieces, k=random.randrange(8))) for _ in range(200)]
    assert {cli("study", "solve", f"--rolls={text}").status for text in typed} == {0, 2}
