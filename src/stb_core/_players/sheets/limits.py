"""The limits of cheat sheets. docs/limits.md explains each."""

MAX_LINES = 50
MAX_SHEET_LINKS = 2**22
