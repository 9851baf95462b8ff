"""What every method shares: a turn as the chance of each score, and games as arrays of totals."""
