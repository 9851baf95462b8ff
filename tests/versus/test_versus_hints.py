"""Hints rank as Hard plays, and every reason is true of its position."""

import itertools
import pickle
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache

import pytest
from auditor import Audit, Choice, box_of
from brute_versus import BruteVersus
from manual import codes_in_the_manual
from versus_cases import FORMS, ODD_RULES, as_int, chances_at

import stb_core as stb
from stb_core import versus

RULES = stb.Rules(5)
DECISIONS = 400


@lru_cache(maxsize=2**12)
def hint_for(form, state, roll):
    masks, seat, ended = state
    boards = [stb.Board(form.rules, mask) for mask in masks]
    return versus.hint(form, boards, roll, seat=seat, ended=ended)


@dataclass
class VersusChoice(Choice):
    """Its next roll is the next one on the seat's board."""

    brute: BruteVersus
    rolling: object
    """The state in which that is rolled, if no other board changes; a float once one has won."""

    def _chance(self, holds):
        rolls = self.box.rolls(self.dice)
        return Fraction(
            sum(holds(self.brute.moves(self.rolling, one)) for one in rolls), len(rolls)
        )

    def moving(self):
        return self._chance(bool)

    def winning(self):
        return self._chance(lambda moves: 1.0 - self.rolling[1] in moves.values())

    def open_total(self, seat):
        return sum(self.box.tiles(self.rolling[0][seat]))


class VersusAudit(Audit):
    def run(self):
        form, sides = self.hint.form.title, (self.best, self.other)
        assert self.reason.code in f"shuts-box close safer long-run {CODES[form]}".split()
        reopens = [isinstance(side.option.choice, versus.Reopening) for side in sides]
        assert [self.reason.facts.get(f"{name}_reopens", False) for name in NAMES] == reopens
        assert ("eopening" in self.reason.text) <= any(reopens)
        self.is_rivals_roll = form == "Shared" and self.hint.roll is not None
        super().run()

    def safer(self):
        super().safer()
        assert not self.is_rivals_roll

    def reopens_last(self):
        assert self.best.rolling == 1.0 - self.hint.seat
        assert as_int(self.hint.best) < 0

    def win_next(self):
        assert self.odds(self.best.winning(), self.other.winning()) > 0
        assert not self.is_rivals_roll

    def denies_move(self):
        assert self.odds(self.best.moving(), self.other.moving()) < 0
        assert self.is_rivals_roll

    def outlasts(self):
        def losing(state, rolls):
            if not isinstance(state, tuple) or not rolls:
                return state == float(self.hint.seat)
            throw = self.best.brute.offers(state)[hint_for(self.hint.form, state, None).best]
            return sum(
                chance
                * losing(moves[as_int(hint_for(self.hint.form, state, roll).best)], rolls - 1)
                for roll, chance, moves in throw
            )

        assert losing(self.best.rolling, 2) < losing(self.other.rolling, 2) - 1e-9

    def rare_chance(self):
        box, own = self.box, self.hint.board.mask
        rivals = box.full - self.hint.boards[1 - self.hint.seat].mask
        view, other_view = (rivals if self.facts[f"{name}_reopens"] else own for name in NAMES)
        assert self.facts["tile"] in self.facts["best"]
        assert set(self.facts["kept"]) <= set(self.facts["other"])
        for dice in reversed(box.dice_options(own)):
            its = box.moving_tile(view, dice, self.facts["tile"])
            least = min(box.moving_tile(other_view, dice, tile) for tile in self.facts["kept"])
            assert its < least
        self.odds(its, least, dice=dice)

    def nearer_win(self):
        seat, whole = self.hint.seat, sum(self.box.numbers)
        totals = [
            min(side.open_total(seat), whole - side.open_total(1 - seat) or whole)
            for side in (self.best, self.other)
        ]
        assert totals[0] == self.facts["total"] < totals[1] == self.facts["other_total"]

    def _totals_of(self, seat):
        totals = [side.open_total(seat) for side in (self.best, self.other)]
        assert totals == [self.facts["total"], self.facts["other_total"]]
        return totals[0] - totals[1]

    def sets_back(self):
        assert self._totals_of(1 - self.hint.seat) > 0

    def gets_ahead(self):
        assert self._totals_of(self.hint.seat) < 0


NAMES = "best", "other"
ON_ONES_OWN_BOARD = "shut-next covers-rolls one-die hard-tile bigger-moves"
CODES = {
    "Freeze": f"{ON_ONES_OWN_BOARD} fewer-points tie-break no-chance bold reaches-target "
    "target-next play-safe target",
    "Race": ON_ONES_OWN_BOARD,
    "Shared": "win-next denies-move outlasts",
    "Canoga": "hard-tile reopens-last win-next sets-back gets-ahead rare-chance nearer-win",
}
"""Those that can be true of a form, besides those that can be of any."""


def choice_of(brute, hint, state, option):
    if hint.roll is None:
        return VersusChoice(option, hint.board, option.value, {option.choice}, brute, state)
    move, seat = as_int(option.choice), state[1]
    after = rolling = brute.moves(state, hint.roll)[move]
    board, later = stb.Board(brute.rules, state[0][seat] - max(move, 0)), set()
    if isinstance(after, tuple):
        rolling = after if brute.name == "Shared" else (after[0], seat, after[2])
        later = {rolling}
        if after != rolling and len(board.dice_options) > 1:  # The rival rolls first.
            rolls = (roll for throw in brute.offers(after).values() for roll in throw)
            later |= {one for _, _, moves in rolls for one in moves.values()}
    advised = {hint_for(hint.form, one, None).best for one in later if isinstance(one, tuple)}
    return VersusChoice(option, board, option.value, advised, brute, rolling)


def audit(brute, hint, state):
    """Check every reason of a hint, and give their codes, the runner-up's first."""
    boards, _, ended = state
    stakes = (brute.box.score(boards[ended[0]]), "win", True) if ended else ()
    best, codes = hint.options[1:] and choice_of(brute, hint, state, hint.options[0]), []
    for option in hint.options[1:]:
        reason = hint.why_not(option.choice)
        VersusAudit(hint, best, choice_of(brute, hint, state, option), reason, None, *stakes).run()
        codes.append(reason.code)
    return codes


@pytest.mark.slow
def test_hints_agree_with_the_brute_force_and_their_reasons_are_true():
    codes = set()
    for kind in FORMS:
        form = kind(stb.Rules(7 if kind is versus.Shared else 4))
        brute = BruteVersus(form.title, form.rules)
        values = brute.values()
        for state in brute.states()[:: 3 if kind is versus.Shared else 7]:
            for roll in (None, (3,), (2, 3), (4, 3)):
                hint = hint_for(form, state, roll)
                if roll:
                    moves = brute.moves(state, roll)
                    worths = {move: abs(state[1] - values[to]) for move, to in moves.items()}
                    found = {as_int(one.choice): one.win_chance for one in hint.options}
                    assert found == pytest.approx(worths, abs=1e-9)
                else:
                    assert hint.win_chance == pytest.approx(abs(state[1] - values[state]), abs=1e-9)
                codes.update(audit(brute, hint, state))
    listed = codes_in_the_manual("Reasons head to head")
    codes |= set(codes_in_play(versus.Canoga))
    assert listed == {code for code in codes if not hasattr(Audit, code.replace("-", "_"))}


@cache
def codes_in_play(kind):
    """The audited reasons of seeded games on nine tiles, in which both seats follow the hints."""
    form, codes = kind(stb.Rules(9)), Counter()
    brute, seeds = BruteVersus(form.title, form.rules), itertools.count()
    while codes.total() < DECISIONS:
        game = versus.Game(form, seed=next(seeds))
        while not game.is_over:
            if len(game.moves if game.current_roll else game.dice_options) > 1:
                hint = game.hint()
                state = tuple(board.mask for board in hint.boards), hint.seat, hint.ended
                codes.update(audit(brute, replace(hint, options=hint.options[:2]), state))
            game.step(stb.Hard())
    return codes


@pytest.mark.slow
@pytest.mark.parametrize("kind", FORMS)
def test_no_reason_in_games_on_nine_tiles_is_false_and_few_explain_nothing(kind):
    codes = codes_in_play(kind)
    print(f"\n{kind.__name__}: {codes['long-run'] / codes.total():.1%}")
    assert codes["long-run"] < 0.08 * codes.total()


@pytest.mark.slow
@pytest.mark.parametrize("kind", [versus.Freeze, versus.Race])
def test_no_reason_among_three_seats_is_false(kind):
    def choice(hint, option):
        if hint.roll is None:
            return Choice(option, hint.board, option.value, {option.choice})
        boards = [board.mask for board in hint.boards]
        boards[hint.seat] -= option.choice.mask
        states = {(tuple(boards), hint.seat, hint.ended)}
        rivals = {0, 1, 2} - {hint.seat, *hint.ended}
        for rival in rivals if len(rivals) == 1 else ():
            box, left = box_of(RULES), boards.copy()
            for roll in (one for n in box.dice_options(boards[rival]) for one in box.rolls(n)):
                for move in box.moves(boards[rival], roll) or [0]:
                    left[rival] = boards[rival] - move
                    states.add((tuple(left), hint.seat, hint.ended + (rival,) * (not move)))
        later = (hint_for(hint.form, state, None) for state in states if all(state[0]))
        # Two rivals' rolls may make any throw the best.
        advised = {one.choice for some in later for one in some.options[: max(len(rivals), 1)]}
        return Choice(option, stb.Board(RULES, boards[hint.seat]), option.value, advised)

    codes = set()
    for seed in range(15):
        game = versus.Game(kind(RULES), 3, seed=seed)
        while not game.is_over:
            hint = game.hint()
            scores = [hint.boards[seat].score for seat in hint.ended]
            stakes = (min(scores), "win", True) if len(scores) == 2 else ()
            for option in hint.options[1:]:
                sides = (choice(hint, one) for one in (hint.options[0], option))
                Audit(hint, *sides, reason := hint.why_not(option.choice), None, *stakes).run()
                codes.add(reason.code)
            game.step("random")
    assert codes > {"shut-next", "hard-tile"}


@pytest.mark.parametrize("kind", FORMS)
@pytest.mark.parametrize("rules", ODD_RULES[3::2], ids=repr)
def test_the_best_choice_is_hards_even_where_play_sticks(kind, rules):
    form = kind(rules)
    brute = BruteVersus(form.title, rules)
    for state in brute.states():
        for roll in [None, *(rolls[0][0] for rolls in brute.offers(state).values())]:
            if (hint := hint_for(form, state, roll)).options:
                assert chances_at(stb.Hard(), form, state, roll) == {as_int(hint.best): 1}
                audit(brute, hint, state)


@pytest.mark.parametrize("kind", [versus.Freeze, versus.Race])
def test_a_board_of_ones_own_has_the_reasons_of_a_turn_alone(kind):
    rules = stb.Rules(7)
    reason = versus.hint(kind(rules), roll=7).why_not([4, 2, 1])
    assert reason == stb.hint(rules.board(), 7).why_not([4, 2, 1])
    assert reason.code == "hard-tile"


def test_a_reopening_is_no_plain_move():
    hint = versus.hint(versus.Canoga(RULES), [RULES.board([1, 5]), RULES.board([1, 2, 3, 4])], 5)
    assert isinstance(hint, stb.Hint)
    assert hint.best == versus.Reopening(RULES, 0b10000) != stb.Move(RULES, 0b10000)
    assert hint.to_dict()["best"] == {"tiles": [5], "mask": 16, "reopens": True}
    assert str(hint).startswith("Reopen 5: 100.0% to win\nShut 5: ")
    assert hint.why_not([5]) == hint.reason
    assert hint.why_not(hint.best) is None
    assert hint.reason.text == "Reopening 5 leaves your rival no shut tile, which wins."
    assert (hint.reason.facts["best_reopens"], hint.reason.facts["other_reopens"]) == (True, False)
    # After the 5 is shut, a 1 shuts the last tile, and a 5 reopens the rival's.
    assert [one.survival_chance for one in hint.options] == [None, pytest.approx(2 / 6)]
    assert b"stb_core._" not in pickle.dumps(hint)
    assert pickle.loads(pickle.dumps(hint)).to_dict() == hint.to_dict()


def test_estimates_say_so_and_a_last_seat_plays_as_in_a_last_round():
    form, boards = versus.Freeze(RULES), [RULES.board(), RULES.board([4]), RULES.board([2, 3])]
    hint = versus.hint(versus.Race(RULES), boards, 5)
    assert all(one.win_chance.is_estimate for one in hint.options)
    assert str(hint).count("about") == len(hint.options) == 3
    assert hint.to_dict()["win_chance"]["is_estimate"]
    last = versus.hint(form, boards, 5, ended=[1, 2])
    alone = stb.hint(boards[0], 5, standings=stb.Standings((4, 5, 0), 2))
    assert [one.value for one in last.options] == pytest.approx([o.value for o in alone.options])
    assert [one.expected_score for one in last.options] == [o.expected_score for o in alone.options]
    assert "about" not in str(last)


def test_a_roll_with_no_move_has_only_a_win_chance():
    boards, form = [RULES.board([1]), RULES.board([2])], versus.Race(RULES)
    hint = versus.hint(form, boards, 5)
    assert (hint.options, hint.best, hint.reason) == ((), None, None)
    assert hint.win_chance == pytest.approx(5 / 11)
    assert str(hint) == "There is no move: 45.5% to win."


FULL = RULES.board()


@pytest.mark.parametrize(
    ("kind", "boards", "options", "error", "message"),
    [
        (versus.Race, FULL, {}, stb.BoardError, "give the rival's too"),
        (versus.Race, [FULL] * 5, {}, stb.GameError, "from 2 to 4, not 5"),
        (versus.Race, [FULL, stb.Rules().board()], {}, stb.BoardError, "is for Rules"),
        (versus.Race, [FULL, RULES.board([])], {}, stb.BoardError, "the game is over"),
        (versus.Race, [FULL, [1]], {}, stb.BoardError, "expected a Board"),
        (versus.Race, None, {"seat": 2}, stb.GameError, "seat"),
        (versus.Race, None, {"ended": [1]}, stb.GameError, "is for Freeze"),
        (versus.Race, None, {"roll": 13}, stb.RollError, "can't make 13"),
        (versus.Freeze, None, {"ended": [0]}, stb.GameError, "is the one to play"),
        (versus.Shared, [FULL, RULES.board([1])], {}, stb.BoardError, "one board"),
        (versus.Shared, [], {}, stb.BoardError, "one board"),
    ],
)
def test_bad_input_is_refused_with_its_cause(kind, boards, options, error, message):
    with pytest.raises(error, match=message):
        versus.hint(kind(RULES), boards, **options)
