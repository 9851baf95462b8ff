"""Whole matches: every seat's expected payoff from the start, computed or sampled."""
