"""What does a limit on the tiles in one move cost the player?"""

import stb_core as stb

variants = [stb.Rules(max_tiles=most) for most in (None, 3, 2, 1)]
for odds in stb.compare(variants):
    under_ten = stb.solve(odds.rules, stb.AtMost(9)).value()
    print(
        f"{odds.rules!r:20} shut {odds.shut_chance:6.2%}   "
        f"mean {odds.expected_score:6.3f}   under ten {under_ten:6.2%}"
    )
