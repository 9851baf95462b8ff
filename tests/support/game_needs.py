"""Everything that a game needs, as lines of text that must be the same on every host.

Run as a script, it prints them. It uses nothing but the library, so that Pyodide can run it too.
"""

import datetime
import zlib

import stb_core as stb


def rounded(*values):
    """Back ends agree to 1e-12, so only the last digits of a float may differ."""
    return [f"{value:.9g}" for value in values]


def checksum(text):
    return zlib.crc32(text.encode())


def played(game, hints, review):
    yield "saved game", checksum(game.to_json()), game.totals
    yield "hints", [str(hint.best) for hint in hints]
    yield "their chances", rounded(*(hint.options[0].win_chance for hint in hints))
    yield "review", [round(figure, 8) + 0.0 for figure in (*review.luck, *review.cost)]


def solved(rules):
    best = stb.solve(rules)
    goals = ("shut", stb.AtMost(5), stb.Maximize(lambda score: score % 3))
    yield "solve", rounded(best.value(), *(stb.solve(rules, goal).value() for goal in goals))
    masks = [board.mask for board in rules.boards()][-5:]
    yield (
        "arrays",
        best.best_moves(masks, [(2, 1)] * 5).moves.tolist(),
        best.best_dice(masks).tolist(),
    )
    for policy in (best, stb.Easy(), stb.Normal(), stb.Hard(), stb.HighTile(), stb.RandomPolicy()):
        yield "evaluate", rounded(stb.evaluate(rules, policy).mean)
        yield "simulate", rounded(stb.simulate(rules, policy, 300, seed=1).mean)


def matched(rules):
    policies = [stb.Hard(), stb.Normal(), stb.Easy()]
    yield "win chances", rounded(*stb.win_chances(rules, policies).shares)
    yield "win chances", rounded(*stb.win_chances(rules, policies[:2], rounds=3).shares)
    yield "stakes", rounded(*stb.stakes(rules, seats=3).gains)
    against_easy = stb.hint(
        rules.board(), standings=stb.Standings((0, 2), 0, 1), rivals={1: stb.Easy()}
    )
    yield "rivals", rounded(against_easy.options[0].win_chance)
    for length in ({"rounds": 2}, {"ending": stb.Elimination(12)}, {"ending": stb.UntilTotal(12)}):
        game = stb.Game(rules, 3, seed=2, **length)
        hint = game.hint()
        while not game.is_over:
            game.play_turn(policies[game.seat])
        yield from played(stb.Game.from_json(game.to_json()), [hint], stb.review(game))


def studied():
    studies = [study for pack in stb.Study.PACKS for study in stb.builtin_studies(pack)[::9]]
    studies += [stb.generate_study(stb.Rules(), level=4, seed=1)]
    for study in (*studies, stb.daily_study(datetime.date(2026, 1, 5))):
        solution = stb.solve_study(study)
        yield "study", study.rolls, [str(move) for move in solution.moves], solution.solutions
        yield "study hint", str(stb.StudyPlay(study).hint()), stb.study_difficulty(study).level
        yield "explanation", checksum(str(stb.explain_study(study)))
    batch = stb.solve_studies(stb.Rules(4).board(), [[4, 3, 3], [7, 2, 2], [5, 5, 2]])
    yield "batch", batch.solutions.tolist()


def exported(rules):
    yield "strategy", checksum(stb.export_strategy(rules, cpus=["easy", "normal", "hard"]))
    yield "csv", checksum(stb.export_csv(rules, "shut"))
    yield "vectors", checksum(str(stb.conformance_vectors(rules)))


def everything():
    variants = [
        stb.Rules(6),
        stb.Rules(3, rows=2, faces=3, instant_win=True),
        stb.Rules(5, moves="thai", scoring="count"),
        stb.Rules([1, 1, 2, 3], dice=[3, {1: 2, 2: 1}], lives=1, doubles_earn_life=True),
        stb.Rules(5, faces=3, operations=["sum", "product"], opening_tile=2, points={1: 7}),
    ]
    for rules in variants:
        for part in (solved, matched, exported):
            yield from part(rules)
    # The first has scores past 32 bits, and the second is too large for exact hints.
    for rules in (stb.Rules(10, scoring="digits"), stb.Rules(13)):
        yield from solved(rules)
        yield "hint", str(stb.hint(rules.board(), 9).best)
    yield from studied()


def show(lines):
    for line in lines:
        print(*line)


if __name__ == "__main__":
    show(everything())
