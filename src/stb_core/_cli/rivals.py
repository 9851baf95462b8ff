"""`--rivals`: the policies that other seats are known to play."""

from __future__ import annotations

import re
import unicodedata
from argparse import _ActionsContainer

import stb_core as stb

from . import options

_SEAT = re.compile(r"(\d{1,9})\s*[=:]")


def add_rivals(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--rivals", nargs="+", action="extend", default=[], metavar="POLICY",
        help="how seats play, if not as hard: a name for all, one for each in order, or 1=easy",
    )  # fmt: skip


def rival_names(words: list[str], seats: int, me: int | None = None) -> dict[int, str]:
    """Each named seat's policy. Names without seats go to all the seats but `me`."""
    unseated, *parts = _SEAT.split(unicodedata.normalize("NFKC", " ".join(words)))
    names = options.policy_names_from([unseated])
    others = [seat for seat in range(seats) if seat != me]
    if not parts:
        if words and not (others and len(names) in (1, len(others))):
            raise stb.OptionError(
                f"--rivals names {len(names)} policies, but the seats to name are {len(others)}: "
                "give one for all, one for each, or seats such as 1=easy"
            )
        return dict(zip(others, names * len(others), strict=False))
    seated = [options.policy_names_from([text]) for text in parts[1::2]]
    numbers = list(map(int, parts[::2]))
    if names or any(len(some) != 1 for some in seated) or len(set(numbers)) < len(numbers):
        raise stb.OptionError("--rivals with seats takes each seat once, with one policy: 1=easy")
    return {seat: name for seat, (name,) in zip(numbers, seated, strict=True)}


def policies_for(names: dict[int, str], rules: stb.Rules) -> dict[int, stb.Policy]:
    policies = {name: stb.policy_named(name, rules) for name in set(names.values())}
    return {seat: policies[name] for seat, name in names.items()}
