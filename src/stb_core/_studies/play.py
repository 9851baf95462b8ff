"""A study being played."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .._base.checks import whole_number
from .._base.codes import refusal
from .._base.errors import SaveError, StudyError
from .._base.limits import MAX_SAFE_INTEGER
from .._base.public import public, shapes
from .._base.reprs import brief
from .._base.saves import fields, replay, seal, unseal
from .._rules import turn
from .._rules.board import Board, Move, Pick, Tiles, board_at, state_of
from .._rules.dice import Roll
from .._rules.table import table_of
from .reasoning.explanation import reason_for
from .searching.one_study import search
from .study import Study, check_study, study_from_record, study_record

_FORMAT, _VERSION = "stb-study-play", 3


@public
@dataclass(frozen=True)
class StudyHint:
    """A winning move or, where there is none, the way back to one.

    Attributes:
        move: The first winning move in canonical order; None if the position is already lost.
        take_back: How many moves to undo before a win is possible; None if the study can't be won
            at all.
        reason: Why the move wins, or why the position is lost, a sentence or two to a line. None
            where `explain_study` would refuse the position.
    """

    move: Move | None
    take_back: int | None
    reason: str | None = field(default=None, compare=False, repr=False)

    def to_dict(self) -> shapes.StudyHintDict:
        """The move, the moves to take back and the reason, ready for JSON."""
        move = self.move.to_dict() if self.move else None
        return {"move": move, "take_back": self.take_back, "reason": self.reason}

    def __str__(self) -> str:
        if self.move:
            return f"Shut {self.move}."
        if self.take_back is None:
            return "This study can't be won."
        moves = "move" if self.take_back == 1 else "moves"
        return f"This position is lost: take back {self.take_back} {moves}."

    def __repr__(self) -> str:
        return f"StudyHint(move={brief(self.move)}, take_back={self.take_back})"


class _StudyPosition(NamedTuple):
    """Where a move is awaited, or the study is over."""

    state: int
    rolls_used: int


@public
class StudyPlay:
    """One attempt at a study. A refused action changes nothing.

    Args:
        study: The study to play.
        hints: The most hints that may be asked for; by default, any number.

    Raises:
        StudyError: If `study` is not a Study, or `hints` is not a whole number from 0.
        LimitError: If `hints` is 2**53 or more.

    Example:
        >>> study = stb.Study(stb.Rules().board([1, 5, 7, 8]), [8, 7, 6])
        >>> play = stb.StudyPlay(study)
        >>> play.shut([1, 7]).tiles
        (1, 7)
        >>> print(play.hint())
        This position is lost: take back 1 move.
    """

    def __init__(self, study: Study, *, hints: int | None = None) -> None:
        self._study = check_study(study)
        if hints is not None:
            hints = whole_number(hints, "hints", StudyError, limit=MAX_SAFE_INTEGER)
        self._budget, self._hints_used = hints, 0
        self._played: tuple[Move, ...] = ()

    @classmethod
    def from_json(cls, text: str | bytes) -> StudyPlay:
        """Continue a saved attempt. Its moves are replayed and checked.

        Args:
            text: What `to_json` returned.

        Returns:
            The attempt as it stood, with its count of hints.

        Raises:
            SaveError: If the text is damaged, of another kind or from a later release.
        """

        def build(body: dict[str, Any]) -> StudyPlay:
            study, played, hints, used = fields(body, "study", "played", "hints", "hints_used")
            play = cls(study_from_record(study), hints=hints)
            most = MAX_SAFE_INTEGER if hints is None else hints
            play._hints_used = whole_number(used, "hints_used", SaveError, 0, most)
            replay(played, "played", "move", lambda mask: play.shut(Move(play.study.rules, mask)))
            return play

        return unseal(text, _FORMAT, _VERSION, build)

    def to_json(self) -> str:
        """The study and the attempt, for `from_json`.

        Returns:
            JSON text, with a format version and a checksum.
        """
        body = {
            "study": study_record(self._study),
            "played": [move.mask for move in self._played],
            "hints": self._budget,
            "hints_used": self._hints_used,
        }
        return seal(_FORMAT, self._study.rules.format_version, body)

    @property
    def study(self) -> Study:
        """The study being played."""
        return self._study

    @property
    def board(self) -> Board:
        """The tiles that are open now, and the lives."""
        return board_at(self._study.rules, self._positions()[-1].state)

    @property
    def played(self) -> tuple[Move, ...]:
        """The moves so far, one for each roll that was used and not `missed`."""
        return self._played

    @property
    def missed(self) -> tuple[int, ...]:
        """The places in `study.rolls` of those that had no move, and were used up by a life."""
        used = [position.rolls_used for position in self._positions()]
        return tuple(place for place in range(used[-1]) if place not in used)

    @property
    def rolls_left(self) -> tuple[Roll, ...]:
        """The rolls not yet used, the current one first. One that loses the study stays here."""
        return self._study.rolls[self._positions()[-1].rolls_used :]

    @property
    def current_roll(self) -> Roll | None:
        """The roll that awaits a move; None once the study is over."""
        return None if self.is_over else self.rolls_left[0]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The legal moves now."""
        rolls_left = self.rolls_left
        return self.board.moves(rolls_left[0]) if rolls_left else ()

    @property
    def is_won(self) -> bool:
        """Whether the box is shut."""
        return self.board.is_shut

    @property
    def is_lost(self) -> bool:
        """Whether tiles are open with no move to play. Only a hint tells of a loss to come."""
        return self.is_over and not self.is_won

    @property
    def is_over(self) -> bool:
        """Whether the study is won or lost."""
        return not self.moves

    @property
    def hints_used(self) -> int:
        """How many hints were given. Neither undo nor restart gives them back."""
        return self._hints_used

    @property
    def hints_left(self) -> int | None:
        """What is left of the budget; None if there is none."""
        return None if self._budget is None else self._budget - self._hints_used

    def pick(self, tiles: Tiles = ()) -> Pick:
        """What a tile picker needs to show for the current roll. See `Board.pick`.

        Args:
            tiles: The tiles picked so far.

        Returns:
            Which tiles can still be picked, and the move if the picked ones make one.

        Raises:
            StudyError: If the study is over.
            BoardError: If `tiles` is not a list of this box's tiles.
            MoveError: If one of them is already shut.
        """
        return self.board.pick(self._awaited_roll(), tiles)

    def shut(self, tiles: Tiles) -> Move:
        """Play a move for the current roll.

        Args:
            tiles: A Move, or tile numbers.

        Returns:
            The move that was played.

        Raises:
            StudyError: If the study is over.
            BoardError: If `tiles` is not a list of this box's tiles.
            MoveError: If the tiles are not a legal move for the roll.
        """
        move = self.board.move(tiles, self._awaited_roll())
        self._played += (move,)
        return move

    def undo(self) -> Move:
        """Take back the last move, and any lives spent since.

        Returns:
            The move that was taken back.

        Raises:
            StudyError: If no move has been played.
        """
        if not self._played:
            raise refusal(StudyError, "no-move-to-undo")
        move, self._played = self._played[-1], self._played[:-1]
        return move

    def restart(self) -> None:
        """Take back every move."""
        self._played = ()

    def hint(self) -> StudyHint:
        """Search the remaining rolls from the current position, and count the hint.

        Returns:
            A winning move, or how many moves to take back.

        Raises:
            StudyError: If the study is won, or no hints are left.
            LimitError: If the study has too many positions or winning lines.
        """
        if self.is_won:
            raise refusal(StudyError, "no-hint-needed")
        if self.hints_left == 0:
            raise refusal(StudyError, "no-hints-left", budget=self._budget)
        move, take_back = self._advice()
        reason = reason_for(Study(self.board, self.rolls_left), move)
        self._hints_used += 1
        return StudyHint(move, take_back, reason)

    def _advice(self) -> tuple[Move | None, int | None]:
        rules, rolls = self._study.rules, self._study.rolls
        for take_back, (state, rolls_used) in enumerate(reversed(self._positions())):
            found = search(table_of(rules), state, rolls[rolls_used:])
            if found.solutions:
                move = Move._unchecked(rules, found.best_steps(state, 0)[0].move)
                return None if take_back else move, take_back
        return None, None

    def _positions(self) -> list[_StudyPosition]:
        """The position before each move, and then the present one."""
        table, rolls = table_of(self._study.rules), self._study.rolls

        def past_misses(state: int, used: int) -> _StudyPosition:
            for roll in rolls[used:]:
                after = turn.after_miss(table, state, roll)
                if after is None or turn.moves(table, state, roll):
                    break
                state, used = after, used + 1
            return _StudyPosition(state, used)

        positions = [past_misses(state_of(self._study.board), 0)]
        for move in self._played:
            state, used = positions[-1]
            after = turn.after_move(table, state, rolls[used], move.mask)
            positions.append(past_misses(after, used + 1))
        return positions

    def _awaited_roll(self) -> Roll:
        if self.is_over:
            raise refusal(StudyError, "study-won" if self.is_won else "study-lost")
        return self.rolls_left[0]

    def __repr__(self) -> str:
        state = "won" if self.is_won else f"{'lost, ' * self.is_lost}open {self.board}"
        return f"<StudyPlay of {self._study.rules!r}: {state}; rolls left {self.rolls_left}>"
