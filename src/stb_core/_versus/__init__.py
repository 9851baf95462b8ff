"""Games in which the seats take turns within one box's play."""
