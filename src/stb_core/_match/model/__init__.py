"""What every method shares: a turn as the chance of each score, the seats, and their games."""
