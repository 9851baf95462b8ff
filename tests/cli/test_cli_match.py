import pytest
from cli_results import assert_refused, document, words

import stb_core as stb


def test_match(cli):
    assert "0 hard 49.68% 1 hard 50.32% Computed" in words(cli("match"))
    found = document(cli("match", "Hard,easy", "shut", "--until", 99, "--games", 20, "--json"))
    assert (found["is_simulated"], found["games"], found["until"]) == (True, 20, 99)
    assert [seat["policy"] for seat in found["seats"]] == ["hard", "easy", "shut"]
    assert "Standard error" in words(cli("match", *["hard"] * 4, "--rounds", 3, "--games", 20))
    too_large = words(cli("match", "score", "hard", "--scoring", "digits", "--tiles", 13))
    assert "too large for Hard to play to win: it plays for the lowest score" in too_large


@pytest.mark.parametrize(
    ("share", "error", "printed"),
    [
        (0.248312, 0.000081, "24.831% 0.008% 1 hard 75.169%"),
        (0.248312, 0.0011, "24.83% 0.11% 1 hard 75.17%"),
        (0.248312, 0.0096, "24.8% 1.0% 1 hard 75.2%"),
        (0.248312, 0.1, "25% 10% 1 hard 75%"),
        (0.248312, 1e-12, "24.8312% 1.00e-10% 1 hard 75.1688%"),
        (0.0002, 0.004, "0.020% 0.4% 1 hard 99.98%"),
        (0.0, 0.0, "0.00% 0.00% 1 hard 100.00%"),
    ],
)
def test_the_digits_are_those_that_the_error_supports(cli, monkeypatch, share, error, printed):
    odds = stb.MatchOdds((share, 1 - share), (error, error), 100, 0.0, policies=("hard", "hard"))
    monkeypatch.setattr(stb, "win_chances", lambda *_, **__: odds)
    assert f"0 hard {printed}" in words(cli("match"))


def test_starting_totals_and_handicaps(cli):
    even = stb.handicap(stb.Rules(5), [stb.Normal(), stb.Easy()]).to_dict()
    typed = "match", "normal", "easy", "--tiles", 5, "--json"
    totals = [seat["starting_total"] for seat in even["seats"]]
    assert document(cli(*typed, "--handicap")) == even
    assert document(cli(*typed, "--starting-totals", *totals)) == even
    found = document(cli("match", "--stakes", "--starting-totals", "3,0,1", "--json"))
    assert found == stb.stakes(stb.Rules(), 3, starting_totals=(3, 0, 1)).to_dict()


def test_fractions(cli):
    share = "1174027470146274763/2369190669160808448"
    typed = "match", "--tiles", 4, "--rounds", 2, "--exact"
    assert f"49.55% {share}" in words(cli(*typed))
    assert document(cli(*typed, "--json"))["seats"][0]["share_fraction"] == share
    first = "381318484205984298943/767617776808101937152"
    assert f"956177159/9795520512 431363714383/39182082048 {first}" in words(
        cli("compare", "standard", "--exact")
    )


def test_stakes(cli):
    assert "0 +0.0142 1 -0.0142" in words(cli("match", "--stakes"))
    found = document(cli("match", "--stakes", "--seats", 3, "--shut-pays", "1.5", "--json"))
    assert found == stb.stakes(stb.Rules(), 3, 1.5).to_dict()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("match hard expert", "unknown policy 'expert'"),
        ("match --stakes --rounds 2", "one round"),
        ("match --stakes easy hard", "its own gain"),
        ("match --stakes --shut-pays -1", "0 or more"),
        ("match --starting-totals 1,2,3", "one total for each seat, so 2"),
        ("match --starting-totals 45,0 --elimination 45", "already reaches"),
        ("match --starting-totals 1,0 --handicap", "leave out --starting-totals"),
        ("match --seats 3", "go with --stakes"),
        ("match --until 9 --exact", "set number of rounds"),
        ("match --rounds many", "invalid number value: 'many'"),
    ],
)
def test_refusals(cli, arguments, message):
    assert_refused(cli(*arguments.split()), message)
