"""`stb play`: the game in a terminal, written against the public API alone."""
