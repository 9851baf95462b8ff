"""From a rule set's table to the value of every board, and the best play."""
