"""Win chances when no later turn heeds the standings: exact for such seats, else an estimate."""
