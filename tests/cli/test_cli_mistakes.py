import csv
import io

import pytest
from cli_results import assert_refused, document, words

import stb_core as stb


def test_the_list_begins_with_the_greatest_loss_and_accounts_for_the_rest(cli):
    shown = words(cli("mistakes", "High", "Tile", "--top", 3))
    assert "as high-tile makes 191 mistakes, and loses 0.231 points a turn" in shown
    assert "Loss 1,2,3,4,5,7,9 6 5+1 4+2 0.54% 2.056 0.0110" in shown
    assert "1,2,4 2 dice 1 die 0.82% 1.188 0.00971 A mistake's" in shown
    assert "Not listed: 188 more, with a loss of 0.200." in shown


def test_a_chance_is_lost_in_per_cent_and_lives_are_shown(cli):
    shown = words(cli("mistakes", "easy", "--open", "1,2,3", "--lives", 1, "--goal", "shut"))
    assert "against the best play to shut, which has a chance of " in shown
    assert "1,2,3 (1 life) 2 dice 1 die 100.00% " in shown


def test_no_mistakes(cli):
    assert "makes no mistake" in words(cli("mistakes", "hard", "--tiles", 6))
    header = cli("mistakes", "hard", "--tiles", 6, "--csv").out
    assert header == cli("mistakes", "easy", "--tiles", 6, "--csv", "--top", 0).out
    assert header.endswith(",roll,played,best,cost,chance,loss,low_total\n")


@pytest.mark.slow
def test_json_and_csv_hold_every_mistake(cli):
    rules, flags = stb.Rules(6, lives=1), ["--tiles", 6, "--lives", 1, "--goal", "at-most:3"]
    found = stb.mistakes(rules, stb.RandomPolicy(), stb.AtMost(3), exact=True)
    assert document(cli("mistakes", "random", *flags, "--json")) == found.to_dict()
    cut = document(cli("mistakes", "random", *flags, "--json", "--top", 2))
    assert (len(cut["mistakes"]), cut["count"], cut["policy"]) == (2, len(found), "random")
    rows = list(csv.DictReader(io.StringIO(cli("mistakes", "random", *flags, "--csv").out)))
    assert [float(row["loss"]) for row in rows] == [float(mistake.loss) for mistake in found]
    assert {(row["lives"], row["goal"]) for row in rows} == {("1", "at-most:3")}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "required: POLICY"),
        (["esy"], "did you mean 'easy'"),
        (["easy", "hard"], "name one policy, not easy and hard"),
        ([","], "name one policy: choose"),
        (["easy", "--top", "-1"], "--top must be a whole number"),
        (["easy", "--rules", "the-300"], "limit for mistakes"),
    ],
)
def test_refusals(cli, arguments, message):
    assert_refused(cli("mistakes", *arguments), message)
