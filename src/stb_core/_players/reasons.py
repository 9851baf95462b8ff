"""A reason for a choice: its code, its facts, and the English made from those alone.

`explaining.py` chooses which reason to give.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from .._base.checks import listing
from .._base.public import public, shapes
from .._base.wording import dice_text
from .._rules.board import Move

# Words in [] depend on when a sentence is said: in a hint, in a review where the other choice was
# played, and, if that differs, in a review where the best one was.
_NEXT_ROLL = "[next roll|on the roll after]"
_BEATS = "{doing} [beats|was better than] {other}: "
_ODDS = "[is|would have been|was] {odds} instead of {other_odds}."
_NEED = "You [need|needed] {target_text} or less{purpose}, "
_LEAVES = "{doing} [leaves|would have left|left] "
_UNLIKE = ", but {other_doing} [doesn't|didn't|wouldn't have]."
_SCORES_LESS = "but {doing} [scores|would have scored|stood to score] less on average than {other}."
SENTENCES = {
    "only-choice": "{doing} [is|was] your only choice.",
    "shuts-box": "{doing} [shuts|would have shut|shut] the box.",
    "close": "{doing} [is|was] about as good as {other_doing}.",
    "tie-break": "Both [are|were] as good for {aim}, " + _SCORES_LESS,
    "no-chance": "Neither [leaves|left] you a chance of {aim}, " + _SCORES_LESS,
    "not-best": "{doing} was suggested, but {other_doing} [is|was] better for {aim}.",
    "reaches-target": _NEED + "and {doing} [gets|would have got|got] you there" + _UNLIKE,
    "last-chance": _LEAVES + "you a chance of {aim}" + _UNLIKE,
    "fewer-points": "{doing} [brings|would have brought|brought] your score down to {score_text}, "
    "but {other_doing} only to {other_score_text}.",
    "shut-next": _BEATS + f"your chance to shut the box {_NEXT_ROLL} {_ODDS}",
    "target-next": _NEED + "and {doing} [is|was] more likely than {other} to get you there "
    f"{_NEXT_ROLL}.",
    "play-safe": _NEED + "so [play safe|safety came first]: {doing} [gets|stood to get] stuck "
    f"{_NEXT_ROLL} less often than {{other}}.",
    "covers-rolls": _LEAVES + "a move for a roll of {rolls}" + _UNLIKE,
    "one-die": "{doing} [lets|would have let|let] you throw one die next, so it [is|was] safer "
    "than {other_doing}.",
    "safer": f"{{doing}} [is|was] safer than {{other}}: your chance of a move {_NEXT_ROLL} {_ODDS}",
    "target": _NEED + "and {doing} [gives|would have given|gave] you a better chance than {other}.",
    "bold": "[Go|It was right to go] for the whole box: {doing} [makes|would have made|made] that "
    "more likely than {other}.",
    "hard-tile": "The {tile} [is|was] harder to shut than the {kept}, so "
    "[get rid of it now|it was the one to get rid of].",
    "bigger-moves": "On average, {doing} [lets|would have let|let] you shut a bigger total than "
    "{other}.",
    "long-run": "In the long run, {doing} [is|was] better than {other} for {aim}.",
    "gave-up-move": "Giving up left your score at {other_score_text}, but {doing} would have "
    "brought it down to {score_text}.",
    "gave-up-roll": "Giving up left your score at {other_score_text}, but {doing} would have given "
    "you a chance of {odds} of a move.",
}
VERSUS_SENTENCES = {
    "reopens-last": _LEAVES + "your rival no shut tile, which [wins|would have won|won].",
    "win-next": _BEATS + f"your chance to win {_NEXT_ROLL} {_ODDS}",
    "sets-back": "{doing} [sets|would have set|set] your rival back to an open total of {total} "
    "instead of {other_total}.",
    "gets-ahead": "{doing} [brings|would have brought|brought] your open total down to {total}, "
    "but {other_doing} [leaves|left|would have left] {other_total}.",
    "rare-chance": "Fewer rolls [can|could] {verb} the {tile} than [can|could] {other_verb} the "
    "{kept}, so [take this chance|that was the chance to take].",
    "nearer-win": _LEAVES + "you nearer a win than {other}: the tiles for your shorter way to it "
    "[add|would have added|added] up to {total} instead of {other_total}.",
    "denies-move": _BEATS + "your rival's chance of a move " + _ODDS,
    "outlasts": "With the best play, {doing} [is|was] less likely than {other} to lose the game by "
    "your [next|following] roll.",
}
"""Those that only head-to-head play has."""
NOTES = {
    "box-too-large": "There are no win chances, because the box is too large for them.",
    "review-too-long": "Win chances are left out, because they would take minutes for so long a "
    "game. So each choice is judged by the score alone.",
}
"""What a hint or a review says when a limit has changed it."""
_AIMS = {
    "score": "a low score",
    "shut": "shutting the box",
    "at-most": "scoring {target_text} or less",
    "maximize": "your goal",
    "win": "winning",
    "tie": "a tie",
    "level": "beating a typical score",
}
_PURPOSES = {
    "win": " to win",
    "round": " to win the round",
    "lead": " to beat those who [have|had] played",
    "tie": " for at least a tie",
}
_DOING = {"shut": "shutting", "reopen": "reopening", "throw": "throwing"}
_TENSES = re.compile(r"\[(.*?)\]")


@public
@dataclass(frozen=True)
class Reason:
    """Why one choice beats another or, as a `note`, what a limit changed in a result.

    Attributes:
        code: The kind of reason, such as "hard-tile". docs/reasons.md lists them all.
        facts: All that the sentence is made from, as plain JSON data. `best` and `other` are the
            two choices: a move's labels, highest first, or a number of dice.
        text: One short sentence in English.

    Example:
        >>> import stb_core as stb
        >>> reason = stb.hint(stb.Rules().board(), roll=9).reason
        >>> reason.code, reason.facts["tile"]
        ('hard-tile', '9')
    """

    code: str
    facts: dict[str, Any] = field(hash=False)
    text: str

    def to_dict(self) -> shapes.ReasonDict:
        """The reason, ready for JSON."""
        return {"code": self.code, "facts": dict(self.facts), "text": self.text}

    def __str__(self) -> str:
        return self.text


def worded(code: str, best: Move | int, other: Move | int | None, **facts: Any) -> Reason:
    """A hint's reason."""
    facts = {"best": _named(best), "other": None if other is None else _named(other), **facts}
    reopens = [getattr(one, "_verb", None) == "reopen" for one in (best, other)]
    if any(reopens):
        facts |= {"best_reopens": reopens[0], "other_reopens": reopens[1]}
    return Reason(code, facts, _sentence(code, facts))


def in_hindsight(reason: Reason, was_best_played: bool = False) -> Reason:
    """A hint's reason as it is told once one of its two choices has been played."""
    facts = reason.facts | {"played": "best" if was_best_played else "other"}
    return Reason(reason.code, facts, _sentence(reason.code, facts))


def noted(code: str) -> Reason:
    return Reason(code, {}, NOTES[code])


def _named(choice: Move | int) -> list[str] | int:
    return str(choice).split("+") if isinstance(choice, Move) else choice


def _sentence(code: str, facts: dict[str, Any]) -> str:
    (verb, first), (other_verb, second) = (_done(facts, name) for name in ("best", "other"))
    doing, other_doing = f"{_DOING[verb]} {first}", f"{_DOING[other_verb]} {second}"
    outcome = facts.get("outcome", "")
    words = facts | {
        **{"verb": verb, "other_verb": other_verb, "doing": doing, "other_doing": other_doing},
        "other": second if verb == other_verb else other_doing,
        "aim": _AIMS["tie" if outcome == "tie" else facts.get("goal", "score")].format_map(facts),
        "purpose": _PURPOSES.get(outcome, ""),
        **{name: listing(facts.get(name, ())) for name in ("rolls", "kept")},
        **{name: " in ".join(map(str, facts.get(name, ()))) for name in ("odds", "other_odds")},
    }
    tense = (None, "other", "best").index(facts.get("played"))
    text = (SENTENCES.get(code) or VERSUS_SENTENCES[code]).format_map(words)
    text = _TENSES.sub(lambda forms: forms[1].split("|")[: tense + 1][-1], text)
    return text[0].upper() + text[1:]


def _done(facts: dict[str, Any], name: str) -> tuple[str, str]:
    """The verb for one of the two choices, and its tiles or dice."""
    if isinstance(choice := facts[name], list):
        return "reopen" if facts.get(f"{name}_reopens") else "shut", "+".join(choice)
    return "throw", dice_text(choice)
