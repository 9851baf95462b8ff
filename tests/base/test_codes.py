"""The codes of refusals and wrong picks: each is met, worded from its facts, and in the manual."""

import json
import pickle
import re
from string import Formatter

import numpy as np
import pytest
from coded import REFUSED, RULES, WRONG_PICKS
from engine_calls import call, refusal
from manual import codes_in_the_manual
from paths import PROJECT

import stb_core as stb
from stb_core._base.codes import PICKS, REFUSALS, worded
from stb_core._players.reasons import SENTENCES, VERSUS_SENTENCES


def facts_in(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


def test_every_code_is_met_here_and_has_one_meaning():
    assert (list(REFUSED), list(WRONG_PICKS)) == (list(REFUSALS), list(PICKS))
    codes = ["other", *REFUSALS, *PICKS, *SENTENCES, *VERSUS_SENTENCES]
    assert len(set(codes)) == len(codes)


@pytest.mark.parametrize("code", REFUSED)
def test_a_refusal_has_its_code_and_facts(code):
    provoke, facts = REFUSED[code]
    with pytest.raises(stb.StbError) as caught:
        provoke()
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (error.code, error.facts) == (code, facts)
    assert facts.keys() == facts_in(REFUSALS[code])
    # Only the brackets round a caller's own faces are lost in JSON.
    assert worded(REFUSALS[code], facts)[0].replace("[", "(").replace("]", ")") == (
        str(error).replace("[", "(").replace("]", ")")
    )


@pytest.mark.parametrize("code", WRONG_PICKS)
def test_a_wrong_pick_has_its_code_and_facts(code):
    found, facts = WRONG_PICKS[code]
    for pick in found, pickle.loads(pickle.dumps(found)):
        assert (pick.code, pick.facts) == (code, facts)
        assert pick.reason == worded(PICKS[code], facts)[0]
    assert facts.keys() == facts_in(PICKS[code])
    assert hash(pick) == hash(found)


@pytest.mark.parametrize(("heading", "table"), [("Refusals", REFUSALS), ("Wrong picks", PICKS)])
def test_the_manual_lists_every_code_with_its_facts(heading, table):
    page = (PROJECT / "docs" / "reasons.md").read_text(encoding="utf-8")
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| `([a-z-]+)` \|.*\|(.*)\|$", section, re.M)
    assert [(code, set(re.findall("`([a-z_]+)`", facts))) for code, facts in rows] == [
        (code, facts_in(sentence)) for code, sentence in table.items()
    ]


def test_the_manual_lists_every_code_of_a_reason():
    assert codes_in_the_manual("The codes of reasons") == SENTENCES.keys()


def test_all_else_has_the_attributes_too():
    released = b"cstb_core\nGameError\np0\n(Vover\np1\ntp2\nRp3\n."
    for error in pickle.loads(released), stb.MissingExtraError("x"), stb.RulesError():
        assert (error.code, json.dumps(error.facts)) == ("other", "{}")
    pick = RULES.board().pick(3, [1])
    assert (pick.code, pick.facts) == (None, {})


@pytest.mark.parametrize(
    "given",
    [object(), float("nan"), 10**5000, np.int8(9), [[[9]]], {9}, b"9", "\ud800", 1.5, None],
    ids=lambda given: type(given).__name__,
)  # fmt: skip
def test_facts_are_json_whatever_was_given(given):
    for provoke in RULES.board().shut, RULES.board().moves:
        with pytest.raises(stb.StbError) as caught:
            provoke([given])
        assert "given" in json.loads(json.dumps(caught.value.facts, allow_nan=False))


def test_the_engine_passes_codes_on():
    save = call("new_game", seed=42)["save"]
    data = refusal("play", save=save, actions=[{"action": "roll"}] * 2)["data"]
    assert data == {"type": "GameError", "code": "roll-stands", "facts": {"roll": [3, 1]}}
    pick = call("pick", roll=3, tiles=[4])
    assert (pick["code"], pick["facts"]) == ("over-total", {"total": 3})
