import pytest
from cli_results import assert_refused, document, words


def test_match(cli):
    assert "0 hard 49.68% 1 hard 50.32% Computed" in words(cli("match"))
    found = document(cli("match", "Hard,easy", "shut", "--rounds", 2, "--games", 20, "--json"))
    assert (found["is_simulated"], found["games"]) == (True, 20)
    assert [seat["policy"] for seat in found["seats"]] == ["hard", "easy", "shut"]
    assert "Standard error" in words(cli("match", "--tiles", 4, "--until", 9, "--games", 20))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("match hard expert", "unknown policy 'expert'"),
        ("match --rounds many", "invalid number value: 'many'"),
    ],
)
def test_refusals(cli, arguments, message):
    assert_refused(cli(*arguments.split()), message)
