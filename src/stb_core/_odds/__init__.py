"""What a policy does: its distribution of scores, and simulated turns."""
