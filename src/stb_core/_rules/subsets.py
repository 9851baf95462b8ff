"""The subset-sum enumerator. It is written so that numba can also compile it as it stands."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any


def bits_of(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def list_subsets(numbers: Any, sums: Any, total: int, most: int, found: Any) -> int:
    """Fill `found` with every set of at most `most` numbers that add up to `total`; count them.

    `numbers` ascend, `sums[i]` adds up those before i, and bit i of a set is `numbers[i]`. The
    search is depth first from the highest number, and the set that it holds is also its stack.
    """
    count = chosen = size = 0
    left, below = total, len(numbers)
    while True:
        if left == 0:
            found[count] = chosen
            count += 1
        if left > 0 and size < most and sums[below] >= left:
            below -= 1
            if numbers[below] <= left:
                chosen |= 1 << below
                left -= numbers[below]
                size += 1
        elif chosen:
            while not chosen >> below & 1:
                below += 1
            chosen ^= 1 << below
            left += numbers[below]
            size -= 1
        else:
            return count
