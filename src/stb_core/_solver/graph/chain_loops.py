"""A chain's two passes as plain loops, which run on lists as they stand, and are compiled too."""

from __future__ import annotations

from typing import Any


def pass_forward(parts: Any, chances: Any, is_whole: bool) -> None:
    """Turn the start's chance into what `Chain.forward` gives."""
    first_node, first_step, owners, to, ways, counted = parts
    for layer in range(len(first_node) - 2, -1, -1):
        for node in range(first_node[layer], first_node[layer + 1]):
            chance = chances[node]
            chances[node] = chance // counted[node] if is_whole else chance / counted[node]
        for step in range(first_step[layer], first_step[layer + 1]):
            chances[to[step]] += chances[owners[step]] * ways[step]


def pass_backward(parts: Any, of_nodes: Any, of_steps: Any, totals: Any, is_whole: bool) -> None:
    """Turn zeros into what `Chain.backward` gives. `of_steps` may be empty."""
    first_node, first_step, owners, to, ways, counted = parts
    for layer in range(len(first_node) - 1):
        for step in range(first_step[layer], first_step[layer + 1]):
            ahead = totals[to[step]] + of_steps[step] if len(of_steps) else totals[to[step]]
            totals[owners[step]] += ways[step] * ahead
        for node in range(first_node[layer], first_node[layer + 1]):
            total = of_nodes[node] + totals[node]
            totals[node] = total // counted[node] if is_whole else total / counted[node]
