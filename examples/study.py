"""Make a study, play it by the usual rule of thumb, and recover with hints."""

import stb_core as stb

study = stb.generate_study(stb.Rules(), trials=1, seed=1)
difficulty = stb.study_difficulty(study)
print(f"Open {study.board}, with the rolls {study.rolls}.")
print(f"Random play wins once in {1 / difficulty.random_chance:.0f} tries.\n")

play = stb.StudyPlay(study)
while (roll := play.current_roll) is not None:
    print(f"For {roll}, HighTile shuts {play.shut(stb.HighTile().choose_move(play.board, roll))}.")

while not play.is_won:
    hint = play.hint()
    print(hint)
    if hint.move:
        play.shut(hint.move)
    for _ in range(hint.take_back or 0):
        play.undo()
print(f"Won, with {play.hints_used} hints. A person could reason it out:")
print(stb.explain_study(study), end="\n\n")

bound = stb.foresight(study.rules)
print(f"With every roll in view, {float(bound.with_foresight):.2%} of turns can shut the box.")
print(f"Seeing one roll at a time, the best play shuts {float(bound.without_foresight):.2%}.")
