"""The vector solver: one goal, on boxes of any size."""
