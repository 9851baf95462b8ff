"""Win chances: what each final score of a turn is worth, given the standings."""
