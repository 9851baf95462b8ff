"""A sheet's sentences, each with its meaning as plain data."""

from __future__ import annotations

from typing import NamedTuple

from ..._rules.dice import Roll
from ..._rules.subsets import bits_of

BEFORE_ROLL = 0
"""Stands for the roll where the choice is how many dice to throw."""


class Condition(NamedTuple):
    """That the weights of a state's bits add up to `bound` or more or, if not `at_least`, less."""

    text: str
    weights: tuple[int, ...]
    bound: int
    at_least: bool

    def holds(self, state: int) -> bool:
        return (sum(self.weights[bit] for bit in bits_of(state)) >= self.bound) == self.at_least


class Preference(NamedTuple):
    """On these rolls, the `shunned` choices are ruled out whenever a `wanted` one is legal.

    A choice is a move or, for BEFORE_ROLL, a number of dice.
    """

    text: str
    rolls: frozenset[Roll]
    wanted: frozenset[int]
    shunned: frozenset[int]


class BaseRule(NamedTuple):
    text: str
    moves: tuple[int, ...]
    """Every move of the rules, the most preferred first."""


def sentence(*phrases: str) -> str:
    text = " ".join(filter(None, phrases))
    return f"{text[0].upper()}{text[1:]}."
