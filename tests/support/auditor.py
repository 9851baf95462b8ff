"""Checks a reason as a player would: against the board in view, and against the next hint.

There is one check for each code. Each counts on the brute force, and shares no code with reasons.
"""

import json
import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from brute_force import BruteForce

import stb_core as stb


class Box(BruteForce):
    def __init__(self, rules):
        super().__init__(rules)
        self.share, self.labels = cache(self.share), cache(self.labels)
        self.chance, self.weighted = cache(self.chance), cache(self.weighted)

    def weighted(self, dice):
        return Counter(tuple(sorted(roll)) for roll in self.rolls(dice)).items()

    def labels(self, mask):
        return Counter(stb.Move(self.rules, mask).labels if mask else ())

    def share(self, mask, dice, figure, *details):
        """The mean, over the rolls, of the most that a figure is for one of their moves."""
        total = sum(
            ways * max((figure(self, mask, move, *details) for move in moves), default=0)
            for roll, ways in self.weighted(dice)
            if (moves := self.moves(mask, roll))
        )
        return Fraction(total, len(self.rolls(dice)))

    def moving_tile(self, mask, dice, label):
        return self.share(mask, dice, _has, label)

    def chance(self, target):
        return stb.solve(self.rules, stb.AtMost(target))


box_of = cache(Box)


def _any(box, mask, move):
    return 1


def _reaches(box, mask, move, target):
    return box.score(mask ^ move) <= target


def _has(box, mask, move, label):
    return label in box.labels(move)


def _total(box, mask, move):
    return sum(box.tiles(move))


@dataclass
class Choice:
    """An option, and what a player sees after it."""

    option: stb.Option
    board: stb.Board
    worth: float
    advised: set
    """Every number of dice that the next hint may advise."""

    def __post_init__(self):
        self.box, self.mask = box_of(self.board.rules), self.board.mask
        self.score = self.box.score(self.mask)

    @property
    def dice(self):
        (dice,) = self.advised
        return dice

    def moving(self):
        return self.box.share(self.mask, self.dice, _any)

    def reaching(self, target):
        return self.box.share(self.mask, self.dice, _reaches, target)

    def losing(self):
        """The chance that the next roll costs the turn or a life."""
        rolls = self.box.rolls(self.dice)
        free = sum(self.box.is_free_miss(self.mask, roll) for roll in rolls)
        return 1 - self.moving() - Fraction(free, len(rolls))

    def totals(self):
        rolls = self.box.weighted(self.dice)
        return {sum(roll) for roll, _ in rolls if self.box.moves(self.mask, roll)}

    def chance(self, target):
        if target < 0:
            return 0
        solution, choice = self.box.chance(target), self.option.choice
        if isinstance(choice, int):
            return solution.dice_values(self.board)[choice]
        return solution.value(self.board)


@dataclass
class Audit:
    hint: stb.Hint
    best: Choice
    other: Choice
    reason: stb.Reason
    worth_of_ending: object
    """Gives what ending on a score is worth; None where that isn't known."""
    tie: int | None = None
    """The score that is level with the leader, where a round decides something."""
    outcome: str | None = None
    """What a lower score does."""
    shut_wins: bool = False
    is_last: bool = True
    """Whether that round is the game's last."""

    def run(self):
        best, other, code = self.best, self.other, self.reason.code
        self.facts, self.text, self.box = self.reason.facts, self.reason.text, best.box
        self.gap = best.worth - other.worth
        self.saved = other.option.expected_score - best.option.expected_score
        assert json.loads(json.dumps(self.facts)) == self.facts
        assert re.fullmatch(r"[A-Z][^.{}[\]|]+\.", self.text)
        for side, named in ((best, self.facts["best"]), (other, self.facts["other"])):
            choice = side.option.choice
            assert choice == named if isinstance(choice, int) else named == str(choice).split("+")
        assert self.gap > 0 or code in _WITHOUT_A_GAP
        if "goal" in self.facts:
            self._check_goal()
        if "You need" in self.text:
            self._check_need()
        getattr(self, code.replace("-", "_"))()

    @property
    def winning_score(self):
        return max(self.tie - 1, 0) if self.shut_wins else self.tie - 1

    def _check_goal(self):
        goal = self.hint.goal
        name = {stb.AtMost: "at-most", stb.Maximize: "maximize"}.get(type(goal), goal)
        assert self.facts["goal"] == name
        assert name != "at-most" or self.facts["target"] == goal.target
        if not self.is_last or not self.outcome:
            assert "a tie" not in self.text
        elif self.best.worth:
            can_win = self.best.chance(self.winning_score) > 0
            assert ("a tie" if can_win else "winning") not in self.text

    def _check_need(self):
        said, purpose = re.match(r"You need (\d+) or less(.*?), ", self.text).groups()
        assert int(said) == self.facts["target"] < self.other.score
        assert self.best.chance(int(said)) > 0
        if self.hint.goal != "win":
            assert (int(said), purpose) == (self.hint.goal.target, "")
        elif purpose == " for at least a tie":
            assert int(said) == self.tie
        else:
            assert (int(said), purpose) == (self.winning_score, _PURPOSES[self.outcome])

    def odds(self, *chances, dice=None):
        """Check that the facts and the text give these chances, in rolls of the dice thrown."""
        facts, sides = self.facts, (self.best, self.other)
        for name, chance, side in zip(("", "other_"), chances, sides, strict=True):
            ways, out_of = facts[f"{name}odds"]
            assert out_of == len(self.box.rolls(dice or side.dice))
            assert (
                Fraction(ways, out_of) == Fraction(facts[f"{name}ways"], facts["out_of"]) == chance
            )
        said = [list(map(int, odds)) for odds in re.findall(r"(\d+) in (\d+)", self.text)]
        assert said in ([], [facts["odds"], facts["other_odds"]])
        return chances[0] - chances[1]

    def shuts_box(self):
        assert not self.best.mask

    def close(self):
        stake = min(self.best.worth, 1 - self.other.worth)
        if self.worth_of_ending:
            top, stuck = map(self.worth_of_ending, (0, self.best.score))
            stake = min(abs(top - self.other.worth), abs(self.best.worth - stuck))
        assert abs(self.gap) <= stake / 100 + 1e-9

    def tie_break(self):
        assert abs(self.gap) < 1e-9 < self.saved
        assert self.best.worth or isinstance(self.hint.goal, stb.Maximize)

    def no_chance(self):
        assert self.best.worth == self.other.worth == 0 < self.saved

    def reaches_target(self):
        assert self.best.score <= self.facts["target"]

    def last_chance(self):
        target = self.facts.get("target", 0)
        assert self.best.chance(target) > 0 == self.other.chance(target)

    def fewer_points(self):
        assert (
            self.facts["score"] == self.best.score < self.other.score == self.facts["other_score"]
        )

    def shut_next(self):
        assert self.odds(self.best.reaching(0), self.other.reaching(0)) > 0

    def target_next(self):
        target = self.facts["target"]
        assert self.odds(self.best.reaching(target), self.other.reaching(target)) > 0

    def safer(self):
        assert self.odds(self.best.moving(), self.other.moving()) > 0
        assert self.best.losing() < self.other.losing()

    def play_safe(self):
        self.safer()
        assert not self.best.board.lives
        assert self.saved < 0

    def one_die(self):
        self.safer()
        assert self.best.dice == 1
        assert 1 not in self.box.dice_options(self.other.mask)

    def covers_rolls(self):
        assert self.best.dice == self.other.dice == self.facts["dice"]
        assert self.best.totals() > self.other.totals()
        assert self.facts["rolls"] == sorted(self.best.totals() - self.other.totals())
        assert self.best.moving() > self.other.moving()

    def target(self):
        assert self.best.chance(self.facts["target"]) > self.other.chance(self.facts["target"])
        assert self.saved < 0

    def bold(self):
        assert self.best.chance(0) > self.other.chance(0)
        assert self.saved < 0

    def hard_tile(self):
        box, in_view, tile, kept = self.box, self.hint.board.mask, *map(self.facts.get, _TILES)
        left, other_left = box.labels(self.best.mask), box.labels(self.other.mask)
        assert tile in other_left - left
        assert sorted(kept) == sorted(left - other_left)
        for dice in reversed(box.dice_options(in_view)):
            its, *theirs = (box.moving_tile(in_view, dice, label) for label in (tile, *kept))
            assert its < min(theirs)
        self.odds(its, min(theirs), dice=dice)

    def bigger_moves(self):
        means = [self.box.share(one.mask, one.dice, _total) for one in (self.best, self.other)]
        told = [Fraction(self.facts[name], self.facts["out_of"]) for name in _TOTALS]
        assert told == means
        assert means[0] > means[1]

    def long_run(self):
        assert self.gap > 0


_WITHOUT_A_GAP = ("shuts-box", "close", "tie-break", "no-chance", "reopens-last")
_PURPOSES = {
    "win": " to win",
    "round": " to win the round",
    "lead": " to beat those who have played",
}
_TILES, _TOTALS = ("tile", "kept"), ("total", "other_total")


class Question:
    """One way to ask for hints: alone, in a last round, or under `FirstTo`.

    In a last round, a rival that is still to play is Easy.
    """

    def __init__(self, rules, **asked):
        self.rules, self.box, self.asked = rules, box_of(rules), asked
        self.hint, self.worth_of_ending = cache(self.hint), cache(self.worth_of_ending)
        self.standings, self.stakes = asked.get("standings"), ()
        if not (standings := self.standings):
            return
        seat, totals, is_last = standings.seat, standings.totals, not standings.ending
        self.later = range(seat + 1, len(totals))
        if is_last:
            asked["rivals"] = dict.fromkeys(self.later, stb.Easy())
        else:
            self.worth_of_ending = None
        if seat:
            outcome = "lead" if self.later else "win" if is_last else "round"
            self.stakes = min(totals[:seat]) - totals[seat], outcome, rules.instant_win, is_last

    def hint(self, board, roll):
        return stb.hint(board, roll, **self.asked)

    def worth_of_ending(self, score):
        goal = self.asked.get("goal", "score")
        if isinstance(goal, stb.Maximize):
            return goal.utility(score)
        if not self.standings:
            return -score if goal == "score" else score <= getattr(goal, "target", 0)
        if self.rules.instant_win and not score:
            return 1
        seat, totals = self.standings.seat, self.standings.totals
        mine, endings = totals[seat] + score, {totals[:seat]: 1}
        for later in self.later:  # At most one.
            scores = stb.evaluate(self.rules, stb.Easy()).distribution.items()
            endings = {
                (*totals[:seat], totals[later] + its): chance
                for its, chance in scores
                if its or not self.rules.instant_win
            }
        return sum(
            chance / (1 + theirs.count(mine))
            for theirs, chance in endings.items()
            if mine <= min(theirs)
        )

    def choice(self, hint, option):
        board, advised = hint.board, {option.choice}
        if hint.roll is not None:
            faces = hint.roll if isinstance(hint.roll, tuple) else ()
            lives = self.box.lives_after(board.lives, faces)
            board = stb.Board(self.rules, board.mask ^ option.choice.mask, lives)
            advised = {self.hint(board, None).best}
        return Choice(
            option, board, -option.value if hint.goal == "score" else option.value, advised
        )

    def audit(self, board, roll):
        """Check every reason of one position, and give them, the runner-up's first."""
        hint, reasons = self.hint(board, roll), []
        best = hint.options[1:] and self.choice(hint, hint.options[0])
        for option in hint.options[1:]:
            reasons.append(hint.why_not(option.choice))
            sides = best, self.choice(hint, option)
            Audit(hint, *sides, reasons[-1], self.worth_of_ending, *self.stakes).run()
        return reasons
