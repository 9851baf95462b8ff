"""The limits on what the engine is sent. docs/limits.md lists them."""

MAX_LINE_BYTES = 16 * 1024 * 1024
MAX_SAVE_LENGTH = MAX_LINE_BYTES // 2
"""Escaping can double a save's length, and a save that is handed out must fit in a request."""
MAX_BATCH = 1_000
MAX_ACTIONS = 1_000
