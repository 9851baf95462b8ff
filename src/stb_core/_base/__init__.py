"""What every layer needs: errors, checks, limits, files and work on threads."""
