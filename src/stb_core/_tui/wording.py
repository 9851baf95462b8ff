"""The library's values in words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

import stb_core as stb

from .seated_game import SeatedGame, cpu_title


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:].rstrip('.')}."


def preset_of(rules: stb.Rules) -> str | None:
    return next((name for name in stb.Rules.PRESETS if stb.Rules.preset(name) == rules), None)


def rules_text(rules: stb.Rules) -> str:
    """A preset's name, or else how the rules differ from the standard ones."""
    return preset_of(rules) or repr(rules)[len("Rules(") : -1].replace("'", "")


def rules_name(rules: stb.Rules) -> str:
    """Short enough to share a line, which `rules_text` may not be."""
    return preset_of(rules) or f"custom, {counted(len(rules.tiles), 'tile')}"


def study_rules_name(study: stb.Study) -> str:
    """The dice don't matter once the rolls are known."""
    return rules_name(study.rules.replace(dice=2))


def game_title(game: stb.Game) -> str:
    return f"Daily dice, {game.day}" if game.day else f"Rules: {rules_name(game.rules)}"


def round_text(game: stb.Game) -> str:
    if game.ending is None:
        return f"Round {game.round + 1} of {game.rounds}"
    limit = "out at" if isinstance(game.ending, stb.Elimination) else "ends at"
    return f"Round {game.round + 1}, {limit} {game.ending.total}"


def length_text(game: stb.Game) -> str:
    if isinstance(game.ending, stb.Elimination):
        return f"A player is out at a total of {game.ending.total}, and the last one in wins."
    if game.ending:
        return f"The round in which a total reaches {game.ending.total} is the last."
    return f"The game lasts {counted(game.rounds or 1, 'round')}."


def summary(seated: SeatedGame) -> str:
    """Enough to tell one unfinished game from another."""
    game = seated.game
    kind = f"daily {game.day}" if game.day else rules_name(game.rules)
    if seated.has_real_dice:
        kind += ", real dice"
    progress = "over" if game.is_over else f"{round_text(game).lower()}, {len(game.board)} open"
    return f"{', '.join(game.players)} · {kind} · {progress}"


def roll_text(roll: int | Sequence[int], rules: stb.Rules) -> str:
    """The faces as a sum, unless the rules do other arithmetic with them."""
    between = "+" if rules.operations == (stb.Operation.SUM,) else " and "
    return str(roll) if isinstance(roll, int) else between.join(map(str, roll))


def lives_text(lives: int) -> str:
    return "1 life" if lives == 1 else f"{lives or 'no'} lives"


def die_text(faces: Mapping[int, int]) -> str:
    """A die's kind, in at most seven characters."""
    if len(set(faces.values())) > 1:
        return "loaded"
    if max(faces) == len(faces):
        return f"d{len(faces)}"
    listed = ",".join(map(str, faces))
    return listed if len(listed) <= 7 else f"{min(faces)}..{max(faces)}"


def choice_text(choice: stb.Move | int) -> str:
    if isinstance(choice, stb.Move):
        return f"shut {choice}"
    return "roll one die" if choice == 1 else f"roll {choice} dice"


def points(score: float, sign: str = "") -> str:
    return f"{score:{sign},.2f}" if abs(score) < 1e7 else f"{score:{sign}.2e}"


def figure_text(option: stb.Option) -> str:
    """The figure that a hint ranks an option by, for a narrow column."""
    if option.win_chance is None:
        return f"avg {points(float(option.expected_score))}"
    return f"win {'~' if option.win_chance.is_estimate else ''}{_percent(option.win_chance, 1)}"


def chance_text(chance: stb.WinChance) -> str:
    return f"{'about ' if chance.is_estimate else ''}{_percent(chance, 1)}"


def hint_text(option: stb.Option, seated: SeatedGame, reason: stb.Reason | None = None) -> str:
    """The best option and, on lines of their own, its reason and what its win chance assumes."""
    if option.win_chance is None:
        outlook, assumed = f"an average score of {points(float(option.expected_score))}", ""
    else:
        outlook = f"a win chance of {chance_text(option.win_chance)}"
        assumed = f"\n{_assumption(seated)}"
    if option.survival_chance is not None:
        outlook += f" ({_percent(float(option.survival_chance), 0)} to survive the next roll)"
    why = f"\n{reason}" if reason else ""
    return f"Hint: {choice_text(option.choice)}, for {outlook}.{why}{assumed}"


def _assumption(seated: SeatedGame) -> str:
    """How the rivals that still have turns to come are taken to play."""
    standings = seated.game.standings
    assert standings is not None
    to_come = [
        seat
        for seat in standings.rivals
        if seat not in standings.out and (seat > standings.seat or standings.rounds_left != 0)
    ]
    cpus = seated.cpu_names
    levels = dict.fromkeys(cpu_title(cpus[seat]) for seat in to_come if seat in cpus)
    text = "That assumes your best play" + (f" against {listed(levels)}" if levels else "")
    if any(seated.cpus[seat] is None for seat in to_come):
        text += ", and that other people play like Hard"
    return f"{text}."


def _percent(chance: float, decimals: int) -> str:
    """Rounding never makes a chance look certain, or impossible."""
    step = 10 ** -(decimals + 2)
    is_settled = min(chance, 1 - chance) < 1e-12
    return f"{chance if is_settled else min(max(chance, step), 1 - step):.{decimals}%}"


def rule_of_thumb_text(choice: stb.Move | int) -> str:
    reason = ", as high tiles go first" if isinstance(choice, stb.Move) else ""
    return f"Rule of thumb: {choice_text(choice)}{reason}."


def turn_end_text(game: stb.Game, last: stb.Action) -> str:
    name = game.players[last.seat]
    if last.after.is_shut:
        return f"{name} shut the box!"
    out = " and went out" if last.seat in game.out else ""
    return f"{_miss_text(last)} {name} scored {last.after.score}{out}."


def life_spent_text(game: stb.Game, miss: stb.Action) -> str:
    if miss.earns_life:
        return f"{_miss_text(miss)} The life that it earns is spent at once."
    return f"{_miss_text(miss)} {game.players[miss.seat]} spent a life."


def _miss_text(miss: stb.Action) -> str:
    rules = miss.board.rules
    if rules.unlucky or rules.opening_tile:  # Tiles may add up, and still be no move.
        return sentence(miss.board.pick(miss.roll).reason or "")
    return f"No move for {roll_text(miss.roll, rules)}."


def result_text(game: stb.Game) -> str:
    if len(game.players) == 1:
        return f"Game over, with a total of {game.totals[0]}."
    first = [name for name, place in zip(game.players, game.places, strict=True) if place == 1]
    return f"{listed(first)} {'tied for first place.' if len(first) > 1 else 'won!'}"


def target_text(score_to_beat: int) -> str:
    if score_to_beat < 0:
        return f"{-score_to_beat} behind the lead"
    return f"Score to beat: {score_to_beat}" if score_to_beat else "Shut the box to tie"
