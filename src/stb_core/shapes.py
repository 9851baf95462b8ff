"""The JSON of every result: what each `to_dict` returns, and what the engine answers.

This is the only statement of these shapes. `tools/engine_schema.py` makes the engine's schema of
it, with these docstrings as its descriptions. The library never needs this module to run.
"""

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

RulesDict: TypeAlias = dict[str, Any]
"""The settings, as `Rules` takes them."""
FractionText: TypeAlias = str
"""Such as "3/4"."""
Digits: TypeAlias = str
"""The digits of a whole number, which JavaScript would round past 2^53."""
Roll: TypeAlias = list[int] | int
"""The faces, or their total."""


# Figures, boards and moves


class FigureDict(TypedDict):
    """A number and, where it is exact, its fraction."""

    float: float
    fraction: FractionText | None


class WinChanceDict(TypedDict):
    float: float
    is_estimate: bool


class ScoreDict(TypedDict):
    score: int
    score_text: Digits


class OpenTilesDict(TypedDict):
    """A board without its rules. It has `lives` only if they do."""

    open: list[int]
    mask: int
    lives: NotRequired[int]


class BoardDict(OpenTilesDict):
    rules: RulesDict


class PositionDict(BoardDict, ScoreDict):
    """A board in play, and any roll that awaits its move."""

    dice_options: list[int]
    roll: Roll | None


class MoveDict(TypedDict):
    tiles: list[int]
    mask: int
    reopens: NotRequired[Literal[True]]


class DiceDict(TypedDict):
    dice: int


Choice: TypeAlias = MoveDict | DiceDict
"""A move, or a number of dice."""


class PickDict(TypedDict):
    is_legal: bool
    remaining: int
    move: MoveDict | None
    completions: list[MoveDict]
    next_tiles: list[int]
    next_labels: list[str]
    equation: str
    reason: str | None
    code: str | None
    facts: dict[str, Any]


# Hints


class ReasonDict(TypedDict):
    """A sentence, with its code and facts. The manual lists each code."""

    code: str
    facts: dict[str, Any]
    text: str


class OptionFiguresDict(TypedDict):
    value: FigureDict
    expected_score: FigureDict
    shut_chance: FigureDict
    win_chance: WinChanceDict | None
    survival_chance: FigureDict | None


class MoveOptionDict(MoveDict, OptionFiguresDict):
    pass


class DiceOptionDict(DiceDict, OptionFiguresDict):
    pass


class HintWithLivesDict(TypedDict, total=False):
    rolls_again: bool


class HintDict(BoardDict, ScoreDict, HintWithLivesDict):
    roll: Roll | None
    goal: str
    best: Choice | None
    reason: ReasonDict | None
    note: ReasonDict | None
    options: list[MoveOptionDict | DiceOptionDict]


# The odds of a turn


class UpToDict(TypedDict, total=False):
    up_to: ScoreDict


class ScoreChanceDict(ScoreDict, FigureDict, UpToDict):
    """The chance of a score or, where they are too many, of all from it `up_to` another."""


class TileChanceDict(FigureDict):
    tile: str


class BoardChanceDict(OpenTilesDict, FigureDict):
    pass


class OddsDict(TypedDict):
    mean: FigureDict
    shut: FigureDict
    scores: list[ScoreChanceDict]
    deviation: float


class RollsChanceDict(FigureDict):
    rolls: int


class TurnStatisticsDict(TypedDict):
    mean_rolls: FigureDict
    left_open: list[TileChanceDict]
    reached: list[BoardChanceDict]
    ended: list[BoardChanceDict]
    rolls: list[RollsChanceDict]
    rolls_to_shut: list[RollsChanceDict]
    more_rolls: FigureDict


class SimulationDict(TypedDict):
    turns: int
    seed: int
    mean: float
    standard_error: float
    shut: float


class PlayedDict(TypedDict):
    """Whose play some figures are for: the best for a goal, or a policy's."""

    goal: str | None
    policy: NotRequired[str]


class PlayedFigureDict(PlayedDict, FigureDict):
    pass


class PlayedScoresDict(PlayedDict):
    scores: list[ScoreChanceDict]
    deviation: float


class PlayedStatisticsDict(PlayedDict, TurnStatisticsDict):
    pass


class OddsOnRequestDict(TypedDict, total=False):
    at_most: PlayedFigureDict
    details: PlayedStatisticsDict


class OddsReportDict(BoardDict, OddsOnRequestDict):
    exact: bool
    shut: PlayedFigureDict
    score: PlayedFigureDict
    distribution: PlayedScoresDict


# Analyses


class RulesOddsDict(TypedDict):
    rules: RulesDict
    shut_chance: float
    shut_chance_fraction: FractionText | None
    expected_score: float
    expected_score_fraction: FractionText | None
    first_seat_chance: float | None
    first_seat_chance_fraction: FractionText | None
    mean_rolls: float | None
    mean_rolls_fraction: FractionText | None
    score_deviation: float | None
    skill_edge: float | None
    skill_edge_fraction: FractionText | None


class MistakeDict(OpenTilesDict):
    roll: Roll | None
    played: Choice
    best: Choice
    cost: FigureDict
    chance: FigureDict
    loss: FigureDict


class MistakesDict(BoardDict):
    policy: str
    goal: str
    exact: bool
    best_value: FigureDict
    loss: FigureDict
    count: int
    mistakes: list[MistakeDict]


class CheatSheetDict(TypedDict):
    rules: RulesDict
    goal: str
    exact: bool
    base_rule: str
    dice_rule: str
    exceptions: list[str]
    value: FigureDict
    best_value: FigureDict
    loss: FigureDict
    loss_by_lines: list[float]


# Matches


class MatchSeatDict(TypedDict):
    policy: str
    starting_total: int
    share: float
    share_fraction: FractionText | None
    standard_error: float


class MatchOddsDict(TypedDict):
    rules: RulesDict
    rounds: int | None
    elimination: int | None
    until: int | None
    first_to: int | None
    is_simulated: bool
    games: int
    seats: list[MatchSeatDict]
    tie_chance: float
    tie_chance_fraction: FractionText | None
    note: str | None


class StakesSeatDict(TypedDict):
    starting_total: int
    gain: float
    gain_fraction: FractionText | None


class StakesDict(TypedDict):
    rules: RulesDict
    shut_pays: float
    seats: list[StakesSeatDict]


# Games, reviews and ratings


class ActionDict(TypedDict):
    """A roll; or, if it has a move, the move played for that roll; or giving up."""

    round: int
    seat: int
    roll: list[int]
    move: MoveDict | None
    is_entered: bool
    ends_turn: bool
    gives_up: bool
    earns_life: bool
    spends_life: bool
    text: str


class SeatDict(TypedDict):
    name: str
    total: int
    total_text: Digits
    place: int


class GameSeatDict(SeatDict):
    rounds_won: int
    is_out: bool
    hints_used: int
    starting_total: int


class PlayingDict(PositionDict):
    """What every kind of game shows of the seat to play."""

    moves: list[MoveDict]
    seat: int
    is_over: bool


class GameDict(PlayingDict):
    round: int
    seats: list[GameSeatDict]


class LuckDict(OpenTilesDict):
    kind: Literal["roll"]
    roll: Roll
    luck: float
    win_luck: float | None


class DecisionDict(OpenTilesDict):
    kind: Literal["decision"]
    roll: Roll | None
    played: Choice | None
    best: Choice
    best_for_score: Choice
    cost: float
    win_cost: float | None
    is_forced: bool
    reason: ReasonDict | None


class TurnReviewDict(TypedDict):
    round: int
    seat: int
    score: int | None
    score_text: Digits | None
    expected_score: float
    luck: float
    cost: float
    win_chance: float | None
    is_estimate: bool | None
    win_luck: float | None
    win_cost: float | None
    steps: list[LuckDict | DecisionDict]


class ReviewSeatDict(SeatDict):
    luck: float
    cost: float


class ReviewDict(TypedDict):
    rules: RulesDict
    is_over: bool
    note: ReasonDict | None
    seats: list[ReviewSeatDict]
    turns: list[TurnReviewDict]


class SlipDict(OpenTilesDict):
    game: int
    round: int
    roll: Roll | None
    played: Choice | None
    best: Choice
    cost: float
    reason: ReasonDict


class RatingDict(TypedDict):
    level: float
    standard_error: float
    turns: int
    costliest: list[SlipDict]


# Studies


class StudyDict(BoardDict):
    number: int | None
    id: str | None
    title: str | None
    lesson: str | None
    rolls: list[Roll]
    pack: str | None


class DifficultyDict(TypedDict):
    solutions: int
    choices: int
    random_chance: float
    high_tile_fails: bool
    trap_depth: int
    splits: int | None
    trials: int | None
    level: int | None


class StudySolutionDict(StudyDict):
    solvable: bool
    solutions: int
    best_score: int
    best_score_text: Digits
    moves: list[MoveDict]
    difficulty: DifficultyDict


class StudyStepDict(TypedDict):
    kind: str
    text: str
    roll: Roll | None
    tiles: list[int]
    steps: list[StudyStepDict]


class StudyExplanationDict(StudyDict):
    steps: list[StudyStepDict]
    moves: list[MoveDict]


class StudyHintDict(TypedDict):
    move: MoveDict | None
    take_back: int | None
    reason: str | None


class StudyBatchDict(TypedDict):
    solvable: list[bool]
    solutions: list[int]
    best_score: list[int]
    best_score_text: list[Digits]


class ForesightDict(TypedDict):
    with_foresight: FigureDict
    without_foresight: FigureDict


# Head to head


class VersusSolutionDict(TypedDict):
    form: str
    rules: RulesDict
    shares: list[float]
    error_bound: float


class VersusHintDict(HintDict):
    form: str
    boards: list[OpenTilesDict]
    seat: int
    ended: list[int]
    win_chance: WinChanceDict


class VersusSeatDict(OpenTilesDict, ScoreDict):
    name: str
    place: int
    has_ended: bool
    points: int | None
    hints_used: int


class VersusGameDict(PlayingDict):
    form: str
    seats: list[VersusSeatDict]


# What only the engine answers


class AboutDict(TypedDict):
    version: str
    protocol: int
    methods: list[str]
    presets: list[str]
    policies: list[str]


class TileDict(TypedDict):
    number: int
    label: str


class DescriptionDict(TypedDict):
    rules: RulesDict
    description: str
    tiles: list[TileDict]


class LegalMovesDict(PositionDict):
    moves: list[MoveDict] | None


class LevelDict(TypedDict):
    level: float


class CpuDict(LevelDict):
    policy: str


class GeneratedStudyDict(StudyDict):
    level: int | None
    seed: int
    trials: int | None


class StudyPlayDict(PositionDict):
    moves: list[MoveDict]
    rolls_left: list[Roll]
    is_won: bool
    is_lost: bool


class VersusOddsDict(MatchOddsDict):
    form: str


class EventsDict(TypedDict):
    events: list[ActionDict]


class UndoneDict(TypedDict):
    undone: ActionDict


class HintedDict(TypedDict):
    hint: HintDict


class VersusHintedDict(TypedDict):
    hint: VersusHintDict


class SavedGameDict(GameDict):
    """A game with its save, which holds the seed and so must be kept from the players."""

    save: str


class SavedVersusDict(VersusGameDict):
    """A game with its save, which holds the seed and so must be kept from the players."""

    save: str


class PlayedGameDict(SavedGameDict):
    """A game after some actions, with one outcome for each."""

    outcomes: list[EventsDict | UndoneDict | HintedDict]


class PlayedVersusDict(SavedVersusDict):
    """A game after some actions, with one outcome for each."""

    outcomes: list[EventsDict | UndoneDict | VersusHintedDict]
