"""The library's values in words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import stb_core as stb

from .seated_game import DEFAULT_NAME, AnyGame, SeatedGame, cpu_title

if TYPE_CHECKING:
    from stb_core import versus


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


def game_title(seated: SeatedGame) -> str:
    return f"Daily dice, {seated.day}" if seated.day else f"Rules: {rules_name(seated.game.rules)}"


def round_text(game: AnyGame) -> str:
    """Head to head there are no rounds, and the game's name stands in their place."""
    if not isinstance(game, stb.Game):
        return game.form.title
    if game.ending is None:
        return f"Round {game.round + 1} of {game.rounds}"
    if isinstance(game.ending, stb.FirstTo):
        return f"Round {game.round + 1}, first to {game.ending.wins}"
    limit = "out at" if isinstance(game.ending, stb.Elimination) else "ends at"
    return f"Round {game.round + 1}, {limit} {game.ending.total}"


def length_text(game: stb.Game) -> str:
    if isinstance(game.ending, stb.Elimination):
        return f"A player is out at a total of {game.ending.total}, and the last one in wins."
    if isinstance(game.ending, stb.FirstTo):
        rounds = counted(game.ending.wins, "round")
        return f"The first to win {rounds} wins the game. A tied round is won by no one."
    if game.ending:
        return f"The round in which a total reaches {game.ending.total} is the last."
    return f"The game lasts {counted(game.rounds or 1, 'round')}."


def results_of(game: AnyGame) -> tuple[str, Sequence[int]]:
    """A heading, and each seat's figure that the places go by."""
    if not isinstance(game, stb.Game):
        if game.points:
            return "Points", game.points
        return "Score", [board.score for board in game.boards]
    return (
        ("Won", game.rounds_won) if isinstance(game.ending, stb.FirstTo) else ("Total", game.totals)
    )


def summary(seated: SeatedGame) -> str:
    """Enough to tell one unfinished game from another."""
    game = seated.game
    kind = f"daily {seated.day}" if seated.day else rules_name(game.rules)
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


def verb_of(move: stb.Move) -> str:
    return "reopen" if "reopens" in move.to_dict() else "shut"


def choice_text(choice: stb.Move | int) -> str:
    if isinstance(choice, stb.Move):
        return f"{verb_of(choice)} {choice}"
    return "roll one die" if choice == 1 else f"roll {choice} dice"


def played_text(move: stb.Move) -> str:
    return f"{'reopened' if verb_of(move) == 'reopen' else 'shut'} {move}"


def points(score: float, sign: str = "") -> str:
    return f"{score:{sign},.2f}" if abs(score) < 1e7 else f"{score:{sign}.2e}"


def figure_text(option: stb.Option, tying: int) -> str:
    """The figure that a hint ranks an option by, for a narrow column."""
    if option.win_chance is None:
        return f"avg {points(float(option.expected_score))}"
    if tying:
        return f"tie {_percent(option.win_chance * (tying + 1), 1)}"
    return f"win {'~' if option.win_chance.is_estimate else ''}{_percent(option.win_chance, 1)}"


def chance_text(chance: stb.WinChance) -> str:
    return f"{'about ' if chance.is_estimate else ''}{_percent(chance, 1)}"


def hint_text(hint: stb.Hint[float, Any], assumed: str, tying: int) -> str:
    """The best option and, on lines of their own, its reason and what its win chance assumes."""
    best = hint.options[0]
    if best.win_chance is None:
        outlook = f"an average score of {points(float(best.expected_score))}"
        assumed = hint.note.text if hint.note else ""
    elif tying:
        outlook = f"a {_percent(best.win_chance * (tying + 1), 1)} chance to tie"
        assumed = "You can no longer win alone."
    else:
        outlook = f"a win chance of {chance_text(best.win_chance)}"
    # Head to head, a miss may be no loss.
    if best.survival_chance is not None and type(hint) is stb.Hint:
        outlook += f" ({_percent(float(best.survival_chance), 0)} to survive the next roll)"
    lines = f"Hint: {choice_text(best.choice)}, for {outlook}.", hint.reason, assumed
    return "\n".join(str(line) for line in lines if line)


def assumption_text(seated: SeatedGame, rivals: Sequence[int]) -> str:
    cpus = seated.cpu_names
    levels = dict.fromkeys(cpu_title(cpus[seat]) for seat in rivals if seat in cpus)
    text = "That assumes your best play" + (f" against {listed(levels)}" if levels else "")
    if any(seated.cpus[seat] is None for seat in rivals):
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
        wins = game.rules.instant_win and len(game.players) > 1
        return f"{name} shut the box{', which wins at once' * wins}!"
    out = " and went out" if last.seat in game.out else ""
    if last.gives_up:
        return f"{name} gave up the turn, and scored {last.after.score}{out}."
    return f"{_miss_text(last)} {name} scored {last.after.score}{out}."


def give_up_question(game: stb.Game) -> str:
    """Between two turns the box still shows the last one, so the question says which is meant."""
    name, turn = game.players[game.seat], "this turn"
    if game.actions and game.actions[-1].ends_turn:
        turn = "your next turn" if name == DEFAULT_NAME else f"{name}'s next turn"
    return f"Give up {turn}? It scores {game.board.score}."


def round_end_text(game: stb.Game) -> str:
    """Where rounds are won, who has just won one."""
    if (
        not (isinstance(game.ending, stb.FirstTo) and game.turns)
        or game.turns[-1].round == game.round
    ):
        return ""
    counts = zip(game.players, game.turns[-1].standings.rounds_won, game.rounds_won, strict=True)
    winner = next((name for name, before, now in counts if now > before), None)
    return f"{winner} won the round. " if winner else "The round is tied. "


def last_roll_text(game: versus.Game, last: stb.Action) -> str:
    rolled = f"{game.players[last.seat]} rolled {roll_text(last.roll, game.rules)}"
    if last.move:
        return f"{rolled}: {played_text(last.move)}."
    return f"{rolled}: no move{', so that board is frozen' * (last.seat in game.ended)}."


def decider_text(game: versus.Game) -> str:
    """What decided a game of several boards, unless one of them is shut."""
    if any(board.is_shut for board in game.boards):
        return ""
    last = game.actions[-1]
    has_reopened = last.move is not None and verb_of(last.move) == "reopen"
    if has_reopened and len(game.boards[1 - last.seat]) == len(game.rules.tiles):
        return "Reopening the last shut tile wins. "
    return "No one can move again, so the lowest score wins. "


def undo_text(game: AnyGame, undone: Sequence[stb.Action]) -> str:
    choice = undone[0]
    turns = len({(action.round, action.seat) for action in undone}) - 1
    since = f", and {counted(turns, 'later turn')}" if turns else ""
    where = f" in round {choice.round + 1}" if isinstance(game, stb.Game) else ""
    done = played_text(choice.move) if choice.move else choice
    return f'Took back "{game.players[choice.seat]} {done}"{where}{since}.'


def life_spent_text(game: stb.Game, miss: stb.Action) -> str:
    if miss.earns_life:
        return f"{_miss_text(miss)} The life that it earns is spent at once."
    return f"{_miss_text(miss)} {game.players[miss.seat]} spent a life."


def _miss_text(miss: stb.Action) -> str:
    rules = miss.board.rules
    if rules.unlucky or rules.opening_tile:  # Tiles may add up, and still be no move.
        return sentence(miss.board.pick(miss.roll).reason or "")
    return f"No move for {roll_text(miss.roll, rules)}."


def result_text(game: AnyGame) -> str:
    if isinstance(game, stb.Game) and len(game.players) == 1:
        return f"Game over, with a total of {game.totals[0]}."
    first = [name for name, place in zip(game.players, game.places, strict=True) if place == 1]
    if len(first) > 1:
        return f"{listed(first)} tied for first place."
    points = None if isinstance(game, stb.Game) else game.points
    return (
        f"{first[0]} won, with {counted(max(points), 'point')}!" if points else f"{first[0]} won!"
    )


def target_text(score_to_beat: int) -> str:
    if score_to_beat < 0:
        return f"{-score_to_beat} behind the lead"
    return f"Score to beat: {score_to_beat}" if score_to_beat else "Shut the box to tie"
