"""What stands behind `stb_core.gym`, which says what to install if Gymnasium is missing."""
