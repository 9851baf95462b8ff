"""The limits on what is handed to other programs."""

MAX_EXPORT_BYTES = 64_000_000

MAX_VECTOR_BOARDS = 512
MAX_VECTOR_CHECKS = 2**19
"""Boards times rolls and tile sets. Rules with very many of those get fewer boards."""

MAX_PLOTTED_POLICIES = 10
MAX_LABEL_LENGTH = 60

MAX_MODULE_BOXES = 64
MAX_MODULE_BOARDS = 2**16
MAX_MODULE_LINKS = 2**22
"""The size of a box's graph, which a page holds in memory once Hard or a hint needs it."""
