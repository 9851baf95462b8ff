import datetime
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
    assert keys == {"number", "id", "title", "lesson", "rules", "open", "mask", "rolls", "pack"}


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


def test_solve_shows_the_lives_spent(cli, tmp_path):
    (tmp_path / "rules.toml").write_text("lives = 1")
    study = ["--rules", tmp_path / "rules.toml", "--open", "4,9", "--rolls", "4,3,9"]
    lines = [" ".join(line.split()) for line in cli("study", "solve", *study).out.splitlines()]
    assert lines[1] == "Lives: 1"
    assert lines[7:10] == ["4 4 9", "3 no move: a life is spent 9", "9 9 none"]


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
        (["53", "61"], [[5, 3], [6, 1]]),
        (["8", "--rolls", "7"], [8, 7]),
        (["[5,3] [6,1]"], [[5, 3], [6, 1]]),
    ],
)
def test_rolls_as_people_type_them(cli, typed, rolls):
    assert json.loads(cli("study", "solve", "--json", "--rolls", *typed).out)["rolls"] == rolls


def test_tiles_are_read_against_the_rules(cli):
    for board in (["--open", "1289"], ["--shut", "3-7"]):
        document = json.loads(cli("study", "solve", "--json", "--rolls", "10,10", *board).out)
        assert (document["open"], document["solutions"]) == ([1, 2, 8, 9], 2)


def test_json_is_what_to_dict_gives(cli):
    study = stb.builtin_studies("advanced")[4]
    for action, value in [
        ("show", study),
        ("solve", stb.solve_study(study)),
        ("explain", stb.explain_study(study)),
    ]:
        for name in ([study.id], [5, "--pack", "advanced"]):
            document = json.loads(cli("study", action, *name, "--json").out)
            assert document == value.to_dict()
            assert (document["pack"], document["number"]) == ("advanced", 5)


def test_a_score_past_javascript_s_integers_is_also_text(cli):
    out = cli("study", "solve", "--tiles", 16, "--scoring", "digits", "--rolls", 3, "--json").out
    assert json.loads(out)["best_score_text"] == "345678910111213141516"


def test_the_daily_study(cli):
    expected = stb.daily_study(datetime.date(2027, 1, 2)).to_dict()
    for typed in ("2027-01-02", "2027/1/2", expected["id"]):
        assert json.loads(cli("study", "show", typed, "--json").out) == expected
    days = [datetime.date.today()]
    shown = json.loads(cli("study", "show", "Daily", "--json").out)["id"]
    assert shown in [f"daily-{day}" for day in (*days, datetime.date.today())]


def test_explain(cli):
    out = cli("study", "explain", "suppose").out
    assert out.startswith("Advanced study 5: Suppose\n")
    assert str(stb.explain_study(stb.builtin_studies("advanced")[4])) in out
    out = cli("study", "explain", "--open", "1,5", "--rolls", "3,3").out
    assert out.splitlines()[-3:] == ["Nothing makes a roll of 3.", "", "So no line shuts the box."]


@pytest.mark.slow
def test_generate_by_trials(cli):
    document = json.loads(cli("study", "generate", "--trials", 1, "--seed", 3, "--json").out)
    study = stb.generate_study(stb.Rules(), seed=3, trials=1)
    assert document == study.to_dict() | {"level": None, "seed": 3, "trials": 1}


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
        ("solve --rolls 7,13", "roll 2: the dice can't make 13; for faces, write 1+3"),
        ("solve --rolls 7,1", "roll 2 (rolls[1]): 2 dice can't make 1"),
        ("solve --rolls 7,x", "roll 2: can't read 'x'"),
        ("solve --rolls 7,5+,3", "roll 2: can't read '5+'"),
        ("solve --rolls ,", "no rolls"),
        ("solve --rules simple --rolls 5+3,8", "roll 2: simple moves"),
        ("generate --level 21", "from 1 to 20"),
        ("generate --level 2 --trials 2", "not allowed with"),
        ("list --pack expert", "choose from basic or advanced"),
        ("show twins --pack advanced", "unknown study"),
        ("show 2026-02-30", "is no date"),
        ("show 1/2/2026", "with its year first"),
        ("show daily --pack basic", "in no pack"),
        ("solve --pack advanced --rolls 7", "--pack needs the number"),
        ("solve 3 --shut 9", "has its own rules"),
        ("explain --rules double-shutter --rolls 10", "with two rows"),
        ("sheet --count 0", "count must be"),
        ("sheet --count 101", "the limit is 100"),
        ("sheet --pack basic --seed 0", "takes no --count"),
        ("sheet -o no/such/folder.html", "make its folder first"),
    ],
)
def test_refusals(cli, arguments, message):
    result = cli("study", *arguments.split())
    assert (result.status, result.out) == (2, "")
    assert message in result.err


@pytest.mark.slow
def test_fuzzed_rolls_are_solved_or_refused(cli):
    random, pieces = Random(1), [*"123456789", *",,,  ++;()[]x.\0", "12", "٣", "9" * 40]
    typed = ["".join(random.choices(pieces, k=random.randrange(8))) for _ in range(200)]
    assert {cli("study", "solve", f"--rolls={text}").status for text in typed} == {0, 2}
