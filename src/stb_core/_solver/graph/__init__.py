"""Every state and move written out: the solver that takes any rules, and many goals at once."""
