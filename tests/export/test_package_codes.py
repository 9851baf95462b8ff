"""The package's refusals against the library's: the same codes, facts and English."""

import re

import pytest
from coded import REFUSED
from node_module import RefusedError, check_refused_alike, needs_node, package

import stb_core as stb

pytestmark = needs_node

# JavaScript reads no typed text.
NEVER_MET = {
    *("no-rows", "which-row"),
    *("text-too-long", "too-many-tiles", "no-tiles-typed", "unreadable-tiles"),
    *("unreadable-picture", "backward-range", "bracket-missing", "unclear-brackets"),
    *("unclear-tiles", "unreadable-roll", "wrong-total", "unclear-roll"),
}
AFTER_MILLIONS_OF_ROLLS = {"game-too-long", "endless-doubles"}
IN_OWN_WORDS = {"save-unreadable": "{detail}", "save-damaged": "the save is damaged: {detail}"}


def meet(code):
    package().evaluate("refusals(module)[args[0]]()", code)


def words(text):
    """Each language writes lists, long text and the names of arguments in its own way."""
    return re.sub(r"a{9,}|[\W_]", "", text.partition(", such as")[0].lower())


@pytest.mark.parametrize(
    "code", sorted(REFUSED.keys() - NEVER_MET - AFTER_MILLIONS_OF_ROLLS - IN_OWN_WORDS.keys())
)
def test_each_code_has_the_librarys_facts(code):
    found, expected = check_refused_alike(REFUSED[code][0], lambda: meet(code))
    assert words(found) == words(expected)


@pytest.mark.parametrize("code", sorted(IN_OWN_WORDS))
def test_a_bad_saves_detail_is_in_its_message(code):
    with pytest.raises(RefusedError) as refusal:
        meet(code)
    with pytest.raises(stb.StbError) as in_python:
        REFUSED[code][0]()
    for error in refusal.value, in_python.value:
        assert (error.code, str(error)) == (code, IN_OWN_WORDS[code].format(**error.facts))


def test_a_programmers_mistake_has_no_code_of_its_own():
    with pytest.raises(RefusedError) as refusal:
        package().evaluate("module.createBox({ tile: 9 })")
    assert (refusal.value.code, refusal.value.facts) == ("other", {})
