"""The limits of the analyses. docs/limits.md explains each."""

MAX_ANALYSED_LINKS = 2**24
"""The rolls and moves on all the boards, where the best play is needed too."""
MAX_ANALYSED_ROLLS = 2**23
"""Boards times the rolls that a policy is asked about on each."""
