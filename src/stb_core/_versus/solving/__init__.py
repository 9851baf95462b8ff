"""Win chances under best play: exact for two seats, and estimated for more."""
