"""What surrounds a turn: who chooses, the seeded dice, and the standings between turns."""
