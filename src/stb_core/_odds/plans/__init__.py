"""Playing a plan forward, in floats: for its distribution of scores, or for simulated turns."""
