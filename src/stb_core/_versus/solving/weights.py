"""Seats whose choices depend on one board alone, written out as weights."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from ..._odds.tabulation import is_face_blind, rolls_to_ask
from ..._play.policy import Policy, dice_chances, move_chances
from ..._rules.board import board_at
from ..._solver.arrays import sums_by
from ..._solver.built_in import BuiltInPolicy
from ..._solver.plan import Plan, one_die_chance, weighed_successors
from ..forms import Form
from .choices import STALLING, WEIGHED, Seat, leaning
from .links import Array, Links
from .rolls import Cost

Weigher: TypeAlias = Callable[[Links, Seat, Array], None]
"""Fills in a seat's weights on some nodes of one group."""


def weighed_everywhere(links: Links, weigher: Weigher) -> Seat:
    seat = _unweighed(links)
    for group in links.groups:
        weigher(links, seat, group.listed)
    return seat


def weighed_in_turn(links: Links, weighers: Sequence[Weigher]) -> list[Seat]:
    """Seats that take turns on one board, on the nodes that they reach. The first starts."""
    seats = [_unweighed(links) for _ in weighers]
    is_reached = np.zeros((len(seats), links.count), np.bool_)
    is_reached[0, -1] = True
    for group in reversed(links.groups):
        for number, (seat, weigher) in enumerate(zip(seats, weighers, strict=True)):
            if len(nodes := group.listed[is_reached[number, group.nodes]]):
                weigher(links, seat, nodes)
                own = links.links_from(nodes)
                is_reached[(number + 1) % len(seats), links.to[own[seat.moves[own] > 0]]] = True
    return seats


def _unweighed(links: Links) -> Seat:
    return Seat(WEIGHED, np.zeros(links.allowed.shape), np.zeros(len(links.to)))


def by_costs(sharpness: float, costs: Array, cost: Cost) -> Weigher:
    """For a keen seat, given what `solve_alone` found for this `cost`."""

    def weigh(links: Links, seat: Seat, nodes: Array) -> None:
        throws = np.full((len(links.hits), len(nodes)), np.inf)
        for throw in np.flatnonzero(links.allowed[:, nodes[0]]):
            moved, hits = np.zeros((len(nodes), 1)), links.hits[throw, nodes, None]
            for outcome in links.outcomes[throw]:
                places, to = links.padded(nodes, outcome)
                is_link, after = to < links.count, costs[to, 0]
                seat.moves[places[is_link]] = leaning(after, sharpness)[is_link]
                moved[:, 0] += links.chances[outcome] * after.min(0, initial=2.0) * is_link.any(0)
            throws[throw] = (cost(nodes, moved, hits) + STALLING * (hits == 0))[:, 0]
        seat.throws[:, nodes] = leaning(throws, sharpness)

    return weigh


def as_alone(form: Form, policy: Policy) -> Weigher:
    """For a policy that plays as it would alone."""
    plan = policy._plan(form.rules) if isinstance(policy, BuiltInPolicy) else None

    def weigh(links: Links, seat: Seat, nodes: Array) -> None:
        throws = links.allowed[:, nodes].astype(float)
        if throws[:, 0].sum() > 1:
            masks = links.masks[nodes]
            throws[1] = one_die_chance(plan, masks) if plan else _one_die(form, policy, masks)
            throws[0] = 1 - throws[1]
        seat.throws[:, nodes] = throws
        # A seat that reopens can have any roll to play on any board: the rival's shut tiles.
        is_thrown = (throws.T > 0).repeat(np.diff(links.first_outcome), 1) | form._reopens
        rows, outcomes = is_thrown.nonzero()
        items = nodes[rows] * len(links.chances) + outcomes
        counts = links.first[items + 1] - links.first[items]
        seat.moves[links.first[items[counts == 1]]] = 1
        if plan:
            _planned_moves(links, seat, plan, items[counts > 1])
        else:
            _asked_moves(links, seat, form, policy, items[counts > 1])

    return weigh


def _one_die(form: Form, policy: Policy, masks: Array) -> list[float]:
    boards = (board_at(form.rules, mask) for mask in masks.tolist())
    return [dice_chances(policy, board, None).get(1, 0) for board in boards]


def _planned_moves(links: Links, seat: Seat, plan: Plan, items: Array) -> None:
    """An item is a node and an outcome, numbered as in `Links.first`."""
    nodes, outcomes = np.divmod(items, len(links.chances))
    owners, afters, weights = weighed_successors(
        plan, links.masks[nodes], outcomes.astype(np.int64)
    )
    # The plan may list moves in an order of its own, so look for each among its item's links.
    places, wanted = links.first[items[owners]], links.nodes[afters]
    looking = np.arange(len(places))
    while len(looking := looking[links.to[places[looking]] != wanted[looking]]):
        places[looking] += 1
    seat.moves[places] = weights / sums_by(owners.astype(np.intp), weights)[owners]


def _asked_moves(links: Links, seat: Seat, form: Form, policy: Policy, items: Array) -> None:
    table, is_blind = links.table, is_face_blind(policy)
    rolls = [alike for dice in table.dice_counts for alike in rolls_to_ask(table, dice, is_blind)]
    for item in items.tolist():
        node, outcome = divmod(item, len(rolls))
        board, own = board_at(form.rules, int(links.masks[node])), slice(*links.first[item:][:2])
        legal = (board.mask - links.masks[links.to[own]]).tolist()
        weights = dict.fromkeys(legal, 0.0)
        for faces, ways in rolls[outcome]:
            for move, chance in move_chances(policy, board, faces, legal, None).items():
                weights[move] += float(chance * ways)
        seat.moves[own] = np.divide([*weights.values()], sum(weights.values()))
