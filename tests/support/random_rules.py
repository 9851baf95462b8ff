"""Hypothesis strategies over every setting, on boxes small enough for brute force."""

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
