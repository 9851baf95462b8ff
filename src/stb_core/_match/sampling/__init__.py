"""Win chances from seeded games, for a match that is too large to compute."""
