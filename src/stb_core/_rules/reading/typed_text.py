"""Tiles and rolls as people type them, read without knowing the rules."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple, TypeAlias

from ..._base.checks import plain_digits, show
from ..._base.codes import refusal
from ..._base.errors import BoardError, LimitError, RollError, StbError
from ..._base.limits import MAX_TILES, MAX_TYPED_LENGTH

TypedTiles: TypeAlias = tuple[int | str, ...]

_NUMBER_WORDS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_DIE_PICTURES = "⚀⚁⚂⚃⚄⚅"
_UNSEEN = "[\u200b-\u200f\ufeff\ufe0f\u20e3\"'`\u2018\u2019\u201c\u201d]"

_ROW = r"(front|back|f|b)"
_SPAN = re.compile(rf"{_ROW}?([0-9]{{1,9}})(?:{_ROW}?-{_ROW}?([0-9]{{1,9}}))?{_ROW}?")
_RANGE_SIGN = r"\s*(?:[-~]|\.\.\.?|\bto\b|\bthrough\b)\s*"
_SEPARATOR = r"(?:[\s,;+&|/·•、]|\band\b)+"
_BRACKET = r"[()\[\]{}<>]"
_INNERMOST = re.compile(r"([(\[{<])([^()\[\]{}<>]*)[)\]}>]")

_TOTAL_SIGN = r"(?:=|->|=>|→|\b(?:total|sum|makes|equals|is)\b(?: of| ?[:=])?)"
_ROLLS_WITH_TOTALS = (
    rf"(?P<faces>.*?[0-9].*?)[\s,;]*\(?{_TOTAL_SIGN}\s*(?P<total>[0-9]{{1,9}})\)?",
    r"(?P<faces>[^()]*[0-9][^0-9()]+[0-9][^()]*)\((?P<total>[0-9]{1,9})\)",
    r"(?:total:? *)?(?P<total>[0-9]{1,9})\s*(?:[=:]|(?=[(\[]))(?P<faces>.*[0-9][^0-9]+[0-9].*)",
)


class Span(NamedTuple):
    """A range of tile numbers, or a single one, and the row if it was named."""

    first: int
    last: int
    row: str

    def tile(self, number: int) -> int | str:
        return f"{number}{self.row}" if self.row else number


def plain_text(text: object, kind: str, error: type[StbError]) -> str:
    """Lower-case text with one kind of dash or tilde, digits for number words, and no quotes."""
    if not isinstance(text, str):
        raise error(f"{kind} to parse must be text, not {show(text)}")
    if len(text) > MAX_TYPED_LENGTH:
        raise refusal(LimitError, "text-too-long", given=text, limit=MAX_TYPED_LENGTH)
    plain = re.sub(_UNSEEN, "", plain_digits(unicodedata.normalize("NFKC", text))).casefold()
    plain = re.sub("[\u2010-\u2015\u2212]", "-", " ".join(plain.split()))
    plain = re.sub("[\u301c\u223c]", "~", plain)
    return re.sub(
        rf"\b(?:{'|'.join(_NUMBER_WORDS)})\b",
        lambda word: str(_NUMBER_WORDS.index(word[0]) + 1),
        plain,
    )


def plain_tiles(text: object) -> str:
    """`plain_text`, without a heading such as "Open tiles:"."""
    return re.sub(r"^(?:open tiles|open|tiles) ?[:=] ?", "", plain_text(text, "tiles", BoardError))


def words_of(plain: str) -> list[str]:
    """What stands between separators and brackets."""
    return [word for word in re.split(_SEPARATOR, re.sub(_BRACKET, " ", plain)) if word]


def read_tiles(text: str) -> TypedTiles:
    """The tiles that a list names, where a range stands for every number in it."""
    tiles: list[int | str] = []
    for span in read_spans(text):
        if len(tiles) + span.last - span.first >= MAX_TILES:
            raise refusal(LimitError, "too-many-tiles", given=text, limit=MAX_TILES)
        tiles += map(span.tile, range(span.first, span.last + 1))
    return tuple(tiles)


def read_spans(text: str) -> list[Span]:
    """The numbers and ranges of a list of tiles."""
    plain = re.sub(r"(?<=[0-9a-z])\.$", "", plain_tiles(text))
    _check_brackets(plain, text)
    if re.fullmatch(r"[0-9]+(?: ?([-.:]) ?[0-9]+)(?: ?\1 ?[0-9]+)+", plain):
        plain = re.sub("[-.:]", " ", plain)  # Three or more in a chain are no range or decimal.
    words = words_of(re.sub(_RANGE_SIGN, "-", re.sub(r"(?<=[0-9][fb])(?=[0-9])", " ", plain)))
    if words == ["none"] or plain.replace(" ", "") in ("[]", "()", "{}"):
        return []
    if not words:
        raise refusal(BoardError, "no-tiles-typed", given=text)
    return [_span(word) for word in words]


def _span(word: str) -> Span:
    match = _SPAN.fullmatch(word)
    rows = {row[0] for row in match.group(1, 3, 4, 6) if row} if match else set()
    if not match or len(rows) > 1:
        raise refusal(BoardError, "unreadable-tiles", given=word)
    span = Span(int(match[2]), int(match[5] or match[2]), "".join(rows))
    if span.last < span.first:
        high, low = str(span.tile(span.first)), str(span.tile(span.last))
        raise refusal(BoardError, "backward-range", given=word, high=high, low=low)
    return span


def _check_brackets(plain: str, text: str) -> None:
    """Some programs put brackets round the shut tiles, and others round the open ones."""
    if not _is_balanced(plain):
        raise refusal(BoardError, "bracket-missing", given=text)
    by_bracket = {"": words_of(_INNERMOST.sub(" ", plain))}
    for bracket, inside in _INNERMOST.findall(plain):
        by_bracket.setdefault(bracket, []).extend(words_of(inside))
    groups = [words for words in by_bracket.values() if re.search("[0-9]", str(words))]
    if len(groups) > 1:
        raise refusal(BoardError, "unclear-brackets", given=text, readings=groups)


def _is_balanced(plain: str) -> bool:
    return all(plain.count(left) == plain.count(right) for left, right in ("()", "[]", "{}", "<>"))


def read_roll(text: str, *, signs: str = "") -> int | tuple[int, ...]:
    """Faces or a total. `signs` are further characters that may stand between two faces."""
    plain = plain_text(text, "a roll", RollError).removesuffix(".")
    plain = re.sub(r"^(?:you |i )?(?:rolled|roll|dice)\b:? ?|\ban? ", "", plain)
    plain = re.sub(r"^double ([0-9]+)", r"\1+\1", plain)
    for face, picture in enumerate(_DIE_PICTURES, start=1):
        plain = plain.replace(picture, f"[{face}]")
    plain, total = _without_total(plain)
    if signs:
        plain = re.sub(rf"(?<=[0-9]) ?[{re.escape(signs)}] ?(?=[0-9])", " ", plain)
    words = words_of(plain)
    if not (words and _is_balanced(plain) and all(re.fullmatch("[0-9]{1,14}", w) for w in words)):
        raise refusal(RollError, "unreadable-roll", given=text)
    numbers = tuple(map(int, words))
    if total not in (None, sum(numbers)):
        raise refusal(RollError, "wrong-total", given=text, sum=sum(numbers), total=total)
    is_faces = len(numbers) > 1 or re.search(rf"{_BRACKET}|,$", plain.strip())
    return numbers if is_faces else numbers[0]


def _without_total(plain: str) -> tuple[str, int | None]:
    """Take the total out of "5+3=8", "5+3 (8)" or "8 (5+3)"."""
    for pattern in _ROLLS_WITH_TOTALS:
        if len(plain) < 100 and (match := re.fullmatch(pattern, plain)):
            return match["faces"], int(match["total"])
    return re.sub(rf"^{_TOTAL_SIGN} ?", "", plain), None
