"""Hypothesis strategies over every setting, on boxes small enough for brute force."""

from contextlib import suppress

from brute_force import wild_one
from hypothesis import strategies as st

import stb_core as stb


@st.composite
def small_rules(draw, most_tiles=7, instant_win=False):
    rows = draw(st.sampled_from([1, 1, 2]))
    most = most_tiles if rows == 1 else max(1, (most_tiles + 1) // 2)
    count = draw(st.sampled_from(range(most, 0, -1)))
    numbers = st.sets(st.integers(1, 13), min_size=count, max_size=count)
    moves = draw(st.sampled_from(["any", "any", "simple", "thai"]))
    dice = draw(st.sampled_from([2, 2, 1, 3] if moves == "any" else [2, 2, 1]))
    return stb.Rules(
        tiles=draw(st.just(count) | numbers),
        rows=rows,
        scoring=draw(st.sampled_from(["sum", "count", "digits"][: 4 - rows])),
        one_die=draw(st.sampled_from(stb.OneDie)),
        moves=moves,
        max_tiles=draw(st.sampled_from([None, None, 1, 2, 3])),
        dice=dice,
        faces=draw(st.sampled_from([6, 4, 3, 5, 2, 1] if dice < 3 else [3, 4, 2])),
        instant_win=instant_win and draw(st.booleans()),
    )


DICE = st.one_of(
    st.integers(2, 5),
    st.lists(st.integers(1, 6), min_size=2, max_size=4),
    st.dictionaries(st.integers(1, 7), st.integers(1, 2), min_size=2, max_size=3),
)


@st.composite
def open_rules(draw, most_tiles=5, instant_win=False):
    """`small_rules`, with each open rule added half of the time, where it makes sense."""
    rules = draw(small_rules(most_tiles, instant_win))
    size, thrown = len(rules.tiles) // rules.rows, rules.dice
    changes = {
        "dice": lambda: st.lists(DICE, min_size=thrown, max_size=thrown),
        "tiles": lambda: st.lists(st.integers(1, 4), min_size=size, max_size=size),
        "moves": lambda: st.sampled_from(["any", "faces", wild_one, "any"]),
        "operations": lambda: st.sets(st.sampled_from(stb.Operation), min_size=1),
        "points": lambda: st.dictionaries(st.sampled_from(rules.tiles), st.integers(1, 12)),
        "opening_tile": lambda: st.sampled_from(rules.tiles),
        "unlucky": lambda: st.sets(st.integers(1, 7), min_size=1, max_size=2),
        "lives": lambda: st.integers(1, 2),
        "doubles_earn_life": lambda: st.just(True),
        "low_total": lambda: st.integers(1, sum(rules.tiles)),
    }
    for setting, values in changes.items():
        if draw(st.booleans()):
            with suppress(stb.RulesError):
                rules = rules.replace(**{setting: draw(values())})
    return rules


def any_rules(most_tiles=6, instant_win=False):
    return small_rules(most_tiles, instant_win) | open_rules(min(most_tiles, 5), instant_win)
