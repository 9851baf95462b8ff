"""Making studies to order."""
