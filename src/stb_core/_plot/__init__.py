"""What stands behind `stb_core.plot`, which says what to install if matplotlib is missing."""
