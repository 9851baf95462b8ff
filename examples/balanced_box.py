"""Which box shuts about a quarter of the time, lasts about six rolls and best rewards skill?"""

import stb_core as stb

boxes = stb.Rules.grid(
    tiles=[7, 8, 9, 10],
    dice=["2d4", "2d6", "d6+d8", "2d8"],
    one_die=["optional", "required", "never"],
    operations=["sum", "sum, difference", "sum, face"],
    lives=[0, 1],
)
fitting = [
    odds
    for odds in stb.compare(boxes)
    if 0.22 <= odds.shut_chance <= 0.28 and 5.7 <= odds.mean_rolls <= 6.3
]
best = max(fitting, key=lambda odds: odds.skill_edge)

print(f"{len(fitting)} of {len(boxes)} boxes fit. Skill counts for most in {best.rules!r}.")
print(
    f"It shuts {best.shut_chance:.1%} of the time, lasts {best.mean_rolls:.1f} rolls "
    f"and has a skill edge of {best.skill_edge:.3f}."
)
