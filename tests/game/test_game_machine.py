"""Any sequence of actions, good and bad, checked against a plain model."""

import pytest
from brute_force import BruteForce
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from random_rules import small_rules

import stb_core as stb

LENGTHS = [{}, {"rounds": 3}, {"ending": stb.Elimination(15)}, {"ending": stb.UntilTotal(15)}]


def view(game):
    names = "board", "current_roll", "seat", "round", "totals", "places", "is_over", "turns"
    return [getattr(game, name) for name in names]


class GameMachine(RuleBasedStateMachine):
    @initialize(
        rules=small_rules(5, instant_win=True),
        players=st.integers(1, 3),
        length=st.sampled_from(LENGTHS),
        seed=st.integers(0, 2**53 - 1),
    )
    def start(self, rules, players, length, seed):
        self.game, self.brute = stb.Game(rules, players, seed=seed, **length), BruteForce(rules)
        self.views, self.seeded = [view(self.game)], {}

    @precondition(lambda self: not self.game.is_over)
    @rule(data=st.data(), is_entered=st.booleans())
    def act(self, data, is_entered):
        game, mask = self.game, self.game.board.mask
        totals, seat = list(game.totals), game.seat
        if game.current_roll:
            move = data.draw(st.sampled_from(self.brute.moves(mask, game.current_roll)))
            game.shut(stb.Move(game.rules, move).labels)
            mask ^= move
            is_over = mask == 0
        else:
            dice = data.draw(st.sampled_from(self.brute.dice_options(mask)))
            if is_entered:
                roll = game.enter_roll(data.draw(st.sampled_from(self.brute.rolls(dice))))
            else:
                place = (
                    game.round,
                    seat,
                    sum(a.round == game.round and a.seat == seat for a in game.actions),
                )
                roll = game.roll(dice)
                assert roll[0] == self.seeded.setdefault(place, roll[0])
            is_over = not self.brute.moves(mask, roll)
        totals[seat] += self.brute.score(mask) * is_over
        assert (game.totals, game.actions[-1].ends_turn) == (tuple(totals), is_over)
        assert game.board.mask == (self.brute.full if is_over and not game.is_over else mask)
        self.views.append(view(game))

    @precondition(lambda self: not self.game.is_over)
    @rule()
    def give_up(self):
        game = self.game
        totals = list(game.totals)
        totals[game.seat] += self.brute.score(game.board.mask)
        assert game.give_up().ends_turn
        assert (game.totals, game.current_roll) == (tuple(totals), None)
        self.views.append(view(game))

    @rule(tiles=st.lists(st.integers(0, 14), max_size=3))
    def act_badly(self, tiles):
        game = self.game
        attempts = [lambda: game.roll(5), lambda: game.enter_roll((0, 99))]
        if game.current_roll or game.is_over:
            attempts.append(game.roll)
        if all(sorted(tiles) != list(move.tiles) for move in game.moves):
            attempts.append(lambda: game.shut(tiles))
        for attempt in attempts:
            with pytest.raises(stb.StbError):
                attempt()

    @precondition(lambda self: len(self.views) > 1)
    @rule()
    def undo(self):
        self.game.undo()
        self.views.pop()

    @rule()
    def save_and_load(self):
        self.game = stb.Game.from_json(self.game.to_json())

    @invariant()
    def stands_where_the_last_good_action_left_it(self):
        assert view(self.game) == self.views[-1]


TestGameMachine = pytest.mark.slow(GameMachine.TestCase)
TestGameMachine.settings = settings(max_examples=40, stateful_step_count=50)
