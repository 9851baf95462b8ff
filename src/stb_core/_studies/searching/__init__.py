"""Searching every line of play: of one study, of many, and of all that the dice can deal."""
