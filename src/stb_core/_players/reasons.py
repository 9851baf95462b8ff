"""A reason for a choice: its code, its facts, and the English made from those alone.

`explaining.py` chooses which reason to give.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from .._base.checks import listing
from .._base.public import public
from .._base.wording import dice_text
from .._rules.board import Move

_ODDS = "{ways} in {out_of} instead of {other_ways}."
_NEED = "You need {target_text} or less, "
_UNLIKE = ", but {other_doing} doesn't."
SENTENCES = {
    "only-choice": "{doing} is your only choice.",
    "shuts-box": "{doing} shuts the box.",
    "close": "{doing} is about as good as {other_doing}.",
    "tie-break": "Both are as good for {aim}, but {doing} scores less on average than {other}.",
    "not-best": "{doing} was suggested, but {other_doing} is better for {aim}.",
    "reaches-target": _NEED + "and {doing} gets you there" + _UNLIKE,
    "last-chance": "{doing} leaves you a chance of {aim}" + _UNLIKE,
    "fewer-points": "{doing} brings your score down to {score_text}, but {other_doing} only to "
    "{other_score_text}.",
    "shut-next": "{doing} beats {other}: your chance to shut the box next roll is " + _ODDS,
    "target-next": _NEED + "and {doing} is more likely than {other} to get you there next roll.",
    "play-safe": _NEED + "so play safe: {doing} gets stuck next roll less often than {other}.",
    "covers-rolls": "{doing} leaves a move for a roll of {rolls}" + _UNLIKE,
    "one-die": "{doing} lets you throw one die next, so it is safer than {other_doing}.",
    "safer": "{doing} is safer than {other}: your chance of a move next roll is " + _ODDS,
    "target": _NEED + "and {doing} gives you a better chance than {other}.",
    "bold": "To win, go for the whole box: {doing} makes that more likely than {other}.",
    "hard-tile": "The {tile} is harder to shut than the {kept}, so get rid of it now.",
    "bigger-moves": "On average, {doing} lets you shut a bigger total than {other}.",
    "long-run": "In the long run, {doing} is better than {other} for {aim}.",
}
VERSUS_SENTENCES = {
    "reopens-last": "{doing} leaves your rival no shut tile, which wins.",
    "win-next": "{doing} beats {other}: your chance to win next roll is " + _ODDS,
    "sets-back": "{doing} sets your rival back to an open total of {total} instead of "
    "{other_total}.",
    "gets-ahead": "{doing} brings your open total down to {total}, but {other_doing} leaves "
    "{other_total}.",
    "denies-move": "{doing} beats {other}: your rival's chance of a move is " + _ODDS,
}
"""Those that only head-to-head play has."""
_AIMS = {
    "score": "a low score",
    "shut": "shutting the box",
    "at-most": "scoring {target_text} or less",
    "maximize": "your goal",
    "win": "winning",
}


@public
@dataclass(frozen=True)
class Reason:
    """Why one choice beats another.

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

    def to_dict(self) -> dict[str, Any]:
        """The reason, ready for JSON.

        Returns:
            Its `code`, `facts` and `text`.
        """
        return {"code": self.code, "facts": dict(self.facts), "text": self.text}

    def __str__(self) -> str:
        return self.text


def worded(code: str, best: Move | int, other: Move | int | None, **facts: Any) -> Reason:
    facts = {"best": _named(best), "other": None if other is None else _named(other), **facts}
    words = facts | {
        "rolls": listing(facts.get("rolls", ())),
        "kept": listing(facts.get("kept", ())),
        "aim": _AIMS[facts.get("goal", "score")].format_map(facts),
    }
    verb, other_verb = (getattr(one, "_doing", "throwing") for one in (best, other))
    first, second = (dice_text(one) if isinstance(one, int) else one for one in (best, other))
    words |= {"doing": f"{verb} {first}", "other_doing": f"{other_verb} {second}"}
    words["other"] = second if verb == other_verb else words["other_doing"]
    if "reopening" in (verb, other_verb):
        facts |= {"best_reopens": verb == "reopening", "other_reopens": other_verb == "reopening"}
    text = (SENTENCES.get(code) or VERSUS_SENTENCES[code]).format_map(words)
    return Reason(code, facts, text[0].upper() + text[1:])


def _named(choice: Move | int) -> list[str] | int:
    return str(choice).split("+") if isinstance(choice, Move) else choice
