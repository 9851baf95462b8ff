"""Checks of callers' input, and the wording that refusals share."""

from __future__ import annotations

import operator
import re
import reprlib
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from .errors import LimitError, OptionError, StbError
from .forks import LateModule
from .limits import MAX_SAFE_INTEGER

if TYPE_CHECKING:
    import difflib
else:
    difflib = LateModule("difflib")


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxstring = self.maxlong = 60
        self.maxother = 160
        self.maxlist = self.maxtuple = 14

    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to print an int of thousands of digits.
        return "a huge number" if x.bit_length() > 4_000 else super().repr_int(x, level)


_BRIEF = _Brief()


def show(value: object) -> str:
    """Quote input in a message: short, on one line, and with control characters escaped."""
    return " ".join(_BRIEF.repr(value).splitlines())


def listing(items: Iterable[object], joiner: str = "or") -> str:
    """Write items as "a, b or c"."""
    *first, last = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def as_integer(value: Any) -> int | None:
    """The value of a Python or NumPy integer; None for anything else, booleans included."""
    if type(value) is int:
        return value
    if not hasattr(value, "__index__"):  # Quicker than the error.
        return None
    if isinstance(value, bool) or getattr(value, "dtype", None) == "bool":
        return None
    try:
        return int(operator.index(value))
    except TypeError:
        return None


def as_truth(value: object) -> bool | None:
    """The value of a Python or NumPy boolean; None for anything else."""
    return bool(value) if type(value).__name__ in ("bool", "bool_") else None


def whole_number(
    value: object,
    name: str,
    error: type[StbError],
    lowest: int = 0,
    highest: int | None = None,
    *,
    limit: int | None = None,
) -> int:
    """Check an integer. `highest` bounds what makes sense, `limit` what is supported."""
    number = value if type(value) is int else as_integer(value)
    if number is None or number < lowest or (highest is not None and number > highest):
        top = limit if highest is None and limit and limit <= MAX_SAFE_INTEGER else highest
        span = f"of {lowest} or more" if top is None else f"from {lowest} to {show(top)}"
        raise error(f"{name} must be a whole number {span}, not {show(value)}")
    if limit is not None and number > limit:
        raise LimitError(f"{name} is {show(number)}, but the limit is {show(limit)}")
    return number


def items_of(
    value: Any,
    name: str,
    error: type[StbError],
    most: int,
    *,
    expected: str = "a list",
    in_any_order: bool = False,
) -> tuple[Any, ...]:
    """The items of a list-like value, cut after `most` + 1 so that endless input can't hang."""
    if type(value) is tuple or type(value) is list:
        return tuple(value[: most + 1])
    if isinstance(value, (set, frozenset)) and not in_any_order:
        raise error(f"{name} must be {expected}, not the set {show(value)}, which has no order")
    if not isinstance(value, (str, bytes, bytearray, Mapping)):
        try:
            iterator = iter(value)
        except TypeError:
            pass
        else:
            return tuple(islice(iterator, most + 1))
    raise error(f"{name} must be {expected}, not {show(value)}")


def plain_digits(text: str) -> str:
    """The digits of every script as 0 to 9."""
    return text if text.isascii() else re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def plain_word(text: str) -> str:
    """Fold the ways that people write one name: case, width, spaces, underscores and dashes."""
    folded = plain_digits(unicodedata.normalize("NFKC", text)).strip().casefold()
    return re.sub(r"[\s_~\u2010-\u2015\u2212\u223c\u301c-]+", "-", folded)


def one_of(
    value: object,
    names: Collection[str],
    kind: str,
    error: type[StbError],
    aliases: Mapping[str, str] | None = None,
) -> str:
    """The name that `value` spells, or is an alias of; a refusal suggests the nearest one."""
    aliases = aliases or {}
    spellings = {plain_word(name).replace("-", ""): name for name in (*names, *aliases)}
    advice = ""
    if isinstance(value, str):
        word = plain_word(value[:200]).replace("-", "")
        if word in spellings:
            return aliases.get(spellings[word], spellings[word])
        for nearest in difflib.get_close_matches(word, spellings, n=1, cutoff=0.5):
            advice = f"did you mean {aliases.get(spellings[nearest], spellings[nearest])!r}? "
    choose = "Choose" if advice else "choose"
    raise error(f"unknown {kind} {show(value)}: {advice}{choose} from {listing(names)}")


def whole_numbers(words: list[str], name: str) -> list[int]:
    """Whole numbers typed as "12,0" or "12 0"."""
    text = plain_digits(unicodedata.normalize("NFKC", " ".join(words)))
    typed = re.findall(r"[^\s,;:/|]+", text.strip().strip("()[]{}"))
    if not typed or not all(re.fullmatch("[0-9]{1,130}", word) for word in typed):
        raise OptionError(f"{name} must be whole numbers such as 12,0, not {show(text)}")
    if re.search("[0-9],0[0-9]{2}(?![0-9])", text):
        raise OptionError(f"commas part the numbers of {name}: write 1000, not 1,000")
    return [int(word) for word in typed]
