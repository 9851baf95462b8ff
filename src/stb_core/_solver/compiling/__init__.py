"""When numba is worth loading, and how kernels are compiled."""
